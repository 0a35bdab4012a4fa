#include "baudcade/ui/party_setup_screen.h"

#include "baudcade/games/rivals.h"
#include "baudcade/ui/local_seats.h"
#include "baudcade/ui/name_screen.h"
#include "baudcade/ui/party_view.h"
#include "baudcade/ui/picker_screen.h"

#define LIST_COLUMNS 2
#define LIST_ROWS (PARTY_ENTRANTS_MAX / LIST_COLUMNS)
#define LIST_LEFT 358
#define LIST_TOP 124
#define ENTRY_WIDTH 134
#define ENTRY_HEIGHT 35

static const struct screen setup_screen;

struct setup_state {
	void (*then)(struct ui *ui, const struct party_plan *plan);
	struct party_plan plan;
	bool replaces; /* a party that is not over */
	int rung;      /* of the computer to add */
	int leaver;    /* the entrant to take out */
};

static struct setup_state *state_of(const struct ui *ui) {
	return screen_state(ui, &setup_screen);
}

static struct party_plan *plan_of(const struct ui *ui) {
	return &state_of(ui)->plan;
}

/* Who comes. */

static void add(struct ui *ui, const char *name, int rung) {
	struct party_plan *plan = plan_of(ui);
	struct party_entrant entrant = {.rung = (uint8_t)rung};
	TEXT_SET(entrant.name, "%s", name);
	if (party_plan_add(plan, &entrant)) {
		state_of(ui)->leaver = plan->count - 1;
	} else if (plan->count == PARTY_ENTRANTS_MAX) {
		ui_notify(ui, "A party holds %d. Take someone out first.", PARTY_ENTRANTS_MAX);
	} else {
		ui_notify(ui, "%s is in already.", name);
	}
}

static void change_leaver(struct ui *ui, int unused, int direction) {
	(void)unused;
	int count = MAX(plan_of(ui)->count, 1);
	state_of(ui)->leaver = (state_of(ui)->leaver + count + direction) % count;
}

static void take_out(struct ui *ui, int entrant) {
	if (plan_of(ui)->count == 0) {
		ui_sound(ui, SOUND_REFUSE);
		return;
	}
	party_plan_remove(plan_of(ui), entrant);
	change_leaver(ui, entrant, -1);
}

void party_ask_guest(struct ui *ui, const struct party_plan *plan, int count,
		     void (*then)(struct ui *ui, const char *name)) {
	char name[NAME_SIZE];
	int number = 0;
	do {
		TEXT_SET(name, PROFILE_GUEST " %d", ++number);
	} while (party_find(plan, count, name) >= 0 || profiles_find(ui->profiles, name) != NULL);
	name_ask(ui, "A guest", name, then);
}

static void add_guest(struct ui *ui, const char *name) {
	add(ui, name, 0);
}

static void toggle_person(struct ui *ui, const char *name) {
	const struct party_plan *plan = plan_of(ui);
	if (name == NULL) {
		party_ask_guest(ui, plan, plan->count, add_guest);
	} else if (party_find(plan, plan->count, name) >= 0) {
		take_out(ui, party_find(plan, plan->count, name));
	} else {
		add(ui, name, 0);
	}
}

static bool is_in(const struct ui *ui, const char *name) {
	return party_find(plan_of(ui), plan_of(ui)->count, name) >= 0;
}

/* Guests have no cards, so this is their only sign. */
static void count_people(const struct ui *ui, struct text *text) {
	const struct party_plan *plan = plan_of(ui);
	text_add(text, "%d of %d are in", plan->count, PARTY_ENTRANTS_MAX);
	for (int i = plan->count - 1; i >= MAX(plan->count - 3, 0); i--) {
		text_add(text, "%s %s", i == plan->count - 1 ? ":" : ",", plan->entrants[i].name);
	}
	text_add(text, plan->count > 3 ? "..." : "");
}

static void pick_people(struct ui *ui, int unused) {
	(void)unused;
	picker_open(ui, &(struct picker){"Who is in?", .then = toggle_person, .is_taken = is_in,
					 .toggles = true, .describe = count_people});
}

static void change_rung(struct ui *ui, int unused, int direction) {
	(void)unused;
	state_of(ui)->rung = setting_step(&rival_levels, state_of(ui)->rung, direction);
}

static void add_computer(struct ui *ui, int unused) {
	add(ui, rival_at(state_of(ui)->rung)->name, state_of(ui)->rung);
	change_rung(ui, unused, 1);
}

/* What they play. */

static void change_option(struct ui *ui, int option, int direction) {
	int32_t *value = &plan_of(ui)->options[option];
	*value = setting_step(&party_options[option], *value, direction);
}

/* The last game cannot be left out. */
static void toggle_game(struct ui *ui, int index, int direction) {
	(void)direction;
	if (plan_of(ui)->games != BIT(index)) {
		plan_of(ui)->games ^= BIT(index);
	} else {
		ui_sound(ui, SOUND_REFUSE);
	}
}

static void start(struct ui *ui, int unused) {
	struct setup_state setup = *state_of(ui);
	if (setup.plan.count < 2) {
		pick_people(ui, unused);
		return;
	}
	setup.plan.seed = ui_next_seed(ui);
	screen_close(ui, &setup_screen);
	setup.then(ui, &setup.plan);
}

static void list_entrants(const struct ui *ui, struct menu *menu) {
	const struct setup_state *setup = state_of(ui);
	menu_add(menu, "Add people", "Players of this board, or guests.", pick_people, 0);
	struct menu_item *item = menu_add(menu, "Add a computer",
					  "Left and Right change its level.", add_computer, 0);
	item->adjust = change_rung;
	TEXT_SET(item->value, "level %s", rival_at(setup->rung)->level);
	item = menu_add(menu, "Take out", "Left and Right change whom.", take_out, setup->leaver);
	item->adjust = change_leaver;
	TEXT_SET(item->value, "%s",
		 setup->plan.count > 0 ? setup->plan.entrants[setup->leaver].name : "-");
}

static void list_options(const struct party_plan *plan, struct menu *menu) {
	int count =
		plan->options[PARTY_FORMAT] == PARTY_STAY_ON ? PARTY_OPTIONS : PARTY_LONGEST_RUN;
	for (int i = 0; i < count; i++) {
		const struct setting *option = &party_options[i];
		struct menu_item *item = menu_add(menu, option->label, option->help, NULL, i);
		struct text value = TEXT_IN(item->value);
		item->adjust = change_option;
		item->group = i == 0 ? "" : NULL;
		if (option->choices == NULL && plan->options[i] == 0) {
			text_add(&value, "no limit");
		} else {
			setting_format(option, plan->options[i], &value);
		}
	}
}

static void list_setup(const struct ui *ui, struct menu *menu) {
	const struct setup_state *setup = state_of(ui);
	menu_add(menu, "Start",
		 setup->plan.count < 2 ? "A party takes two or more."
		 : setup->replaces     ? "This drops the party that is under way."
				       : "The order is drawn by lot.",
		 start, 0);
	list_entrants(ui, menu);
	list_options(&setup->plan, menu);
	menu_add_setting(menu, ui, SETTING_AUTO_HANDICAP)->help =
		"Helps whichever of two has had the worse night.";
	int first_game = menu->count;
	for (int i = 0; games[i] != NULL; i++) {
		if (party_can_play(games[i])) {
			struct menu_item *item =
				menu_add(menu, games[i]->title, "The games that are in take turns.",
					 NULL, i);
			item->adjust = toggle_game;
			TEXT_SET(item->value, (setup->plan.games & BIT(i)) != 0 ? "in" : "out");
		}
	}
	menu->items[first_game].group = "";
}

static void draw_entry(const struct ui *ui, struct draw_list *list, int index, bool marked) {
	const struct party_plan *plan = plan_of(ui);
	int x = LIST_LEFT + index / LIST_ROWS * ENTRY_WIDTH;
	int y = LIST_TOP + index % LIST_ROWS * ENTRY_HEIGHT;
	draw_rect(list, x, y, ENTRY_WIDTH - 4, ENTRY_HEIGHT - 3,
		  marked ? COLOUR(HUE_RED, 2) : COLOUR_FIELD);
	if (index < plan->count) {
		const char *name = plan->entrants[index].name;
		local_seats_draw_face(ui, list, (struct point){x + 16, y + 16}, 2, name);
		party_draw_name(list, (struct point){x + 36, y + 6}, COLOUR_TEXT, name);
	}
}

static void draw_setup(const struct ui *ui, struct draw_list *list) {
	struct ui_box box = {2, UI_FIRST_ROW, 31, UI_LAST_ROW + 1 - UI_FIRST_ROW};
	struct menu menu;
	int cursor = screen_menu(ui, &menu);
	bool taking_out = menu.items[cursor].choose == take_out;
	ui_page(list, PARTY_HUE, "Party");
	ui_panel(list, box, COLOUR_EDGE);
	ui_help(list, ui_menu(list, ui, box));
	ui_card(list,
		(struct area){LIST_LEFT - 8, 90, LIST_LEFT + LIST_COLUMNS * ENTRY_WIDTH + 4, 410},
		PARTY_HUE, COLOUR(PARTY_HUE, 3));
	draw_text(list, (LIST_LEFT + ENTRY_WIDTH) / FONT_WIDTH, UI_FIRST_ROW, ALIGN_CENTRE,
		  COLOUR_TEXT, "%d of %d are in", plan_of(ui)->count, PARTY_ENTRANTS_MAX);
	for (int i = 0; i < PARTY_ENTRANTS_MAX; i++) {
		draw_entry(ui, list, i,
			   taking_out && i == state_of(ui)->leaver && i < plan_of(ui)->count);
	}
	ui_menu_hints(list, ui);
}

static const struct screen setup_screen = {
	.state_size = sizeof(struct setup_state), .list = list_setup, .draw = draw_setup};

void party_setup_open(struct ui *ui, const struct party *last,
		      void (*then)(struct ui *ui, const struct party_plan *plan)) {
	struct setup_state *setup = screen_open(ui, &setup_screen);
	setup->then = then;
	setup->rung = settings_number(ui->settings, SETTING_CPU_LEVEL);
	if (last == NULL) {
		party_plan_init(&setup->plan);
		profiles_refresh(ui->profiles);
		for (int i = 0; i < MIN(ui->profiles->count, PARTY_ENTRANTS_MAX); i++) {
			add(ui, ui->profiles->list[i].name, 0);
		}
		return;
	}
	setup->replaces = !last->state.over;
	setup->plan = last->plan;
	setup->plan.count = 0;
	for (int i = 0; i < last->state.count; i++) {
		if (!last->state.records[i].gone) {
			add(ui, last->plan.entrants[i].name, last->plan.entrants[i].rung);
		}
	}
}
