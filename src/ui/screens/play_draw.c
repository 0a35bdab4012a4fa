/* A game with its countdown or its verdict over it. */
#include <string.h>

#include "baudcade/console/state.h"

#define BEAT_SCALE 10
#define VERDICT_SCALE 6
#define CENTRE_Y 200
#define MARGIN 16

static enum hue verdict_of_match(const struct play *play, struct text *text) {
	const struct match *match = &play->match;
	int viewer = match->plan.viewer;
	enum match_result result = match_result(match, viewer);
	if (result == RESULT_NONE || result == RESULT_DRAW) {
		text_add(text, result == RESULT_DRAW ? "Draw" : "No result");
		return HUE_CYAN;
	}
	if (play_people(play) == 1 && (result == RESULT_WIN || match->plan.seat_count == 2)) {
		text_add(text, result == RESULT_WIN ? "You win" : "You lose");
		return result == RESULT_WIN ? HUE_GREEN : HUE_RED;
	}
	for (int i = 0; i < match->plan.seat_count; i++) {
		if (match_result(match, i) == RESULT_WIN) {
			text_add(text, "%s wins", match->plan.seats[i].name);
			return HUE_YELLOW;
		}
	}
	text_add(text, "Game over");
	return HUE_RED;
}

enum hue play_verdict(const struct play *play, struct text *text) {
	const struct match *match = &play->match;
	if (!match->over || (match->abandoned && play->purpose == PLAY_REPLAY)) {
		text_add(text, "The end");
		return HUE_CYAN;
	}
	if (match->plan.seat_count > 1) {
		return verdict_of_match(play, text);
	}
	bool finished = match_status(match, 0).reached_goal;
	text_add(text, finished ? "Finished" : "Game over");
	return finished ? HUE_GREEN : HUE_RED;
}

static void draw_sign(struct draw_list *list, int scale, enum hue hue, char *words) {
	text_make_upper(words);
	int width = (text_width(words) * BANNER_DOTS_WIDE - 1) * scale + 2 * MARGIN;
	int height = BANNER_DOTS_HIGH * scale + 2 * MARGIN;
	draw_panel(list, (SCREEN_WIDTH - width) / 2, CENTRE_Y - height / 2, width, height,
		   COLOUR(hue, 4));
	draw_banner(list, SCREEN_WIDTH / 2, CENTRE_Y - height / 2 + MARGIN, ALIGN_CENTRE, scale,
		    hue, "%s", words);
}

void play_draw_game(const struct play *play, struct draw_list *list) {
	struct game_scene scene;
	play_scene(play, &scene);
	play->match.plan.game->draw(list, &scene);
}

void play_draw(const struct ui *ui, struct draw_list *list) {
	const struct play *play = ui->play;
	play_draw_game(play, list);
	char words[SCREEN_COLUMNS];
	struct text text = TEXT_IN(words);
	if (play->phase == PLAY_COUNTDOWN && play->phase_time > ui->now) {
		text_add(&text, "%d", play_beats(play, ui->now));
		draw_sign(list, BEAT_SCALE, HUE_YELLOW, words);
	} else if (play->phase == PLAY_OVER && !play->cut_short) {
		draw_sign(list, VERDICT_SCALE, play_verdict(play, &text), words);
	}
}
