#include "baudcade/games/hud.h"

#include <inttypes.h>

#include "art/hud.h"

#define FIRST_SMOKE 4 /* of the frames of a blast */
#define WIN_MARKS_MAX 5
#define WIN_MARK_PITCH 20

enum hue hud_seat_hue(int seat) {
	static const enum hue hues[GAME_PLAYERS_MAX] = {
		HUE_CYAN, HUE_PINK, HUE_YELLOW, HUE_PURPLE, HUE_ORANGE, HUE_BLUE, HUE_RED, HUE_TEAL,
	};
	return hues[seat];
}

enum hue hud_team_hue(const struct game_scene *scene, int seat) {
	int first = 0;
	while (first < seat &&
	       !game_are_allies(scene->players[first].team, scene->players[seat].team)) {
		first++;
	}
	return hud_seat_hue(first);
}

enum hue hud_place_hue(const struct game_scene *scene, int place) {
	return hud_seat_hue(scene->count > 2 ? (scene->viewer + place) % scene->count : place);
}

void hud_sprite(struct draw_list *list, struct point centre, int scale, const struct sprite *sprite,
		enum hue hue, int quarter_turns) {
	draw_sprite(list, centre.x - sprite->width * scale / 2,
		    centre.y - sprite->height * scale / 2, scale, sprite, hue, quarter_turns);
}

void hud_card(struct draw_list *list, struct area area, enum hue hue, const char *label) {
	int width = area.right - area.left;
	draw_rect(list, area.left, area.top, width, area.bottom - area.top, COLOUR_FIELD);
	draw_rect(list, area.left, area.top, width, FONT_HEIGHT, COLOUR(hue, 1));
	bool was = draw_decorate(list, true);
	draw_frame(list, area.left - 2, area.top - 2, width + 4, area.bottom - area.top + 4, 2,
		   COLOUR(hue, 3));
	draw_rect(list, area.left, area.bottom + 2, width + 2, 2, COLOUR_BLACK);
	draw_decorate(list, was);
	draw_text_at(list, area.left + width / 2, area.top, ALIGN_CENTRE, COLOUR(hue, 6), "%s",
		     label);
}

void hud_figure(struct draw_list *list, struct area area, enum hue hue, const char *label,
		int digits, uint32_t number) {
	char words[16];
	TEXT_SET(words, "%0*" PRIu32, digits, number);
	int height = area.bottom - area.top - FONT_HEIGHT;
	int scale = draw_banner_fit(words, area.right - area.left - 8,
				    (height - 8) / (BANNER_DOTS_HIGH + 1));
	hud_card(list, area, hue, label);
	draw_banner(list, (area.left + area.right) / 2 - 1,
		    area.bottom - (height + BANNER_DOTS_HIGH * scale) / 2 - 1, ALIGN_CENTRE, scale,
		    hue, "%s", words);
	draw_protect(list, area);
}

void hud_wins(struct draw_list *list, const struct game_scene *scene,
	      const struct game_player *player, struct point centre) {
	if (scene->first_to > WIN_MARKS_MAX) {
		draw_small(list, centre.x, centre.y - SMALL_FONT_HEIGHT / 2, ALIGN_CENTRE,
			   COLOUR_ACCENT, "%d of %d", player->wins, scene->first_to);
		return;
	}
	centre.x -= (scene->first_to - 1) * WIN_MARK_PITCH / 2;
	for (int i = 0; i < scene->first_to && scene->first_to > 1; i++) {
		hud_sprite(list, centre, 2, &win_mark, i < player->wins ? HUE_YELLOW : HUE_NIGHT,
			   0);
		centre.x += WIN_MARK_PITCH;
	}
}

void hud_blast(struct draw_list *list, struct point centre, int scale, enum hue hue, int age) {
	if (age < 0 || age >= HUD_BLAST_MS) {
		return;
	}
	int frame = age * (int)ARRAY_LENGTH(blast_frames) / HUD_BLAST_MS;
	/* Calm begins at the smoke, past the white-hot frames. */
	frame = list->calm ? MAX(frame, FIRST_SMOKE) : frame;
	/* A terminal shows this core alone. */
	if (age < HUD_BLAST_MS / 2) {
		draw_ring(list, centre, 5 * scale, 5 * scale, COLOUR(HUE_EMBER, 5));
	}
	bool was = draw_decorate(list, true);
	hud_sprite(list, centre, scale, &blast_frames[frame], hue, 0);
	draw_decorate(list, was);
	effect_burst(list, &(struct burst){centre, 6 * scale, 30 * scale, 8, hue, .fall = 20}, age,
		     HUD_BLAST_MS);
	effect_ring(list, centre, 22 * scale, HUE_GOLD, list->calm ? -1 : age, HUD_BLAST_MS / 2);
}
