/* At whom each seat's attacks go. */
#include "parts.h"

static bool is_rival(const struct match *match, int seat, int other) {
	return other != seat && other < match->plan.seat_count &&
	       match->seats[other].fate == FATE_PLAYING;
}

static int any_rival(struct match *match, int seat) {
	int rivals[MATCH_SEATS_MAX];
	uint32_t count = 0;
	for (int i = 0; i < match->plan.seat_count; i++) {
		if (is_rival(match, seat, i)) {
			rivals[count++] = i;
		}
	}
	return count > 0 ? rivals[rng_below(&match->targets, count)] : GAME_NOBODY;
}

static int leading_rival(const struct match *match, int seat) {
	int leader = GAME_NOBODY;
	uint32_t most = 0;
	for (int i = 0; i < match->plan.seat_count; i++) {
		if (is_rival(match, seat, i) && match->seats[i].rows_sent > most) {
			leader = i;
			most = match->seats[i].rows_sent;
		}
	}
	return leader;
}

/* With no leader or attacker yet, every aim is a random one. */
static int pick_target(struct match *match, int index, bool fired) {
	const struct match_seat *seat = &match->seats[index];
	int wanted = seat->aim == AIM_LEADER     ? leading_rival(match, index)
		     : seat->aim == AIM_ATTACKER ? seat->attacker
						 : GAME_NOBODY;
	if (is_rival(match, index, wanted)) {
		return wanted;
	}
	return !fired && is_rival(match, index, seat->target) ? seat->target
							      : any_rival(match, index);
}

void aim_update(struct match *match, int fired) {
	if (match->plan.game->attack == NULL) {
		return;
	}
	for (uint8_t i = 0; i < match->plan.seat_count; i++) {
		struct match_seat *seat = &match->seats[i];
		if (!match_plays_here(match, i)) {
			continue;
		}
		uint8_t before = seat->target;
		seat->target = (uint8_t)pick_target(match, i, i == fired);
		bool news = seat->target != before && seat->target != GAME_NOBODY;
		if (news && match->plan.seat_count > 2) {
			match_announce(match, &(struct match_event){MATCH_AIM, i, seat->target,
								    .value = seat->aim});
		}
	}
}
