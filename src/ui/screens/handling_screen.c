#include "baudcade/ui/handling_screen.h"

#include "baudcade/ui/match_view.h"
#include "baudcade/ui/widgets.h"

#define MENU_LEFT_X 280
#define HELP_ROWS 3
#define PAUSE_COLUMNS 40
#define HEADING_ROWS 3

/* The frame that players count in. */
#define FRAMES_A_SECOND 60
#define SECOND_MS 1000

/* Of either screen: the one with a well to try, or the one over a running game. */
struct handling_state {
	bool by_ms; /* Left and Right change a value by 1 ms, not to the next whole frame */
	bool trying;
	int seat;          /* whose handling is shown, in a running game */
	uint32_t revision; /* of the settings that the try-out was started with */
};

static const struct screen in_play_screen;

static bool is_in_play(const struct ui *ui) {
	return screen_is_open(ui, &in_play_screen);
}

static struct handling_state *state_of(const struct ui *ui) {
	return screen_state(ui, is_in_play(ui) ? &in_play_screen : &handling_screen);
}

static const struct game *game_of(const struct ui *ui) {
	return is_in_play(ui) ? ui->runner->match.config.game : ui->selection.game;
}

static bool has_fixed_handling(const struct match_config *config) {
	return (config->game->fixed_handling_rules & BIT(config->setup.rules)) != 0;
}

/* The menu. */

/* A lobby may have put a number after the name of the one person here. */
static const char *player_of(const struct ui *ui) {
	const char *name = ui->runner->match.config.seats[state_of(ui)->seat].name;
	bool is_own = runner_people(ui->runner) > 1 || profiles_find(ui->profiles, name) != NULL;
	return is_in_play(ui) && is_own ? name : ui->profiles->current;
}

static int32_t value_of(const struct ui *ui, int parameter) {
	return is_in_play(ui)
		       ? ui->runner->match.seats[state_of(ui)->seat].parameters[parameter]
		       : settings_number(ui->settings,
					 settings_option(ui->settings, game_of(ui), parameter));
}

/* A running game is told by an event, so that its replay changes at the same moment. */
static void set_value(struct ui *ui, int parameter, int32_t value) {
	if (value == value_of(ui, parameter)) {
		return;
	}
	char text[SETTING_VALUE_SIZE];
	TEXT_SET(text, "%d", (int)value);
	profiles_choose(ui->profiles, player_of(ui),
			settings_option(ui->settings, game_of(ui), parameter), text);
	if (is_in_play(ui)) {
		runner_apply(ui->runner,
			     &(struct match_event){MATCH_ADJUST, (uint8_t)state_of(ui)->seat,
						   .value = (uint32_t)value,
						   .parameter = (uint8_t)parameter});
	}
}

static int32_t ms_of_frames(int32_t frames) {
	return (frames * SECOND_MS + FRAMES_A_SECOND / 2) / FRAMES_A_SECOND;
}

static int ms_to_tenths(int32_t ms) {
	return (int)(ms * FRAMES_A_SECOND * 10 + SECOND_MS / 2) / SECOND_MS;
}

static int32_t next_whole_frame(int32_t ms, int direction) {
	int32_t frames = ms * FRAMES_A_SECOND / SECOND_MS + (direction < 0);
	while ((ms_of_frames(frames) - ms) * direction <= 0) {
		frames += direction;
	}
	return ms_of_frames(frames);
}

static void adjust_value(struct ui *ui, int parameter, int direction) {
	const struct setting *setting = &game_of(ui)->parameters[parameter].setting;
	int32_t value = value_of(ui, parameter);
	value = state_of(ui)->by_ms ? value + direction : next_whole_frame(value, direction);
	set_value(ui, parameter, CLAMP(value, setting->min, setting->max));
}

/* The preset that is in force, or -1. */
static int find_preset(const struct ui *ui) {
	const struct game *game = game_of(ui);
	for (int preset = 0; preset < game->preset_count; preset++) {
		bool same = true;
		for (int i = 0; i < game->parameter_count; i++) {
			same = same && (!game->parameters[i].personal ||
					value_of(ui, i) == game->presets[preset].parameters[i]);
		}
		if (same) {
			return preset;
		}
	}
	return -1;
}

static void adjust_preset(struct ui *ui, int unused, int direction) {
	(void)unused;
	const struct game *game = game_of(ui);
	int from = find_preset(ui);
	int preset = (MAX(from, direction < 0 ? 0 : -1) + direction + game->preset_count) %
		     game->preset_count;
	for (int i = 0; i < game->parameter_count; i++) {
		if (game->parameters[i].personal) {
			set_value(ui, i, game->presets[preset].parameters[i]);
		}
	}
}

static void adjust_step(struct ui *ui, int unused, int direction) {
	(void)unused;
	(void)direction;
	state_of(ui)->by_ms = !state_of(ui)->by_ms;
}

static void list_values(const struct ui *ui, struct menu *menu) {
	const struct game *game = game_of(ui);
	for (int i = 0; i < game->parameter_count; i++) {
		const struct setting *setting = &game->parameters[i].setting;
		if (game->parameters[i].personal) {
			struct menu_item *item =
				menu_add(menu, setting->label, setting->help, NULL, i);
			int tenths = ms_to_tenths(value_of(ui, i));
			item->adjust = adjust_value;
			TEXT_SET(item->value, "%d ms %2d.%d F", (int)value_of(ui, i), tenths / 10,
				 tenths % 10);
		}
	}
	struct menu_item *item = menu_add(
		menu, "Change by", "How far Left and Right go. A frame (F) is 1/60 s.", NULL, 0);
	item->adjust = adjust_step;
	TEXT_SET(item->value, "%s", state_of(ui)->by_ms ? "1 ms" : "1 frame");
	if (game->preset_count > 0) {
		int preset = find_preset(ui);
		item = menu_add(menu, "Preset", "Replaces all of the values above.", NULL, 0);
		item->adjust = adjust_preset;
		TEXT_SET(item->value, "%s", preset >= 0 ? game->presets[preset].name : "your own");
	}
}

/* The menu at the top of the box, and the cursor's help at the bottom. */
static void draw_values(const struct ui *ui, struct draw_list *list, struct ui_box box) {
	box.rows -= HELP_ROWS;
	const char *help = ui_menu(list, ui, box);
	ui_paragraph(
		list,
		(struct ui_box){box.column + 1, box.row + box.rows, box.columns - 2, HELP_ROWS},
		ALIGN_LEFT, COLOUR_DIM, help);
	ui_menu_hints(list, ui);
}

/* Under Settings, beside a well to try it in. */

static void close_handling(void *ui) {
	screen_close(ui, &handling_screen);
}

static void start_try_out(struct ui *ui) {
	static const struct runner_driver driver = {.leave = close_handling};
	struct match_config config;
	ui_selected_config(ui, &config);
	config.setup.seed = (uint32_t)ui->now;
	config.first_to = 1;
	if (has_fixed_handling(&config)) {
		config.setup.rules = (uint8_t)config.game->rules->initial;
		for (int i = 0; i < config.game->parameter_count; i++) {
			if (config.game->parameters[i].narrow != NULL) {
				config.setup.parameters[i] =
					config.game->parameters[i].setting.initial;
			}
		}
	}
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
	list_values(ui, menu);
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
	draw_text(list, (MENU_LEFT_X + SCREEN_WIDTH) / 2 / FONT_WIDTH, 4, ALIGN_CENTRE, COLOUR_TEXT,
		  "%s", ui->profiles->current);
	struct ui_box box = {30, 6, 32, GAME_BUTTONS_MAX + 4};
	ui_panel(list, box, state_of(ui)->trying ? COLOUR_EDGE : COLOUR_ACCENT);
	if (state_of(ui)->trying) {
		ui_buttons(list, ui->controls,
			   (struct ui_box){box.column + 1, box.row, box.columns - 1, box.rows},
			   ui->runner);
		UI_HINTS(list, ui->controls, {MENU_BACK, "Back to the settings"});
		return;
	}
	draw_values(ui, list, box);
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

void handling_open(struct ui *ui, int game) {
	ui->selection = (struct selection){.game = games[game]};
	screen_open(ui, &handling_screen);
}

static bool has_handling(const struct game *game) {
	bool personal = false;
	for (int i = 0; i < game->parameter_count; i++) {
		personal |= game->parameters[i].personal;
	}
	return personal;
}

void handling_add_items(struct menu *menu, void (*open)(struct ui *ui, int game)) {
	for (int i = 0; games[i] != NULL; i++) {
		if (has_handling(games[i])) {
			struct menu_item *item = menu_add(
				menu, "", "How held keys repeat, with a place to try them.", open,
				i);
			TEXT_SET(item->label, "Handling in %s", games[i]->title);
		}
	}
}

/* From the pause menu. */

/* It makes way when the game ends, or when another console ends the pause. */
static int64_t tick_in_play(struct ui *ui) {
	const struct runner *runner = ui->runner;
	bool pausable = runner->driver->pause != NULL;
	if (pausable ? runner->phase != RUNNER_PAUSED : runner->phase == RUNNER_OVER) {
		screen_close(ui, &in_play_screen);
	}
	return TIME_NEVER;
}

static void change_seat(struct ui *ui, int unused, int direction) {
	(void)unused;
	const struct match_config *config = &ui->runner->match.config;
	int *seat = &state_of(ui)->seat;
	do {
		*seat = (*seat + config->seat_count + direction) % config->seat_count;
	} while (config->seats[*seat].kind != SEAT_PERSON);
}

static void list_in_play(const struct ui *ui, struct menu *menu) {
	if (runner_people(ui->runner) > 1) {
		struct menu_item *item = menu_add(menu, "Player", "Each has their own.", NULL, 0);
		item->adjust = change_seat;
		TEXT_SET(item->value, "%s", player_of(ui));
	}
	list_values(ui, menu);
}

static void draw_in_play(const struct ui *ui, struct draw_list *list) {
	struct menu menu;
	screen_menu(ui, &menu);
	match_view_draw(ui->runner, list);
	struct ui_box box =
		ui_dialogue(list, PAUSE_COLUMNS, HEADING_ROWS + menu.count + 1 + HELP_ROWS,
			    HUE_TEAL, "Handling");
	box.row += HEADING_ROWS;
	box.rows -= HEADING_ROWS;
	draw_values(ui, list, box);
}

static const struct screen in_play_screen = {
	.state_size = sizeof(struct handling_state),
	.list = list_in_play,
	.tick = tick_in_play,
	.draw = draw_in_play,
};

static void open_in_play(struct ui *ui, int unused) {
	(void)unused;
	struct handling_state *handling = screen_open(ui, &in_play_screen);
	handling->seat = -1;
	change_seat(ui, 0, 1);
}

void handling_add_to_pause(struct menu *menu, const struct ui *ui) {
	const struct match_config *config = &ui->runner->match.config;
	if (config->game->adjust != NULL && !has_fixed_handling(config) &&
	    runner_people(ui->runner) > 0) {
		menu_add(menu, "Handling", NULL, open_in_play, 0);
	}
}
