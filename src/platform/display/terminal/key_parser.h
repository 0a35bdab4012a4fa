/*
 * What a terminal sends, as evdev's keys. Only the kitty keyboard protocol tells of releases;
 * without it each key is a tap.
 */
#ifndef PLATFORM_DISPLAY_KEY_PARSER_H
#define PLATFORM_DISPLAY_KEY_PARSER_H

#include <stdbool.h>
#include <stdint.h>

#define KEY_PARSER_FIELDS 2
#define KEY_PARSER_PARTS 3

enum key_action {
	ACTION_PRESS,
	ACTION_RELEASE,
	ACTION_RELEASE_ALL, /* the terminal has lost the focus, and will tell of no releases */
	ACTION_QUIT,
};

enum key_parser_state {
	PARSER_GROUND,
	PARSER_ESCAPE,
	PARSER_SEQUENCE,
};

/* Zero all but the first two members to start. */
struct key_parser {
	/* `code` is 0 where the action needs none. */
	void (*act)(void *context, enum key_action action, uint16_t code);
	void *context;

	enum key_parser_state state;
	bool has_releases;
	/* A sequence has a marker, then fields parted by ';', each of parts parted by ':'. */
	uint8_t marker;
	uint8_t field, part;
	uint32_t numbers[KEY_PARSER_FIELDS][KEY_PARSER_PARTS];
};

void key_parser_feed(struct key_parser *parser, uint8_t byte);

/* True after an escape byte: only a pause can tell the Esc key from the start of a sequence. */
bool key_parser_is_unsure(const struct key_parser *parser);
void key_parser_pause(struct key_parser *parser);

#endif
