/* The summary of the latest game, as JSON. */
#include <inttypes.h>

#include "baudcade/console/state.h"
#include "baudcade/games/list.h"
#include "baudcade/netplay/cable_console.h"

static void add_places(const struct match *match, struct text *json) {
	for (int i = 0; i < match->plan.seat_count; i++) {
		text_add(json, i == 0 ? ",\"places\":[%d" : ",%d", match_place(match, i));
	}
	text_add(json, "]");
}

static void add_game(const struct play *play, struct text *json) {
	const struct match *match = &play->match;
	const struct game *game = match->plan.game;
	if (game == NULL) {
		text_add(json, "\"game\":null,\"ms\":0,\"over\":false,\"score\":0,"
			       "\"checksum\":null,\"result\":\"none\"");
		return;
	}
	int seat = match->plan.viewer;
	bool over = match->over || match->seats[seat].fate != FATE_PLAYING;
	text_add(json, "\"game\":\"%s\",\"mode\":\"%s\",\"seed\":%" PRIu32, game->name,
		 game_mode_of(game, match->plan.setup.goal, match->plan.setup.opponent).name,
		 match->plan.setup.seed);
	if (game->rules != NULL) {
		text_add(json, ",\"rules\":\"%s\"", game->rules->choices[match->plan.setup.rules]);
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
		play_scene(play, &scene);
		game->summarise(&scene, json);
	}
}

void console_keep_summary(struct console *console) {
	if (console->play.purpose != PLAY_CASUAL) {
		struct text json = TEXT_IN(console->summary);
		add_game(&console->play, &json);
	}
}

void console_summarise(const struct console *console, struct text *json) {
	text_add(json, "{");
	if (console->play.purpose == PLAY_CASUAL) {
		text_add(json, "%s", console->summary);
	} else {
		add_game(&console->play, json);
	}
	cable_summarise(console, json);
	text_add(json, "}\n");
}
