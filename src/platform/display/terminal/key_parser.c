#include "key_parser.h"

#include <linux/input-event-codes.h>
#include <string.h>

#include "baudcade/base/util.h"

#define ESCAPE 0x1b
#define DELETE 0x7f
#define CONTROL_C 0x03
#define FINAL_FIRST '@'
#define NUMBER_MAX 0x10ffff

/* Of the kitty keyboard protocol. */
#define FLAG_EVENT_TYPES 2
#define MODIFIER_CONTROL 4
#define EVENT_REPEAT 2
#define EVENT_RELEASE 3

struct key_name {
	uint32_t name;
	uint16_t code;
};

/* Characters, and kitty's numbers for the keys that have none. */
static const struct key_name by_character[] = {
	{' ', KEY_SPACE},       {'\r', KEY_ENTER},     {'\n', KEY_ENTER},
	{'\t', KEY_TAB},        {'\b', KEY_BACKSPACE}, {DELETE, KEY_BACKSPACE},
	{ESCAPE, KEY_ESC},      {57399, KEY_KP0},      {57400, KEY_KP1},
	{57401, KEY_KP2},       {57402, KEY_KP3},      {57403, KEY_KP4},
	{57404, KEY_KP5},       {57405, KEY_KP6},      {57406, KEY_KP7},
	{57407, KEY_KP8},       {57408, KEY_KP9},      {57409, KEY_KPDOT},
	{57414, KEY_KPENTER},   {57417, KEY_KP4},      {57418, KEY_KP6},
	{57419, KEY_KP8},       {57420, KEY_KP2},      {57441, KEY_LEFTSHIFT},
	{57442, KEY_LEFTCTRL},  {57443, KEY_LEFTALT},  {57447, KEY_RIGHTSHIFT},
	{57448, KEY_RIGHTCTRL}, {57449, KEY_RIGHTALT}, {0, 0},
};

static const struct key_name by_final_byte[] = {
	{'A', KEY_UP},  {'B', KEY_DOWN}, {'C', KEY_RIGHT}, {'D', KEY_LEFT},
	{'F', KEY_END}, {'H', KEY_HOME}, {'P', KEY_F1},    {'Q', KEY_F2},
	{'R', KEY_F3},  {'S', KEY_F4},   {0, 0},
};

/* The number before a final '~'. */
static const struct key_name by_number[] = {
	{1, KEY_HOME},   {2, KEY_INSERT},   {3, KEY_DELETE}, {4, KEY_END},
	{5, KEY_PAGEUP}, {6, KEY_PAGEDOWN}, {13, KEY_F3},    {0, 0},
};

static uint16_t look_up(const struct key_name *table, uint32_t name) {
	while (table->code != 0 && table->name != name) {
		table++;
	}
	return table->code;
}

static uint16_t code_of_character(uint32_t character) {
	/* evdev numbers the keys along the rows of a US keyboard. */
	static const struct {
		uint16_t first;
		const char *characters;
	} rows[] = {
		{KEY_1, "1234567890-="},         {KEY_1, "!@#$%^&*()_+"},
		{KEY_Q, "qwertyuiop[]"},         {KEY_Q, "QWERTYUIOP{}"},
		{KEY_A, "asdfghjkl;'`"},         {KEY_A, "ASDFGHJKL:\"~"},
		{KEY_BACKSLASH, "\\zxcvbnm,./"}, {KEY_BACKSLASH, "|ZXCVBNM<>?"},
	};
	for (size_t i = 0; i < ARRAY_LENGTH(rows) && character > ' ' && character < DELETE; i++) {
		const char *found = strchr(rows[i].characters, (int)character);
		if (found != NULL) {
			return (uint16_t)(rows[i].first + (found - rows[i].characters));
		}
	}
	return look_up(by_character, character);
}

static void tap(const struct key_parser *parser, uint16_t code) {
	if (code != 0) {
		parser->act(parser->context, ACTION_PRESS, code);
		parser->act(parser->context, ACTION_RELEASE, code);
	}
}

static uint16_t code_of_sequence(const struct key_parser *parser, uint8_t final) {
	const uint32_t *key = parser->numbers[0];
	if (final == 'u') {
		/* For a key of another alphabet, the third part is its place on a US layout. */
		uint16_t code = code_of_character(key[0]);
		return code != 0 ? code : code_of_character(key[2]);
	}
	return final == '~' ? look_up(by_number, key[0]) : look_up(by_final_byte, final);
}

static void act_on_key(const struct key_parser *parser, uint16_t code) {
	uint32_t modifiers = MAX(parser->numbers[1][0], 1) - 1;
	uint32_t event = parser->numbers[1][1];
	if (event == EVENT_RELEASE) {
		parser->act(parser->context, ACTION_RELEASE, code);
	} else if (code == KEY_C && modifiers & MODIFIER_CONTROL && event != EVENT_REPEAT) {
		parser->act(parser->context, ACTION_QUIT, 0);
	} else if (!parser->has_releases) {
		tap(parser, code);
	} else if (event != EVENT_REPEAT) {
		parser->act(parser->context, ACTION_PRESS, code);
	}
}

static void end_sequence(struct key_parser *parser, uint8_t final) {
	parser->state = PARSER_GROUND;
	uint16_t code = code_of_sequence(parser, final);
	if (parser->marker == '?' && final == 'u') {
		parser->has_releases = (parser->numbers[0][0] & FLAG_EVENT_TYPES) != 0;
	} else if (parser->marker == 0 && final == 'O') {
		parser->act(parser->context, ACTION_RELEASE_ALL, 0);
	} else if (parser->marker == 0 && code != 0) {
		act_on_key(parser, code);
	}
}

static void continue_sequence(struct key_parser *parser, uint8_t byte) {
	if (byte == ';') {
		parser->field = MIN(parser->field + 1, KEY_PARSER_FIELDS);
		parser->part = 0;
	} else if (byte == ':') {
		parser->part = MIN(parser->part + 1, KEY_PARSER_PARTS);
	} else if (byte >= FINAL_FIRST && byte != '[') {
		end_sequence(parser, byte);
	} else if (byte < '0' || byte > '9') {
		/* This takes in the second '[' of the Linux console's function keys. */
		parser->marker = byte;
	} else if (parser->field < KEY_PARSER_FIELDS && parser->part < KEY_PARSER_PARTS) {
		uint32_t *number = &parser->numbers[parser->field][parser->part];
		*number = MIN(*number * 10 + (uint32_t)(byte - '0'), NUMBER_MAX);
	}
}

static void begin_sequence(struct key_parser *parser) {
	parser->state = PARSER_SEQUENCE;
	parser->marker = 0;
	parser->field = 0;
	parser->part = 0;
	memset(parser->numbers, 0, sizeof(parser->numbers));
}

void key_parser_feed(struct key_parser *parser, uint8_t byte) {
	if (parser->state == PARSER_SEQUENCE && byte >= ' ') {
		continue_sequence(parser, byte);
		return;
	}
	if (parser->state == PARSER_ESCAPE && (byte == '[' || byte == 'O')) {
		begin_sequence(parser);
		return;
	}
	key_parser_pause(parser);
	parser->state = byte == ESCAPE ? PARSER_ESCAPE : PARSER_GROUND;
	if (byte == CONTROL_C) {
		parser->act(parser->context, ACTION_QUIT, 0);
	} else if (byte != ESCAPE) {
		tap(parser, code_of_character(byte));
	}
}

bool key_parser_is_unsure(const struct key_parser *parser) {
	return parser->state == PARSER_ESCAPE;
}

void key_parser_pause(struct key_parser *parser) {
	if (parser->state == PARSER_ESCAPE) {
		parser->state = PARSER_GROUND;
		tap(parser, KEY_ESC);
	}
}
