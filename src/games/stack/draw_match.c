#include "draw_match.h"

#include <string.h>

#include "art/stack_faces.h"
#include "baudcade/games/rivals.h"
#include "baudcade/gfx/effects.h"
#include "draw_feats.h"
#include "draw_table.h"

#define MARGIN_WIDTH 50
#define MARGIN_CELL 10
#define FACE_SCALE 3
#define HOLD_TOP 62
#define WINDOW_HEIGHT 54
#define FIGURES_BOTTOM 340
#define MARGIN_FIGURES 3

#define MIDDLE_X (SCREEN_WIDTH / 2)
#define MIDDLE_WIDTH 68
#define NEXT_TOP 42
#define CLOCK_TOP 240
#define CALL_Y 320
#define WINS_TOP 380
#define STAR 24
#define STARS_MAX 3

#define HIT_MS 700
#define NAMED_MS 900

/* For a crowd: a card each, with a name, a small well, and their target or their progress. */
#define SIGHT 8
#define STAMP_MS 165

static enum mood mood_of(const struct table *table, const struct field *field) {
	if (field->player->out || field->player->place > 0) {
		return field->player->place == 1 || !field_is_lost(field) ? MOOD_GLAD : MOOD_OUT;
	}
	const struct last_award *award = feats_award(field);
	if (award != NULL && award->clear.attack > 0) {
		return MOOD_GLAD;
	}
	for (int player = 0; player < table->scene->count && table->attacks; player++) {
		const struct field *other = &table->fields[player];
		if (table_target_of(table, other) == field && table_rows_sent(other) > 0 &&
		    field_within(field, other->game->award.at, FLIGHT_MS + HIT_MS)) {
			return MOOD_HIT;
		}
	}
	return stack_in_danger(field->game) && !field->scene->hidden ? MOOD_WORRIED : MOOD_CALM;
}

/* The name picks the head, since a replay or a guest knows the computer's players by no more. */
void versus_draw_face(const struct table *table, const struct field *field, int x, int y) {
	const char *name = field->player->name;
	size_t pick = 0;
	for (const char *letter = name; *letter != '\0'; letter++) {
		pick += (uint8_t)*letter;
	}
	enum mood mood = mood_of(table, field);
	y += mood == MOOD_GLAD ? -2 : mood == MOOD_HIT ? 2 : 0;
	int rung = rival_named(name);
	if (rung > 0) {
		rival_draw_face(field->list, (struct point){x, y}, FACE_SCALE, rung, mood);
		return;
	}
	bool was = draw_decorate(field->list, true);
	struct game_face own = field->player->face;
	if (own.sprite != NULL) {
		enum hue hue = mood == MOOD_OUT ? HUE_GREY : mood == MOOD_HIT ? HUE_RED : own.hue;
		draw_sprite(field->list, x, y, FACE_SCALE, own.sprite, hue, 0);
	} else {
		draw_sprite(field->list, x, y, FACE_SCALE, &people[pick % ARRAY_LENGTH(people)],
			    mood == MOOD_OUT ? HUE_GREY : field->hue, 0);
		draw_sprite(field->list, x + 3 * FACE_SCALE, y + 6 * FACE_SCALE, FACE_SCALE,
			    &moods_on_skin[mood], field->hue, 0);
	}
	draw_decorate(field->list, was);
}

static int margin_x(const struct field *field) {
	return field->x == OWN_X ? EDGE : SCREEN_WIDTH - EDGE - MARGIN_WIDTH;
}

/* Returns the y below them. */
static int draw_margin_pieces(const struct table *table, const struct field *field) {
	const struct stack *game = field->game;
	int x = margin_x(field);
	int y = HOLD_TOP;
	if (stack_rules_of(game)->hold) {
		gauge_window(field->list, area_at(x, y, MARGIN_WIDTH, WINDOW_HEIGHT), "HOLD",
			     field->hue);
		gauge_hold(field, x + MARGIN_WIDTH / 2, y + GAUGE_TAB + 18, MARGIN_CELL);
		y += 3 * FONT_HEIGHT;
	}
	/* Alone at the screen, the viewer has the middle for this. */
	if (game->side_by_side || (field != table->own && !game->classic_only)) {
		int count = game->side_by_side ? stack_rules_of(game)->preview : 1;
		int height = WINDOW_HEIGHT + (count - 1) * 3 * MARGIN_CELL;
		gauge_window(field->list, area_at(x, y, MARGIN_WIDTH, height), "NEXT", field->hue);
		for (int i = 0; i < count; i++) {
			gauge_piece(field, x + MARGIN_WIDTH / 2,
				    y + GAUGE_TAB + 18 + i * 3 * MARGIN_CELL, MARGIN_CELL,
				    game->next[i], false);
		}
		y += ROUND_UP(height, FONT_HEIGHT);
	}
	return y;
}

static void draw_count(const struct field *field, int y, const struct figure *figure,
		       enum hue hue) {
	int x = margin_x(field);
	draw_rect(field->list, x, y - 4, MARGIN_WIDTH, 2 * FONT_HEIGHT, COLOUR_FIELD);
	char value[sizeof(figure->value)];
	/* A long rate loses its decimals. */
	size_t length = strlen(figure->value);
	TEXT_SET(value, "%.*s", (int)(length > 4 ? strcspn(figure->value, ".") : length),
		 figure->value);
	x += MARGIN_WIDTH / 2;
	draw_small(field->list, x, y + 3, ALIGN_CENTRE,
		   hue == HUE_GREY ? COLOUR_DIM : COLOUR(hue, 5), "%s", figure->label);
	draw_banner(field->list, x, y + 17, ALIGN_CENTRE, draw_banner_fit(value, MARGIN_WIDTH, 2),
		    hue, "%s", value);
}

/* The middle has some of them already, and a replica knows nothing of key presses. */
static bool is_for_margin(const struct field *field, const struct figure *figure) {
	uint32_t elsewhere = BIT(FIGURE_TIME) | BIT(FIGURE_LEVEL) | BIT(FIGURE_SCORE) |
			     BIT(FIGURE_DUG) | BIT(FIGURE_BACK_TO_BACK) |
			     (stack_goal_of(field->game)->rows > 0 ? BIT(FIGURE_ROWS) : 0) |
			     (field->player->remote ? BIT(FIGURE_KPP) | BIT(FIGURE_FAULTS) : 0);
	return (elsewhere & BIT(figure->kind)) == 0 &&
	       text_width(figure->label) * SMALL_FONT_WIDTH <= MARGIN_WIDTH;
}

static void draw_margin_figures(const struct table *table, const struct field *field, int y) {
	const struct stack *game = field->game;
	versus_draw_face(table, field, margin_x(field) + 1, 6);
	if (game->award.streak > 0) {
		struct figure streak = {FIGURE_BACK_TO_BACK, "B2B"};
		TEXT_SET(streak.value, "X%d", game->award.streak);
		draw_count(field, y, &streak, HUE_YELLOW);
		y += 2 * FONT_HEIGHT;
	}
	const int handicaps[] = {game->handicap.attack, game->handicap.speed};
	for (int i = 0; i < 2 && y < FIGURES_BOTTOM; i++) {
		if (handicaps[i] != 0) {
			struct figure handicap = {.label = i == 0 ? "ATK %" : "SPD %"};
			TEXT_SET(handicap.value, "%d", 100 + handicaps[i]);
			draw_count(field, y, &handicap, HUE_ORANGE);
			y += 2 * FONT_HEIGHT;
		}
	}
	struct figure figures[FIGURES_MAX];
	int count = stack_figures(game, field->player->ms - field->player->ms % SECOND_MS, figures);
	for (int i = 0, shown = 0; i < count && y < FIGURES_BOTTOM && shown < MARGIN_FIGURES; i++) {
		if (is_for_margin(field, &figures[i])) {
			draw_count(field, y, &figures[i], HUE_GREY);
			y += 2 * FONT_HEIGHT;
			shown++;
		}
	}
	feats_draw_combo(field, margin_x(field) + MARGIN_WIDTH / 2, FIELD_BOTTOM + FONT_HEIGHT,
			 MARGIN_WIDTH);
}

static void add_place(struct text *text, const struct field *field) {
	static const char *const endings[] = {"ST", "ND", "RD", "TH"};
	int place = field->player->place;
	if (place > 0) {
		text_add(text, "%d%s", place, endings[MIN(place, 4) - 1]);
	} else {
		text_add(text, field_is_lost(field) ? "OUT" : "DONE");
	}
}

/* The plate has the player's name, unless there is more than a single to name, or a fate to tell.
 */
void versus_draw_well(const struct table *table, const struct field *field) {
	const struct last_award *award = feats_award(field);
	char words[SCREEN_COLUMNS];
	struct text text = TEXT_IN(words);
	enum hue lit = HUE_NIGHT;
	/* Between two players the console gives the verdict, as soon as there is one. */
	if (field->player->out && (table->rival == NULL || field->player->place == 0)) {
		add_place(&text, field);
		lit = field_is_lost(field) ? HUE_RED : HUE_GREEN;
	} else if (award != NULL &&
		   (award->clear.rows != 1 || field_hue_of_clear(&award->clear) != HUE_GREY) &&
		   field_within(field, award->at, NAMED_MS)) {
		feats_add_name(field, &text);
		lit = field_hue_of_clear(&award->clear);
	} else {
		text_add(&text, "%s", field->player->name);
	}
	/* A narrow plate has room for the last word of a long name. */
	bool fits = text_width(words) * FONT_WIDTH <= WELL_WIDTH * field->cell + FONT_WIDTH;
	field_draw(field, fits ? words : strrchr(words, ' ') + 1, lit);
	if (table->attacks && field->cell == CELL) {
		table_draw_meter(field);
	}
}

static void draw_next(const struct field *own) {
	int count = stack_rules_of(own->game)->preview;
	int height = GAUGE_TAB + 48 + (count - 1) * 33;
	gauge_window(own->list,
		     area_at(MIDDLE_X - MIDDLE_WIDTH / 2, NEXT_TOP, MIDDLE_WIDTH, height), "NEXT",
		     own->hue);
	gauge_next(own, MIDDLE_X, NEXT_TOP + GAUGE_TAB + 2, 15, 12);
}

static void say(const struct table *table, int y, int scale, enum hue hue, const char *words) {
	int width =
		table->attacks ? MIDDLE_WIDTH + 4 : OTHER_X - OWN_X - FIELD_WIDTH - 2 * FIELD_WALL;
	width = table->rival == NULL ? MIDDLE_WIDTH + 4 : width;
	draw_banner(table->list, MIDDLE_X, y, ALIGN_CENTRE, draw_banner_fit(words, width, scale),
		    hue, "%s", words);
}

static void draw_clock(const struct table *table) {
	const struct field *own = table->own;
	struct figure clock = gauge_clock(own);

	say(table, CLOCK_TOP + 4, 2, clock.alarming ? HUE_RED : HUE_GREY, clock.value);
	/* The level goes on rising for the others after the viewer is out. */
	uint32_t level = stack_level_at(own->game, gauge_time(table->scene));
	draw_small(table->list, MIDDLE_X, CLOCK_TOP + 26, ALIGN_CENTRE, COLOUR_DIM, "LV %u",
		   (unsigned)level);
	gauge_speed(own, MIDDLE_X - 29, CLOCK_TOP + 54, 60);
}

static void draw_progress(const struct table *table, const struct field *field, int y) {
	struct figure progress = gauge_progress(field);
	say(table, y, 3, field->hue, progress.value);
}

static bool is_match_point(const struct game_scene *scene) {
	bool near = false;
	for (int i = 0; i < scene->count; i++) {
		near |= scene->players[i].wins + 1 == scene->first_to;
		if (scene->players[i].place > 0) {
			return false;
		}
	}
	return near && scene->first_to > 1;
}

/* What matters most just now: the progress in a race, an attack in flight, or the stakes. */
static void draw_call(const struct table *table) {
	if (!table->attacks) {
		draw_small(table->list, MIDDLE_X, CALL_Y - 14, ALIGN_CENTRE, COLOUR_DIM, "%s",
			   gauge_progress(table->own).label);
		draw_progress(table, table->own, CALL_Y + 2);
		if (table->rival != NULL) {
			draw_progress(table, table->rival, CALL_Y + 32);
		}
		return;
	}
	const struct field *loudest = NULL;
	for (int side = 0; side < 2; side++) {
		const struct field *field = side == 0 ? table->own : table->rival;
		if (field != NULL && feats_award(field) != NULL && table_rows_sent(field) > 0 &&
		    (loudest == NULL || field->game->award.at > loudest->game->award.at)) {
			loudest = field;
		}
	}
	if (loudest != NULL) {
		char words[8];
		TEXT_SET(words, loudest == table->own ? "%d>" : "<%d", table_rows_sent(loudest));
		say(table, CALL_Y, 3 + table_rows_sent(loudest) / 2, loudest->hue, words);
	} else if (is_match_point(table->scene)) {
		say(table, CALL_Y, 2, HUE_YELLOW, "MATCH");
		say(table, CALL_Y + FONT_HEIGHT, 2, HUE_YELLOW, "POINT");
	}
}

static void draw_wins(const struct field *field, int x) {
	int first_to = field->scene->first_to;
	if (first_to > STARS_MAX) {
		draw_banner(field->list, x, WINS_TOP + 24, ALIGN_CENTRE,
			    field->player->wins < 10 ? 4 : 2, field->hue, "%d",
			    field->player->wins);
		draw_small(field->list, x, FIELD_BOTTOM + 2, ALIGN_CENTRE, COLOUR_DIM, "/%d",
			   first_to);
		return;
	}
	for (int i = 0; i < first_to && first_to > 1; i++) {
		bool won = i < field->player->wins;
		int y = FIELD_BOTTOM - 8 - i * (STAR + 2);
		/* A terminal shows only this, which the star hides. */
		draw_rect(field->list, x - 4, y + 8, 8, 8, won ? COLOUR_ACCENT : COLOUR_EDGE);
		bool was = draw_decorate(field->list, true);
		draw_sprite(field->list, x - STAR / 2, y, 2, won ? &win_star : &no_star, field->hue,
			    0);
		draw_decorate(field->list, was);
	}
}

static void draw_players_left(const struct table *table, int x) {
	int left = 0;
	for (int i = 0; i < table->scene->count; i++) {
		left += !table->scene->players[i].out;
	}
	draw_banner(table->list, x, WINS_TOP + 16, ALIGN_CENTRE, 5, OTHER_HUE, "%d", left);
	draw_small(table->list, x, FIELD_BOTTOM + 2, ALIGN_CENTRE, COLOUR(OTHER_HUE, 6), "LEFT");
}

static void draw_middle(const struct table *table) {
	if (table->own->game->side_by_side) {
		say(table, NEXT_TOP + 70, 5, HUE_YELLOW, "VS");
	}
	draw_clock(table);
	draw_call(table);
	draw_wins(table->own, MIDDLE_X - 18);
	if (table->rival != NULL) {
		draw_wins(table->rival, MIDDLE_X + 18);
	} else {
		draw_players_left(table, MIDDLE_X + (table->scene->first_to > 1 ? 16 : 0));
	}
}

/* Corners round the well that the viewer targets. */
static void draw_sights(const struct field *field) {
	int width = WELL_WIDTH * field->cell + 2 * EDGE;
	int height = WELL_SHOWN * field->cell + 2 * EDGE;
	for (int corner = 0; corner < 4; corner++) {
		int right = corner % 2;
		int bottom = corner / 2;
		draw_rect(field->list, field->x - EDGE + right * (width - 2 * SIGHT),
			  field->y - EDGE + bottom * (height - EDGE), 2 * SIGHT, EDGE,
			  COLOUR_ACCENT);
		draw_rect(field->list, field->x - EDGE + right * (width - EDGE),
			  field->y - EDGE + bottom * (height - 2 * SIGHT), EDGE, 2 * SIGHT,
			  COLOUR_ACCENT);
	}
}

/* A name that is too long keeps its last digit, which may be all that tells it from the others. */
static void add_name(struct text *text, const char *name, int letters) {
	int length = (int)strlen(name);
	if (text_width(name) > letters && name[length - 1] >= '0' && name[length - 1] <= '9') {
		text_add(text, "%.*s %c", text_prefix(name, letters - 2), name, name[length - 1]);
	} else {
		text_add(text, "%.*s", text_prefix(name, letters), name);
	}
}

/* Returns its colour. */
static uint8_t add_caption(const struct table *table, const struct field *field,
			   struct text *text) {
	const struct field *target = table_target_of(table, field);
	if (field->player->place > 0 || (field->player->out && table->attacks)) {
		add_place(text, field);
		return field->player->place == 1 ? COLOUR_ACCENT : COLOUR_TEXT;
	}
	if (!table->attacks) {
		struct figure progress = gauge_progress(field);
		text_add(text, "%s", progress.value);
		return COLOUR_TEXT;
	}
	if (target != NULL) {
		/* One who only watches has another's well in the viewer's place. */
		bool at_you = target == table->own && !target->player->remote;
		text_add(text, GLYPH_RIGHT);
		add_name(text, at_you ? "YOU" : target->player->name, table->card_columns - 2);
	}
	return target == table->own ? COLOUR_BAD : COLOUR_DIM;
}

/* It comes down hard, on a stack that nobody is playing any more. */
void versus_draw_stamp(const struct field *field) {
	bool lost = field_is_lost(field);
	enum hue hue = lost ? HUE_RED : HUE_GREEN;
	int scale = field->cell / 2;
	int width = 14 * scale + 2 * EDGE + 6;
	int height = 10 * scale + 2 * EDGE;
	int age = field->list->calm ? -1 : field_age(field, field->player->ms, STAMP_MS);
	int lift = age < 0 ? 0 : effect_ease(EASE_IN, 4 * field->cell, 0, age, STAMP_MS);
	struct point at = {field_x(field, WELL_WIDTH / 2),
			   field_y(field, WELL_SHOWN * 2 / 3) - lift};
	draw_rect(field->list, at.x - width / 2, at.y, width, height, COLOUR(hue, 0));
	draw_frame(field->list, at.x - width / 2, at.y, width, height, EDGE, COLOUR(hue, 4));
	draw_banner(field->list, at.x, at.y + EDGE + 3 * scale / 2, ALIGN_CENTRE, scale, hue,
		    lost ? "KO" : "OK");
}

static void draw_card(const struct table *table, const struct field *field) {
	struct draw_list *list = table->list;
	struct area card = table_card_of(table, field);
	int width = WELL_WIDTH * field->cell;
	int height = WELL_SHOWN * field->cell;
	bool out = field->player->out;
	bool fights = !out && table->attacks;
	bool threat = fights && table_target_of(table, field) == table->own;
	bool targeted = fights && table_target_of(table, table->own) == field;
	draw_rect(list, card.left, card.top, card.right - card.left, card.bottom - card.top,
		  threat ? COLOUR(HUE_RED, 1)
		  : out  ? COLOUR_BACKGROUND
			 : COLOUR_PANEL);
	bool was = draw_decorate(list, true);
	draw_rect(list, field->x - EDGE, field->y - EDGE, width + 2 * EDGE, height + 2 * EDGE,
		  threat ? COLOUR(HUE_RED, 3) : COLOUR_EDGE);
	draw_decorate(list, was);
	draw_rect(list, field->x, field->y, width, height, COLOUR_FIELD);
	if (targeted) {
		draw_sights(field);
	}
	field_draw_inside(field);
	field_draw_garbage(field, field->x - 2 * EDGE, 2 * EDGE);
	if (out) {
		versus_draw_stamp(field);
	}
}

static void draw_card_words(const struct table *table, const struct field *field) {
	struct area card = table_card_of(table, field);
	int x = (card.left + card.right) / 2;
	bool targeted = table->attacks && table_target_of(table, table->own) == field;
	char words[SCREEN_COLUMNS];
	struct text text = TEXT_IN(words);
	add_name(&text, field->player->name, table->card_columns - 1);
	draw_text_at(table->list, x, card.top, ALIGN_CENTRE,
		     field->player->out ? COLOUR_DIM
		     : targeted         ? COLOUR_ACCENT
					: COLOUR_TEXT,
		     "%s", words);
	text = TEXT_IN(words);
	uint8_t colour = add_caption(table, field, &text);
	draw_text_at(table->list, x, card.bottom - FONT_HEIGHT + 1, ALIGN_CENTRE, colour, "%s",
		     words);
}

uint32_t versus_round(const struct game_scene *scene) {
	uint32_t round = 1;
	for (int player = 0; player < scene->count; player++) {
		round += scene->players[player].wins;
	}
	return round;
}

/* Each round of a series has its own scene. */
static void draw_scenery_of(const struct table *table) {
	const struct field *lit = table->own;
	uint32_t round = versus_round(table->scene);
	if (lit->game->side_by_side && table->rival != NULL &&
	    table->rival->game->award.clear.perfect) {
		lit = table->rival;
	}
	int left = OWN_X + FIELD_WIDTH;
	int right = table->rival != NULL ? OTHER_X : CROWD_COLUMN * FONT_WIDTH;
	struct area gap = {OWN_X, 0, table->rival != NULL ? OTHER_X + FIELD_WIDTH : right,
			   FIELD_BOTTOM};
	feats_draw_scenery(lit, gap, round, round);
	/* There is much to read between the wells and among the cards, and the wire has to stand
	 * out. */
	bool was = draw_decorate(table->list, true);
	for (int side = 0; side < 2; side++) {
		enum hue hue = side == 1 && table->rival != NULL ? OTHER_HUE : OWN_HUE;
		int x = side == 0 ? left : MIDDLE_X;
		int width = (side == 0 ? MIDDLE_X : right) - x;
		draw_rect(table->list, x, 0, width, FIELD_BOTTOM + FONT_HEIGHT, COLOUR(hue, 0));
		draw_gradient(table->list, area_at(x, 0, width, FIELD_TOP), COLOUR(hue, 2),
			      COLOUR(hue, 0));
	}
	if (table->rival == NULL) {
		draw_shade(table->list, right, 0, SCREEN_WIDTH, SCREEN_HEIGHT, 2);
	}
	draw_decorate(table->list, was);
}

static void draw_flying(const struct table *table) {
	struct draw_list *list = table->list;
	for (int player = 0; player < table->scene->count && table->attacks; player++) {
		table_draw_attack(table, &table->fields[player]);
	}
	int left = OWN_X + FIELD_WIDTH;
	draw_protect(list, (struct area){left, 0, table->rival != NULL ? OTHER_X : TRUNK_X,
					 FIELD_BOTTOM + FONT_HEIGHT});
	feats_draw_flying(table->own);
	if (table->rival != NULL) {
		feats_draw_flying(table->rival);
	}
}

/* The wells and the pieces go first, to be protected, then what flies, and figures last of all. */
void stack_draw_match(struct draw_list *list, const struct game_scene *scene) {
	struct table table = {list, scene};
	int figures_top[GAME_PLAYERS_MAX] = {0};
	table_lay_out(&table);
	draw_scenery_of(&table);
	if (table.attacks) {
		table_draw_wires(&table);
	}
	if (!table.own->game->side_by_side) {
		draw_next(table.own);
	}
	for (int player = 0; player < scene->count; player++) {
		const struct field *field = &table.fields[player];
		field_protect(field);
		if (field->cell == CELL) {
			figures_top[player] = draw_margin_pieces(&table, field);
			versus_draw_well(&table, field);
		} else {
			draw_card(&table, field);
		}
	}
	draw_flying(&table);
	for (int player = 0; player < scene->count; player++) {
		const struct field *field = &table.fields[player];
		if (field->cell != CELL) {
			draw_card_words(&table, field);
			continue;
		}
		draw_margin_figures(&table, field, figures_top[player]);
		table_draw_meter_number(field);
	}
	draw_middle(&table);
}
