#include "summary.h"

#include <inttypes.h>

#include "baudcade/saves/scores.h"

static void add_places(const struct match *match, struct text *json) {
	for (int i = 0; i < match->config.seat_count; i++) {
		text_add(json, i == 0 ? ",\"places\":[%d" : ",%d", match_place(match, i));
	}
	text_add(json, "]");
}

void summary_add_match(const struct runner *runner, struct text *json) {
	const struct match *match = &runner->match;
	const struct game *game = match->config.game;
	if (game == NULL) {
		text_add(json, "\"game\":null,\"ms\":0,\"over\":false,\"score\":0,"
			       "\"checksum\":null,\"result\":\"none\"");
		return;
	}
	int seat = match->config.viewer;
	bool over = match->over || match->seats[seat].fate != FATE_PLAYING;
	text_add(json, "\"game\":\"%s\",\"mode\":\"%s\",\"seed\":%" PRIu32, game->name,
		 match_config_mode(&match->config), match->config.setup.seed);
	if (game->rules != NULL) {
		text_add(json, ",\"rules\":\"%s\"",
			 game->rules->choices[match->config.setup.rules]);
	}
	text_add(json,
		 ",\"ms\":%" PRId64 ",\"over\":%s,\"score\":%" PRIu32 ",\"checksum\":\"%08" PRIx32
		 "\",\"result\":\"%s\",\"place\":%d",
		 match_duration(match, seat), over ? "true" : "false",
		 match_status(match, seat).score, match_checksum(match, seat),
		 scores_result_words[match_result(match, seat)], match_place(match, seat));
	add_places(match, json);
	if (game->summarise != NULL) {
		struct game_scene scene;
		runner_scene(runner, &scene);
		game->summarise(&scene, json);
	}
}
