/* The screen of a game that is played for real: its keys, and the hints that name them. */
#include "play_screen.h"

#include <string.h>

#include "baudcade/console/state.h"
#include "baudcade/ui/widgets.h"

static bool shows_menu(const struct play *play) {
	return play->phase == PLAY_PAUSED || play->menu_open;
}

static int count_players(const struct ui *ui) {
	const struct play *play = ui->play;
	return shows_menu(play) || play->phase == PLAY_OVER ? 0 : play_people(play);
}

static bool can_aim(const struct play *play) {
	return play->match.plan.seat_count > 2 && play->match.plan.game->attack != NULL &&
	       play_people(play) > 0;
}

static void change_aim(struct ui *ui) {
	uint8_t seat = ui->play->match.plan.viewer;
	uint32_t aim = (ui->play->match.seats[seat].aim + 1) % AIM_KINDS;
	play_apply(ui->console, &(struct match_event){MATCH_AIM, seat, .value = aim});
}

/* Two people would have to agree, so they have only the menus' way to start again. */
static bool can_retry(const struct ui *ui) {
	return ui->play->driver->retry != NULL && play_people(ui->play) == 1 &&
	       !console_is_closing(ui->console);
}

bool play_screen_retry(struct ui *ui, const struct control *control) {
	bool retries = control->shortcut == SHORTCUT_RETRY && can_retry(ui);
	if (retries) {
		ui->play->driver->retry(ui->console);
	}
	return retries;
}

int play_screen_hint_shortcut(const struct ui *ui, struct draw_list *list, int column,
			      enum shortcut shortcut) {
	char key[SCREEN_COLUMNS];
	struct text text = TEXT_IN(key);
	const struct match_plan *plan = &ui->play->match.plan;
	if (shortcut == SHORTCUT_RETRY ? can_retry(ui) : plan->practice) {
		controls_shortcut_name(ui->controls, plan->game, shortcut, &text);
	}
	return text.length > 0
		       ? ui_hint(list, column, key, shortcut == SHORTCUT_RETRY ? "Retry" : "Undo")
		       : column;
}

static void control_game(struct ui *ui, const struct control *control) {
	const struct play *play = ui->play;
	if (control->button >= 0) {
		play_press(ui->console, control->player, control->button, control->pressed);
	} else if (control->key == MENU_BACK) {
		pause_toggle(ui);
	} else if (control->key == MENU_UNPLUGGED) {
		ui_notify(ui, "A pad or keyboard was unplugged. Plug it in, or use another.");
		pause_toggle(ui);
	} else if (control->shortcut == SHORTCUT_UNDO && play->match.plan.practice) {
		play_apply(ui->console, &(struct match_event){.kind = MATCH_UNDO});
	} else if (control->key == MENU_AIM && can_aim(play)) {
		change_aim(ui);
	}
}

static bool control_play(struct ui *ui, const struct control *control) {
	const struct play *play = ui->play;
	if (play_screen_retry(ui, control) || play->phase == PLAY_OVER) {
		return true;
	}
	if (!shows_menu(play)) {
		control_game(ui, control);
	} else if (control->key == MENU_BACK) {
		pause_toggle(ui);
	} else {
		return false;
	}
	return true;
}

static int64_t tick_play(struct ui *ui) {
	const struct play *play = ui->play;
	if (!shows_menu(play)) {
		screen_set_cursor(ui, 0);
	}
	if (play->phase != PLAY_OVER) {
		return TIME_NEVER;
	}
	controls_guard(ui->controls, play->phase_time + PLAY_ENDING_MS);
	if (ui->now >= play->phase_time + PLAY_ENDING_MS) {
		screen_open(ui, &results_screen);
	}
	return play->phase_time + PLAY_ENDING_MS;
}

/* Names the button's first key, or none if it does nothing under the rules in force. */
static void name_key(const struct ui *ui, int button, char key[SCREEN_COLUMNS]) {
	const struct match_plan *plan = &ui->play->match.plan;
	struct text text = text_in(key, SCREEN_COLUMNS);
	if (game_uses_button(plan->game, plan->setup.rules, button)) {
		controls_button_name(ui->controls, plan->game, CONTROLS_ALONE, button, &text);
	}
	key[strcspn(key, " ")] = '\0';
}

/* The glyph for a direction that is on the key of the same name; else NULL. */
static const char *find_arrow(const struct game_button *button, const char *key) {
	static const char *const arrows[][2] = {{"left", GLYPH_LEFT},
						{"right", GLYPH_RIGHT},
						{"up", GLYPH_UP},
						{"down", GLYPH_DOWN}};
	for (size_t i = 0; i < ARRAY_LENGTH(arrows); i++) {
		if (text_equal(button->name, arrows[i][0]) && text_equal(key, arrows[i][0])) {
			return arrows[i][1];
		}
	}
	return NULL;
}

/* Hints at the buttons that a game cannot do without, or at the rest. Arrows are only collected. */
static int draw_some_hints(const struct ui *ui, struct draw_list *list, int column, bool essential,
			   struct text *arrows) {
	const struct game *game = ui->play->match.plan.game;
	for (int i = 0; i < game->button_count; i++) {
		const struct game_button *button = &game->buttons[i];
		char key[SCREEN_COLUMNS];
		name_key(ui, i, key);
		if (key[0] == '\0' || (button->five != 0 || button->deliberate) != essential) {
			continue;
		}
		const char *arrow = find_arrow(button, key);
		if (arrow != NULL) {
			text_add(arrows, "%s", arrow);
		} else {
			column = ui_hint(list, column, key, button->label);
		}
	}
	return column;
}

/* As many as there is room for. The arrows come last and as one, since they need no telling. */
static int draw_button_hints(const struct ui *ui, struct draw_list *list, int column) {
	char glyphs[GAME_BUTTONS_MAX + 1];
	struct text arrows = TEXT_IN(glyphs);
	column = draw_some_hints(ui, list, column, true, &arrows);
	column = draw_some_hints(ui, list, column, false, &arrows);
	return arrows.length > 0 ? ui_hint(list, column, glyphs, "Move") : column;
}

static void draw_hints(const struct ui *ui, struct draw_list *list) {
	static const char *const aims[] = {"Aim: random", "Aim: leader", "Aim: attacker"};
	const struct play *play = ui->play;
	const struct match *match = &play->match;
	struct ui_hint hints[3] = {{MENU_BACK, play->driver->pause != NULL ? "Pause" : "Menu"}};
	if (can_aim(play)) {
		hints[1] = (struct ui_hint){MENU_AIM, aims[match->seats[match->plan.viewer].aim]};
	}
	int column = ui_hints(list, ui->controls, hints);
	if (match->plan.practice) {
		column = play_screen_hint_shortcut(ui, list, column, SHORTCUT_UNDO);
		column = play_screen_hint_shortcut(ui, list, column, SHORTCUT_RETRY);
	}
	if (play_people(play) == 1) {
		column = draw_button_hints(ui, list, column);
	}
	if (!match->plan.practice) {
		play_screen_hint_shortcut(ui, list, column, SHORTCUT_RETRY);
	}
}

static void draw_play(const struct ui *ui, struct draw_list *list) {
	const struct play *play = ui->play;
	play_draw(ui, list);
	if (shows_menu(play)) {
		pause_draw(ui, list);
	} else if (play->phase == PLAY_OVER) {
		ui_hint_bar(list);
		play_screen_hint_shortcut(ui, list, 1, SHORTCUT_RETRY);
	} else if (play->notice[0] != '\0') {
		ui_hint_bar(list);
		draw_text(list, 1, UI_HINT_ROW, ALIGN_LEFT, COLOUR_ACCENT, "%s", play->notice);
	} else {
		draw_hints(ui, list);
	}
}

static void leave_play_stop(struct ui *ui) {
	play_stop(ui->console);
}

const struct screen play_screen = {
	.leave = leave_play_stop,
	.list = pause_list,
	.control = control_play,
	.tick = tick_play,
	.draw = draw_play,
	.players = count_players,
};
