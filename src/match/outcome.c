/* Who is out, when a match is over, and who has won. */
#include "parts.h"

static int count_playing(const struct match *match) {
	int count = 0;
	for (int i = 0; i < match->plan.seat_count; i++) {
		count += match->seats[i].fate == FATE_PLAYING;
	}
	return count;
}

static bool is_knock_out(const struct match *match) {
	return match->plan.seat_count > 1 &&
	       match->plan.game->goals[match->plan.setup.goal].ranking == RANK_BY_SURVIVAL;
}

void outcome_decide(struct match *match, int seat, enum seat_fate fate, int64_t ended,
		    uint32_t score) {
	match->seats[seat].fate = fate;
	match->seats[seat].ended = ended;
	match->seats[seat].final_score = score;
	match->over = count_playing(match) == 0;
	aim_update(match, GAME_NOBODY);
}

void outcome_declare(struct match *match, int seat, enum seat_fate fate) {
	struct match_event event = {
		.kind = fate == FATE_OUT ? MATCH_OUT : MATCH_SURVIVED,
		.seat = (uint8_t)seat,
		.value = match_status(match, seat).score,
		.ended = match_game_time(match),
	};
	if (match->plan.seats[seat].kind != SEAT_REMOTE) {
		match_announce(match, &event);
	}
	outcome_decide(match, seat, fate, event.ended, event.value);
}

/* Scores only rise, so one who has passed all who have finished need not play on. */
static bool has_passed_all(const struct match *match, int seat) {
	for (int i = 0; i < match->plan.seat_count; i++) {
		if (i != seat && match->seats[i].final_score >= match_status(match, seat).score) {
			return false;
		}
	}
	return true;
}

int outcome_last_one_left(const struct match *match) {
	if (match->over || match->plan.seat_count == 1 || count_playing(match) != 1) {
		return -1;
	}
	for (int i = 0; i < match->plan.seat_count; i++) {
		if (match_plays_here(match, i)) {
			return is_knock_out(match) || has_passed_all(match, i) ? i : -1;
		}
	}
	return -1;
}

void match_settle(struct match *match) {
	int seat = outcome_last_one_left(match);
	if (seat >= 0) {
		outcome_declare(match, seat, FATE_SURVIVED);
	}
}

/* The higher, the better. One who is still playing will outlast all who are out. */
static int64_t standing(const struct match *match, int index) {
	const struct match_seat *seat = &match->seats[index];
	if (match->plan.game->goals[match->plan.setup.goal].ranking == RANK_BY_SCORE) {
		return seat->final_score;
	}
	return seat->fate == FATE_OUT ? seat->ended : INT64_MAX;
}

static int count_standing(const struct match *match, int seat, int sign) {
	int count = 0;
	for (int i = 0; i < match->plan.seat_count; i++) {
		int64_t theirs = standing(match, i);
		int64_t ours = standing(match, seat);
		count += (theirs > ours) - (theirs < ours) == sign;
	}
	return count;
}

int match_place(const struct match *match, int seat) {
	if (match->plan.seat_count == 1) {
		return 0;
	}
	int ahead = count_standing(match, seat, 1);
	/* The last rival may yet turn out to have lost first, but two cannot both have. */
	bool certain = (match->over && !match->abandoned) || (is_knock_out(match) && ahead >= 2);
	return certain ? ahead + 1 : 0;
}

enum match_result match_result(const struct match *match, int seat) {
	int place = match_place(match, seat);
	if (place == 1) {
		return count_standing(match, seat, 0) > 1 ? RESULT_DRAW : RESULT_WIN;
	}
	bool knocked_out = is_knock_out(match) && match->seats[seat].fate == FATE_OUT;
	return place > 1 || (knocked_out && !match->over) ? RESULT_LOSS : RESULT_NONE;
}
