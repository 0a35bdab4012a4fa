/*
 * A seat in a match of Stack, as an outside bot sees and plays it. The seat is a bot's with no
 * rung, so that its presses are events like a person's, and a replay needs no bot.
 */
#ifndef BAUDCADE_TBP_SEAT_H
#define BAUDCADE_TBP_SEAT_H

#include "baudcade/match/match.h"
#include "baudcade/tbp/position.h"

#define TBP_RULES_ALLOWED "modern or league"

/* All that a bot is told when it is asked for a move. */
struct tbp_question {
	int rules;
	struct tbp_position position;
	struct tbp_extras extras;
};

const struct game *tbp_game(void);

/* The protocol assumes SRS, a hold and a hard drop. */
bool tbp_suits(const struct game *game, int rules);

/* Two bots' seats, to be the last one left. The protocol knows no gravity, so it can be left out.
 */
void tbp_config_duel(struct match_config *config, int rules, const int rungs[2], bool gravity);

/* The pace of one of our levels. */
int tbp_piece_ms(int rung);

/* The seat's piece has just appeared, and will be dropped in about `piece_ms`. */
void tbp_seat_observe(const struct match *match, int seat, int piece_ms,
		      struct tbp_question *question);

/* Whether the buttons can make the move, from where the piece appears. */
bool tbp_move_is_possible(const struct tbp_question *question, const struct tbp_move *move);

/* Makes all of a move but its drop, at once. Does no more than hold if the piece is past it. */
void tbp_seat_steer(struct match *match, int seat, const struct tbp_move *move);
void tbp_seat_drop(struct match *match, int seat);
void tbp_seat_forfeit(struct match *match, int seat);

/* How many it has locked. */
uint32_t tbp_seat_pieces(const struct match *match, int seat);

/*
 * For those who run a built-in bot one turn at a time: the first takes it out of match_advance(),
 * and the second gives it the turn that is due now. Each returns when its next turn is.
 */
int64_t tbp_seat_detach_bot(struct match *match, int seat);
int64_t tbp_seat_run_bot(struct match *match, int seat);

#endif
