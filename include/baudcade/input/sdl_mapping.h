/*
 * SDL's game controller mapping format, as in gamecontrollerdb.txt: "GUID,name,a:b0,dpup:h0.1,".
 * A line numbers a pad's buttons, axes and hats as SDL's evdev driver does, so it means something
 * only together with the device.
 */
#ifndef BAUDCADE_INPUT_SDL_MAPPING_H
#define BAUDCADE_INPUT_SDL_MAPPING_H

#include "baudcade/base/text.h"
#include "baudcade/input/input.h"

#define SDL_GUID_BYTES 16

/* Enough for any line that sdl_mapping_format() writes, with its end. */
#define SDL_MAPPING_LINE_SIZE 512

/* The d-pad and the stick for a direction; the shoulder button and the trigger for L and R. */
#define SDL_MAPPING_INPUTS 2

struct sdl_input {
	char kind;    /* 'b', 'a' or 'h'; 0 if there is none */
	uint8_t part; /* of an axis, 0 for its low end and 1 for its high; of a hat, SDL's bit */
	uint16_t index;
};

struct sdl_mapping {
	uint8_t guid[SDL_GUID_BYTES]; /* without the CRC */
	uint16_t name_crc;            /* of the device's name, or 0 for any name */
	char name[INPUT_NAME_SIZE];
	bool nintendo; /* it has SDL's hint about button labels */
	bool by_label; /* it was written by label, and has been turned round to go by place */
	struct sdl_input inputs[PAD_BUTTONS][SDL_MAPPING_INPUTS];
};

enum sdl_line {
	SDL_LINE_MAPPING,
	SDL_LINE_IGNORED, /* blank, a comment, or for another platform or driver */
	SDL_LINE_BAD,
};

/* Cuts the line up. For a bad one, it adds the cause to `problem`. */
enum sdl_line sdl_mapping_parse(struct sdl_mapping *mapping, char *line, struct text *problem);

/* Adds the line, without its end. */
void sdl_mapping_format(const struct sdl_mapping *mapping, struct text *text);

/* The line for a device that has this mapping, by the first switch of each button. */
void sdl_mapping_describe(struct sdl_mapping *line, const struct input_device *device,
			  const struct pad_mapping *mapping);

/* Whether two lines are for the very same pad. */
bool sdl_mapping_same_pad(const struct sdl_mapping *a, const struct sdl_mapping *b);

/* Returns false, and leaves the mapping empty, if the pad could not be played with it. */
bool sdl_mapping_resolve(const struct sdl_mapping *line, const struct input_device *device,
			 struct pad_mapping *mapping);

/* Adds the 32 digits by which a line names this device. */
void sdl_guid_format(const struct input_device *device, struct text *text);

/* SDL's number for a button, as a key code. SWITCH_NONE if the device has too few. */
uint16_t sdl_button_code(const struct input_device *device, int index);

/* Picks the line for one device from a file, without keeping the others. */
struct sdl_search {
	const struct input_device *device;
	bool from_owner;
	struct sdl_mapping wanted;
	uint16_t tidy_name_crc;
	struct sdl_mapping best;
	int rank;       /* of the best; 0 while there is none */
	bool ambiguous; /* lines that are as good as the best disagree with it */
};

/* The owner's lines are meant for their pads, so they are believed more readily than a database. */
void sdl_search_init(struct sdl_search *search, const struct input_device *device, bool from_owner);
void sdl_search_offer(struct sdl_search *search, const struct sdl_mapping *line);

/* Returns false, and leaves the mapping empty, unless the lines have made it certain. */
bool sdl_search_finish(const struct sdl_search *search, struct pad_mapping *mapping);

#endif
