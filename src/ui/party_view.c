#include "baudcade/ui/party_view.h"

#include "art/menus.h"
#include "baudcade/games/hud.h"
#include "baudcade/gfx/effects.h"
#include "baudcade/ui/local_seats.h"
#include "baudcade/ui/pictures.h"

#define STAGE_TOP 86
#define STAGE_BOTTOM 278
#define MIDDLE (SCREEN_WIDTH / 2)
#define CARD_WIDTH 224
#define CARD_MARGIN 20
#define SLIDE_MS 350
#define NEWS_BOX ((struct ui_box){32, 15, 29, 5})
#define STEP_WIDTH 190
#define CONFETTI_MS 4000

#define BRACKET_TOP 100
#define BRACKET_HEIGHT 320
#define BRACKET_PITCH 128
#define LINE_HEIGHT_MAX 60
#define SLOT_WIDTH 116

#define BAR_COLUMN 22
#define BAR_WIDTH 106

static const char *name_of(const struct party *party, uint8_t entrant) {
	return entrant < party->state.count ? party->plan.entrants[entrant].name : "?";
}

static const char *name_round(int tie) {
	return tie == PARTY_THIRD_PLACE ? "Third place"
	       : tie == PARTY_FINAL     ? "Final"
	       : tie < 4                ? "Semi-final"
	       : tie < 8                ? "Quarter-final"
					: "First round";
}

void party_draw_name(struct draw_list *list, struct point corner, uint8_t colour,
		     const char *name) {
	if (text_width(name) < NAME_LENGTH) {
		draw_text_at(list, corner.x, corner.y, ALIGN_LEFT, colour, "%s", name);
	} else {
		draw_small(list, corner.x, corner.y + 5, ALIGN_LEFT, colour, "%s", name);
	}
}

/* Next up. */

static void draw_contender(const struct ui *ui, struct draw_list *list, const struct party *party,
			   int side) {
	const struct party_match *match = &party->state.match;
	const struct party_record *record = &party->state.records[match->sides[side]];
	const char *name = name_of(party, match->sides[side]);
	enum hue hue = hud_seat_hue(side);
	int left = side == 0 ? CARD_MARGIN : SCREEN_WIDTH - CARD_MARGIN - CARD_WIDTH;
	int middle = left + CARD_WIDTH / 2;
	int away = effect_ease(EASE_OUT, CARD_WIDTH, 0, ui_entrance(list, SLIDE_MS), SLIDE_MS);
	draw_offset(list, (struct point){side == 0 ? -away : away, 0});
	ui_card(list, (struct area){left, STAGE_TOP, left + CARD_WIDTH, STAGE_BOTTOM}, hue,
		COLOUR(hue, 4));
	local_seats_draw_face(ui, list, (struct point){middle, STAGE_TOP + 66}, 7, name);
	ui_heading(list, (struct point){middle, STAGE_TOP + 146}, CARD_WIDTH - 16, 4, hue, name);
	if (record->run > 1) {
		draw_small(list, middle, STAGE_BOTTOM - 20, ALIGN_CENTRE, COLOUR_ACCENT,
			   "%d wins in a row", record->run);
	} else if (record->won + record->lost > 0) {
		draw_small(list, middle, STAGE_BOTTOM - 20, ALIGN_CENTRE, COLOUR_TEXT,
			   "Won %d, lost %d", record->won, record->lost);
	}
	draw_offset(list, (struct point){0, 0});
}

/* Who should get ready. */
static void draw_waiting(struct draw_list *list, const struct party *party, struct ui_box box) {
	const struct party_state *state = &party->state;
	char words[PARTY_ENTRANTS_MAX * (NAME_SIZE + 2)];
	struct text text = TEXT_IN(words);
	if (party_is_bracket(party)) {
		int tie = party_tie_after(party);
		const uint8_t *sides = state->ties[MAX(tie, 0)].sides;
		if (tie >= 0 && MAX(sides[0], sides[1]) < state->count) {
			text_add(&text, "Then %s v %s", name_of(party, sides[0]),
				 name_of(party, sides[1]));
		} else if (tie >= 0) {
			text_add(&text, "Then: %s", name_round(tie));
		}
	}
	for (int i = 0; i < state->waiting; i++) {
		text_add(&text, "%s%s", i == 0 ? "Then " : ", ", name_of(party, state->queue[i]));
	}
	ui_paragraph(list, box, ALIGN_LEFT, COLOUR_TEXT, words);
}

static void draw_news(struct draw_list *list, const struct party *party) {
	const struct party_state *state = &party->state;
	const struct game *game = games[state->game];
	struct ui_box box = NEWS_BOX;
	int first_to = party->plan.options[PARTY_FIRST_TO];
	ui_panel(list, box, COLOUR_EDGE);
	if (party_is_bracket(party)) {
		draw_text(list, box.column, box.row, ALIGN_LEFT, COLOUR_ACCENT, "%s",
			  name_round(state->tie));
	} else {
		draw_text(list, box.column, box.row, ALIGN_LEFT, COLOUR_ACCENT, "Match %d",
			  state->played + 1);
	}
	draw_text(list, box.column + box.columns, box.row, ALIGN_RIGHT, COLOUR(game->hue, 6), "%s",
		  game->title);
	struct ui_box below = {box.column, box.row + 1, box.columns, box.rows - 2};
	if (first_to > 1) {
		draw_text(list, box.column, below.row++, ALIGN_LEFT, COLOUR_DIM, "First to %d wins",
			  first_to);
		below.rows--;
	}
	draw_waiting(list, party, below);
	if (state->played > 0) {
		const struct party_match *last = &state->last;
		draw_text(list, box.column, box.row + box.rows - 1, ALIGN_LEFT, COLOUR_DIM,
			  "%s beat %s", name_of(party, last->winner),
			  name_of(party, party_loser(last)));
	}
}

void party_draw_next_up(const struct ui *ui, struct draw_list *list, const struct party *party) {
	const uint8_t *wins = party->state.match.wins;
	char score[8];
	TEXT_SET(score, wins[0] + wins[1] > 0 ? "%d-%d" : "VS", wins[0], wins[1]);
	ui_page(list, PARTY_HUE, "Next up");
	ui_heading(list, (struct point){MIDDLE, STAGE_TOP + 28}, GAME_COVER_SIZE, 7, HUE_YELLOW,
		   score);
	ui_cover(list, (struct point){MIDDLE, STAGE_BOTTOM - GAME_COVER_SIZE / 2 - 4},
		 games[party->state.game]);
	draw_contender(ui, list, party, 0);
	draw_contender(ui, list, party, 1);
	draw_news(list, party);
}

/* The end. */

static enum hue hue_of_place(int place) {
	return place == 1 ? HUE_GOLD : place == 2 ? HUE_ICE : HUE_RUST;
}

static void draw_step(const struct ui *ui, struct draw_list *list, const struct party *party,
		      uint8_t entrant, int middle) {
	int place = party_place(party, entrant);
	int scale = place == 1 ? 7 : 5;
	int top = STAGE_BOTTOM - 96 + 20 * place;
	enum hue hue = hue_of_place(place);
	ui_card(list,
		(struct area){middle - STEP_WIDTH / 2, top, middle + STEP_WIDTH / 2, STAGE_BOTTOM},
		hue, COLOUR(hue, 5));
	local_seats_draw_face(ui, list, (struct point){middle, top - PICTURE_DOTS * scale / 2},
			      scale, name_of(party, entrant));
	ui_heading(list, (struct point){middle, (top + STAGE_BOTTOM) / 2}, STEP_WIDTH - 10,
		   place == 1 ? 5 : 3, place == 1 ? hue : HUE_GREY, name_of(party, entrant));
	if (place == 1) {
		pictures_draw(list, (struct point){middle + 72, top - 24}, 3, "trophy", HUE_GOLD);
	}
}

void party_draw_podium(const struct ui *ui, struct draw_list *list, const struct party *party) {
	static const int steps[] = {0, -1, 1};
	uint8_t order[PARTY_ENTRANTS_MAX];
	party_rank(party, order);
	draw_scenery(list, AREA_SCREEN, &victory_backdrop);
	ui_header(list, HUE_GOLD, party_place(party, order[1]) == 1 ? "A tie" : "Champion");
	effect_confetti(list, (struct area){0, STAGE_TOP - 10, SCREEN_WIDTH, STAGE_BOTTOM}, 70,
			ui_entrance(list, CONFETTI_MS), CONFETTI_MS);
	for (int i = 0; i < MIN(party->state.count, (int)ARRAY_LENGTH(steps)); i++) {
		draw_step(ui, list, party, order[i], MIDDLE + steps[i] * (STEP_WIDTH + 10));
	}
	struct ui_box box = NEWS_BOX;
	ui_panel(list, box, COLOUR_EDGE);
	for (int i = 0; i < MIN(party->state.count, box.rows); i++) {
		int place = party_place(party, order[i]);
		draw_text(list, box.column + 1, box.row + i, ALIGN_LEFT,
			  place == 1 ? COLOUR_ACCENT : COLOUR_TEXT, "%d  %s", place,
			  name_of(party, order[i]));
		draw_text(list, box.column + box.columns - 1, box.row + i, ALIGN_RIGHT, COLOUR_DIM,
			  "won %d", party->state.records[order[i]].won);
	}
}

/* The bracket. Its slots are numbered like its ties: the winner of tie n stands in slot n. */

static int count_rounds(int slots) {
	return 31 - __builtin_clz((unsigned)slots);
}

/* The left end of a slot, half way up. */
static struct point slot_at(const struct party *party, int slot) {
	int size = party->state.size;
	int depth = count_rounds(slot);
	int width = count_rounds(size) * BRACKET_PITCH + SLOT_WIDTH;
	int height = MIN(size * LINE_HEIGHT_MAX, BRACKET_HEIGHT);
	return (struct point){
		(SCREEN_WIDTH - width) / 2 + (count_rounds(size) - depth) * BRACKET_PITCH,
		BRACKET_TOP + (BRACKET_HEIGHT - height) / 2 +
			(2 * (slot - (1 << depth)) + 1) * height / (2 << depth),
	};
}

static void draw_slot(struct draw_list *list, struct point at, const char *name, enum hue hue,
		      uint8_t ink) {
	int top = at.y - FONT_HEIGHT / 2;
	draw_rect(list, at.x, top + 1, SLOT_WIDTH, FONT_HEIGHT - 1, COLOUR(hue, 1));
	draw_rect(list, at.x, top + 1, 2, FONT_HEIGHT - 1, COLOUR(hue, 5));
	party_draw_name(list, (struct point){at.x + 4, top}, ink, name);
}

static void draw_side(struct draw_list *list, const struct party *party, int index, int side,
		      struct point at) {
	const struct party_match *tie = &party->state.ties[index];
	uint8_t entrant = tie->sides[side];
	bool is_next = !party->state.over && index == party->state.tie;
	bool has_lost = tie->winner != PARTY_UNDECIDED && tie->winner != entrant;
	bool is_known = entrant < party->state.count;
	draw_slot(list, at, is_known ? name_of(party, entrant) : "",
		  is_next                 ? HUE_YELLOW
		  : is_known && !has_lost ? HUE_BLUE
					  : HUE_GREY,
		  is_next    ? COLOUR_ACCENT
		  : has_lost ? COLOUR_DIM
			     : COLOUR_TEXT);
	if (tie->wins[0] + tie->wins[1] > 0 && party->plan.options[PARTY_FIRST_TO] > 1) {
		draw_small(list, at.x + SLOT_WIDTH - 2, at.y - 4, ALIGN_RIGHT,
			   has_lost ? COLOUR_DIM : COLOUR_GOOD, "%d", tie->wins[side]);
	}
}

/* The winner's wire is lit, and so is drawn last. */
static void draw_tie(struct draw_list *list, const struct party *party, int index) {
	const struct party_match *tie = &party->state.ties[index];
	struct point to = slot_at(party, index);
	int joint = to.x - (BRACKET_PITCH - SLOT_WIDTH) / 2 - 1;
	for (int turn = 0; turn < 2; turn++) {
		int side = tie->winner == tie->sides[0] ? 1 - turn : turn;
		struct point from = slot_at(party, 2 * index + side);
		bool won = tie->winner != PARTY_UNDECIDED && tie->winner == tie->sides[side];
		uint8_t colour = won ? COLOUR(HUE_GREEN, 5) : COLOUR_DIM;
		draw_rect(list, from.x + SLOT_WIDTH, from.y - 1, joint - from.x - SLOT_WIDTH, 2,
			  colour);
		draw_rect(list, joint, MIN(from.y, to.y) - 1, 2,
			  MAX(from.y, to.y) - MIN(from.y, to.y) + 2, colour);
		draw_rect(list, joint, to.y - 1, to.x - joint, 2, colour);
		draw_side(list, party, index, side, from);
	}
}

static void draw_caption(struct draw_list *list, int x, int y, const char *words) {
	draw_small(list, x + SLOT_WIDTH / 2, y, ALIGN_CENTRE, COLOUR(PARTY_HUE, 6), "%s", words);
}

void party_draw_bracket(struct draw_list *list, const struct party *party) {
	const struct party_state *state = &party->state;
	ui_page(list, PARTY_HUE, "The bracket");
	for (int tie = PARTY_FINAL; tie < state->size; tie++) {
		/* One who has a bye first shows in the second round. */
		if (state->ties[tie].sides[1] != PARTY_NOBODY) {
			draw_tie(list, party, tie);
		}
		if ((tie & (tie - 1)) == 0) {
			draw_caption(list, slot_at(party, 2 * tie).x, BRACKET_TOP - 16,
				     name_round(tie));
		}
	}
	struct point top = slot_at(party, PARTY_FINAL);
	uint8_t champion = state->ties[PARTY_FINAL].winner;
	pictures_draw(list, (struct point){top.x + SLOT_WIDTH / 2, top.y - 56}, 5, "trophy",
		      HUE_GOLD);
	draw_slot(list, top, champion != PARTY_UNDECIDED ? name_of(party, champion) : "", HUE_GOLD,
		  COLOUR_ACCENT);
	if (state->count >= 4) {
		int y = BRACKET_TOP + BRACKET_HEIGHT - 3 * FONT_HEIGHT / 2;
		draw_caption(list, top.x, y - 26, name_round(PARTY_THIRD_PLACE));
		for (int side = 0; side < 2; side++) {
			draw_side(list, party, PARTY_THIRD_PLACE, side,
				  (struct point){top.x, y + side * FONT_HEIGHT});
		}
	}
}

/* The table. */

static void draw_figures(struct draw_list *list, int row, uint8_t colour, const char *figures[4]) {
	static const int columns[] = {36, 42, 50, 60};
	for (size_t i = 0; i < ARRAY_LENGTH(columns); i++) {
		draw_text(list, columns[i], row, ALIGN_RIGHT, colour, "%s", figures[i]);
	}
}

/* `scale` is that of the face, and the rows that the line has. */
static void draw_line(const struct ui *ui, struct draw_list *list, const struct party *party,
		      uint8_t entrant, int row, int scale) {
	const struct party_record *record = &party->state.records[entrant];
	int place = party_place(party, entrant);
	bool is_out = record->gone || (party_is_bracket(party) && place > 0 && !party->state.over);
	uint8_t colour = place == 1 && record->won > 0 ? COLOUR_ACCENT
			 : is_out                      ? COLOUR_DIM
						       : COLOUR_TEXT;
	int y = row * FONT_HEIGHT;
	draw_text(list, 6, row, ALIGN_RIGHT, colour, place > 0 ? "%d" : "in", place);
	local_seats_draw_face(ui, list, (struct point){86, y + FONT_HEIGHT / 2}, scale,
			      name_of(party, entrant));
	draw_text(list, 11, row, ALIGN_LEFT, colour, "%s", name_of(party, entrant));

	int most = 1;
	for (int i = 0; i < party->state.count; i++) {
		most = MAX(most, party->state.records[i].won);
	}
	draw_rect(list, BAR_COLUMN * FONT_WIDTH, y + 5, BAR_WIDTH * record->won / most, 10,
		  COLOUR(place == 1 ? HUE_YELLOW : PARTY_HUE, is_out ? 2 : 4));
	char won[8], lost[8], rounds[16], run[8];
	TEXT_SET(won, "%d", record->won);
	TEXT_SET(lost, "%d", record->lost);
	TEXT_SET(rounds, "%d-%d", record->rounds_won, record->rounds_lost);
	TEXT_SET(run, "%d", record->longest_run);
	draw_figures(list, row, colour, (const char *[]){won, lost, rounds, run});
}

void party_draw_table(const struct ui *ui, struct draw_list *list, const struct party *party) {
	int count = party->state.count;
	int pitch = count <= PARTY_ENTRANTS_MAX / 2 ? 2 : 1;
	struct ui_box box = {3, UI_FIRST_ROW, SCREEN_COLUMNS - 6, 1 + count * pitch};
	box.row += (PARTY_ENTRANTS_MAX - count * pitch) / 2;
	uint8_t order[PARTY_ENTRANTS_MAX];
	party_rank(party, order);
	ui_page(list, PARTY_HUE, "The table");
	ui_panel(list, box, COLOUR_EDGE);
	draw_figures(list, box.row, COLOUR(PARTY_HUE, 6),
		     (const char *[]){"Won", "Lost", "Rounds", "Best run"});
	for (int i = 0; i < count; i++) {
		int row = box.row + 1 + i * pitch;
		if (i % 2 == 0) {
			draw_rect(list, box.column * FONT_WIDTH, row * FONT_HEIGHT,
				  box.columns * FONT_WIDTH, pitch * FONT_HEIGHT, COLOUR_BACKGROUND);
		}
		draw_offset(list, (struct point){0, (pitch - 1) * FONT_HEIGHT / 2});
		draw_line(ui, list, party, order[i], row, pitch);
		draw_offset(list, (struct point){0, 0});
	}
}
