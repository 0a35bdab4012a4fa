#include "baudcade/ui/play_screen.h"

#include <string.h>

#include "baudcade/ui/handling_screen.h"
#include "baudcade/ui/launch.h"
#include "baudcade/ui/local_seats.h"
#include "baudcade/ui/match_view.h"
#include "baudcade/ui/results_screen.h"
#include "baudcade/ui/splits.h"
#include "baudcade/ui/widgets.h"

#define PANEL_COLUMNS 54
#define HEADING_ROWS 3

struct play_state {
	bool menu_open;    /* over a game that cannot be paused */
	uint8_t aimer;     /* the seat whose aim the hint shows */
	uint32_t seated;   /* BIT() of each person who had a device when keys were last bound */
	int64_t played_at; /* when keys last went to the game, unless they paused it */
};

static struct play_state *state_of(const struct ui *ui) {
	return screen_state(ui, &play_screen);
}

static void toggle_pause(struct ui *ui) {
	struct runner *runner = ui->runner;
	if (runner->driver->pause != NULL) {
		runner->driver->pause(runner->context, runner->phase != RUNNER_PAUSED);
	} else if (runner->phase != RUNNER_PAUSED) {
		state_of(ui)->menu_open = !state_of(ui)->menu_open;
		runner_release(runner, true);
	}
}

static void resume(struct ui *ui, int unused) {
	(void)unused;
	toggle_pause(ui);
}

static void undo(struct ui *ui, int unused) {
	runner_undo(ui->runner);
	resume(ui, unused);
}

static void redo(struct ui *ui, int unused) {
	runner_apply(ui->runner, &(struct match_event){.kind = MATCH_REDO});
	resume(ui, unused);
}

static void hint(struct ui *ui, int unused) {
	coach_ask_hint(&ui->coach, ui->runner);
	resume(ui, unused);
}

static void retry(struct ui *ui, int unused) {
	(void)unused;
	ui->runner->driver->retry(ui->runner->context);
}

static void leave(struct ui *ui, int unused) {
	(void)unused;
	runner_stop(ui->runner);
}

static void suspend(struct ui *ui, int unused) {
	(void)unused;
	launch_suspend(ui);
}

static void next_suspended(struct ui *ui, int unused) {
	(void)unused;
	launch_next_suspended(ui);
}

static void list_pause(const struct ui *ui, struct menu *menu) {
	const struct runner *runner = ui->runner;
	menu_add(menu, "Resume", NULL, resume, 0);
	if (runner->match.config.practice) {
		menu_add(menu, "Undo the last move", NULL, undo, 0);
	}
	if (match_can_redo(&runner->match)) {
		menu_add(menu, "Redo it", NULL, redo, 0);
	}
	if (coach_gives_hints(runner)) {
		menu_add(menu, "Show a hint", NULL, hint, 0);
	}
	if (runner->driver->retry != NULL) {
		menu_add(menu,
			 runner->series.first_to > 1 && runner->match.config.seat_count > 1
				 ? "Start the round again"
				 : "Start again",
			 NULL, retry, 0);
	}
	handling_add_to_pause(menu, ui);
	/* `baudcade replay` saves nothing. */
	if (runner_can_suspend(&runner->match.config) && !runner->recorder.full &&
	    ui->options.replay == NULL) {
		menu_add(menu, "Suspend until later", NULL, suspend, 0);
		if (ui->suspended > 0 && !runner->begun) {
			menu_add(menu, "Next suspended game", NULL, next_suspended, 0);
		}
	}
	menu_add(menu, "Leave the game", NULL, leave, 0);
}

/* Below the menu: why the game has stopped, if the driver has said, or else the keys. */
static int count_detail_rows(const struct runner *runner) {
	int buttons = runner->match.config.game->button_count;
	if (runner->notice[0] != '\0') {
		return 1 + ui_paragraph_rows(runner->remedy, PANEL_COLUMNS);
	}
	int people = runner_people(runner);
	return people == 1 ? (buttons + 1) / 2 : people > 1 ? 1 + buttons : 0;
}

static void draw_details(const struct ui *ui, struct draw_list *list, struct ui_box box) {
	const struct runner *runner = ui->runner;
	if (runner->notice[0] != '\0') {
		ui_notice(list, box, runner->notice, runner->remedy);
	} else if (runner_people(runner) > 0) {
		ui_buttons(list, ui->controls,
			   (struct ui_box){box.column + 1, box.row, box.columns - 1, box.rows},
			   runner);
	}
}

static void draw_pause(const struct ui *ui, struct draw_list *list) {
	const struct runner *runner = ui->runner;
	struct menu menu;
	screen_menu(ui, &menu);
	int details = count_detail_rows(runner);
	int rows = HEADING_ROWS + menu.count + (details > 0 ? 1 + details : 0);
	const char *heading = runner->phase == RUNNER_PAUSED ? "Paused" : "Play goes on";
	struct ui_box box = ui_dialogue(list, PANEL_COLUMNS, rows, HUE_CYAN, heading);
	box.row += HEADING_ROWS;
	ui_menu(list, ui, (struct ui_box){SCREEN_COLUMNS / 2 - 12, box.row, 24, menu.count});
	draw_details(ui, list,
		     (struct ui_box){box.column, box.row + menu.count + 1, box.columns, details});
	int column = UI_HINTS(list, ui->controls, {MENU_UP, "Move"}, {MENU_CONFIRM, "Choose"},
			      {MENU_BACK, "Resume"});
	match_view_hint_shortcut(ui, list, column, SHORTCUT_RETRY);
}

static bool shows_menu(const struct ui *ui) {
	enum runner_phase phase = ui->runner->phase;
	return phase == RUNNER_PAUSED || (phase != RUNNER_OVER && state_of(ui)->menu_open);
}

static int count_players(const struct ui *ui) {
	const struct runner *runner = ui->runner;
	return shows_menu(ui) || runner->phase == RUNNER_OVER ? 0 : runner_people(runner);
}

static bool can_target(const struct runner *runner) {
	return runner->match.config.seat_count > 2 && match_has_attacks(&runner->match) &&
	       runner_people(runner) > 0;
}

/* Of those who share the board, it is whoever pressed last. */
static uint8_t aiming_seat(const struct ui *ui) {
	const struct runner *runner = ui->runner;
	int person = runner_people(runner) > 1
			     ? controls_latest_seat(ui->controls, runner->match.config.game)
			     : 0;
	return (uint8_t)runner_seat_of(runner, CLAMP(person, 0, runner_people(runner) - 1));
}

static void change_targeting(struct ui *ui) {
	uint8_t seat = state_of(ui)->aimer = aiming_seat(ui);
	uint32_t targeting = (ui->runner->match.seats[seat].targeting + 1) % TARGETING_KINDS;
	runner_apply(ui->runner, &(struct match_event){MATCH_TARGETING, seat, .value = targeting});
}

static void tell_unplugged(struct ui *ui) {
	const struct runner *runner = ui->runner;
	for (int i = 0; runner_people(runner) > 1 && i < runner_people(runner); i++) {
		if ((state_of(ui)->seated & BIT(i)) != 0 &&
		    controls_seat_name(ui->controls, i) == NULL) {
			ui_notify(ui, "%s's pad was unplugged. Plug it in, or use another.",
				  runner->match.config.seats[runner_seat_of(runner, i)].name);
			return;
		}
	}
	ui_notify(ui, "A pad or keyboard was unplugged. Plug it in, or use another.");
}

/* A press may take a free seat, and the keyboard then has that player's keys. */
static void follow_seats(struct ui *ui) {
	uint32_t seated = 0;
	for (int i = 0; i < controls_seat_count(ui->controls); i++) {
		seated |= controls_seat_name(ui->controls, i) != NULL ? BIT(i) : 0;
	}
	if (seated != state_of(ui)->seated && runner_people(ui->runner) > 1) {
		local_seats_bind(ui, &ui->selection.lineup);
	}
	state_of(ui)->seated = seated;
}

static void control_game(struct ui *ui, const struct control *control) {
	const struct runner *runner = ui->runner;
	if (control->button >= 0) {
		runner_press(ui->runner, control->player, control->button, control->pressed);
	} else if (control->key == MENU_BACK) {
		toggle_pause(ui);
	} else if (control->key == MENU_UNPLUGGED) {
		tell_unplugged(ui);
		toggle_pause(ui);
	} else if (control->key == MENU_TARGETING && can_target(runner)) {
		change_targeting(ui);
	} else if (control->key == MENU_TARGETING && !match_can_redo(&runner->match)) {
		coach_ask_hint(&ui->coach, runner);
	} else if (control->key == MENU_TARGETING) {
		runner_apply(ui->runner, &(struct match_event){.kind = MATCH_REDO});
	}
}

static bool control_play(struct ui *ui, const struct control *control) {
	const struct runner *runner = ui->runner;
	if (match_view_shortcut(ui, control) || runner->phase == RUNNER_OVER) {
		return true;
	}
	if (!shows_menu(ui)) {
		state_of(ui)->played_at = control->key == MENU_BACK ? INT32_MIN : ui->now;
		control_game(ui, control);
	} else if (control->key == MENU_BACK) {
		toggle_pause(ui);
	} else {
		/* A pause that nobody here asked for must not turn a drop into "Leave the game". */
		return state_of(ui)->played_at + RUNNER_ENDING_MS > ui->now &&
		       runner->phase == RUNNER_PAUSED && runner->notice[0] != '\0';
	}
	return true;
}

static int64_t tick_play(struct ui *ui) {
	const struct runner *runner = ui->runner;
	follow_seats(ui);
	if (!shows_menu(ui)) {
		screen_set_cursor(ui, 0);
	}
	int64_t hint_due = coach_tick_hint(&ui->coach, ui->runner, ui->now);
	if (runner->phase != RUNNER_OVER) {
		return hint_due;
	}
	controls_guard(ui->controls, runner->phase_time + RUNNER_ENDING_MS);
	if (ui->now >= runner->phase_time + RUNNER_ENDING_MS) {
		screen_open(ui, &results_screen);
	}
	return runner->phase_time + RUNNER_ENDING_MS;
}

/* Names the button's first key, or none if it does nothing under the rules in force. */
static void name_key(const struct ui *ui, int button, char key[SCREEN_COLUMNS]) {
	const struct match_config *config = &ui->runner->match.config;
	struct text text = text_in(key, SCREEN_COLUMNS);
	if (game_uses_button(config->game, config->setup.rules, button)) {
		controls_button_name(ui->controls, config->game, CONTROLS_ALONE, button, &text);
	}
	key[strcspn(key, " ")] = '\0';
}

/* The glyph for a direction that is on the key of the same name; else NULL. */
static const char *find_arrow(const struct game_button *button, const char *key) {
	return text_equal(button->name, key) ? match_view_arrow(button) : NULL;
}

/* Hints at the buttons that a game cannot do without, or at the rest. Arrows are only collected. */
static int draw_some_hints(const struct ui *ui, struct draw_list *list, int column, bool essential,
			   struct text *arrows) {
	const struct game *game = ui->runner->match.config.game;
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
	static const char *const targetings[] = {"random", "leader", "attacker"};
	const struct runner *runner = ui->runner;
	const struct match *match = &runner->match;
	struct ui_hint hints[3] = {{MENU_BACK, runner->driver->pause != NULL ? "Pause" : "Menu"}};
	char aim[SCREEN_COLUMNS];
	if (can_target(runner)) {
		bool shared = runner_people(runner) > 1;
		int seat = shared ? state_of(ui)->aimer : match->config.viewer;
		TEXT_SET(aim, "%s%s: %s", shared ? match->config.seats[seat].name : "",
			 shared ? " aims" : "Aim", targetings[match->seats[seat].targeting]);
		hints[1] = (struct ui_hint){MENU_TARGETING, aim};
	} else if (match_can_redo(match)) {
		hints[1] = (struct ui_hint){MENU_TARGETING, "Redo"};
	} else if (coach_gives_hints(runner)) {
		hints[1] = (struct ui_hint){MENU_TARGETING, "Hint"};
	}
	int column = ui_hints(list, ui->controls, hints);
	if (runner->phase == RUNNER_COUNTDOWN) {
		static const char ready[] = "Get ready  ";
		draw_text(list, column, UI_HINT_ROW, ALIGN_LEFT, COLOUR_ACCENT, "%s", ready);
		column += text_width(ready);
	}
	if (match->config.practice) {
		column = match_view_hint_shortcut(ui, list, column, SHORTCUT_UNDO);
		column = match_view_hint_shortcut(ui, list, column, SHORTCUT_RETRY);
	}
	if (runner_people(runner) == 1) {
		column = draw_button_hints(ui, list, column);
	}
	if (!match->config.practice) {
		match_view_hint_shortcut(ui, list, column, SHORTCUT_RETRY);
	}
}

static void draw_play(const struct ui *ui, struct draw_list *list) {
	const struct runner *runner = ui->runner;
	match_view_draw(ui->runner, list);
	if (shows_menu(ui)) {
		draw_pause(ui, list);
	} else if (runner->phase == RUNNER_OVER) {
		ui_hint_bar(list);
		int column = match_view_hint_shortcut(ui, list, 1, SHORTCUT_RETRY);
		match_view_hint_shortcut(ui, list, column, SHORTCUT_UNDO);
	} else if (runner->notice[0] != '\0') {
		ui_hint_bar(list);
		draw_text(list, 1, UI_HINT_ROW, ALIGN_LEFT, COLOUR_ACCENT, "%s", runner->notice);
	} else if (!splits_draw_latest(ui, list)) {
		draw_hints(ui, list);
	}
}

const struct screen play_screen = {
	.state_size = sizeof(struct play_state),
	.leave = ui_stop_match,
	.list = list_pause,
	.control = control_play,
	.tick = tick_play,
	.draw = draw_play,
	.players = count_players,
};

void play_screen_show(struct ui *ui) {
	screen_close_above(ui, &play_screen);
	if (!screen_is_open(ui, &play_screen)) {
		screen_open(ui, &play_screen);
	}
	state_of(ui)->menu_open = false;
	state_of(ui)->aimer = 0;
}
