/* Any bytes as a mode file: what is accepted can be written, read back, played and drawn. */
#include <stdlib.h>

#include "baudcade/games/list.h"
#include "baudcade/match/mode_file.h"

#define PLAY_MS 12000

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
	static void *memory;
	static struct match match;
	static struct draw_list list;
	static struct mode_file file;
	static char chars[MODE_FILE_SIZE_MAX];
	struct config_problem problem;
	memory = memory != NULL ? memory : calloc(1, match_memory_size());
	TEXT_SET(chars, "%.*s", (int)size, size > 0 ? (const char *)bytes : "");
	if (!mode_file_parse(&file, games[0], chars, &problem)) {
		return 0;
	}
	struct match_config config;
	struct text text = TEXT_IN(chars);
	match_config_write(&file.config, &text);
	if (!match_config_parse(&config, chars, &problem)) {
		abort();
	}
	mode_file_solution_config(&file, &config);
	match_init(&match, memory, (struct match_observer){0});
	match_start(&match, &config);
	solution_advance(&file.solution, &match, PLAY_MS);
	struct game_scene scene;
	match_scene(&match, 0, &scene);
	draw_begin(&list, PALETTE_STANDARD);
	config.game->draw(&list, &scene);
	config.game->course->describe_goal(match.seats[0].state, &text);
	return 0;
}
