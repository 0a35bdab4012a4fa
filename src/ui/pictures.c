#include "baudcade/ui/pictures.h"

#include "art/pictures.h"
#include "baudcade/games/list.h"

#define CONSOLE_SCALE 4
#define TERMINAL_SCALE_MIN 6

static const enum hue metals[] = {HUE_NIGHT, HUE_RUST, HUE_ICE, HUE_GOLD};

enum medal medal_earned(const struct game_goal *goal, uint32_t result) {
	int won = 0;
	while (won < GAME_MEDALS && goal->medals[won] != 0 &&
	       (goal->best == BEST_TIME ? result <= goal->medals[won]
					: result >= goal->medals[won])) {
		won++;
	}
	return (enum medal)won;
}

enum medal medal_of_score(const struct game *game, int mode, int rules, const struct score *score) {
	struct game_goal goal = game_medals(game, rules, game_mode(game, mode).goal);
	return score->bot ? MEDAL_NONE
			  : medal_earned(&goal, score_is_a_time(score) ? score->ms : score->points);
}

const char *medal_name(enum medal medal) {
	static const char *const names[] = {"", "Bronze", "Silver", "Gold"};
	return names[medal];
}

/* A terminal's dots are too coarse for all but the largest. */
static void draw_centred(struct draw_list *list, struct point centre, int scale,
			 const struct sprite *sprite, enum hue hue) {
	bool was = draw_decorate(list, scale < TERMINAL_SCALE_MIN);
	draw_sprite(list, centre.x - sprite->width * scale / 2,
		    centre.y - sprite->height * scale / 2, scale, sprite, hue, 0);
	draw_decorate(list, was);
}

void pictures_draw_medal(struct draw_list *list, struct point centre, int scale, enum medal medal) {
	if (medal != MEDAL_NONE) {
		draw_centred(list, centre, scale, &medal_picture, metals[medal]);
		return;
	}
	bool was = draw_decorate(list, true);
	draw_ring(list, centre, 6 * scale, scale, COLOUR_EDGE);
	draw_decorate(list, was);
}

void pictures_draw_pip(struct draw_list *list, int column, int row, enum medal medal) {
	if (medal != MEDAL_NONE) {
		draw_centred(list, (struct point){column * FONT_WIDTH, row * FONT_HEIGHT + 12}, 2,
			     &pip_picture, metals[medal]);
	}
}

static const struct sprite *find_picture(const char *name) {
	static const struct {
		const char *name;
		const struct sprite *sprite;
	} pictures[] = {
		{"marathon", &summit_picture}, {"sprint", &stopwatch_picture},
		{"ultra", &bolt_picture},      {"dig", &spade_picture},
		{"survival", &heart_picture},  {"zen", &leaf_picture},
		{"puzzle", &puzzle_picture},   {"train", &target_picture},
		{"cpu", &robot_picture},       {"local", &pads_picture},
		{"coop", &pads_picture},       {"cable", &plug_picture},
		{"lan", &network_picture},     {"learn", &book_picture},
		{"trophy", &trophy_picture},   {"person", &person_picture},
		{"pad", &pad_picture},
	};
	for (size_t i = 0; i < ARRAY_LENGTH(pictures); i++) {
		if (text_equal(pictures[i].name, name)) {
			return pictures[i].sprite;
		}
	}
	return NULL;
}

bool pictures_has(const char *name) {
	return find_picture(name) != NULL;
}

void pictures_draw(struct draw_list *list, struct point centre, int scale, const char *name,
		   enum hue hue) {
	draw_centred(list, centre, scale, find_picture(name), hue);
}

struct point pictures_draw_console(struct draw_list *list, struct point corner, enum hue hue,
				   enum face face) {
	static const struct sprite *const faces[] = {NULL, &waiting_face, &ready_face, &away_face};
	struct point screen = {corner.x + 13 * CONSOLE_SCALE, corner.y + 19 * CONSOLE_SCALE / 2};
	draw_sprite(list, corner.x, corner.y, CONSOLE_SCALE, &console_picture, hue, 0);
	if (face != FACE_NONE) {
		draw_centred(list, screen, CONSOLE_SCALE, faces[face],
			     face == FACE_READY ? HUE_GREEN : hue);
	}
	return screen;
}
