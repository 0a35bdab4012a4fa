#include "key_parser.h"

#include <linux/input-event-codes.h>
#include <string.h>

#include "baudcade/base/unicode.h"

#define ESCAPE 0x1b
#define DELETE 0x7f
#define FINAL_FIRST '@'
#define NUMBER_MAX 0x10ffff

/* Ctrl takes this off a capital, and the keypad's application mode adds it to a character. */
#define CONTROL_OFFSET 0x40

/* Of the kitty keyboard protocol. */
#define FLAG_EVENT_TYPES 2
#define MODIFIER_SHIFT 1
#define MODIFIER_CONTROL 4
#define EVENT_REPEAT 2
#define EVENT_RELEASE 3
#define FUNCTIONAL_FIRST 57344
#define FUNCTIONAL_LAST 63743
#define KEYPAD_FIRST 57399     /* in the order of `keypad` */
#define KEYPAD_NAV_FIRST 57417 /* the same keys without Num Lock */

/* A control sequence is a marker, then fields parted by ';', each of parts parted by ':'. */
struct sequence {
	char marker, final;
	uint32_t numbers[3][3];
};

struct key_name {
	uint32_t name;
	uint16_t code;
};

/* Characters, and kitty's numbers for the keys that have none. */
static const struct key_name by_character[] = {
	{' ', KEY_SPACE},
	{'\r', KEY_ENTER},
	{'\n', KEY_ENTER},
	{'\t', KEY_TAB},
	{'\b', KEY_BACKSPACE},
	{DELETE, KEY_BACKSPACE},
	{ESCAPE, KEY_ESC},
	{57358, KEY_CAPSLOCK},
	{57359, KEY_SCROLLLOCK},
	{57360, KEY_NUMLOCK},
	{57361, KEY_SYSRQ},
	{57362, KEY_PAUSE},
	{57363, KEY_COMPOSE},
	{57441, KEY_LEFTSHIFT},
	{57442, KEY_LEFTCTRL},
	{57443, KEY_LEFTALT},
	{57444, KEY_LEFTMETA},
	{57447, KEY_RIGHTSHIFT},
	{57448, KEY_RIGHTCTRL},
	{57449, KEY_RIGHTALT},
	{57450, KEY_RIGHTMETA},
	{57453, KEY_RIGHTALT},
	{0, 0},
};

static const struct key_name by_final_byte[] = {
	{'A', KEY_UP},  {'B', KEY_DOWN}, {'C', KEY_RIGHT}, {'D', KEY_LEFT}, {'E', KEY_KP5},
	{'F', KEY_END}, {'H', KEY_HOME}, {'P', KEY_F1},    {'Q', KEY_F2},   {'R', KEY_F3},
	{'S', KEY_F4},  {'Z', KEY_TAB},  {0, 0},
};

/* The number before a final '~'. */
static const struct key_name by_number[] = {
	{1, KEY_HOME},     {2, KEY_INSERT},  {3, KEY_DELETE}, {4, KEY_END},  {5, KEY_PAGEUP},
	{6, KEY_PAGEDOWN}, {7, KEY_HOME},    {8, KEY_END},    {11, KEY_F1},  {12, KEY_F2},
	{13, KEY_F3},      {14, KEY_F4},     {15, KEY_F5},    {17, KEY_F6},  {18, KEY_F7},
	{19, KEY_F8},      {20, KEY_F9},     {21, KEY_F10},   {23, KEY_F11}, {24, KEY_F12},
	{29, KEY_COMPOSE}, {57427, KEY_KP5}, {0, 0},
};

/* What each key of the keypad stands for with Num Lock, and without. */
static const struct keypad_key {
	uint16_t code;
	uint8_t character;
	uint16_t unlocked;
} keypad[] = {
	{KEY_KP0, '0', KEY_INSERT},   {KEY_KP1, '1', KEY_END},      {KEY_KP2, '2', KEY_DOWN},
	{KEY_KP3, '3', KEY_PAGEDOWN}, {KEY_KP4, '4', KEY_LEFT},     {KEY_KP5, '5'},
	{KEY_KP6, '6', KEY_RIGHT},    {KEY_KP7, '7', KEY_HOME},     {KEY_KP8, '8', KEY_UP},
	{KEY_KP9, '9', KEY_PAGEUP},   {KEY_KPDOT, '.', KEY_DELETE}, {KEY_KPSLASH, '/'},
	{KEY_KPASTERISK, '*'},        {KEY_KPMINUS, '-'},           {KEY_KPPLUS, '+'},
	{KEY_KPENTER, '\r'},
};

/* The characters of the keys that kitty numbers from KEYPAD_NAV_FIRST. */
static const char keypad_nav[] = {'4', '6', '8', '2', '9', '3', '7', '1', '0', '.'};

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

/* The key of the keypad that stands for this character or, unlocked, for this key; or NULL. */
static const struct keypad_key *find_on_keypad(uint32_t character, uint16_t unlocked) {
	for (size_t i = 0; i < ARRAY_LENGTH(keypad); i++) {
		if (keypad[i].character == character ||
		    (unlocked != 0 && keypad[i].unlocked == unlocked)) {
			return &keypad[i];
		}
	}
	return NULL;
}

static void report_key(const struct key_parser *parser, struct terminal_event key) {
	/* Without the kitty protocol, the keypad mostly sends what the other keys do. */
	const struct keypad_key *alike = find_on_keypad(key.character, key.code);
	if (alike != NULL && key.twin == 0 && !parser->has_releases) {
		key.twin = alike->code;
	}
	if (unicode_is_control(key.character)) {
		key.character = 0;
	}
	if (key.code != 0 || key.character != 0) {
		parser->act(parser->context, &key);
	}
}

static void report_character(const struct key_parser *parser, uint32_t character) {
	struct terminal_event key = {.code = code_of_character(character), .character = character};
	if (key.code == 0 && character < ' ') {
		key.code = code_of_character(character + CONTROL_OFFSET);
		key.control = true;
	}
	report_key(parser, key);
}

static struct terminal_event keypad_event(const struct keypad_key *key) {
	return (struct terminal_event){.code = key->code,
				       .twin = code_of_character(key->character),
				       .character = key->character};
}

/* From the protocol's key number, its shifted one, and the key in that place on a US layout. */
static struct terminal_event kitty_event(const uint32_t numbers[3], bool shifted) {
	uint32_t number = numbers[0];
	if (number - KEYPAD_FIRST < ARRAY_LENGTH(keypad)) {
		return keypad_event(&keypad[number - KEYPAD_FIRST]);
	}
	if (number - KEYPAD_NAV_FIRST < ARRAY_LENGTH(keypad_nav)) {
		const struct keypad_key *key =
			find_on_keypad((uint8_t)keypad_nav[number - KEYPAD_NAV_FIRST], 0);
		return (struct terminal_event){.code = key->code, .twin = key->unlocked};
	}
	struct terminal_event key = {.code = code_of_character(number)};
	if (key.code == 0) {
		key.code = code_of_character(numbers[2]);
	}
	if (number < FUNCTIONAL_FIRST || number > FUNCTIONAL_LAST) {
		key.character = shifted && numbers[1] != 0 ? numbers[1] : number;
	}
	return key;
}

static void report_sequence_key(const struct key_parser *parser, const struct sequence *sequence) {
	uint32_t modifiers = MAX(sequence->numbers[1][0], 1) - 1;
	uint32_t type = sequence->numbers[1][1];
	uint32_t text = sequence->numbers[2][0];
	struct terminal_event key = {.code = look_up(by_final_byte, (uint8_t)sequence->final)};
	if (sequence->final == 'u') {
		key = kitty_event(sequence->numbers[0], modifiers & MODIFIER_SHIFT);
		key.character = text != 0 ? text : key.character;
	} else if (sequence->final == '~') {
		key.code = look_up(by_number, sequence->numbers[0][0]);
	}
	key.control = modifiers & MODIFIER_CONTROL;
	if (type == EVENT_RELEASE) {
		key.kind = TERMINAL_RELEASE;
	} else if (parser->has_releases && key.code != 0) {
		key.kind = TERMINAL_PRESS;
	}
	/* The console repeats a key that is held by itself. */
	if (type != EVENT_REPEAT || !parser->has_releases) {
		report_key(parser, key);
	}
}

static struct sequence read_sequence(const char *bytes) {
	struct sequence sequence = {0};
	size_t field = 0, part = 0;
	for (; bytes[1] != '\0'; bytes++) {
		if (*bytes == ';') {
			field++;
			part = 0;
		} else if (*bytes == ':') {
			part++;
		} else if (*bytes < '0' || *bytes > '9') {
			sequence.marker = *bytes;
		} else if (field < ARRAY_LENGTH(sequence.numbers) &&
			   part < ARRAY_LENGTH(sequence.numbers[0])) {
			uint32_t *number = &sequence.numbers[field][part];
			*number = MIN(*number * 10 + (uint32_t)(*bytes - '0'), NUMBER_MAX);
		}
	}
	sequence.final = *bytes;
	return sequence;
}

static void end_sequence(struct key_parser *parser) {
	struct sequence sequence = read_sequence(parser->bytes + 2);
	uint32_t first = sequence.numbers[0][0];
	const struct keypad_key *key =
		find_on_keypad((uint8_t)(sequence.final - CONTROL_OFFSET), 0);
	struct terminal_event report = {0};
	if (sequence.marker == '?' && sequence.final == 'u') {
		parser->has_releases = (first & FLAG_EVENT_TYPES) != 0;
	} else if (sequence.marker != 0) {
		return;
	} else if (parser->bytes[1] == 'O' && key != NULL) {
		report_key(parser, keypad_event(key));
	} else if (sequence.final == 'I' || sequence.final == 'O') {
		report.kind = sequence.final == 'I' ? TERMINAL_FOCUS_GAINED : TERMINAL_FOCUS_LOST;
		parser->act(parser->context, &report);
	} else if (parser->bytes[1] == '[' && sequence.final == 'R' && first > 1) {
		report.kind = TERMINAL_POSITION;
		report.row = (int)first - 1;
		report.column = (int)sequence.numbers[1][0] - 1;
		parser->act(parser->context, &report);
	} else {
		report_sequence_key(parser, &sequence);
	}
}

/* Returns true if the bytes so far are a key that terminfo knows, or the start of one. */
static bool follow_terminfo(struct key_parser *parser) {
	bool started = false;
	for (int i = 0; i < parser->terminfo->key_count; i++) {
		const struct terminfo_key *key = &parser->terminfo->keys[i];
		/* With the kitty protocol a bare arrow is a press, and its release will follow. */
		if (parser->has_releases ||
		    strncmp(key->sequence, parser->bytes, parser->length) != 0) {
			continue;
		}
		if (key->sequence[parser->length] == '\0') {
			parser->length = 0;
			report_key(parser, (struct terminal_event){.code = key->code});
			return true;
		}
		started = true;
	}
	return started;
}

/* Returns false if the byte is no part of the escape sequence under way. */
static bool continue_sequence(struct key_parser *parser, uint8_t byte) {
	size_t before = parser->length;
	/* Of a sequence too long to keep, the final byte still counts. */
	parser->length = MIN(before + 1, KEY_PARSER_BYTES_MAX);
	parser->bytes[parser->length - 1] = (char)byte;
	parser->bytes[parser->length] = '\0';
	if (byte != '\0' && follow_terminfo(parser)) {
		return true;
	}
	bool is_introduced = parser->bytes[1] == '[' || parser->bytes[1] == 'O';
	if (!is_introduced || byte < ' ' || byte >= DELETE) {
		parser->length = before;
		return false;
	}
	/* The Linux console's function keys have a second '[', and rxvt's shifted ones end in '$'.
	 */
	if (before > 1 && (byte == '$' || (byte >= FINAL_FIRST && byte != '['))) {
		parser->length = 0;
		end_sequence(parser);
	}
	return true;
}

static bool continue_character(struct key_parser *parser, uint8_t byte) {
	if (!UTF8_IS_CONTINUATION(byte)) {
		return false;
	}
	parser->bytes[parser->length++] = (char)byte;
	if (parser->length == utf8_size(parser->bytes[0])) {
		parser->bytes[parser->length] = '\0';
		parser->length = 0;
		const char *bytes = parser->bytes;
		report_character(parser, utf8_next(&bytes));
	}
	return true;
}

void key_parser_feed(struct key_parser *parser, uint8_t byte) {
	if (parser->length > 0 && (parser->bytes[0] == ESCAPE ? continue_sequence(parser, byte)
							      : continue_character(parser, byte))) {
		return;
	}
	key_parser_pause(parser);
	if (byte == ESCAPE || utf8_size((char)byte) > 1) {
		parser->bytes[parser->length++] = (char)byte;
	} else {
		report_character(parser, byte);
	}
}

bool key_parser_is_unsure(const struct key_parser *parser) {
	return parser->length == 1;
}

void key_parser_pause(struct key_parser *parser) {
	bool is_key = key_parser_is_unsure(parser);
	parser->length = 0;
	if (is_key) {
		report_character(parser, (uint8_t)parser->bytes[0]);
	}
}
