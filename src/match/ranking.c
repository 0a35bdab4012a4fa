#include "ranking.h"

#include "seat.h"

bool ranking_is(const struct match *match, enum game_ranking ranking) {
	return match->config.seat_count > 1 &&
	       match->config.game->goals[goal_played(&match->config)].ranking == ranking;
}

int64_t ranking_last_finish(const struct match *match) {
	int64_t last = -1;
	for (int i = 0; i < match->config.seat_count && ranking_is(match, RANK_BY_TIME); i++) {
		last = MAX(last,
			   match->seats[i].fate == FATE_SURVIVED ? match->seats[i].ended : -1);
	}
	return last;
}

static bool has_forfeited(const struct match *match, int side) {
	for (int i = side; i < match->config.seat_count; i++) {
		if (side_of(match, i) == side && !match->seats[i].forfeited) {
			return false;
		}
	}
	return true;
}

static int64_t side_score(const struct match *match, int side) {
	int64_t sum = 0;
	for (int i = side; i < match->config.seat_count; i++) {
		if (side_of(match, i) == side) {
			sum += plays_here(match, i) ? match_status(match, i).score
						    : match->seats[i].final_score;
		}
	}
	return sum;
}

/* Scores only rise, so a side that has passed all who have finished need not play on. */
static bool has_passed_all(const struct match *match, int side) {
	for (int i = 0; i < match->config.seat_count; i++) {
		if (i != side && side_of(match, i) == i && !has_forfeited(match, i) &&
		    side_score(match, i) >= side_score(match, side)) {
			return false;
		}
	}
	return true;
}

/* It is won only by solving it, so to sit still while the others fail earns nothing. */
static bool is_puzzle_race(const struct match *match) {
	return ranking_is(match, RANK_BY_TIME) &&
	       match->config.game->goals[match->config.setup.goal].kind == GOAL_PUZZLE;
}

int ranking_last_one_left(const struct match *match) {
	if (match->over || match->config.seat_count == 1 || ranking_is(match, RANK_TOGETHER)) {
		return -1;
	}
	if (is_puzzle_race(match) && ranking_last_finish(match) < 0) {
		return -1;
	}
	int side = -1, here = -1;
	for (int i = 0; i < match->config.seat_count; i++) {
		if (match->seats[i].fate != FATE_PLAYING) {
			continue;
		}
		if (side >= 0 && side_of(match, i) != side) {
			return -1;
		}
		side = side_of(match, i);
		here = runs_here(match, i) ? i : here;
	}
	return !ranking_is(match, RANK_BY_SCORE) || has_passed_all(match, side) ? here : -1;
}

/* The higher, the better. One who is still playing will outlast all who are out. */
static int64_t seat_standing(const struct match *match, int index) {
	const struct match_seat *seat = &match->seats[index];
	if (ranking_is(match, RANK_BY_SCORE)) {
		return seat->forfeited ? INT64_MIN + seat->ended
				       : side_score(match, side_of(match, index));
	}
	if (ranking_is(match, RANK_BY_TIME) && seat->fate == FATE_SURVIVED) {
		return INT64_MAX - seat->ended;
	}
	if (seat->fate == FATE_OUT) {
		return is_puzzle_race(match) ? 0 : seat->ended;
	}
	return INT64_MAX;
}

/* A side stands where its best seat does. */
static int64_t standing(const struct match *match, int seat) {
	int64_t best = INT64_MIN;
	for (int i = 0; i < match->config.seat_count; i++) {
		if (side_of(match, i) == side_of(match, seat)) {
			best = MAX(best, seat_standing(match, i));
		}
	}
	return best;
}

/* The sides that are ahead of a seat's (1), or level with it (0), its own among them. */
static int count_standing(const struct match *match, int seat, int sign) {
	int64_t ours = standing(match, seat);
	int count = 0;
	for (int i = 0; i < match->config.seat_count; i++) {
		if (side_of(match, i) == i) {
			int64_t theirs = standing(match, i);
			count += (theirs > ours) - (theirs < ours) == sign;
		}
	}
	return count;
}

static bool anyone_reached_goal(const struct match *match) {
	for (int i = 0; i < match->config.seat_count; i++) {
		if (match_status(match, i).reached_goal) {
			return true;
		}
	}
	return false;
}

int match_place(const struct match *match, int seat) {
	bool ended = match->over && !match->abandoned;
	if (match->config.seat_count == 1 || (!ended && !ranking_is(match, RANK_BY_SURVIVAL))) {
		return 0;
	}
	if (ranking_is(match, RANK_TOGETHER)) {
		return anyone_reached_goal(match) ? 1 : 2;
	}
	int ahead = count_standing(match, seat, 1);
	/* The last rival may yet turn out to have lost first, but two cannot both have. */
	return ended || ahead >= 2 ? ahead + 1 : 0;
}

enum match_result match_result(const struct match *match, int seat) {
	int place = match_place(match, seat);
	if (place == 1) {
		return count_standing(match, seat, 0) > 1 ? RESULT_DRAW : RESULT_WIN;
	}
	bool knocked_out =
		ranking_is(match, RANK_BY_SURVIVAL) && standing(match, seat) != INT64_MAX;
	return place > 1 || (knocked_out && !match->over) ? RESULT_LOSS : RESULT_NONE;
}
