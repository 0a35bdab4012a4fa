/* A game's personal options, beside a field in which to try them. */
#include "baudcade/console/state.h"
#include "baudcade/ui/widgets.h"

#define MENU_LEFT_X 280

static void close_handling(struct console *console) {
	screen_close(console, &handling_screen);
}

static void start_try_out(struct console *console) {
	static const struct play_driver driver = {.leave = close_handling};
	struct match_plan plan = {.game = console->selection.game, .seat_count = 1};
	console_selected_setup(console, &plan.setup);
	plan.setup.seed = (uint32_t)console->now;
	play_start(console, &(struct play_request){&plan, &driver, .purpose = PLAY_CASUAL});
	console->memory.handling.revision = console->settings->revision;
}

static void enter_handling(struct console *console) {
	console->memory.handling.trying = false;
	start_try_out(console);
}

static void try_out(struct console *console, int unused) {
	(void)unused;
	console->memory.handling.trying = true;
	play_resume(console, 0);
}

static void list_handling(const struct console *console, struct menu *menu) {
	const struct game *game = console->selection.game;
	for (int i = 0; i < game->option_count; i++) {
		if (game->options[i].personal) {
			menu_add_setting(menu, console,
					 settings_option(console->settings, game, i));
		}
	}
	menu_add(menu, "Try it", "Play with these settings.", try_out, 0);
}

static bool control_handling(struct console *console, const struct control *control) {
	struct handling_memory *handling = &console->memory.handling;
	if (!handling->trying) {
		return false;
	}
	if (control->button >= 0) {
		play_press(console, control->player, control->button, control->pressed);
	} else if (control->key == MENU_BACK || control->key == MENU_UNPLUGGED) {
		handling->trying = false;
	}
	return true;
}

static int64_t tick_handling(struct console *console) {
	const struct handling_memory *handling = &console->memory.handling;
	if (console->play.phase == PLAY_OVER || handling->revision != console->settings->revision) {
		start_try_out(console);
	}
	if (!handling->trying) {
		play_pause(console);
	}
	return TIME_NEVER;
}

static int count_players(const struct console *console) {
	return console->memory.handling.trying;
}

static void draw_handling(const struct console *console, struct draw_list *list) {
	const struct game *game = console->selection.game;
	struct game_scene scene;
	play_scene(&console->play, &scene);
	scene.compact = true;
	game->draw(list, &scene);
	draw_banner(list, (MENU_LEFT_X + SCREEN_WIDTH) / 2, 40, ALIGN_CENTRE, 5, HUE_TEAL,
		    "HANDLING");
	struct ui_box box = {30, 6, 32, GAME_BUTTONS_MAX};
	ui_panel(list, box, console->memory.handling.trying ? COLOUR_EDGE : COLOUR_ACCENT);
	if (console->memory.handling.trying) {
		ui_buttons(list, console,
			   (struct ui_box){box.column + 1, box.row, box.columns - 1, box.rows},
			   game, console->play.match.plan.setup.rules, 1);
		UI_HINTS(list, console, {MENU_BACK, "Back to the settings"});
		return;
	}
	const char *help = ui_menu(list, console, box);
	ui_paragraph(list,
		     (struct ui_box){box.column + 1, box.row + box.rows - 3, box.columns - 2, 3},
		     ALIGN_LEFT, COLOUR_DIM, help);
	ui_menu_hints(list, console);
}

const struct screen handling_screen = {
	.enter = enter_handling,
	.leave = play_stop,
	.list = list_handling,
	.control = control_handling,
	.tick = tick_handling,
	.draw = draw_handling,
	.players = count_players,
};
