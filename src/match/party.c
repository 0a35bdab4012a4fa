#include "baudcade/match/party.h"

#include <string.h>

#include "baudcade/base/rng.h"

static const char *const formats[] = {"knock-out", "winner stays on", NULL};

const struct setting party_options[PARTY_OPTIONS] = {
	[PARTY_FORMAT] = {"format", "Format",
			  "Lose and you are out, or go to the back of the queue.",
			  .choices = formats},
	[PARTY_FIRST_TO] = {"first_to", "First to", "The rounds that it takes to win a match.",
			    .min = 1, .max = 7, .step = 1, .initial = 1},
	[PARTY_LONGEST_RUN] = {"longest_run", "Longest run",
			       "After so many wins in a row, the winner sits down too.", .max = 9,
			       .step = 1, .initial = 3},
	[PARTY_TARGET] = {"target", "Play to",
			  "The party ends when someone has won so many matches.", .max = 30,
			  .step = 1},
};

/* The plan. */

bool party_can_play(const struct game *game) {
	return game_mode_against(game, OPPONENT_LOCAL) >= 0;
}

void party_plan_init(struct party_plan *plan) {
	*plan = (struct party_plan){0};
	for (int i = 0; i < PARTY_OPTIONS; i++) {
		plan->options[i] = party_options[i].initial;
	}
	for (int i = 0; games[i] != NULL; i++) {
		plan->games |= party_can_play(games[i]) ? BIT(i) : 0;
	}
}

int party_find(const struct party_plan *plan, int count, const char *name) {
	for (int i = 0; i < count; i++) {
		if (strcmp(plan->entrants[i].name, name) == 0) {
			return i;
		}
	}
	return -1;
}

bool party_plan_add(struct party_plan *plan, const struct party_entrant *entrant) {
	if (plan->count == PARTY_ENTRANTS_MAX ||
	    party_find(plan, plan->count, entrant->name) >= 0) {
		return false;
	}
	plan->entrants[plan->count++] = *entrant;
	return true;
}

void party_plan_remove(struct party_plan *plan, int entrant) {
	plan->count--;
	memmove(&plan->entrants[entrant], &plan->entrants[entrant + 1],
		(size_t)(plan->count - entrant) * sizeof(plan->entrants[0]));
}

bool party_is_bracket(const struct party *party) {
	return party->plan.options[PARTY_FORMAT] == PARTY_KNOCK_OUT;
}

static struct party_match match_of(uint8_t first, uint8_t second) {
	return (struct party_match){{first, second}, .winner = PARTY_UNDECIDED};
}

uint8_t party_loser(const struct party_match *match) {
	return match->winner == PARTY_UNDECIDED ? PARTY_UNDECIDED
						: match->sides[match->winner == match->sides[0]];
}

/* The bracket. */

/* In the order of play, or -1. */
static int next_tie(const struct party *party, int tie) {
	if (tie <= PARTY_FINAL) {
		return tie == PARTY_FINAL ? -1 : PARTY_FINAL;
	}
	bool ends_round = (tie & (tie + 1)) == 0;
	int next = ends_round ? (tie + 1) / 4 : tie + 1;
	return next == PARTY_FINAL && party->state.size > 2 ? PARTY_THIRD_PLACE : next;
}

/*
 * The usual seeding, in which the best meets the worst. Byes are the worst, so they are spread
 * evenly and never meet each other.
 */
static int seed_at(int line, int size) {
	int seed = 0;
	for (int lines = 2; lines <= size; lines *= 2) {
		seed = (line & size / lines) != 0 ? lines - 1 - seed : seed;
	}
	return seed;
}

static void draw_bracket(struct party_state *state, const uint8_t *order) {
	state->size = 2;
	while (state->size < state->count) {
		state->size *= 2;
	}
	for (int tie = 0; tie < state->size; tie++) {
		state->ties[tie] = match_of(PARTY_UNDECIDED, PARTY_UNDECIDED);
	}
	for (int line = 0; line < state->size; line++) {
		int seed = seed_at(line, state->size);
		state->ties[(state->size + line) / 2].sides[line % 2] =
			seed < state->count ? order[seed] : PARTY_NOBODY;
	}
}

static bool is_absent(const struct party_state *state, uint8_t entrant) {
	return entrant == PARTY_NOBODY || state->records[entrant].gone;
}

static bool is_to_be_played(const struct party_state *state, const struct party_match *tie) {
	bool both_come = true;
	for (int side = 0; side < 2; side++) {
		both_come &=
			tie->sides[side] == PARTY_UNDECIDED || !is_absent(state, tie->sides[side]);
	}
	return both_come && tie->winner == PARTY_UNDECIDED;
}

int party_tie_after(const struct party *party) {
	int tie = party->state.tie;
	do {
		tie = next_tie(party, tie);
	} while (tie >= 0 && !is_to_be_played(&party->state, &party->state.ties[tie]));
	return tie;
}

/* Fills in who meets in a tie, and gives it to one who has nobody to play. */
static void settle_tie(struct party_state *state, int index) {
	struct party_match *tie = &state->ties[index];
	for (int side = 0; side < 2 && index < state->size / 2; side++) {
		tie->sides[side] = index == PARTY_THIRD_PLACE
					   ? party_loser(&state->ties[2 + side])
					   : state->ties[2 * index + side].winner;
	}
	if (tie->winner != PARTY_UNDECIDED || tie->sides[0] == PARTY_UNDECIDED ||
	    tie->sides[1] == PARTY_UNDECIDED) {
		return;
	}
	if (is_absent(state, tie->sides[1]) && tie->sides[0] != PARTY_NOBODY) {
		tie->winner = tie->sides[0];
	} else if (is_absent(state, tie->sides[0])) {
		tie->winner = tie->sides[1];
	}
}

static void follow_bracket(struct party *party) {
	struct party_state *state = &party->state;
	state->over = true;
	for (int tie = state->size / 2; tie >= 0; tie = next_tie(party, tie)) {
		settle_tie(state, tie);
		if (state->over && state->ties[tie].winner == PARTY_UNDECIDED) {
			state->over = false;
			state->tie = tie;
			state->match = state->ties[tie];
		}
	}
}

/* The tie in which an entrant's night ended, or -1. */
static int last_tie(const struct party *party, int entrant) {
	int last = -1;
	for (int tie = party->state.size / 2; tie >= 0; tie = next_tie(party, tie)) {
		const struct party_match *match = &party->state.ties[tie];
		last = match->sides[0] == entrant || match->sides[1] == entrant ? tie : last;
	}
	return party->state.ties[last].winner != PARTY_UNDECIDED ? last : -1;
}

static int place_in_bracket(const struct party *party, int entrant) {
	int tie = last_tie(party, entrant);
	if (tie < 0) {
		return 0;
	}
	if (tie <= PARTY_FINAL) {
		return (tie == PARTY_FINAL ? 1 : 3) + (party->state.ties[tie].winner != entrant);
	}
	int ties_in_round = 1;
	while (2 * ties_in_round <= tie) {
		ties_in_round *= 2;
	}
	return ties_in_round + 1;
}

/* Winner stays on. */

static void take_from_queue(struct party_state *state, int index) {
	state->waiting--;
	memmove(&state->queue[index], &state->queue[index + 1], (size_t)(state->waiting - index));
}

/* The other side keeps its seat, and so its pad. */
static void seat_next(struct party_state *state, int side) {
	state->match = match_of(state->match.sides[0], state->match.sides[1]);
	state->match.sides[side] = state->queue[0];
	take_from_queue(state, 0);
}

static void stand_down(struct party_state *state, int side) {
	state->records[state->match.sides[side]].run = 0;
	state->queue[state->waiting++] = state->match.sides[side];
	seat_next(state, side);
}

static void follow_queue(struct party *party, int winning_side) {
	struct party_state *state = &party->state;
	const int32_t *options = party->plan.options;
	const struct party_record *winner = &state->records[state->match.winner];
	state->over = options[PARTY_TARGET] > 0 && winner->won >= options[PARTY_TARGET];
	bool has_had_enough = options[PARTY_LONGEST_RUN] > 0 && state->waiting > 0 &&
			      winner->run >= options[PARTY_LONGEST_RUN];
	/* If both stood down with only one waiting, the loser would come straight back. */
	if (!has_had_enough || state->waiting > 1) {
		stand_down(state, 1 - winning_side);
	}
	if (has_had_enough) {
		stand_down(state, winning_side);
	}
}

static void leave_queue(struct party_state *state, uint8_t entrant) {
	const uint8_t *waiting = memchr(state->queue, entrant, (size_t)state->waiting);
	if (waiting != NULL) {
		take_from_queue(state, (int)(waiting - state->queue));
	} else {
		seat_next(state, state->match.sides[1] == entrant);
	}
}

/* Events. */

static void turn_to_next_game(struct party *party) {
	do {
		party->state.game = (uint8_t)((party->state.game + 1) % game_count());
	} while ((party->plan.games & BIT(party->state.game)) == 0);
}

static void win_round(struct party *party, int side) {
	struct party_state *state = &party->state;
	struct party_match *match = &state->match;
	struct party_record *winner = &state->records[match->sides[side]];
	struct party_record *loser = &state->records[match->sides[1 - side]];
	winner->rounds_won++;
	loser->rounds_lost++;
	if (++match->wins[side] == party->plan.options[PARTY_FIRST_TO]) {
		match->winner = match->sides[side];
		winner->won++;
		winner->run++;
		winner->longest_run = MAX(winner->longest_run, winner->run);
		loser->lost++;
		loser->run = 0;
		state->played++;
		state->last = *match;
		turn_to_next_game(party);
	}
	if (party_is_bracket(party)) {
		state->ties[state->tie] = *match;
		follow_bracket(party);
	} else if (match->winner != PARTY_UNDECIDED) {
		follow_queue(party, side);
	}
}

static void take_effect(struct party *party, struct party_event event) {
	struct party_state *state = &party->state;
	switch (event.kind) {
	case PARTY_WON:
		win_round(party, event.value);
		break;
	case PARTY_GAME:
		state->game = event.value;
		break;
	case PARTY_JOIN:
		state->count = MAX(state->count, event.value + 1);
		state->records[event.value].gone = false;
		state->queue[state->waiting++] = event.value;
		break;
	case PARTY_LEAVE:
		state->records[event.value].gone = true;
		state->records[event.value].run = 0;
		if (party_is_bracket(party)) {
			follow_bracket(party);
		} else {
			leave_queue(state, event.value);
		}
		break;
	default:
		state->over = true;
		break;
	}
}

static void replay_events(struct party *party) {
	struct party_state *state = &party->state;
	*state = (struct party_state){.count = party->plan.count};
	struct rng rng;
	rng_init(&rng, party->plan.seed, 0);
	uint8_t order[PARTY_ENTRANTS_MAX] = {0};
	for (int i = 0; i < state->count; i++) {
		uint32_t other = rng_below(&rng, (uint32_t)i + 1);
		order[i] = order[other];
		order[other] = (uint8_t)i;
	}
	state->game = (uint8_t)(game_count() - 1);
	turn_to_next_game(party);
	if (party_is_bracket(party)) {
		draw_bracket(state, order);
		follow_bracket(party);
	} else {
		state->match = match_of(order[0], order[1]);
		state->waiting = state->count - 2;
		memcpy(state->queue, order + 2, (size_t)state->waiting);
	}
	for (int i = 0; i < party->event_count; i++) {
		take_effect(party, party->events[i]);
	}
}

void party_start(struct party *party, const struct party_plan *plan) {
	party->plan = *plan;
	party->event_count = 0;
	replay_events(party);
}

bool party_allows(const struct party *party, struct party_event event) {
	const struct party_state *state = &party->state;
	bool is_known = event.value < state->count;
	if (state->over) {
		return false;
	}
	switch (event.kind) {
	case PARTY_WON:
		return event.value < 2;
	case PARTY_GAME:
		return state->match.wins[0] + state->match.wins[1] == 0 &&
		       event.value < game_count() && party_can_play(games[event.value]);
	case PARTY_JOIN:
		return !party_is_bracket(party) &&
		       (is_known ? state->records[event.value].gone
				 : event.value == state->count && event.value < PARTY_ENTRANTS_MAX);
	case PARTY_LEAVE:
		return is_known && !state->records[event.value].gone &&
		       (party_is_bracket(party) ? last_tie(party, event.value) < 0
						: state->waiting > 0);
	default:
		return event.kind == PARTY_END && !party_is_bracket(party);
	}
}

static bool ends_with_game(const struct party *party) {
	return party->event_count > 0 && party->events[party->event_count - 1].kind == PARTY_GAME;
}

bool party_apply(struct party *party, struct party_event event) {
	if (!party_allows(party, event)) {
		return false;
	}
	party->event_count -= event.kind == PARTY_GAME && ends_with_game(party);
	party->events[party->event_count++] = event;
	take_effect(party, event);
	party->state.over |= party->event_count == PARTY_EVENTS_MAX;
	return true;
}

bool party_join(struct party *party, const struct party_entrant *entrant) {
	int known = party_find(&party->plan, party->state.count, entrant->name);
	uint8_t index = (uint8_t)(known >= 0 ? known : party->state.count);
	if (!party_apply(party, (struct party_event){PARTY_JOIN, index})) {
		return false;
	}
	if (known < 0) {
		party->plan.entrants[index] = *entrant;
	}
	return true;
}

bool party_rename(struct party *party, const char *name, const char *new_name) {
	int index = party_find(&party->plan, party->state.count, name);
	if (index < 0 || party->plan.entrants[index].rung > 0 ||
	    party_find(&party->plan, party->state.count, new_name) >= 0) {
		return false;
	}
	TEXT_SET(party->plan.entrants[index].name, "%s", new_name);
	return true;
}

const struct party_event *party_to_undo(const struct party *party) {
	int count = party->event_count - ends_with_game(party);
	return count > 0 ? &party->events[count - 1] : NULL;
}

bool party_undo(struct party *party) {
	if (party_to_undo(party) == NULL) {
		return false;
	}
	party->event_count = (int)(party_to_undo(party) - party->events);
	replay_events(party);
	return true;
}

bool party_count_round(struct party *party, const struct match *match) {
	for (uint8_t side = 0; side < 2; side++) {
		if (match_result(match, side) == RESULT_WIN) {
			return party_apply(party, (struct party_event){PARTY_WON, side});
		}
	}
	return false;
}

/* The table. */

static int round_difference(const struct party *party, int entrant) {
	const struct party_record *record = &party->state.records[entrant];
	return record->rounds_won - record->rounds_lost;
}

/* The higher, the better: matches won, and then the difference in rounds. */
static int merit(const struct party *party, int entrant) {
	return party->state.records[entrant].won * 2 * PARTY_EVENTS_MAX +
	       round_difference(party, entrant);
}

int party_place(const struct party *party, int entrant) {
	if (party_is_bracket(party)) {
		return place_in_bracket(party, entrant);
	}
	int place = 1;
	for (int i = 0; i < party->state.count; i++) {
		place += merit(party, i) > merit(party, entrant);
	}
	return place;
}

void party_rank(const struct party *party, uint8_t order[PARTY_ENTRANTS_MAX]) {
	int places[PARTY_ENTRANTS_MAX];
	for (int entrant = 0; entrant < party->state.count; entrant++) {
		places[entrant] = party_place(party, entrant);
		int at = entrant;
		for (; at > 0; at--) {
			int above = order[at - 1];
			if (places[above] != places[entrant]
				    ? places[above] < places[entrant]
				    : merit(party, above) >= merit(party, entrant)) {
				break;
			}
			order[at] = order[at - 1];
		}
		order[at] = (uint8_t)entrant;
	}
}

/* Each round between the two moves both their differences, so the gap is halved. */
int party_lead(const struct party *party, int side) {
	const uint8_t *sides = party->state.match.sides;
	int gap = round_difference(party, sides[side]) - round_difference(party, sides[1 - side]);
	return MAX(gap / 2, 0);
}
