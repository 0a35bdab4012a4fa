#include "baudcade/ui/title_screen.h"

#include "art/menus.h"
#include "baudcade/games/rivals.h"
#include "baudcade/gfx/effects.h"
#include "baudcade/netplay/cable.h"
#include "baudcade/ui/match_view.h"
#include "baudcade/ui/modes_screen.h"
#include "baudcade/ui/party_screen.h"
#include "baudcade/ui/picker_screen.h"
#include "baudcade/ui/pictures.h"
#include "baudcade/ui/players_screen.h"
#include "baudcade/ui/scores_screen.h"
#include "baudcade/ui/settings_screen.h"
#include "baudcade/ui/widgets.h"

#define LOGO "BAUDCADE"
#define LOGO_SCALE 11
#define LOGO_TOP 26
#define TRACE_TOP 122
#define DROP_MS 420
#define DROP_STAGGER_MS 60
#define PREVIEW_RUNG GAME_RUNG(5)
#define COVERS_SHOWN 4
#define COVER_TOP 170
#define SLOT_COLUMNS 14
#define FIRST_SLOT_COLUMN ((SCREEN_COLUMNS - COVERS_SHOWN * SLOT_COLUMNS) / 2)
#define MORE_ROW 12
#define NAME_ROW 15
#define BUTTON_ROW 18
#define STATUS_ROW 22
#define PLAYER_ROW 6
#define CHIPS 2

#define DEMO_MS 40000
#define DEMO_REST_MS 2500
#define DEMO_RUNG GAME_RUNG(4)

static const struct screen demo_screen;

struct title_state {
	int game;  /* under the cursor, or last so */
	int demos; /* shown so far */
	int64_t opened;
};

static struct title_state *state_of(const struct ui *ui) {
	return screen_state(ui, &title_screen);
}

static void choose_game(struct ui *ui, int index) {
	ui->selection = (struct selection){.game = games[index]};
	profiles_forget_guests(ui->profiles);
	modes_open(ui);
}

static void open_scores(struct ui *ui, int unused) {
	(void)unused;
	scores_screen_open(ui, games[state_of(ui)->game]);
}

static void open_replays(struct ui *ui, int unused) {
	(void)unused;
	screen_open(ui, &replays_screen);
}

static void open_settings(struct ui *ui, int unused) {
	(void)unused;
	screen_open(ui, &settings_screen);
}

static void open_players(struct ui *ui, int unused) {
	(void)unused;
	screen_set_cursor(ui, state_of(ui)->game);
	players_open(ui);
}

static void open_party(struct ui *ui, int unused) {
	(void)unused;
	party_open(ui);
}

static void leave(struct ui *ui, int exit) {
	ui->exit = (enum ui_exit)exit;
}

static void list_quit(const struct ui *ui, struct menu *menu) {
	(void)ui;
	menu_add(menu, "Switch off", "Shut the board down.", leave, UI_POWER_OFF);
	menu_add(menu, "Restart the console", "Quit, and start again at once.", leave, UI_DONE);
}

static void draw_quit(const struct ui *ui, struct draw_list *list) {
	ui_menu_page(list, ui, HUE_RED, "Quit");
}

static void quit(struct ui *ui, int exit) {
	static const struct screen quit_screen = {.list = list_quit, .draw = draw_quit};
	if (ui->options.appliance) {
		screen_open(ui, &quit_screen);
	} else {
		leave(ui, exit);
	}
}

static void list_title(const struct ui *ui, struct menu *menu) {
	for (int i = 0; games[i] != NULL; i++) {
		menu_add(menu, games[i]->title, games[i]->blurb, choose_game, i);
	}
	menu_add(menu, "Scores", "The best ten of every mode.", open_scores, 0);
	menu_add(menu, "Replays", "Watch the latest games again.", open_replays, 0);
	menu_add(menu, "Settings", "Handling, keys, pads, sound and colours.", open_settings, 0);
	menu_add(menu, "Quit", ui->options.appliance ? "Switch the board off." : "Leave baudcade.",
		 quit, UI_DONE);
	menu_add(menu, "Players", "Change who is playing, or see their progress.", open_players, 0);
	menu_add(menu, "Party", "A tournament for up to 16, in any mix of games.", open_party, 0);
}

static int first_cover(int game) {
	return MAX(game - (COVERS_SHOWN - 1), 0);
}

/* There are three rows: the player and the party, last in the menu; the games; and the buttons. */
static int moved_cursor(const struct ui *ui, enum menu_key key) {
	struct menu menu;
	int cursor = screen_menu(ui, &menu);
	int covers = game_count();
	int first = first_cover(state_of(ui)->game);
	int player = menu.count - CHIPS;
	int start = cursor < covers ? 0 : cursor < player ? covers : player;
	int length = cursor < covers ? covers : cursor < player ? player - covers : CHIPS;
	int slot = (cursor >= player  ? state_of(ui)->game - first
		    : cursor < covers ? cursor - first
				      : cursor - covers);
	const int rows[] = {player, MIN(first + slot, covers - 1), covers + slot};
	int row = cursor >= player ? 0 : cursor < covers ? 1 : 2;
	switch (key) {
	case MENU_LEFT:
	case MENU_RIGHT:
		return start + (cursor - start + length + (key == MENU_LEFT ? -1 : 1)) % length;
	case MENU_UP:
	case MENU_DOWN:
		return rows[(row + (key == MENU_UP ? 2 : 1)) % 3];
	case MENU_BACK:
		return player - 1;
	default:
		return -1;
	}
}

static bool control_title(struct ui *ui, const struct control *control) {
	int cursor = moved_cursor(ui, control->key);
	if (cursor < 0) {
		return false;
	}
	ui_sound(ui, SOUND_MOVE);
	screen_set_cursor(ui, cursor);
	if (cursor < game_count()) {
		state_of(ui)->game = cursor;
	}
	return true;
}

static int64_t tick_title(struct ui *ui) {
	if (screen_cursor(ui) < game_count() && ui->now < ui->screens.touched + UI_AWAKE_MS) {
		preview_follow(&ui->preview, games[screen_cursor(ui)], PREVIEW_RUNG, ui->now);
	}
	int64_t due = ui_idle_deadline(ui, SETTING_DEMO_AFTER);
	if (ui_is_blank(ui) || ui_invitation(ui) != NULL) {
		return TIME_NEVER;
	}
	if (ui->now >= due) {
		screen_open(ui, &demo_screen);
	}
	return due;
}

/* The name as a UART sends it, brighter towards the middle. A terminal's stands still. */
static void draw_trace(struct draw_list *list) {
	struct waveform wave = {area_at(0, TRACE_TOP, SCREEN_WIDTH, 18), (const uint8_t *)LOGO,
				sizeof(LOGO) - 1, 14};
	int64_t travel = ui_motion(list) / PREVIEW_FRAME_MS * 2;
	draw_rect(list, 0, TRACE_TOP + 8, SCREEN_WIDTH, 2, COLOUR(HUE_INDIGO, 2));
	bool was = draw_decorate(list, true);
	for (int part = 0; part < 8; part++) {
		wave.area.left = part * SCREEN_WIDTH / 8;
		wave.area.right = wave.area.left + SCREEN_WIDTH / 8 + 2;
		wave.colour = COLOUR(HUE_CYAN, 2 + MIN(part, 7 - part));
		effect_waveform(list, &wave, travel + wave.area.left);
	}
	draw_decorate(list, was);
}

/* The letters drop in one after another, when the console is switched on. */
static void draw_logo(struct draw_list *list, bool dropping) {
	static const enum hue hues[] = {HUE_RED,  HUE_ORANGE, HUE_YELLOW, HUE_GREEN,
					HUE_CYAN, HUE_BLUE,   HUE_PURPLE, HUE_PINK};
	const int count = ARRAY_LENGTH(hues);
	const int pitch = BANNER_DOTS_WIDE * LOGO_SCALE;
	const int left = (SCREEN_WIDTH - count * pitch + LOGO_SCALE) / 2;
	const int length = 2 * DROP_MS + count * DROP_STAGGER_MS;
	int age = dropping ? ui_entrance(list, length) : length;
	for (int i = 0; i < count; i++) {
		int fallen = age - i * DROP_STAGGER_MS;
		struct point foot = {left + i * pitch + pitch / 2,
				     LOGO_TOP + BANNER_DOTS_HIGH * LOGO_SCALE};
		effect_burst(list,
			     &(struct burst){foot, 8, 44, 6, hues[i], (uint32_t)i, .fall = 12},
			     fallen - 2 * DROP_MS / 3, DROP_MS);
		draw_block_banner(
			list, left + i * pitch,
			effect_ease(EASE_BOUNCE, -pitch - LOGO_TOP, LOGO_TOP, fallen, DROP_MS),
			ALIGN_LEFT, LOGO_SCALE, hues[i], "%c", LOGO[i]);
	}
}

static void draw_game(const struct ui *ui, struct draw_list *list, const struct game *game,
		      int column, bool selected) {
	int x = column * FONT_WIDTH;
	int width = SLOT_COLUMNS * FONT_WIDTH;
	struct area cover = area_at(x + (width - GAME_COVER_SIZE) / 2, COVER_TOP, GAME_COVER_SIZE,
				    GAME_COVER_SIZE);
	struct area card = {x + 4, COVER_TOP - 6, x + width - 4, cover.bottom + 42};
	ui_card(list, card, selected ? game->hue : HUE_NIGHT,
		selected ? COLOUR_ACCENT : COLOUR_EDGE);
	game->draw_cover(list, cover.left, cover.top);
	bool was = draw_decorate(list, true);
	if (!selected) {
		draw_shade(list, cover.left, cover.top, GAME_COVER_SIZE, GAME_COVER_SIZE, 1);
	} else {
		draw_frame(list, card.left - 2, card.top - 2, card.right - card.left + 4,
			   card.bottom - card.top + 4, 2, COLOUR(HUE_YELLOW, 6));
	}
	if (selected && list->awake && !list->calm && preview_is_ready(&ui->preview, game)) {
		preview_draw(&ui->preview, list, cover, 4);
	}
	draw_decorate(list, was);
	ui_heading(list, (struct point){x + width / 2, NAME_ROW * FONT_HEIGHT + 10}, width - 12, 3,
		   selected ? game->hue : HUE_GREY, game->title);
}

static void draw_button(struct draw_list *list, const char *label, int column, bool selected) {
	ui_card(list,
		area_at(column * FONT_WIDTH + 4, BUTTON_ROW * FONT_HEIGHT - 8,
			SLOT_COLUMNS * FONT_WIDTH - 8, FONT_HEIGHT + 16),
		selected ? HUE_BLUE : HUE_NIGHT, selected ? COLOUR_ACCENT : COLOUR_EDGE);
	draw_text(list, column + SLOT_COLUMNS / 2, BUTTON_ROW, ALIGN_CENTRE,
		  selected ? COLOUR_ACCENT : COLOUR_TEXT, "%s", label);
}

/* It rides on the wire. Returns the place for its picture. */
static struct point draw_chip(struct draw_list *list, int column, const char *label,
			      bool selected) {
	int y = PLAYER_ROW * FONT_HEIGHT;
	ui_card(list,
		area_at(column * FONT_WIDTH, y - 10, (text_width(label) + 6) * FONT_WIDTH,
			2 * FONT_HEIGHT),
		selected ? HUE_BLUE : HUE_NIGHT, selected ? COLOUR_ACCENT : COLOUR_EDGE);
	draw_text(list, column + 5, PLAYER_ROW, ALIGN_LEFT, selected ? COLOUR_ACCENT : COLOUR_TEXT,
		  "%s", label);
	return (struct point){column * FONT_WIDTH + 26, y + 10};
}

static void draw_chips(const struct ui *ui, struct draw_list *list, int selected) {
	struct profile look = profiles_look(ui->profiles, ui->profiles->current);
	int column = SCREEN_COLUMNS / 2 - 7 - text_width(look.name);
	picker_draw_face(list, draw_chip(list, column, look.name, selected == 0), 2, look);
	pictures_draw(list, draw_chip(list, SCREEN_COLUMNS / 2 + 1, "Party", selected == 1), 2,
		      "trophy", HUE_GOLD);
}

static void draw_games(const struct ui *ui, struct draw_list *list, int first, int cursor) {
	for (int i = first; i < MIN(game_count(), first + COVERS_SHOWN); i++) {
		draw_game(ui, list, games[i], FIRST_SLOT_COLUMN + (i - first) * SLOT_COLUMNS,
			  i == cursor);
	}
	if (first > 0) {
		draw_text(list, 2, MORE_ROW, ALIGN_LEFT, COLOUR_ACCENT, GLYPH_LEFT);
	}
	if (first + COVERS_SHOWN < game_count()) {
		draw_text(list, SCREEN_COLUMNS - 2, MORE_ROW, ALIGN_RIGHT, COLOUR_ACCENT,
			  GLYPH_RIGHT);
	}
}

static void draw_title(const struct ui *ui, struct draw_list *list) {
	struct menu menu;
	int cursor = screen_menu(ui, &menu);
	int covers = game_count();
	draw_scenery(list, AREA_SCREEN, &title_backdrop);
	draw_trace(list);
	draw_logo(list, ui->screens.shown == state_of(ui)->opened);
	draw_games(ui, list, first_cover(state_of(ui)->game), cursor);
	draw_chips(ui, list, cursor - (menu.count - CHIPS));
	for (int i = covers; i < menu.count - CHIPS; i++) {
		draw_button(list, menu.items[i].label,
			    FIRST_SLOT_COLUMN + (i - covers) * SLOT_COLUMNS, i == cursor);
	}
	draw_text(list, SCREEN_COLUMNS / 2, BUTTON_ROW + 2, ALIGN_CENTRE, COLOUR_DIM, "%s",
		  menu.items[cursor].help);
	char invitation[SCREEN_COLUMNS];
	struct text line = TEXT_IN(invitation);
	bool invited = cable_invitation(ui->cable, &line) != NULL;
	const char *status = invited ? invitation : controls_status(ui->controls);
	if (status != NULL) {
		draw_text(list, SCREEN_COLUMNS / 2, STATUS_ROW, ALIGN_CENTRE,
			  invited ? COLOUR_GOOD : COLOUR_BAD, "%s", status);
	}
	ui_hint_bar(list);
	int column = ui_hint(list, 1, GLYPH_LEFT GLYPH_RIGHT GLYPH_UP GLYPH_DOWN, "Move");
	ui_hint(list, column, controls_menu_name(ui->controls, MENU_CONFIRM), "Choose");
}

static void enter_title(struct ui *ui) {
	state_of(ui)->opened = ui->now;
}

const struct screen title_screen = {
	.state_size = sizeof(struct title_state),
	.enter = enter_title,
	.list = list_title,
	.control = control_title,
	.tick = tick_title,
	.draw = draw_title,
};

/* The attract mode: the computer plays each game in turn, until someone comes. */

static void close_demo(void *ui) {
	screen_close(ui, &demo_screen);
}

static void start_next(struct ui *ui) {
	static const struct runner_driver driver = {.leave = close_demo};
	const struct game *game = games[state_of(ui)->demos++ % game_count()];
	int mode = MAX(game_mode_against(game, OPPONENT_CPU), 0);
	struct match_config config;
	match_config_init(&config, game, mode);
	config.setup.seed = (uint32_t)ui->now;
	for (int seats = match_config_least_seats(&config); seats > 0; seats--) {
		match_config_add_seat(&config, SEAT_BOT, DEMO_RUNG, rival_at(DEMO_RUNG)->name,
				      NULL);
	}
	runner_start(ui->runner, &(struct runner_request){&config, &driver, ui, RUNNER_CASUAL});
}

static bool control_demo(struct ui *ui, const struct control *control) {
	(void)control;
	close_demo(ui);
	return true;
}

static int64_t tick_demo(struct ui *ui) {
	const struct runner *runner = ui->runner;
	if (ui_is_blank(ui) || ui_invitation(ui) != NULL) {
		close_demo(ui);
		return TIME_NEVER;
	}
	int64_t due = runner->phase == RUNNER_OVER ? runner->phase_time + DEMO_REST_MS
						   : runner->origin + DEMO_MS;
	if (ui->now >= due) {
		start_next(ui);
	}
	return due;
}

static void draw_demo(const struct ui *ui, struct draw_list *list) {
	match_view_draw(ui->runner, list);
	ui_hint_bar(list);
	draw_text(list, SCREEN_COLUMNS / 2, UI_HINT_ROW, ALIGN_CENTRE, COLOUR_ACCENT,
		  "Demo " GLYPH_DOT " Press any button to play");
}

static const struct screen demo_screen = {
	.enter = start_next,
	.leave = ui_stop_match,
	.control = control_demo,
	.tick = tick_demo,
	.draw = draw_demo,
};

void title_end_demo(struct ui *ui) {
	close_demo(ui);
}
