/*
 * A position as the network sees it: which few of some 1,800 yes-or-no features it has. They come
 * in groups, and most groups have exactly one member that holds. Any change here needs the network
 * to be trained again (docs/bot.md).
 */
#ifndef GAMES_STACK_BOT_FEATURES_H
#define GAMES_STACK_BOT_FEATURES_H

#include "sight.h"

/* Each group's dimensions. A number that is beyond one counts as its last. */
struct feature_groups {
	/* The stack as it stands. */
	char height[24];
	char middle[28]; /* the height where pieces appear, once the waiting garbage is in */
	/* T slots, by the cells that each of their rows still lacks. */
	char flat_slot[2][4][6]; /* the first or the second to be used */
	char upright_slot[3][3][3];

	/* The stack once a T has gone into each of those. */
	char steps[WELL_WIDTH - 2][9][9]; /* to a column and from it, -4 to 4 */
	char area[44];
	char shaft[WELL_WIDTH][9]; /* the lowest column, and its depth */
	char rim[7][6];            /* the step across it, and the rows that are ready beside it */
	char lacking[2][5][5][5];  /* empty cells in each of the six rows from its floor */
	char overhang[3][3][3][3]; /* room on the left and the right, thickness, and the gap */
	char hole[8][4][2][2];     /* cover, gap, under another hole, and alone in its row */
	char top_hole[WELL_WIDTH][6];
	char digging[24]; /* cells to fill before that hole is open */
	char holed_rows[16];
	char lids[10]; /* rows in which a hole is shut */

	char combo[2][10]; /* with and without back-to-back */
	char streak[12];   /* of back-to-back clears, under rules where its length counts */
	char garbage[13][7];

	/* What is to come. */
	char rules[2][2]; /* spins by any piece, and 20G */
	char choice[PIECE_KINDS + 1][PIECE_KINDS + 1];
	char turn[PIECE_KINDS][PREVIEW_MAX + 2]; /* in the preview, in this bag, or later */
	char wait[2][26];                        /* for a T and an I beyond it, in half pieces */
};

#define FEATURES ((int)sizeof(struct feature_groups))
#define FEATURES_HELD_MAX 48

struct features {
	int count;
	uint16_t held[FEATURES_HELD_MAX];
};

/* Adds those of the pieces that are left after `placed` of them, with `spare` in hold. */
void features_add_pieces(struct features *features, const struct sight *sight, int placed,
			 enum piece_kind spare);

/* Adds the rest. */
void features_add_node(struct features *features, const struct sight *sight,
		       const struct node *node);

#endif
