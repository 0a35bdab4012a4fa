/* Any bytes as a match config: what is accepted is written stably, and is safe to play. */
#include <stdlib.h>
#include <string.h>

#include "baudcade/match/match.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void rewrite(const char *from, struct match_config *config, char *to) {
	struct config_problem problem;
	struct text text = text_in(to, MATCH_CONFIG_TEXT_SIZE);
	if (match_config_parse(config, from, &problem)) {
		match_config_write(config, &text);
	}
	if (text.cut) {
		abort();
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
	static void *memory;
	static struct match match;
	static struct draw_list list;
	static char texts[3][MATCH_CONFIG_TEXT_SIZE];
	struct match_config config;
	memory = memory != NULL ? memory : calloc(1, match_memory_size());
	TEXT_SET(texts[0], "%.*s", (int)size, size > 0 ? (const char *)bytes : "");
	rewrite(texts[0], &config, texts[1]);
	if (texts[1][0] == '\0') {
		return 0;
	}
	rewrite(texts[1], &config, texts[2]);
	if (strcmp(texts[1], texts[2]) != 0) {
		abort();
	}
	config.seat_count = (uint8_t)MAX(config.seat_count, match_config_least_seats(&config));
	match_init(&match, memory, (struct match_observer){0});
	match_start(&match, &config);
	match_advance(&match, 50);
	struct game_scene scene;
	match_scene(&match, config.viewer, &scene);
	draw_begin(&list, PALETTE_STANDARD);
	config.game->draw(&list, &scene);
	return 0;
}
