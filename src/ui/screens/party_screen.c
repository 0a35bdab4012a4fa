#include "baudcade/ui/party_screen.h"

#include "baudcade/saves/party_file.h"
#include "baudcade/ui/launch.h"
#include "baudcade/ui/party_setup_screen.h"
#include "baudcade/ui/party_view.h"
#include "baudcade/ui/picker_screen.h"

static const struct screen party_screen, changes_screen;

struct party_screen_state {
	bool loaded;
	bool has_party;
	int leaver; /* the entrant whom the menu offers to send home */
	struct party party;
};

static struct party_screen_state *state_of(const struct ui *ui) {
	return screen_state(ui, &party_screen);
}

static struct party *party_of(const struct ui *ui) {
	return &state_of(ui)->party;
}

/* After a change to the party, or an attempt at one. */
static void keep(struct ui *ui, bool changed) {
	if (changed) {
		party_store(party_of(ui), ui->storage);
	} else {
		ui_sound(ui, SOUND_REFUSE);
	}
}

static void show_party(struct ui *ui) {
	screen_close_above(ui, &party_screen);
	screen_set_cursor(ui, 0);
}

static void begin(struct ui *ui, const struct party_plan *plan) {
	state_of(ui)->has_party = true;
	party_start(party_of(ui), plan);
	keep(ui, true);
	show_party(ui);
}

static void set_up(struct ui *ui, int unused) {
	(void)unused;
	party_setup_open(ui, state_of(ui)->has_party ? party_of(ui) : NULL, begin);
}

/* Matches. */

static void count_round(struct ui *ui) {
	if (party_count_round(party_of(ui), &ui->runner->match)) {
		keep(ui, true);
	}
}

static void play(struct ui *ui, int unused) {
	(void)unused;
	const struct party *party = party_of(ui);
	const struct party_match *match = &party->state.match;
	const struct game *game = games[party->state.game];
	struct lineup lineup = {game};
	struct series series = {(uint8_t)party->plan.options[PARTY_FIRST_TO]};
	for (int side = 0; side < 2; side++) {
		const struct party_entrant *entrant = &party->plan.entrants[match->sides[side]];
		lineup_insert(&lineup, side, entrant->name, entrant->rung);
		lineup.seats[side].lead = (uint8_t)MIN(party_lead(party, side), LINEUP_LEAD_MAX);
		series.wins[side] = match->wins[side];
	}
	ui->selection = (struct selection){game, game_mode_against(game, OPPONENT_LOCAL)};
	if (game->stages != NULL) {
		uint32_t stage =
			(party->plan.seed + (uint32_t)party->state.played) % game->stages->count;
		TEXT_SET(ui->selection.position, "%s", game->stages->built_in[stage].position);
	}
	launch_series(ui, &lineup, series, count_round);
}

static void change_game(struct ui *ui, int unused, int direction) {
	(void)unused;
	int game = party_of(ui)->state.game;
	do {
		game = (game + game_count() + direction) % game_count();
	} while (!party_can_play(games[game]));
	keep(ui, party_apply(party_of(ui), (struct party_event){PARTY_GAME, (uint8_t)game}));
}

/* Changes: coming and going, undo, and the end. */

static void undo(struct ui *ui, int unused) {
	(void)unused;
	keep(ui, party_undo(party_of(ui)));
	show_party(ui);
}

static void add_undo(const struct party *party, struct menu *menu) {
	static const char *const labels[PARTY_EVENT_KINDS] = {
		[PARTY_WON] = "Undo the last round",
		[PARTY_JOIN] = "Undo the last arrival",
		[PARTY_LEAVE] = "Undo the last leaving",
		[PARTY_END] = "Go on after all",
	};
	const struct party_event *last = party_to_undo(party);
	if (last != NULL) {
		menu_add(menu, labels[last->kind], "The party goes back to just before it.", undo,
			 0);
	}
}

static bool is_here(const struct ui *ui, const char *name) {
	const struct party *party = party_of(ui);
	int entrant = party_find(&party->plan, party->state.count, name);
	return entrant >= 0 && !party->state.records[entrant].gone;
}

static void join(struct ui *ui, const char *name) {
	struct party *party = party_of(ui);
	if (name == NULL) {
		party_ask_guest(ui, &party->plan, party->state.count, join);
		return;
	}
	struct party_entrant entrant = {0};
	TEXT_SET(entrant.name, "%s", name);
	if (party_join(party, &entrant)) {
		keep(ui, true);
		show_party(ui);
	} else if (is_here(ui, name)) {
		ui_notify(ui, "%s is in already.", name);
	} else {
		ui_notify(ui, "A party holds %d names, with those who have left.",
			  PARTY_ENTRANTS_MAX);
	}
}

static void pick_arrival(struct ui *ui, int unused) {
	(void)unused;
	picker_open(ui, &(struct picker){"Who has come?", .then = join, .is_taken = is_here});
}

/* From an entrant on, the first who may leave; or -1. */
static int find_leaver(const struct party *party, int from, int direction) {
	int count = party->state.count;
	for (int step = 0; step < count; step++) {
		int entrant = (from + count + step * direction) % count;
		if (party_allows(party, (struct party_event){PARTY_LEAVE, (uint8_t)entrant})) {
			return entrant;
		}
	}
	return -1;
}

static void change_leaver(struct ui *ui, int leaver, int direction) {
	state_of(ui)->leaver = find_leaver(party_of(ui), leaver + direction, direction);
}

static void leave(struct ui *ui, int leaver) {
	keep(ui, party_apply(party_of(ui), (struct party_event){PARTY_LEAVE, (uint8_t)leaver}));
	show_party(ui);
}

static void end(struct ui *ui, int unused) {
	(void)unused;
	keep(ui, party_apply(party_of(ui), (struct party_event){PARTY_END}));
	show_party(ui);
}

static void list_changes(const struct ui *ui, struct menu *menu) {
	const struct party *party = party_of(ui);
	bool queued = !party_is_bracket(party);
	int leaver = find_leaver(party, state_of(ui)->leaver, 1);
	if (queued) {
		menu_add(menu, "Someone has come", "They join the back of the queue.", pick_arrival,
			 0);
	}
	if (leaver >= 0) {
		struct menu_item *item = menu_add(menu, "Someone is leaving",
						  queued ? "They keep their line in the table."
							 : "Their opponent goes through.",
						  leave, leaver);
		item->adjust = change_leaver;
		TEXT_SET(item->value, "%s", party->plan.entrants[leaver].name);
	}
	add_undo(party, menu);
	if (queued) {
		menu_add(menu, "End the party", "Whoever heads the table has won.", end, 0);
	}
	menu_add(menu, "A new party", "This one stays until that starts.", set_up, 0);
}

static void draw_changes(const struct ui *ui, struct draw_list *list) {
	ui_menu_page(list, ui, PARTY_HUE, "Changes");
}

static const struct screen changes_screen = {.list = list_changes, .draw = draw_changes};

/* The bracket and the table. */

static bool close_on_confirm(struct ui *ui, const struct control *control) {
	if (control->key != MENU_CONFIRM) {
		return false;
	}
	ui_sound(ui, SOUND_BACK);
	screen_close(ui, screen_top(ui));
	return true;
}

static void draw_bracket(const struct ui *ui, struct draw_list *list) {
	party_draw_bracket(list, party_of(ui));
	UI_HINTS(list, ui->controls, {MENU_CONFIRM, "Back"});
}

static void draw_table(const struct ui *ui, struct draw_list *list) {
	party_draw_table(ui, list, party_of(ui));
	UI_HINTS(list, ui->controls, {MENU_CONFIRM, "Back"});
}

enum page {
	PAGE_BRACKET,
	PAGE_TABLE,
	PAGE_CHANGES,
};

static void open_page(struct ui *ui, int page) {
	static const struct screen bracket = {.control = close_on_confirm, .draw = draw_bracket};
	static const struct screen table = {.control = close_on_confirm, .draw = draw_table};
	static const struct screen *const pages[] = {&bracket, &table, &changes_screen};
	screen_open(ui, pages[page]);
}

/* The party's own screen. */

static void list_match(const struct party *party, struct menu *menu) {
	const struct game *game = games[party->state.game];
	bool begun = !party_allows(party, (struct party_event){PARTY_GAME, party->state.game});
	menu_add(menu, begun ? "Play on" : "Play",
		 begun ? "The match goes on from this score." : "Start the match.", play, 0);
	if (!begun) {
		struct menu_item *item = menu_add(menu, "Game", "For this match only.", NULL, 0);
		item->adjust = change_game;
		TEXT_SET(item->value, "%s", game->title);
	}
}

static void list_party(const struct ui *ui, struct menu *menu) {
	const struct party *party = party_of(ui);
	if (!state_of(ui)->has_party) {
		return;
	}
	if (!party->state.over) {
		list_match(party, menu);
	}
	menu_add(menu, "The table", "How everyone's night has gone.", open_page, PAGE_TABLE);
	if (party_is_bracket(party)) {
		menu_add(menu, "The bracket", "Who meets whom.", open_page, PAGE_BRACKET);
	}
	if (party->state.over) {
		menu_add(menu, "Another party", "With these people, or others.", set_up, 0);
		add_undo(party, menu);
	} else {
		menu_add(menu, "Changes", "Come, go, undo a round, or start afresh.", open_page,
			 PAGE_CHANGES);
	}
}

static void enter_party(struct ui *ui) {
	ui->storage->load(ui->storage->context, PARTY_FILE);
}

static int64_t tick_party(struct ui *ui) {
	const struct storage *storage = ui->storage;
	struct party_screen_state *state = state_of(ui);
	if (state->loaded && !state->has_party) {
		/* The first set-up was backed out of. */
		screen_close(ui, &party_screen);
	} else if (!state->loaded && !storage->is_loading(storage->context)) {
		state->loaded = true;
		state->has_party = party_load(&state->party, storage);
		storage->load(storage->context, "");
		if (!state->has_party) {
			set_up(ui, 0);
		}
	}
	return TIME_NEVER;
}

static void draw_party(const struct ui *ui, struct draw_list *list) {
	if (!state_of(ui)->has_party) {
		ui_page(list, PARTY_HUE, "Party");
	} else {
		(party_of(ui)->state.over ? party_draw_podium : party_draw_next_up)(ui, list,
										    party_of(ui));
		ui_panel(list, PARTY_MENU_BOX, COLOUR_EDGE);
		ui_help(list, ui_menu(list, ui, PARTY_MENU_BOX));
	}
	ui_menu_hints(list, ui);
}

static const struct screen party_screen = {
	.state_size = sizeof(struct party_screen_state),
	.enter = enter_party,
	.list = list_party,
	.tick = tick_party,
	.draw = draw_party,
};

void party_open(struct ui *ui) {
	screen_open(ui, &party_screen);
}
