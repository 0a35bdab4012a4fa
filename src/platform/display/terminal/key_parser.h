/*
 * What a terminal sends, as evdev's keys and as reports. A sequence is looked up in terminfo first,
 * and then read by the kitty keyboard protocol, whose grammar takes in xterm's. Only that protocol
 * tells of releases; without it each key is a tap.
 */
#ifndef PLATFORM_DISPLAY_KEY_PARSER_H
#define PLATFORM_DISPLAY_KEY_PARSER_H

#include "terminfo.h"

#define KEY_PARSER_BYTES_MAX 64

/* Asks for focus reports and all of the kitty protocol, and whether the terminal has it. */
#define KEY_PARSER_REPORTS_ON "\033[?1004h\033[>31u\033[?u"
#define KEY_PARSER_REPORTS_OFF "\033[<u\033[?1004l"

enum terminal_event_kind {
	TERMINAL_TAP,
	TERMINAL_PRESS,
	TERMINAL_RELEASE,
	TERMINAL_FOCUS_GAINED,
	TERMINAL_FOCUS_LOST, /* no releases will come for the keys that are down */
	TERMINAL_POSITION,   /* of the cursor, as was asked */
};

struct terminal_event {
	enum terminal_event_kind kind;
	uint16_t code;      /* 0 for a character that has no key on a US keyboard */
	uint16_t twin;      /* another key that it may have been, as KP0 sends "0"; or 0 */
	uint32_t character; /* what it types, or 0 */
	bool control;       /* Ctrl is down */
	int row, column;    /* from 0. Row 0 is never reported: F3 with a modifier looks the same */
};

/* Zero all but the first three members to start. */
struct key_parser {
	const struct terminfo *terminfo;
	void (*act)(void *context, const struct terminal_event *event);
	void *context;

	bool has_releases;
	/* An escape sequence or a UTF-8 character that is under way. */
	size_t length;
	char bytes[KEY_PARSER_BYTES_MAX + 1];
};

void key_parser_feed(struct key_parser *parser, uint8_t byte);

/*
 * True if a pause would settle what has come: it tells the Esc key from the start of a sequence,
 * and a letter of Latin-1 from the start of UTF-8.
 */
bool key_parser_is_unsure(const struct key_parser *parser);

/* Settles that, or drops an unfinished sequence. */
void key_parser_pause(struct key_parser *parser);

#endif
