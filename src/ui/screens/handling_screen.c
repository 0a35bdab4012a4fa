#include "baudcade/ui/handling_screen.h"

#include "baudcade/ui/widgets.h"

#define MENU_LEFT_X 280

struct handling_state {
	bool trying;
	uint32_t revision; /* of the settings that the try-out was started with */
};

static struct handling_state *state_of(const struct ui *ui) {
	return screen_state(ui, &handling_screen);
}

static void close_handling(void *ui) {
	screen_close(ui, &handling_screen);
}

static void start_try_out(struct ui *ui) {
	static const struct runner_driver driver = {.leave = close_handling};
	struct match_config config;
	ui_selected_config(ui, &config);
	config.setup.seed = (uint32_t)ui->now;
	config.first_to = 1;
	match_config_add_seat(&config, SEAT_PERSON, 0, "", config.setup.parameters);
	runner_start(ui->runner, &(struct runner_request){&config, &driver, ui, RUNNER_CASUAL});
	state_of(ui)->revision = ui->settings->revision;
}

static void try_out(struct ui *ui, int unused) {
	(void)unused;
	state_of(ui)->trying = true;
	runner_resume(ui->runner, 0);
}

static void list_handling(const struct ui *ui, struct menu *menu) {
	const struct game *game = ui->selection.game;
	for (int i = 0; i < game->parameter_count; i++) {
		if (game->parameters[i].personal) {
			menu_add_setting(menu, ui, settings_option(ui->settings, game, i));
		}
	}
	menu_add(menu, "Try it", "Play with these settings.", try_out, 0);
}

static bool control_handling(struct ui *ui, const struct control *control) {
	struct handling_state *handling = state_of(ui);
	if (!handling->trying) {
		return false;
	}
	if (control->button >= 0) {
		runner_press(ui->runner, control->player, control->button, control->pressed);
	} else if (control->key == MENU_BACK || control->key == MENU_UNPLUGGED) {
		handling->trying = false;
	}
	return true;
}

static int64_t tick_handling(struct ui *ui) {
	const struct handling_state *handling = state_of(ui);
	if (ui->runner->phase == RUNNER_OVER || handling->revision != ui->settings->revision) {
		start_try_out(ui);
	}
	if (!handling->trying) {
		runner_pause(ui->runner);
	}
	return TIME_NEVER;
}

static int count_players(const struct ui *ui) {
	return state_of(ui)->trying;
}

static void draw_handling(const struct ui *ui, struct draw_list *list) {
	const struct game *game = ui->selection.game;
	struct game_scene scene;
	runner_scene(ui->runner, &scene);
	scene.compact = true;
	game->draw(list, &scene);
	draw_banner(list, (MENU_LEFT_X + SCREEN_WIDTH) / 2, 40, ALIGN_CENTRE, 5, HUE_TEAL,
		    "HANDLING");
	struct ui_box box = {30, 6, 32, GAME_BUTTONS_MAX + 4};
	ui_panel(list, box, state_of(ui)->trying ? COLOUR_EDGE : COLOUR_ACCENT);
	if (state_of(ui)->trying) {
		ui_buttons(list, ui->controls,
			   (struct ui_box){box.column + 1, box.row, box.columns - 1, box.rows},
			   game, ui->runner->match.config.setup.rules, 1);
		UI_HINTS(list, ui->controls, {MENU_BACK, "Back to the settings"});
		return;
	}
	const char *help = ui_menu(list, ui, box);
	ui_paragraph(list,
		     (struct ui_box){box.column + 1, box.row + box.rows - 3, box.columns - 2, 3},
		     ALIGN_LEFT, COLOUR_DIM, help);
	ui_menu_hints(list, ui);
}

const struct screen handling_screen = {
	.state_size = sizeof(struct handling_state),
	.enter = start_try_out,
	.leave = ui_stop_match,
	.list = list_handling,
	.control = control_handling,
	.tick = tick_handling,
	.draw = draw_handling,
	.players = count_players,
};
