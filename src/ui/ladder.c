#include "baudcade/ui/ladder.h"

#include "art/ladder.h"
#include "baudcade/games/rivals.h"

#define STEP_WIDTH 35
#define STEP_RISE 4
#define STEP_LOWEST 22
#define SMALL_SCALE 2
#define LARGE_SCALE 6
#define HALO_RADIUS 64
#define STAR_SCALE 2

bool ladder_applies(const struct ui *ui) {
	const struct game *game = ui->selection.game;
	const struct outside_rival *outside = ui->options.outside_rival;
	return game_mode(game, ui->selection.mode).opponent == OPPONENT_CPU &&
	       (outside == NULL || !outside->plays(game, ui_selected_rules(ui)));
}

static void draw_star(struct draw_list *list, int middle, int top) {
	bool was = draw_decorate(list, true);
	draw_sprite(list, middle - beaten_star.width * STAR_SCALE / 2, top, STAR_SCALE,
		    &beaten_star, HUE_YELLOW, 0);
	draw_decorate(list, was);
}

/* Each stands on a step, which is lit for the chosen one. */
static void draw_step(struct draw_list *list, struct point foot, int rung, bool chosen,
		      bool beaten) {
	int height = STEP_LOWEST + (rung - 1) * STEP_RISE;
	int top = foot.y - height;
	int face = RIVAL_FACE_DOTS * SMALL_SCALE;
	int middle = foot.x + STEP_WIDTH / 2;
	bool was = draw_decorate(list, !chosen);
	draw_rect(list, foot.x, top, STEP_WIDTH - 1, height,
		  chosen ? COLOUR_ACCENT : COLOUR(HUE_NIGHT, 4));
	draw_decorate(list, true);
	draw_rect(list, foot.x, top, STEP_WIDTH - 1, 2,
		  chosen ? COLOUR(HUE_YELLOW, 6) : COLOUR(HUE_NIGHT, 6));
	draw_decorate(list, was);
	rival_draw_face(list, (struct point){middle - face / 2, top - face}, SMALL_SCALE, rung,
			chosen ? MOOD_GLAD : MOOD_CALM);
	if (beaten) {
		draw_star(list, middle, top - face - beaten_star.height * STAR_SCALE - 2);
	}
	draw_small(list, middle, foot.y - SMALL_FONT_HEIGHT - 4, ALIGN_CENTRE,
		   chosen   ? COLOUR_BLACK
		   : beaten ? COLOUR_GOOD
			    : COLOUR_TEXT,
		   "%s", rival_at(rung)->level);
}

static void draw_card(struct draw_list *list, const struct game *game, struct area card, int rung,
		      bool beaten) {
	const struct rival *rival = rival_at(rung);
	int middle = (card.left + card.right) / 2;
	int face = RIVAL_FACE_DOTS * LARGE_SCALE;
	int row = card.bottom / FONT_HEIGHT - 7;
	ui_card(list, card, HUE_SLATE, COLOUR(rival->hue, 3));
	struct point centre = {middle, card.top + 24 + face / 2};
	ui_disc(list, centre, HALO_RADIUS, rival->hue);
	rival_draw_face(list, (struct point){middle - face / 2, card.top + 24}, LARGE_SCALE, rung,
			MOOD_CALM);
	ui_heading(list, (struct point){middle, card.top + face + 56}, card.right - card.left - 12,
		   3, rival->hue, rival->name);
	draw_small(list, middle, row * FONT_HEIGHT + 4, ALIGN_CENTRE, COLOUR_DIM, "Level %s",
		   rival->level);
	if (game->bot.manner != NULL) {
		struct game_manner manner = game->bot.manner(rung);
		struct ui_box box = {card.left / FONT_WIDTH + 2, row + 1,
				     (card.right - card.left) / FONT_WIDTH - 3, 3};
		ui_paragraph(list, box, ALIGN_CENTRE, COLOUR_TEXT, manner.style);
		draw_small(list, middle, (row + 4) * FONT_HEIGHT + 6, ALIGN_CENTRE,
			   COLOUR(rival->hue, 6), "%s", manner.pace);
	}
	int y = (row + 6) * FONT_HEIGHT - 4;
	if (beaten) {
		draw_star(list, middle - 36, y);
	}
	draw_text_at(list, middle + (beaten ? 12 : 0), y, ALIGN_CENTRE,
		     beaten ? COLOUR_ACCENT : COLOUR_DIM, beaten ? "Beaten" : "Not beaten yet");
}

void ladder_draw(const struct ui *ui, struct draw_list *list, struct ui_box box, struct area card) {
	const struct game *game = ui->selection.game;
	const char *player = settings_text(ui->settings, SETTING_NAME);
	uint32_t beaten = leaderboard_beaten(&ui->scores->board, game, player);
	int chosen = settings_number(ui->settings, SETTING_CPU_LEVEL);
	int left =
		box.column * FONT_WIDTH + (box.columns * FONT_WIDTH - GAME_RUNGS * STEP_WIDTH) / 2;
	ui_panel(list, box, COLOUR_EDGE);
	draw_text(list, box.column, box.row, ALIGN_LEFT, COLOUR_DIM, "%s has beaten %d of %d",
		  player, __builtin_popcount(beaten), GAME_RUNGS);
	for (int rung = 1; rung <= GAME_RUNGS; rung++) {
		struct point foot = {left + (rung - 1) * STEP_WIDTH,
				     (box.row + box.rows) * FONT_HEIGHT + 2};
		draw_step(list, foot, rung, rung == chosen, (beaten & BIT(rung)) != 0);
	}
	draw_card(list, game, card, chosen, (beaten & BIT(chosen)) != 0);
}
