#include "baudcade/input/sdl_mapping.h"

#include <string.h>

#include "pad_mapping.h"

/* A GUID is eight little-endian words. A device without ids has its name in the last six. */
enum {
	GUID_BUS = 0,
	GUID_CRC = 2,
	GUID_VENDOR = 4,
	GUID_PRODUCT = 8,
	GUID_VERSION = 12
};

#define HAT_UP 1
#define HAT_RIGHT 2
#define HAT_DOWN 4
#define HAT_LEFT 8

#define LABELS_HINT "sdl_gamecontroller_use_button_labels"

/* The field for each input that we use. Those with a sign are halves of SDL's left stick. */
static const char *const field_names[PAD_BUTTONS][SDL_MAPPING_INPUTS] = {
	[PAD_LEFT] = {"dpleft", "-leftx"},
	[PAD_RIGHT] = {"dpright", "+leftx"},
	[PAD_UP] = {"dpup", "-lefty"},
	[PAD_DOWN] = {"dpdown", "+lefty"},
	[PAD_SOUTH] = {"a"},
	[PAD_EAST] = {"b"},
	[PAD_WEST] = {"x"},
	[PAD_NORTH] = {"y"},
	[PAD_L] = {"leftshoulder", "lefttrigger"},
	[PAD_R] = {"rightshoulder", "righttrigger"},
	[PAD_SELECT] = {"back"},
	[PAD_START] = {"start"},
};

static const char *const unused_inputs[] = {
	"guide",   "leftstick", "rightstick", "rightx",  "righty",  "+rightx", "-rightx",
	"+righty", "-righty",   "touchpad",   "paddle1", "paddle2", "paddle3", "paddle4",
	"misc1",   "misc2",     "misc3",      "misc4",   "misc5",   "misc6",
};
static const char *const unused_notes[] = {"platform", "type", "face", "sdk>=", "sdk<="};

/* In place of a GUID, these name drivers of SDL's own. */
static const char *const other_drivers[] = {"xinput", "hidapi", "default"};

static bool is_among(const char *word, const char *const *list, size_t count) {
	for (size_t i = 0; i < count; i++) {
		if (strcmp(word, list[i]) == 0) {
			return true;
		}
	}
	return false;
}
#define IS_AMONG(word, list) is_among(word, list, ARRAY_LENGTH(list))

static uint16_t get_word(const uint8_t *guid, int at) {
	return (uint16_t)(guid[at] | guid[at + 1] << 8);
}

static void put_word(uint8_t *guid, int at, uint16_t word) {
	guid[at] = (uint8_t)word;
	guid[at + 1] = (uint8_t)(word >> 8);
}

/* Reading a line */

/* Cuts off what comes before the separator, or else all that is left, and trims it. */
static char *cut(char **rest, char separator) {
	char *start = *rest;
	char *end = strchr(start, separator);
	*rest = end != NULL ? end + 1 : start + strlen(start);
	if (end != NULL) {
		*end = '\0';
	}
	return text_trim(start);
}

static bool parse_hex(const char *digits, uint8_t *bytes, size_t size) {
	static const char alphabet[] = "0123456789abcdef";
	if (strlen(digits) != 2 * size) {
		return false;
	}
	for (size_t i = 0; i < 2 * size; i++) {
		const char *digit = strchr(alphabet, digits[i]);
		if (digit == NULL) {
			return false;
		}
		bytes[i / 2] = (uint8_t)(bytes[i / 2] << 4 | (digit - alphabet));
	}
	return true;
}

/* Reads "b3", "h0.4", "a2", "+a2", "-a2" or "a2~". A whole axis counts by its high end. */
static bool parse_input(struct sdl_input *input, const char *value) {
	char copy[sizeof("+a1234~")];
	struct text text = TEXT_IN(copy);
	text_add(&text, "%s", value);
	bool inverted = copy[text.length - 1] == '~';
	copy[text.length - inverted] = '\0';
	bool half = copy[0] == '+' || copy[0] == '-';
	char kind = copy[half];
	if (text.cut || (kind != 'a' && (half || inverted || (kind != 'b' && kind != 'h')))) {
		return false;
	}
	char *rest = &copy[half + 1];
	int64_t part = kind == 'a' && (copy[0] == '-') == inverted;
	int64_t index = 0;
	bool good = text_to_number(kind == 'h' ? cut(&rest, '.') : rest, 0, KEY_MAX, &index) &&
		    (kind != 'h' || text_to_number(rest, 0, 2 * HAT_LEFT - 1, &part));
	*input = (struct sdl_input){kind, (uint8_t)part, (uint16_t)index};
	return good;
}

/* Returns false if SDL has no such field. */
static bool bind(struct sdl_mapping *mapping, const char *key, struct sdl_input input) {
	bool known = false;
	for (int button = 0; button < PAD_BUTTONS; button++) {
		for (int i = 0; i < SDL_MAPPING_INPUTS && field_names[button][i] != NULL; i++) {
			const char *name = field_names[button][i];
			if (strcmp(key, name) == 0) {
				mapping->inputs[button][i] = input;
				return true;
			}
			/* A whole axis of the stick gives both of its halves. */
			if ((*name == '-' || *name == '+') && strcmp(key, name + 1) == 0) {
				known = true;
				if (input.kind == 'a') {
					mapping->inputs[button][i] = input;
					mapping->inputs[button][i].part ^= *name == '-';
				}
			}
		}
	}
	return known || IS_AMONG(key, unused_inputs);
}

/* "hint:NAME:=DEFAULT", or with "!NAME", makes the line conditional. Returns whether it holds. */
static bool follow_hint(struct sdl_mapping *mapping, char *value) {
	bool negated = *value == '!';
	value += negated;
	if (strcmp(cut(&value, ':'), LABELS_HINT) == 0) {
		mapping->nintendo = true;
		mapping->by_label = !negated;
		return true;
	}
	return (strcmp(value, "=1") == 0) != negated;
}

static enum sdl_line parse_field(struct sdl_mapping *mapping, char *value, struct text *problem) {
	if (strchr(value, ':') == NULL) {
		text_add(problem, "\"%.20s\" is not a field such as a:b0", value);
		return SDL_LINE_BAD;
	}
	const char *key = cut(&value, ':');
	value = text_trim(value);
	if (strcmp(key, "hint") == 0) {
		return follow_hint(mapping, value) ? SDL_LINE_MAPPING : SDL_LINE_IGNORED;
	}
	if (strcmp(key, "crc") == 0) {
		uint8_t crc[2] = {0};
		if (!parse_hex(value, crc, sizeof(crc))) {
			text_add(problem, "the crc is not 4 hexadecimal digits");
			return SDL_LINE_BAD;
		}
		mapping->name_crc = (uint16_t)(crc[0] << 8 | crc[1]);
		return SDL_LINE_MAPPING;
	}
	if (IS_AMONG(key, unused_notes)) {
		return SDL_LINE_MAPPING;
	}
	/* Older tools write a field with no value for a button that was skipped. */
	struct sdl_input input = {0};
	if (*value != '\0' && !parse_input(&input, value)) {
		text_add(problem, "\"%.20s\" is not an input such as b0, a1 or h0.4", value);
		return SDL_LINE_BAD;
	}
	if (!bind(mapping, key, input)) {
		text_add(problem, "SDL has no button or axis \"%.20s\"", key);
		return SDL_LINE_BAD;
	}
	return SDL_LINE_MAPPING;
}

/* Two lines in three of the public database are, so this comes before any real work. */
static bool is_for_another_platform(const char *fields) {
	const char *field = strstr(fields, "platform:");
	if (field == NULL) {
		return false;
	}
	field += strlen("platform:");
	return strncmp(field + strspn(field, " \t"), "linux", strlen("linux")) != 0;
}

static void swap_buttons(struct sdl_mapping *mapping, enum pad_button a, enum pad_button b) {
	struct sdl_input input = mapping->inputs[a][0];
	mapping->inputs[a][0] = mapping->inputs[b][0];
	mapping->inputs[b][0] = input;
}

enum sdl_line sdl_mapping_parse(struct sdl_mapping *mapping, char *line, struct text *problem) {
	*mapping = (struct sdl_mapping){0};
	line = text_trim(line);
	if (*line == '\0' || *line == '#') {
		return SDL_LINE_IGNORED;
	}
	char *guid = cut(&line, ',');
	const char *name = cut(&line, ',');
	text_make_lower(guid);
	text_make_lower(line);
	if (is_for_another_platform(line) || IS_AMONG(guid, other_drivers)) {
		return SDL_LINE_IGNORED;
	}
	if (!parse_hex(guid, mapping->guid, sizeof(mapping->guid))) {
		text_add(problem, "it does not start with a GUID of 32 hexadecimal digits");
		return SDL_LINE_BAD;
	}
	if (*line == '\0') {
		text_add(problem, "it has no buttons after the GUID and the name");
		return SDL_LINE_BAD;
	}
	TEXT_SET(mapping->name, "%s", name);
	text_make_printable(mapping->name);
	mapping->name_crc = get_word(mapping->guid, GUID_CRC);
	put_word(mapping->guid, GUID_CRC, 0);
	while (*line != '\0') {
		char *field = cut(&line, ',');
		enum sdl_line result =
			*field != '\0' ? parse_field(mapping, field, problem) : SDL_LINE_MAPPING;
		if (result != SDL_LINE_MAPPING) {
			return result;
		}
	}
	if (mapping->by_label) {
		swap_buttons(mapping, PAD_SOUTH, PAD_EAST);
		swap_buttons(mapping, PAD_WEST, PAD_NORTH);
	}
	return SDL_LINE_MAPPING;
}

/* Writing a line */

static void format_guid(const uint8_t *guid, struct text *text) {
	for (int i = 0; i < SDL_GUID_BYTES; i++) {
		text_add(text, "%02x", guid[i]);
	}
}

static void format_field(const char *name, struct sdl_input input, struct text *text) {
	if (input.kind == 'b') {
		text_add(text, "%s:b%d,", name, input.index);
	} else if (input.kind == 'a') {
		text_add(text, "%s:%ca%d,", name, input.part != 0 ? '+' : '-', input.index);
	} else if (input.kind == 'h') {
		text_add(text, "%s:h%d.%d,", name, input.index, input.part);
	}
}

void sdl_mapping_format(const struct sdl_mapping *mapping, struct text *text) {
	format_guid(mapping->guid, text);
	text_add(text, ",%s,", mapping->name);
	if (mapping->name_crc != 0) {
		text_add(text, "crc:%04x,", mapping->name_crc);
	}
	for (int button = 0; button < PAD_BUTTONS; button++) {
		for (int i = 0; i < SDL_MAPPING_INPUTS; i++) {
			format_field(field_names[button][i], mapping->inputs[button][i], text);
		}
	}
	text_add(text, "platform:Linux,");
}

/* How SDL sees a device: ConfigJoystick() in its src/joystick/linux/SDL_sysjoystick.c */

/* CRC-16/ARC. */
static uint16_t name_crc(const char *name) {
	unsigned crc = 0;
	for (; *name != '\0'; name++) {
		crc ^= (unsigned char)*name;
		for (int bit = 0; bit < 8; bit++) {
			crc = crc >> 1 ^ ((crc & 1) != 0 ? 0xa001 : 0);
		}
	}
	return (uint16_t)crc;
}

/* Some versions of SDL take the CRC after dropping doubled and trailing spaces. */
static uint16_t tidy_name_crc(const char *name) {
	char tidy[INPUT_NAME_SIZE];
	size_t length = 0;
	for (name += strspn(name, " "); *name != '\0'; name++) {
		if (*name != ' ' || (name[1] != ' ' && name[1] != '\0')) {
			tidy[length++] = *name;
		}
	}
	tidy[length] = '\0';
	return name_crc(tidy);
}

static void identify(struct sdl_mapping *line, const struct input_device *device) {
	*line = (struct sdl_mapping){.name_crc = name_crc(device->name)};
	put_word(line->guid, GUID_BUS, device->bus);
	if (device->vendor != 0 && device->product != 0) {
		put_word(line->guid, GUID_VENDOR, device->vendor);
		put_word(line->guid, GUID_PRODUCT, device->product);
		put_word(line->guid, GUID_VERSION, device->version);
	} else {
		text_set((char *)&line->guid[GUID_VENDOR], SDL_GUID_BYTES - GUID_VENDOR, "%s",
			 device->name);
	}
	TEXT_SET(line->name, "%s", device->name);
	for (char *comma = strchr(line->name, ','); comma != NULL; comma = strchr(comma, ',')) {
		*comma = ' ';
	}
}

void sdl_guid_format(const struct input_device *device, struct text *text) {
	struct sdl_mapping line;
	identify(&line, device);
	format_guid(line.guid, text);
}

uint16_t sdl_button_code(const struct input_device *device, int index) {
	/* From BTN_JOYSTICK upward, and then the keyboard's keys below it. */
	for (int step = 0; step < KEY_CNT; step++) {
		int code = (BTN_JOYSTICK + step) % KEY_CNT;
		if (code != KEY_MAX && device->keys[code] && index-- == 0) {
			return (uint16_t)code;
		}
	}
	return SWITCH_NONE;
}

static bool is_declared(const struct input_axis *axis) {
	return axis->declared || axis->min < axis->max;
}

static bool is_three_way(const struct input_axis *axis) {
	return !is_declared(axis) || (axis->min == -1 && axis->max == 1);
}

/* A pair of hat axes that looks analogue counts as two ordinary axes. */
static bool is_in_hat(const struct input_device *device, int axis) {
	const struct input_axis *x = &device->axes[axis & ~1];
	const struct input_axis *y = x + 1;
	return axis >= ABS_HAT0X && (is_declared(x) || is_declared(y)) &&
	       ((is_three_way(x) && is_three_way(y)) || (!x->analogue && !y->analogue));
}

static uint16_t hat_switch(int x, int direction) {
	switch (direction) {
	case HAT_LEFT:
		return (uint16_t)SWITCH_LOW(x);
	case HAT_RIGHT:
		return (uint16_t)SWITCH_HIGH(x);
	case HAT_UP:
		return (uint16_t)SWITCH_LOW(x + 1);
	case HAT_DOWN:
		return (uint16_t)SWITCH_HIGH(x + 1);
	default:
		return SWITCH_NONE;
	}
}

static uint16_t input_switch(const struct input_device *device, struct sdl_input input) {
	if (input.kind == 'b') {
		return sdl_button_code(device, input.index);
	}
	for (int axis = 0, left = input.index; axis < INPUT_AXES; axis++) {
		bool hat = is_in_hat(device, axis);
		if (input.kind == 'h' && hat && axis % 2 == 0 && left-- == 0) {
			return hat_switch(axis, input.part);
		}
		if (input.kind == 'a' && !hat && is_declared(&device->axes[axis]) && left-- == 0) {
			return (uint16_t)(SWITCH_LOW(axis) + input.part);
		}
	}
	return SWITCH_NONE;
}

/* The inverse of input_switch(), by trying the inputs in turn. */
static struct sdl_input switch_input(const struct input_device *device, uint16_t code) {
	static const struct sdl_input forms[] = {
		{'b'},           {'a', 0},        {'a', 1}, {'h', HAT_UP}, {'h', HAT_RIGHT},
		{'h', HAT_DOWN}, {'h', HAT_LEFT},
	};
	for (size_t i = 0; code != SWITCH_NONE && i < ARRAY_LENGTH(forms); i++) {
		for (struct sdl_input input = forms[i];; input.index++) {
			uint16_t found = input_switch(device, input);
			if (found == code) {
				return input;
			}
			if (found == SWITCH_NONE) {
				break;
			}
		}
	}
	return (struct sdl_input){0};
}

void sdl_mapping_describe(struct sdl_mapping *line, const struct input_device *device,
			  const struct pad_mapping *mapping) {
	identify(line, device);
	for (int button = 0; button < PAD_BUTTONS; button++) {
		line->inputs[button][0] = switch_input(device, mapping->switches[button][0]);
	}
}

bool sdl_mapping_same_pad(const struct sdl_mapping *a, const struct sdl_mapping *b) {
	return memcmp(a->guid, b->guid, sizeof(a->guid)) == 0 && a->name_crc == b->name_crc;
}

bool sdl_mapping_resolve(const struct sdl_mapping *line, const struct input_device *device,
			 struct pad_mapping *mapping) {
	*mapping = (struct pad_mapping){.lettering =
						pad_lettering(device, line->nintendo, line->name)};
	/* One switch works one button. The d-pad and the shoulders have the first claim. */
	for (int i = 0; i < SDL_MAPPING_INPUTS; i++) {
		for (int button = 0; button < PAD_BUTTONS; button++) {
			uint16_t code = input_switch(device, line->inputs[button][i]);
			if (pad_mapping_find(mapping, code) < 0) {
				mapping->switches[button][i] = code;
			}
		}
	}
	return pad_mapping_fit(mapping, device);
}

/* Choosing a line */

/* Each of these outweighs all that come before it. */
enum {
	RANK_SAME_MODEL = BIT(0),
	RANK_BY_PLACE =
		BIT(1), /* SDL has some pads twice, and turning one round is not always right */
	RANK_ANY_NAME = BIT(2),
	RANK_SAME_NAME = BIT(3),
	RANK_SAME_VERSION = BIT(4),
};

void sdl_search_init(struct sdl_search *search, const struct input_device *device,
		     bool from_owner) {
	*search = (struct sdl_search){device, from_owner,
				      .tidy_name_crc = tidy_name_crc(device->name)};
	identify(&search->wanted, device);
}

/* A kernel driver that reorders the buttons says so in the version, which then has to agree. */
static bool is_other_version(const struct input_device *device, const uint8_t *wanted,
			     const uint8_t *guid) {
	return device->vendor != 0 && device->product != 0 &&
	       memcmp(guid, wanted, GUID_VERSION) == 0 && get_word(guid, GUID_VERSION + 2) == 0 &&
	       ((get_word(guid, GUID_VERSION) ^ device->version) & VERSION_REMAPPED) == 0;
}

static int rank_line(const struct sdl_search *search, const struct sdl_mapping *line) {
	int rank = RANK_SAME_MODEL | (line->by_label ? 0 : RANK_BY_PLACE);
	if (memcmp(line->guid, search->wanted.guid, SDL_GUID_BYTES) == 0) {
		rank |= RANK_SAME_VERSION;
	} else if (!is_other_version(search->device, search->wanted.guid, line->guid)) {
		return 0;
	}
	if (line->name_crc == 0) {
		return rank | RANK_ANY_NAME;
	}
	if (line->name_crc == search->wanted.name_crc || line->name_crc == search->tidy_name_crc) {
		return rank | RANK_SAME_NAME;
	}
	/* The owner's tool may have taken the CRC of a name that SDL had put in the pad's place. */
	return search->from_owner && (rank & RANK_SAME_VERSION) != 0 ? rank : 0;
}

void sdl_search_offer(struct sdl_search *search, const struct sdl_mapping *line) {
	int rank = rank_line(search, line);
	if (rank == 0 || rank < search->rank) {
		return;
	}
	/* A later line for the same version replaces an earlier. Other versions have to agree. */
	search->ambiguous = rank == search->rank && (rank & RANK_SAME_VERSION) == 0 &&
			    (search->ambiguous ||
			     memcmp(line->inputs, search->best.inputs, sizeof(line->inputs)) != 0);
	search->best = *line;
	search->rank = rank;
}

/* Makers reuse ids. A line that names a main button which the pad lacks is another pad's. */
static bool has_main_buttons(const struct sdl_mapping *line, const struct input_device *device) {
	for (int button = 0; button < PAD_BUTTONS; button++) {
		struct sdl_input input = line->inputs[button][0];
		if ((button <= PAD_NORTH || button == PAD_START) && input.kind != 0 &&
		    input_switch(device, input) == SWITCH_NONE) {
			return false;
		}
	}
	return true;
}

bool sdl_search_finish(const struct sdl_search *search, struct pad_mapping *mapping) {
	*mapping = (struct pad_mapping){0};
	return search->rank > 0 && !search->ambiguous &&
	       (search->from_owner || has_main_buttons(&search->best, search->device)) &&
	       sdl_mapping_resolve(&search->best, search->device, mapping);
}
