/* The lobby's screen: who is there, what they will play, and a match for those who only watch. */
#include <string.h>

#include "baudcade/netplay/party_parts.h"
#include "baudcade/ui/match_view.h"
#include "baudcade/ui/name_screen.h"
#include "baudcade/ui/stages_screen.h"
#include "baudcade/ui/widgets.h"

#define WATCHED_RESULT_MS 4000

static bool is_watching(const struct party *party) {
	return party_has_play(party) && party->console->runner.purpose == RUNNER_CASUAL;
}

static void toggle_ready(struct ui *ui, int unused) {
	(void)unused;
	ui->console->party->ready = !ui->console->party->ready;
}

static bool could_start(const struct party *party) {
	return party->hosting && party->ready && !party_is_playing(party) &&
	       members_count(party, BIT(MEMBER_READY)) >= 2;
}

static void start_now(struct ui *ui, int unused) {
	(void)unused;
	round_start(ui->console->party, BIT(MEMBER_READY));
}

/* The next game either way in the list that this party could play. */
static const struct game *next_game(const struct party *party, int direction) {
	int index = game_index(party->terms.game);
	do {
		index = (index + game_count() + direction) % game_count();
	} while (game_mode_against(games[index], party->transport->opponent) < 0);
	return games[index];
}

static void select_game(struct ui *ui, const struct game *game) {
	if (ui->selection.game != game) {
		int mode = game_mode_against(game, ui->console->party->transport->opponent);
		ui->selection = (struct selection){game, .mode = mode};
	}
}

static void propose_selection(struct ui *ui) {
	struct terms terms;
	terms_from_selection(ui->console, &terms);
	terms.first_to = ui->console->party->terms.first_to;
	terms_propose(ui->console->party, &terms, false);
}

static void change_game(struct ui *ui, int unused, int direction) {
	(void)unused;
	select_game(ui, next_game(ui->console->party, direction));
	propose_selection(ui);
}

static void change_stage(struct ui *ui, int unused) {
	(void)unused;
	ui->console->party->ready = false;
	select_game(ui, ui->console->party->terms.game);
	stages_open(ui, propose_selection);
}

static void change_rules(struct ui *ui, int unused, int direction) {
	(void)unused;
	struct terms terms = ui->console->party->terms;
	terms.rules = (uint8_t)setting_step(terms.game->rules, terms.rules, direction);
	terms_propose(ui->console->party, &terms, false);
}

static void change_first_to(struct ui *ui, int unused, int direction) {
	(void)unused;
	struct terms terms = ui->console->party->terms;
	terms.first_to = (uint8_t)setting_step(&ui->settings->entries[SETTING_FIRST_TO].setting,
					       terms.first_to, direction);
	if (terms.first_to != ui->console->party->terms.first_to) {
		terms_propose(ui->console->party, &terms, false);
	}
}

static void change_bots(struct ui *ui, int unused, int direction) {
	(void)unused;
	ui->console->party->ready = false;
	members_tell_self(ui->console->party);
	members_change_bots(ui->console->party, direction);
}

static void keep_name(struct ui *ui, const char *name) {
	ui_choose(ui, SETTING_NAME, name);
}

static void change_name(struct ui *ui, int unused) {
	(void)unused;
	ui->console->party->ready = false;
	name_open(ui, false, keep_name);
}

static const char *stage_name(const struct terms *terms) {
	const struct game_stages *stages = terms->game->stages;
	for (int i = 0; i < stages->count; i++) {
		if (strcmp(stages->built_in[i].position, terms->layout) == 0) {
			return stages->built_in[i].name;
		}
	}
	return "Home-made";
}

static void add_term(struct menu *menu, const struct party *party, const char *label,
		     const char *help, const char *value,
		     void (*adjust)(struct ui *ui, int argument, int direction)) {
	bool ours = party->hosting || party->transport->head_to_head;
	struct menu_item *item = menu_add(menu, label, ours ? help : "The host chooses.", NULL, 0);
	item->adjust = ours ? adjust : NULL;
	TEXT_SET(item->value, "%s", value);
}

static void list_terms(const struct party *party, struct menu *menu) {
	const struct terms *terms = &party->terms;
	const struct game *game = terms->game;
	if (next_game(party, 1) != game) {
		add_term(menu, party, "Game", game->blurb, game->title, change_game);
	}
	if (game->rules != NULL) {
		add_term(menu, party, game->rules->label, game->rules->help,
			 game->rules->choices[terms->rules], change_rules);
	}
	if (game->stages != NULL) {
		struct menu_item *item = menu_add(menu, "", NULL, change_stage, 0);
		TEXT_SET(item->label, "Pick a %s", game->stages->noun);
		TEXT_SET(item->value, "%s", stage_name(terms));
	}
	const struct setting *first_to =
		&party->console->settings->entries[SETTING_FIRST_TO].setting;
	char wins[4];
	TEXT_SET(wins, "%d", terms->first_to);
	add_term(menu, party, first_to->label, first_to->help, wins, change_first_to);
}

static void list_lobby(const struct ui *ui, struct menu *menu) {
	const struct party *party = ui->console->party;
	if (party->terms.game == NULL) {
		return;
	}
	menu_add(menu, party->ready ? "Not ready after all" : "Ready",
		 "The match starts when everyone is ready.", toggle_ready, 0);
	if (could_start(party)) {
		menu_add(menu, "Start now", "Those who are not ready watch.", start_now, 0);
	}
	list_terms(party, menu);
	if (party->hosting && !party->transport->head_to_head) {
		char count[4];
		TEXT_SET(count, "%d", members_count_bots(party));
		add_term(menu, party, "Computer players", "They give up their seats to people.",
			 count, change_bots);
		menu_add_setting(menu, ui, SETTING_CPU_LEVEL)->help = "Of those that you add next.";
	}
	struct menu_item *item = menu_add(menu, "Your name", NULL, change_name, 0);
	TEXT_SET(item->value, "%s", settings_text(ui->settings, SETTING_NAME));
	if (party->transport->list != NULL) {
		party->transport->list(ui, menu);
	}
}

static bool control_lobby(struct ui *ui, const struct control *control) {
	struct party *party = ui->console->party;
	if (control->key != MENU_BACK) {
		return is_watching(party);
	}
	ui_sound(ui, SOUND_BACK);
	if (is_watching(party)) {
		runner_stop(&ui->console->runner);
	} else {
		screen_close(ui, &lobby_screen);
		party->transport->leave(ui->console);
	}
	return true;
}

static void leave_lobby(struct ui *ui) {
	ui->console->party->ready = false;
	runner_stop(&ui->console->runner);
}

static int64_t tick_lobby(struct ui *ui) {
	const struct runner *play = ui->runner;
	if (!ui->console->party->active) {
		screen_close(ui, &lobby_screen);
	} else if (is_watching(ui->console->party) && play->phase == RUNNER_OVER) {
		if (ui->now < play->phase_time + WATCHED_RESULT_MS) {
			return play->phase_time + WATCHED_RESULT_MS;
		}
		runner_stop(&ui->console->runner);
	}
	return TIME_NEVER;
}

static void draw_lobby(const struct ui *ui, struct draw_list *list) {
	if (is_watching(ui->console->party)) {
		match_view_draw(ui->runner, list);
		UI_HINTS(list, ui->controls, {MENU_BACK, "Stop watching"});
		draw_text(list, UI_HINT_COLUMNS, UI_HINT_ROW, ALIGN_RIGHT, COLOUR_ACCENT,
			  "You can play in the next match");
	} else {
		roster_draw(ui->console->party, list);
	}
}

const struct screen lobby_screen = {
	.leave = leave_lobby,
	.list = list_lobby,
	.control = control_lobby,
	.tick = tick_lobby,
	.draw = draw_lobby,
};
