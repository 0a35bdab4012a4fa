#include "baudcade/ui/match_view.h"

#include "baudcade/ui/widgets.h"

#define BEAT_SCALE 10
#define VERDICT_SCALE 6
#define CENTRE_Y 200
#define MARGIN 16

static enum hue verdict_of_match(const struct runner *runner, struct text *text) {
	const struct match *match = &runner->match;
	int viewer = match->config.viewer;
	enum match_result result = match_result(match, viewer);
	if (result == RESULT_NONE || result == RESULT_DRAW) {
		text_add(text, result == RESULT_DRAW ? "Draw" : "No result");
		return HUE_CYAN;
	}
	if (runner_people(runner) == 1 && (result == RESULT_WIN || match->config.seat_count == 2)) {
		text_add(text, result == RESULT_WIN ? "You win" : "You lose");
		return result == RESULT_WIN ? HUE_GREEN : HUE_RED;
	}
	for (int i = 0; i < match->config.seat_count; i++) {
		if (match_result(match, i) == RESULT_WIN) {
			text_add(text, "%s wins", match->config.seats[i].name);
			return HUE_YELLOW;
		}
	}
	text_add(text, "Game over");
	return HUE_RED;
}

enum hue match_view_verdict(const struct runner *runner, struct text *text) {
	const struct match *match = &runner->match;
	if (!match->over || (match->abandoned && runner->purpose == RUNNER_REPLAY)) {
		text_add(text, "The end");
		return HUE_CYAN;
	}
	if (match->config.seat_count > 1) {
		return verdict_of_match(runner, text);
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

void match_view_draw_game(const struct runner *runner, struct draw_list *list) {
	struct game_scene scene;
	runner_scene(runner, &scene);
	runner->match.config.game->draw(list, &scene);
}

void match_view_draw(const struct runner *runner, struct draw_list *list) {
	match_view_draw_game(runner, list);
	char words[SCREEN_COLUMNS];
	struct text text = TEXT_IN(words);
	if (runner->phase == RUNNER_COUNTDOWN && runner->phase_time > runner->now) {
		text_add(&text, "%d", runner_beats(runner));
		draw_sign(list, BEAT_SCALE, HUE_YELLOW, words);
	} else if (runner->phase == RUNNER_OVER && !runner->cut_short) {
		draw_sign(list, VERDICT_SCALE, match_view_verdict(runner, &text), words);
	}
}

/* Two people would have to agree, so they have only the menus' way to start again. */
static bool can_retry(const struct ui *ui) {
	return ui->runner->driver->retry != NULL && runner_people(ui->runner) == 1 &&
	       !autopilot_is_done(&ui->runner->autopilot);
}

/* The pause menu hides the game, and has an item of its own. */
static bool can_undo(const struct ui *ui) {
	return runner_can_undo(ui->runner) && ui->runner->phase != RUNNER_PAUSED;
}

bool match_view_shortcut(struct ui *ui, const struct control *control) {
	if (control->shortcut == SHORTCUT_RETRY && can_retry(ui)) {
		ui->runner->driver->retry(ui->runner->context);
	} else if (control->shortcut == SHORTCUT_UNDO && can_undo(ui)) {
		runner_undo(ui->runner);
	} else {
		return false;
	}
	return true;
}

int match_view_hint_shortcut(const struct ui *ui, struct draw_list *list, int column,
			     enum shortcut shortcut) {
	char key[SCREEN_COLUMNS];
	struct text text = TEXT_IN(key);
	const struct match_config *config = &ui->runner->match.config;
	if (shortcut == SHORTCUT_RETRY ? can_retry(ui) : can_undo(ui)) {
		controls_shortcut_name(ui->controls, config->game, shortcut, &text);
	}
	return text.length > 0
		       ? ui_hint(list, column, key, shortcut == SHORTCUT_RETRY ? "Retry" : "Undo")
		       : column;
}
