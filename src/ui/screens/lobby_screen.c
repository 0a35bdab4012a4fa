/* The lobby's screen: who is there, what they will play, and a match for those who only watch. */
#include <inttypes.h>
#include <string.h>

#include "baudcade/games/rivals.h"
#include "baudcade/netplay/cable.h"
#include "baudcade/netplay/lan.h"
#include "baudcade/ui/match_view.h"
#include "baudcade/ui/netplay_screens.h"
#include "baudcade/ui/picker_screen.h"
#include "baudcade/ui/pictures.h"
#include "baudcade/ui/play_screen.h"
#include "baudcade/ui/players_screen.h"
#include "baudcade/ui/stages_screen.h"
#include "baudcade/ui/widgets.h"

#define WATCHED_RESULT_MS 4000

#define STATUS_ROW 10
#define MENU_ROW 14
#define MENU_ROWS 6
#define CARDS_ACROSS 4
#define CARD_WIDTH 150
#define CARDS_TOP 100
#define CARDS_HEIGHT 96

static bool is_on_cable(const struct ui *ui) {
	return ui->cable->lobby.state != LOBBY_AWAY;
}

static struct lobby *lobby_of(const struct ui *ui) {
	return is_on_cable(ui) ? &ui->cable->lobby : &ui->lan->lobby;
}

static void toggle_ready(struct ui *ui, int unused) {
	(void)unused;
	lobby_set_ready(lobby_of(ui), lobby_of(ui)->state != LOBBY_READY);
}

static void start_now(struct ui *ui, int unused) {
	(void)unused;
	lobby_start(lobby_of(ui));
}

/* The next game either way in the list that this lobby could play. */
static const struct game *next_game(const struct lobby *lobby, int direction) {
	const struct game *game = game_find(lobby->game_name);
	int index = game != NULL ? game_index(game) : direction > 0 ? -1 : 0;
	do {
		index = (index + game_count() + direction) % game_count();
	} while (game_mode_against(games[index], lobby->transport.opponent) < 0);
	return games[index];
}

static void select_game(struct ui *ui, const struct game *game) {
	if (ui->selection.game != game) {
		int mode = game_mode_against(game, lobby_of(ui)->transport.opponent);
		ui->selection = (struct selection){game, .mode = mode};
	}
}

static void propose_selection(struct ui *ui) {
	struct lobby *lobby = lobby_of(ui);
	struct match_config config;
	ui_selected_config(ui, &config);
	config.setup.opponent = lobby->transport.opponent;
	config.first_to = lobby->config.game != NULL ? lobby->config.first_to : config.first_to;
	lobby_propose(lobby, &config);
}

static void change_game(struct ui *ui, int unused, int direction) {
	(void)unused;
	select_game(ui, next_game(lobby_of(ui), direction));
	propose_selection(ui);
}

static void change_stage(struct ui *ui, int unused) {
	(void)unused;
	lobby_set_ready(lobby_of(ui), false);
	select_game(ui, lobby_of(ui)->config.game);
	stages_open(ui, propose_selection);
}

static void change_rules(struct ui *ui, int unused, int direction) {
	(void)unused;
	struct match_config config = lobby_of(ui)->config;
	config.setup.rules =
		(uint8_t)setting_step(config.game->rules, config.setup.rules, direction);
	lobby_propose(lobby_of(ui), &config);
}

static void change_first_to(struct ui *ui, int unused, int direction) {
	(void)unused;
	struct match_config config = lobby_of(ui)->config;
	int before = MAX(config.first_to, 1);
	config.first_to = (uint8_t)setting_step(&ui->settings->entries[SETTING_FIRST_TO].setting,
						before, direction);
	if (config.first_to != before) {
		lobby_propose(lobby_of(ui), &config);
	}
}

static void change_bots(struct ui *ui, int unused, int direction) {
	(void)unused;
	lobby_change_bots(lobby_of(ui),
			  direction > 0 ? settings_number(ui->settings, SETTING_CPU_LEVEL) : 0);
}

static void change_name(struct ui *ui, int unused) {
	(void)unused;
	lobby_set_ready(lobby_of(ui), false);
	players_ask(ui);
}

static const char *stage_name(const struct match_config *config) {
	const struct game_stages *stages = config->game->stages;
	for (int i = 0; i < stages->count; i++) {
		if (strcmp(stages->built_in[i].position, config->setup.position) == 0) {
			return stages->built_in[i].name;
		}
	}
	return "Home-made";
}

/* An item that only those who may propose can adjust. */
static struct menu_item *add_choice(struct menu *menu, const struct lobby *lobby, const char *label,
				    const char *help,
				    void (*adjust)(struct ui *ui, int argument, int direction)) {
	bool ours = lobby_may_propose(lobby);
	struct menu_item *item = menu_add(menu, label, ours ? help : "The host chooses.", NULL, 0);
	item->adjust = ours ? adjust : NULL;
	return item;
}

static void list_config(const struct ui *ui, const struct lobby *lobby, struct menu *menu) {
	const struct match_config *config = &lobby->config;
	const struct game *game = config->game;
	struct menu_item *item;
	if (next_game(lobby, 1) != game) {
		item = add_choice(menu, lobby, "Game", game != NULL ? game->blurb : NULL,
				  change_game);
		TEXT_SET(item->value, "%s", lobby_game_title(lobby));
	}
	if (game == NULL) {
		return;
	}
	if (config->setup.goal != game->versus_goal) {
		item = menu_add(menu, match_config_is_coop(config) ? "Together" : "Race",
				game->goals[config->setup.goal].help, NULL, 0);
		TEXT_SET(item->value, "%s",
			 config->title[0] != '\0' ? config->title
						  : game->goals[config->setup.goal].title);
	}
	/* A stage that is played together brings its own rules and place, and is one game. */
	if (match_config_is_coop(config)) {
		return;
	}
	if (game->rules != NULL) {
		item = add_choice(menu, lobby, game->rules->label, game->rules->help, change_rules);
		TEXT_SET(item->value, "%s", game->rules->choices[config->setup.rules]);
	}
	if (game->stages != NULL) {
		item = menu_add(menu, "", NULL, change_stage, 0);
		TEXT_SET(item->label, "Pick a %s", game->stages->noun);
		TEXT_SET(item->value, "%s", stage_name(config));
	}
	const struct setting *first_to = &ui->settings->entries[SETTING_FIRST_TO].setting;
	item = add_choice(menu, lobby, first_to->label, first_to->help, change_first_to);
	TEXT_SET(item->value, "%d", MAX(config->first_to, 1));
}

static void list_bots(const struct ui *ui, const struct lobby *lobby, struct menu *menu) {
	int count = 0;
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		count += lobby->members[i].rung > 0;
	}
	struct menu_item *item = add_choice(menu, lobby, "Computer players",
					    "They give up their seats to people.", change_bots);
	TEXT_SET(item->value, "%d", count);
	menu_add_setting(menu, ui, SETTING_CPU_LEVEL)->help = "Of those that you add next.";
}

static void toggle_lock(struct ui *ui, int unused) {
	(void)unused;
	lan_lock(ui->lan, !ui->lan->locked);
}

static void remove_guest(struct ui *ui, int member) {
	lan_remove(ui->lan, member);
	screen_set_cursor(ui, 0);
}

static void list_guests(const struct ui *ui, const struct lobby *lobby, struct menu *menu) {
	struct menu_item *item =
		menu_add(menu, "Locked", "A locked room takes nobody new.", toggle_lock, 0);
	TEXT_SET(item->value, ui->lan->locked ? "yes" : "no");
	for (int i = LOBBY_HOST + 1; i < LOBBY_MEMBERS_MAX; i++) {
		if (lobby->members[i].name[0] != '\0' && lobby->members[i].rung == 0) {
			char name[NAME_SIZE];
			lobby_name(lobby, i, name);
			item = menu_add(menu, "", "Lock the room too, to keep them out.",
					remove_guest, i);
			TEXT_SET(item->label, "Remove %s", name);
		}
	}
}

static void list_lobby(const struct ui *ui, struct menu *menu) {
	const struct lobby *lobby = lobby_of(ui);
	if (lobby->answer == ANSWER_PENDING) {
		return;
	}
	if (lobby->answer == ANSWER_AGREED) {
		menu_add(menu, lobby->state == LOBBY_READY ? "Not ready after all" : "Ready",
			 "The match starts when everyone is ready.", toggle_ready, 0);
	}
	if (lobby_can_start(lobby)) {
		menu_add(menu, "Start now", "Those who are not ready watch.", start_now, 0);
	}
	list_config(ui, lobby, menu);
	if (lobby->role == LOBBY_HOSTING && !lobby->transport.head_to_head) {
		list_bots(ui, lobby, menu);
	}
	struct menu_item *item = menu_add(
		menu, "Your name", "A player brings their handling and keys.", change_name, 0);
	TEXT_SET(item->value, "%s", settings_text(ui->settings, SETTING_NAME));
	if (is_on_cable(ui)) {
		cable_list_counters(menu);
	} else if (lobby->role == LOBBY_HOSTING) {
		list_guests(ui, lobby, menu);
	}
}

static bool control_lobby(struct ui *ui, const struct control *control) {
	struct lobby *lobby = lobby_of(ui);
	if (control->key != MENU_BACK) {
		return lobby->state == LOBBY_WATCHING;
	}
	ui_sound(ui, SOUND_BACK);
	if (lobby->state == LOBBY_WATCHING) {
		runner_stop(ui->runner);
	} else {
		/* The cable screen beneath would only open the lobby again. */
		screen_close(ui, &cable_screen);
		lobby_leave(lobby);
	}
	return true;
}

static void leave_lobby(struct ui *ui) {
	lobby_leave(lobby_of(ui));
}

static int64_t tick_lobby(struct ui *ui) {
	if (lobby_of(ui)->state == LOBBY_WATCHING && ui->runner->phase == RUNNER_OVER) {
		if (ui->now < ui->runner->phase_time + WATCHED_RESULT_MS) {
			return ui->runner->phase_time + WATCHED_RESULT_MS;
		}
		runner_stop(ui->runner);
	}
	return TIME_NEVER;
}

static const char *const state_words[MEMBER_STATES] = {
	[MEMBER_NONE] = "",       [MEMBER_AWAY] = "away",       [MEMBER_WAITING] = "not ready",
	[MEMBER_READY] = "ready", [MEMBER_PLAYING] = "playing",
};

static void draw_stamp(struct draw_list *list, struct point centre) {
	bool was = draw_decorate(list, true);
	draw_rect(list, centre.x - 38, centre.y - 12, 76, 24, COLOUR(HUE_GREEN, 1));
	draw_frame(list, centre.x - 38, centre.y - 12, 76, 24, 2, COLOUR_GOOD);
	draw_decorate(list, was);
	draw_banner(list, centre.x, centre.y - 7, ALIGN_CENTRE, 2, HUE_GREEN, "READY");
}

/* One end of the cable: a console, with its player's name under it. */
static void draw_end(const struct lobby *lobby, struct draw_list *list, int index, int x,
		     enum hue hue) {
	static const enum face faces[MEMBER_STATES] = {[MEMBER_AWAY] = FACE_AWAY,
						       [MEMBER_WAITING] = FACE_WAITING,
						       [MEMBER_READY] = FACE_READY,
						       [MEMBER_PLAYING] = FACE_WAITING};
	const struct member *member = &lobby->members[index];
	char name[NAME_SIZE];
	lobby_name(lobby, index, name);
	struct profile look = profile_unpack(member->look);
	bool has_face = look.face != PROFILE_NO_FACE && member->state != MEMBER_AWAY;
	struct point screen = pictures_draw_console(
		list, (struct point){x - PICTURE_CONSOLE_WIDTH / 2, CABLE_CONSOLE_TOP}, hue,
		has_face ? FACE_NONE : faces[member->state]);
	if (has_face) {
		picker_draw_face(list, screen, 3, look);
	}
	draw_banner(list, x, 170, ALIGN_CENTRE, 3, hue, "%s", name);
	struct point note = {x + (x < SCREEN_WIDTH / 2 ? 140 : -140), 180};
	if (member->state == MEMBER_READY) {
		draw_stamp(list, note);
	} else {
		draw_small(list, note.x, 172, ALIGN_CENTRE, COLOUR_DIM, "%s",
			   state_words[member->state]);
	}
}

static void draw_card(const struct lobby *lobby, struct draw_list *list, int index,
		      struct area card) {
	const struct member *member = &lobby->members[index];
	bool ready = member->state == MEMBER_READY && !member->cut_off;
	bool large = card.bottom - card.top > CARDS_HEIGHT / 2;
	char name[NAME_SIZE];
	lobby_name(lobby, index, name);
	ui_card(list, card, ready ? HUE_GREEN : HUE_NIGHT, ready ? COLOUR_GOOD : COLOUR_EDGE);
	int scale = large ? 3 : 2;
	struct point face = {card.left + (large ? 34 : 20), card.top + (large ? 32 : 22)};
	if (member->rung > 0) {
		int half = RIVAL_FACE_DOTS * scale / 2;
		rival_draw_face(list, (struct point){face.x - half, face.y - half}, scale,
				member->rung, MOOD_CALM);
	} else {
		picker_draw_face(list, face, scale, profile_unpack(member->look));
	}
	draw_text_at(list, card.left + (large ? 10 : 40), card.top + (large ? 60 : 4), ALIGN_LEFT,
		     index == lobby->self ? COLOUR_ACCENT : COLOUR_TEXT, "%s", name);
	struct point note = {card.left + (large ? 102 : 80), card.top + 32};
	if (member->rung > 0) {
		draw_small(list, note.x, note.y - 5, ALIGN_CENTRE, COLOUR_DIM, "level %s",
			   rival_at(member->rung)->level);
	} else if (ready && large) {
		draw_stamp(list, note);
	} else {
		draw_small(list, note.x, note.y - 5, ALIGN_CENTRE, ready ? COLOUR_GOOD : COLOUR_DIM,
			   "%s", member->cut_off ? "cut off" : state_words[member->state]);
	}
}

/* Up to four have large cards, and more have small ones. */
static void draw_room(const struct lobby *lobby, struct draw_list *list) {
	int rows = lobby_count(lobby) > CARDS_ACROSS ? 2 : 1;
	int member = 0;
	draw_text(list, SCREEN_COLUMNS / 2, UI_FIRST_ROW - 1, ALIGN_CENTRE, COLOUR_DIM,
		  "%d of %d players", lobby_count(lobby), LOBBY_MEMBERS_MAX);
	for (int i = 0; i < rows * CARDS_ACROSS; i++, member++) {
		struct area card = area_at(20 + i % CARDS_ACROSS * CARD_WIDTH,
					   CARDS_TOP + i / CARDS_ACROSS * CARDS_HEIGHT / 2,
					   CARD_WIDTH - 4, CARDS_HEIGHT / rows - 4);
		while (member < LOBBY_MEMBERS_MAX && lobby->members[member].name[0] == '\0') {
			member++;
		}
		if (member < LOBBY_MEMBERS_MAX) {
			draw_card(lobby, list, member, card);
		} else {
			draw_frame(list, card.left, card.top, card.right - card.left,
				   card.bottom - card.top, 2, COLOUR(HUE_NIGHT, 4));
		}
	}
}

static void draw_members(const struct ui *ui, const struct lobby *lobby, struct draw_list *list) {
	if (!lobby->transport.head_to_head) {
		draw_room(lobby, list);
		return;
	}
	int self = lobby->role != LOBBY_HOSTING;
	cable_draw_wires(ui, list);
	draw_end(lobby, list, self, CABLE_CONSOLE_INSET, HUE_CYAN);
	draw_end(lobby, list, 1 - self, SCREEN_WIDTH - CABLE_CONSOLE_INSET, HUE_PINK);
}

static void describe_connection(const struct ui *ui, struct text *line) {
	if (is_on_cable(ui)) {
		text_add(line, "On %s, at %" PRIu32 " baud", ui->cable->port.name,
			 settings_baud(ui->settings));
		return;
	}
	const struct lan *lan = ui->lan;
	struct lan_address address = lan->room.address;
	address.host = lan->role == ROLE_HOST ? address_book_own(&lan->book) : address.host;
	if (address.port == settings_number(ui->settings, SETTING_LAN_PORT)) {
		address.port = 0;
	}
	text_add(line, "This room is at ");
	lan_format_address(address, line);
}

static const char *note_for_watcher(const struct lobby *lobby, const struct runner *runner) {
	bool waits = runner->phase != RUNNER_OVER && lobby->sync.awaited != GAME_NOBODY;
	if (waits || lobby->sync.desynced) {
		return runner->notice;
	}
	return lobby_count(lobby) > match_config_most_seats(&runner->match.config)
		       ? "Guests take turns to play"
		       : "You can play in the next match";
}

static void draw_lobby(const struct ui *ui, struct draw_list *list) {
	const struct lobby *lobby = lobby_of(ui);
	if (lobby->state == LOBBY_WATCHING) {
		match_view_draw(ui->runner, list);
		UI_HINTS(list, ui->controls, {MENU_BACK, "Stop watching"});
		draw_text(list, UI_HINT_COLUMNS, UI_HINT_ROW, ALIGN_RIGHT, COLOUR_ACCENT, "%s",
			  note_for_watcher(lobby, ui->runner));
		return;
	}
	const struct game *game = lobby->config.game;
	ui_page(list, game != NULL ? game->hue : HUE_CYAN, is_on_cable(ui) ? "Cable" : "Room");
	draw_members(ui, lobby, list);
	ui_panel(list, (struct ui_box){7, MENU_ROW, SCREEN_COLUMNS - 14, MENU_ROWS}, COLOUR_EDGE);
	if (game != NULL) {
		game->draw_cover(list, 8 * FONT_WIDTH, MENU_ROW * FONT_HEIGHT);
	}
	ui_help(list, ui_menu(list, ui, (struct ui_box){22, MENU_ROW, 35, MENU_ROWS}));
	struct netplay_notice status = lobby_status(lobby);
	if (status.remedy[0] == '\0') {
		struct text line = TEXT_IN(status.remedy);
		describe_connection(ui, &line);
	}
	ui_notice(list, (struct ui_box){2, STATUS_ROW, SCREEN_COLUMNS - 4, 4}, status.notice,
		  status.remedy);
	ui_menu_hints(list, ui);
}

static const struct screen lobby_screen = {
	.leave = leave_lobby,
	.list = list_lobby,
	.control = control_lobby,
	.tick = tick_lobby,
	.draw = draw_lobby,
};

void lobby_screen_follow(struct ui *ui, enum netplay_event event, const char *line) {
	switch (event) {
	case NETPLAY_ENTERED:
		screen_open(ui, &lobby_screen);
		break;
	case NETPLAY_LEFT:
		screen_close(ui, &lobby_screen);
		break;
	case NETPLAY_JOINED:
		ui_sound(ui, SOUND_JOIN);
		break;
	case NETPLAY_STARTING:
		if (!screen_is_open(ui, &play_screen)) {
			screen_close_above(ui, screen_is_open(ui, &lobby_screen) ? &lobby_screen
										 : &cable_screen);
		}
		break;
	case NETPLAY_NOTICE:
		ui_notify(ui, "%s", line);
		break;
	case NETPLAY_LOG:
		ui->host.log(ui->host.context, line);
		break;
	}
}
