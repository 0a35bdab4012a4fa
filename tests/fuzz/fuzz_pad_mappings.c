/* Lines of SDL's mapping format: each is read, tried on some pads, written and read again. */
#include <assert.h>
#include <string.h>

#include "baudcade/input/sdl_mapping.h"
#include "support/devices.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static enum sdl_line parse(struct sdl_mapping *mapping, char *line) {
	char chars[128];
	struct text problem = TEXT_IN(chars);
	enum sdl_line result = sdl_mapping_parse(mapping, line, &problem);
	assert((result == SDL_LINE_BAD) == (problem.length > 0));
	return result;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
	char line[2 * SDL_MAPPING_LINE_SIZE] = "";
	memcpy(line, data, MIN(size, sizeof(line) - 1));
	struct sdl_mapping mapping;
	if (parse(&mapping, line) != SDL_LINE_MAPPING) {
		return 0;
	}
	const struct input_device pads[] = {devices_xbox_pad(), devices_snes_pad(0)};
	for (size_t i = 0; i < ARRAY_LENGTH(pads); i++) {
		struct sdl_search search;
		struct pad_mapping found;
		sdl_search_init(&search, &pads[i], size % 2 == 0);
		sdl_search_offer(&search, &mapping);
		sdl_search_finish(&search, &found);
		sdl_mapping_resolve(&mapping, &pads[i], &found);
	}
	struct text text = text_in(line, SDL_MAPPING_LINE_SIZE);
	sdl_mapping_format(&mapping, &text);
	struct sdl_mapping again;
	enum sdl_line result = parse(&again, line);
	assert(!text.cut && result == SDL_LINE_MAPPING && sdl_mapping_same_pad(&mapping, &again));
	assert(memcmp(mapping.inputs, again.inputs, sizeof(again.inputs)) == 0);
	return 0;
}
