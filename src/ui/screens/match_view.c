#include "baudcade/ui/match_view.h"

#include "baudcade/gfx/damage.h"
#include "baudcade/gfx/effects.h"
#include "baudcade/ui/widgets.h"

#define BEAT_SCALE 7
#define BEAT_RADIUS 40
#define BEAT_TILES (2 * BEAT_RADIUS / TILE_SIZE)
#define VERDICT_SCALE 6
#define CENTRE_Y 200
#define RIBBON_HEIGHT 68
#define RIBBON_MS 180

/* A protected area this large is a field of play, whose empty part may be used. */
#define FIELD_WIDTH_MIN 140
#define FIELD_HEIGHT_MIN 240

static void name_side(const struct match_config *config, int seat, struct text *text) {
	int members = 0;
	for (int i = 0; i < config->seat_count; i++) {
		members += match_config_side(config, i) == match_config_side(config, seat);
	}
	if (members > 1) {
		text_add(text, "Team %c", 'A' + match_config_team(config, seat) - 1);
	} else {
		text_add(text, "%s", config->seats[seat].name);
	}
}

static enum hue verdict_of_match(const struct runner *runner, struct text *text) {
	const struct match *match = &runner->match;
	int viewer = match->config.viewer;
	enum match_result result = match_result(match, viewer);
	if (result == RESULT_NONE || result == RESULT_DRAW) {
		text_add(text, result == RESULT_DRAW ? "Draw" : "No result");
		return HUE_CYAN;
	}
	if (match_config_is_coop(&match->config)) {
		text_add(text, result == RESULT_WIN ? "Finished" : "Game over");
		return result == RESULT_WIN ? HUE_GREEN : HUE_RED;
	}
	if (runner_people(runner) == 1 &&
	    (result == RESULT_WIN || match_config_sides(&match->config) == 2)) {
		text_add(text, result == RESULT_WIN ? "You win" : "You lose");
		return result == RESULT_WIN ? HUE_GREEN : HUE_RED;
	}
	for (int i = 0; i < match->config.seat_count; i++) {
		if (match_result(match, i) == RESULT_WIN) {
			name_side(&match->config, i, text);
			text_add(text, " wins");
			return HUE_YELLOW;
		}
	}
	/* The first place is shared, and not by the viewer. */
	text_add(text, runner_people(runner) == 1 ? "Game over" : "Draw");
	return runner_people(runner) == 1 ? HUE_RED : HUE_CYAN;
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

/* A ribbon that opens across the screen. */
static void draw_verdict(const struct runner *runner, struct draw_list *list) {
	char words[SCREEN_COLUMNS];
	struct text text = TEXT_IN(words);
	enum hue hue = match_view_verdict(runner, &text);
	int age = list->calm ? RIBBON_MS : (int)MIN(runner->now - runner->phase_time, RIBBON_MS);
	int width = effect_ease(EASE_OUT, SCREEN_WIDTH / 4, SCREEN_WIDTH, age, RIBBON_MS);
	struct area ribbon = area_at((SCREEN_WIDTH - width) / 2, CENTRE_Y - RIBBON_HEIGHT / 2,
				     width, RIBBON_HEIGHT);
	if (age < RIBBON_MS) {
		draw_again_in(list, 0);
	}
	draw_rect(list, ribbon.left, ribbon.top, width, RIBBON_HEIGHT, COLOUR(hue, 0));
	draw_rect(list, ribbon.left, ribbon.top, width, 4, COLOUR(hue, 4));
	draw_rect(list, ribbon.left, ribbon.bottom - 4, width, 4, COLOUR(hue, 3));
	ui_heading(list, (struct point){SCREEN_WIDTH / 2, CENTRE_Y}, SCREEN_WIDTH - 2 * TILE_SIZE,
		   VERDICT_SCALE, hue, words);
}

static bool is_field(struct area area) {
	return area.right - area.left >= FIELD_WIDTH_MIN &&
	       area.bottom - area.top >= FIELD_HEIGHT_MIN;
}

static void mark_taken(struct damage *taken, struct area area) {
	area = area_overlap(area, AREA_SCREEN);
	for (int row = area.top / TILE_SIZE; row * TILE_SIZE < area.bottom; row++) {
		for (int column = area.left / TILE_SIZE; column * TILE_SIZE < area.right;
		     column++) {
			taken->rows[row] |= BIT(column);
		}
	}
}

/* The tiles that hold something to read. */
static struct damage find_taken(const struct draw_list *list) {
	struct damage taken = {0};
	for (int i = 0; i < list->count; i++) {
		const struct draw_command *command = &list->commands[i];
		if (!command->decoration &&
		    (command->kind == DRAW_CELL || command->kind == DRAW_SPRITE ||
		     command->kind == DRAW_TEXT || command->kind == DRAW_BANNER)) {
			mark_taken(&taken, area_of(command));
		}
	}
	for (int i = 0; i < list->protected_count; i++) {
		if (!is_field(list->protected[i])) {
			mark_taken(&taken, list->protected[i]);
		}
	}
	return taken;
}

/*
 * The free place nearest to the upper middle of the first field, or of a row of them. Returns false
 * if there is none.
 */
static bool find_room(const struct draw_list *list, struct point *found) {
	struct point wanted = {SCREEN_WIDTH / 2, CENTRE_Y};
	int fields = 0;
	for (int i = list->protected_count - 1; i >= 0; i--) {
		struct area area = list->protected[i];
		fields += is_field(area);
		wanted.x = is_field(area) ? (area.left + area.right) / 2 : wanted.x;
	}
	wanted.x = fields > 2 ? SCREEN_WIDTH / 2 : wanted.x;
	struct damage taken = find_taken(list);
	int least = INT32_MAX;
	for (int row = 0; row + BEAT_TILES < TILE_ROWS; row++) {
		uint32_t columns = 0;
		for (int i = 0; i < BEAT_TILES; i++) {
			columns |= taken.rows[row + i];
		}
		for (int column = 0; column + BEAT_TILES <= TILE_COLUMNS; column++) {
			struct point at = {column * TILE_SIZE + BEAT_RADIUS,
					   row * TILE_SIZE + BEAT_RADIUS};
			int away = 4 * (at.x - wanted.x) * (at.x - wanted.x) +
				   (at.y - wanted.y) * (at.y - wanted.y);
			if ((columns >> column & (BIT(BEAT_TILES) - 1)) == 0 && away < least) {
				least = away;
				*found = at;
			}
		}
	}
	return least < INT32_MAX;
}

/* A lamp that goes from red to green, where it hides nothing; or else a figure in a corner. */
static void draw_countdown(const struct runner *runner, struct draw_list *list) {
	int beats = runner_beats(runner);
	enum hue hue = beats > 2 ? HUE_RED : beats == 2 ? HUE_YELLOW : HUE_GREEN;
	struct point centre;
	if (!find_room(list, &centre)) {
		draw_rect(list, 0, 0, 3 * FONT_WIDTH, FONT_HEIGHT, COLOUR(hue, 4));
		draw_text(list, 1, 0, ALIGN_LEFT, COLOUR_BLACK, "%d", beats);
		return;
	}
	draw_ring(list, centre, BEAT_RADIUS, BEAT_RADIUS, COLOUR(hue, 0));
	draw_ring(list, centre, BEAT_RADIUS, 4, COLOUR(hue, 4));
	draw_banner(list, centre.x - 1, centre.y - BEAT_SCALE * BANNER_DOTS_HIGH / 2, ALIGN_CENTRE,
		    BEAT_SCALE, hue, "%d", beats);
}

void match_view_draw_game(const struct runner *runner, struct draw_list *list) {
	struct game_scene scene;
	runner_scene(runner, &scene);
	runner->match.config.game->draw(list, &scene);
}

void match_view_draw(const struct runner *runner, struct draw_list *list) {
	match_view_draw_game(runner, list);
	if (runner->phase == RUNNER_COUNTDOWN && runner->phase_time > runner->now) {
		draw_countdown(runner, list);
	} else if (runner->phase == RUNNER_OVER && !runner->cut_short &&
		   !runner->match.config.game->own_ending) {
		draw_verdict(runner, list);
	}
}

const char *match_view_arrow(const struct game_button *button) {
	static const char *const arrows[][2] = {{"left", GLYPH_LEFT},
						{"right", GLYPH_RIGHT},
						{"up", GLYPH_UP},
						{"down", GLYPH_DOWN}};
	for (size_t i = 0; i < ARRAY_LENGTH(arrows); i++) {
		if (text_equal(button->name, arrows[i][0])) {
			return arrows[i][1];
		}
	}
	return NULL;
}

/* Several people would have to agree, so they have only the menus' way to start again. */
static bool can_retry(const struct ui *ui) {
	return ui->runner->driver->retry != NULL && runner_people(ui->runner) == 1 &&
	       !ui->runner->deserted && !autopilot_is_done(&ui->runner->autopilot);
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
