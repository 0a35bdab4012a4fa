#include "baudcade/match/match.h"

#include <stdalign.h>
#include <string.h>

#include "baudcade/games/list.h"
#include "baudcade/match/undo.h"
#include "panning.h"
#include "ranking.h"
#include "seat.h"

/* Far from the streams that games use for themselves. */
#define STREAM_TARGETS 1000

/* The seats follow it, and then their states. */
struct snapshot {
	int64_t now;
	int64_t rewound;
	struct rng targets;
	bool over;
	bool abandoned;
};

/* Practice is for one seat. */
_Static_assert(sizeof(struct snapshot) + sizeof(struct match_seat) + GAME_STATE_SIZE_MAX <=
		       UNDO_CHECKPOINT_SIZE_MAX,
	       "a snapshot must fit a checkpoint");

struct match_memory {
	alignas(max_align_t) unsigned char states[MATCH_SEATS_MAX * GAME_STATE_SIZE_MAX];
	union {
		struct {
			int64_t checkpoint_time; /* of the current one, on the game's own clock */
			struct undo_log undo;
		};
		alignas(max_align_t) unsigned char scratch[MATCH_SCRATCH_SIZE];
	};
	alignas(max_align_t) unsigned char bots[];
};

/* The time that the game itself is told. */
static int64_t game_time(const struct match *match) {
	return match->now - match->rewound;
}

/* As plays_here(), or in a game that `plays_on`, lost while the match goes on. */
static bool is_active(const struct match *match, int seat) {
	return plays_here(match, seat) ||
	       (match->config.game->plays_on && !match->over && runs_here(match, seat) &&
		match->seats[seat].fate == FATE_OUT && match_status(match, seat).over);
}

bool match_has_remote(const struct match *match) {
	for (int i = 0; i < match->config.seat_count; i++) {
		if (match->config.seats[i].kind == SEAT_REMOTE) {
			return true;
		}
	}
	return false;
}

/* A room may have people watching, even if the host and its bots fill every seat. */
static bool is_networked(const struct match *match) {
	return match->config.setup.opponent == OPPONENT_LAN || match_has_remote(match);
}

/* Presses are not applied as they are made, but when every console's are known. */
static bool defers_presses(const struct match *match) {
	return is_shared(match) && is_networked(match);
}

bool match_has_attacks(const struct match *match) {
	const struct game *game = match->config.game;
	return game->attack != NULL && goal_played(&match->config) == game->versus_goal;
}

struct game_status match_status(const struct match *match, int seat) {
	const struct game *game = match->config.game;
	struct game_status status =
		game->status(match->seats[seat].state, is_shared(match) ? seat : 0);
	/* A replica may have missed its last pictures, but its end always arrives. */
	if (!runs_here(match, seat) && match->seats[seat].final_score > MATCH_WALKOVER_SCORE) {
		status.score = MAX(status.score, match->seats[seat].final_score);
	}
	return status;
}

uint32_t match_checksum(const struct match *match, int seat) {
	return match->config.game->checksum(match->seats[seat].state);
}

int64_t match_duration(const struct match *match, int seat) {
	bool playing = match->seats[seat].fate == FATE_PLAYING;
	return playing ? game_time(match) : match->seats[seat].ended;
}

/* Snapshots, and the checkpoints that undo goes back to. */

static size_t state_stride(const struct game *game) {
	return ROUND_UP(game->state_size, alignof(max_align_t));
}

static size_t states_size(const struct match *match) {
	return state_stride(match->config.game) * (is_shared(match) ? 1 : match->config.seat_count);
}

size_t match_snapshot_size(const struct match *match) {
	return sizeof(struct snapshot) + match->config.seat_count * sizeof(struct match_seat) +
	       states_size(match);
}

void match_save(const struct match *match, void *snapshot) {
	struct snapshot head = {match->now, match->rewound, match->targets, match->over,
				match->abandoned};
	size_t seats_size = match->config.seat_count * sizeof(struct match_seat);
	unsigned char *bytes = snapshot;
	memcpy(bytes, &head, sizeof(head));
	memcpy(bytes + sizeof(head), match->seats, seats_size);
	memcpy(bytes + sizeof(head) + seats_size, match->memory->states, states_size(match));
}

void match_load(struct match *match, const void *snapshot) {
	struct snapshot head;
	size_t seats_size = match->config.seat_count * sizeof(struct match_seat);
	const unsigned char *bytes = snapshot;
	memcpy(&head, bytes, sizeof(head));
	memcpy(match->seats, bytes + sizeof(head), seats_size);
	memcpy(match->memory->states, bytes + sizeof(head) + seats_size, states_size(match));
	match->now = head.now;
	match->rewound = head.rewound;
	match->targets = head.targets;
	match->over = head.over;
	match->abandoned = head.abandoned;
}

void match_fork(struct match *fork, void *state, const struct match *match) {
	*fork = *match;
	fork->observer = (struct match_observer){0};
	fork->memory = NULL;
	memcpy(state, match->seats[0].state, match->config.game->state_size);
	for (int i = 0; i < match->config.seat_count; i++) {
		fork->seats[i].state = state;
		fork->players[i].bot_due = TIME_NEVER;
	}
}

void *match_scratch(const struct match *match) {
	return match->memory->scratch;
}

size_t match_undo_size(const struct match *match) {
	const struct match_memory *memory = match->memory;
	return match->config.practice
		       ? (size_t)(memory->undo.steps + memory->undo.end - memory->scratch)
		       : 0;
}

static bool wants_checkpoint(const struct match *match, const struct game_effects *effects) {
	int interval = match->config.checkpoint_ms;
	return interval == 0 ? effects->settled
			     : game_time(match) >= match->memory->checkpoint_time + interval;
}

static void add_checkpoint(struct match *match, bool first) {
	unsigned char snapshot[UNDO_CHECKPOINT_SIZE_MAX];
	match_save(match, snapshot);
	match->memory->checkpoint_time = game_time(match);
	if (!first) {
		undo_log_add(&match->memory->undo, snapshot);
		return;
	}
	bool training = match->config.game->goals[match->config.setup.goal].kind == GOAL_TRAINING;
	undo_log_start(&match->memory->undo, snapshot, match_snapshot_size(match),
		       training ? INT32_MAX : MATCH_UNDO_DEPTH - 1);
}

bool match_can_redo(const struct match *match) {
	return match->config.practice && !match->over && undo_log_has_ahead(&match->memory->undo);
}

/* What other consoles are told. */

/* Passes an event to the other consoles, if there are any. */
static void announce(struct match *match, const struct match_event *event) {
	if (match->observer.announce != NULL && is_networked(match)) {
		match->observer.announce(match->observer.context, event);
	}
}

static bool same_record(const struct record *a, const struct record *b) {
	return a->kind == b->kind && a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0;
}

static void announce_record(struct match *match, int seat, enum record_kind kind) {
	const struct game *game = match->config.game;
	if (game->emit == NULL || !is_networked(match)) {
		return;
	}
	struct record record = {.kind = (uint8_t)kind};
	if (!game->emit(match->seats[seat].state, &record)) {
		return;
	}
	if (kind == RECORD_MOTION) {
		if (same_record(&record, &match->seats[seat].motion)) {
			return;
		}
		match->seats[seat].motion = record;
	}
	announce(match, &(struct match_event){MATCH_RECORD, (uint8_t)seat, .record = &record});
}

/* Targeting: at whom each seat's attacks go. */

static bool is_rival(const struct match *match, int seat, int other) {
	return other < match->config.seat_count && side_of(match, other) != side_of(match, seat) &&
	       match->seats[other].fate == FATE_PLAYING;
}

static int any_rival(struct match *match, int seat) {
	int rivals[MATCH_SEATS_MAX];
	uint32_t count = 0;
	for (int i = 0; i < match->config.seat_count; i++) {
		if (is_rival(match, seat, i)) {
			rivals[count++] = i;
		}
	}
	return count > 0 ? rivals[rng_below(&match->targets, count)] : GAME_NOBODY;
}

static int leading_rival(const struct match *match, int seat) {
	int leader = GAME_NOBODY;
	uint32_t most = 0;
	for (int i = 0; i < match->config.seat_count; i++) {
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
	int wanted = seat->targeting == TARGET_LEADER     ? leading_rival(match, index)
		     : seat->targeting == TARGET_ATTACKER ? seat->attacker
							  : GAME_NOBODY;
	if (is_rival(match, index, wanted)) {
		return wanted;
	}
	return !fired && is_rival(match, index, seat->target) ? seat->target
							      : any_rival(match, index);
}

/* Brings every local seat's target up to date. One that aims at random and has `fired` moves on. */
static void update_targets(struct match *match, int fired) {
	if (!match_has_attacks(match)) {
		return;
	}
	for (uint8_t i = 0; i < match->config.seat_count; i++) {
		struct match_seat *seat = &match->seats[i];
		if (!is_active(match, i)) {
			continue;
		}
		uint8_t before = seat->target;
		seat->target = (uint8_t)pick_target(match, i, i == fired);
		bool news = seat->target != before && seat->target != GAME_NOBODY;
		if (news && match->config.seat_count > 2) {
			announce(match, &(struct match_event){MATCH_TARGETING, i, seat->target,
							      .value = seat->targeting});
		}
	}
}

/* Who is out, and when the match is over. */

static int count_playing(const struct match *match) {
	int count = 0;
	for (int i = 0; i < match->config.seat_count; i++) {
		count += match->seats[i].fate == FATE_PLAYING;
	}
	return count;
}

/* Ends a seat's part in the match, and the match with the last of them. */
static void end_seat(struct match *match, int seat, enum seat_fate fate, int64_t ended,
		     uint32_t score) {
	match->seats[seat].fate = fate;
	match->seats[seat].ended = ended;
	match->seats[seat].final_score = score;
	match->over = count_playing(match) == 0;
	update_targets(match, GAME_NOBODY);
}

/* As end_seat(), now, for a seat that runs here. Other consoles are told. */
static void declare_end(struct match *match, int seat, enum seat_fate fate) {
	struct match_event event = {
		.kind = fate == FATE_OUT ? MATCH_OUT : MATCH_SURVIVED,
		.seat = (uint8_t)seat,
		.value = match_status(match, seat).score,
		.ended = game_time(match),
	};
	if (match->config.seats[seat].kind != SEAT_REMOTE) {
		announce(match, &event);
	}
	end_seat(match, seat, fate, event.ended, event.value);
}

static void notice_ends(struct match *match) {
	for (int i = 0; i < match->config.seat_count; i++) {
		if (plays_here(match, i) && match_status(match, i).over) {
			bool finished = ranking_is(match, RANK_BY_TIME) &&
					match_status(match, i).reached_goal;
			declare_end(match, i, finished ? FATE_SURVIVED : FATE_OUT);
		}
	}
}

void match_settle(struct match *match) {
	/* In a race, a rival's clock may have been ahead of ours: their time can still be beaten.
	 */
	for (int seat; (seat = ranking_last_one_left(match)) >= 0 &&
		       match->now >= ranking_last_finish(match);) {
		declare_end(match, seat,
			    ranking_last_finish(match) >= 0 ? FATE_OUT : FATE_SURVIVED);
	}
}

/* Calls into the game, and the sounds, records and attacks that follow from each. */

static void seat_attack(struct match *match, int seat, int target, uint32_t rows) {
	match->seats[seat].rows_sent += rows;
	match->seats[seat].attacked = (uint8_t)target;
	match->seats[target].attacker = (uint8_t)seat;
	if (plays_here(match, target)) {
		struct game_effects effects = {0};
		match->config.game->attack(match->seats[target].state, game_time(match), rows,
					   &effects);
		panning_play(match, target, &effects);
		announce_record(match, target, RECORD_MOTION);
	}
	update_targets(match, seat);
}

static void send_attack(struct match *match, int seat, uint32_t rows) {
	uint8_t target = match->seats[seat].target;
	if (target == GAME_NOBODY) {
		return;
	}
	announce(match, &(struct match_event){MATCH_ATTACK, (uint8_t)seat, target, .value = rows});
	seat_attack(match, seat, target, rows);
}

/* The well goes first and the attack next, because the other player is waiting for those. */
static void follow_move(struct match *match, int seat, const struct game_effects *effects) {
	panning_play(match, seat, effects);
	if (effects->settled) {
		match->seats[seat].moves++;
		announce_record(match, seat, RECORD_CLASSIC);
	}
	if (effects->attack > 0) {
		send_attack(match, seat, MIN(effects->attack, MATCH_ATTACK_MAX));
	}
	if (effects->settled) {
		announce_record(match, seat, RECORD_VIEW);
	}
	announce_record(match, seat, RECORD_MOTION);
	if (match->config.practice && wants_checkpoint(match, effects)) {
		add_checkpoint(match, false);
	}
	notice_ends(match);
}

static void seat_input(struct match *match, int seat, int button, bool pressed) {
	const struct game *game = match->config.game;
	struct game_effects effects = {0};
	match->seats[seat].held ^= BIT(button);
	game->input(match->seats[seat].state, game_time(match), is_shared(match) ? seat : 0, button,
		    pressed, &effects);
	follow_move(match, seat, &effects);
}

static int64_t timer_due(const struct match *match, int seat) {
	if (!is_active(match, seat)) {
		return TIME_NEVER;
	}
	int64_t due = match->config.game->deadline(match->seats[seat].state);
	return due == TIME_NEVER ? TIME_NEVER : due + match->rewound;
}

static void run_timers(struct match *match) {
	for (int i = 0; i < match->config.seat_count && !match->over; i++) {
		while (timer_due(match, i) <= match->now) {
			struct game_effects effects = {0};
			match->config.game->step(match->seats[i].state, game_time(match), &effects);
			follow_move(match, i, &effects);
		}
	}
}

/* Events from outside: which of them make sense, and what each does. */

static bool makes_sense(const struct match *match, const struct match_event *event) {
	const struct game *game = match->config.game;
	const struct match_seat *seat = &match->seats[event->seat];
	bool replica = !runs_here(match, event->seat);
	switch (event->kind) {
	case MATCH_PRESS:
	case MATCH_RELEASE:
		return is_active(match, event->seat) && event->value < game->button_count &&
		       ((seat->held & BIT(event->value)) != 0) == (event->kind == MATCH_RELEASE);
	case MATCH_CHARGE:
		return game->charge != NULL && plays_here(match, event->seat) &&
		       event->value < game->button_count && (seat->held & BIT(event->value)) != 0;
	case MATCH_ADJUST:
		return game->adjust != NULL && plays_here(match, event->seat) &&
		       event->parameter < game->parameter_count &&
		       game->parameters[event->parameter].personal &&
		       setting_allows(&game->parameters[event->parameter].setting, event->value);
	case MATCH_ATTACK:
		return match_has_attacks(match) && replica &&
		       event->target < match->config.seat_count && event->target != event->seat &&
		       event->value >= 1 && event->value <= MATCH_ATTACK_MAX;
	case MATCH_RECORD:
		return game->receive != NULL && replica && event->record->kind < RECORD_KINDS &&
		       event->record->size <= RECORD_SIZE_MAX;
	case MATCH_TARGETING:
		return event->value < TARGETING_KINDS &&
		       (!replica || event->target < match->config.seat_count);
	case MATCH_OUT:
	case MATCH_SURVIVED:
		return seat->fate == FATE_PLAYING && event->ended >= 0;
	case MATCH_UNDO:
		return match->config.practice && !match->abandoned;
	case MATCH_REDO:
		return match_can_redo(match);
	case MATCH_SUSPEND:
	case MATCH_ABANDON:
		return true;
	}
	return false;
}

static void seat_adjust(struct match *match, int index, int parameter, int32_t value) {
	struct match_seat *seat = &match->seats[index];
	if (seat->parameters[parameter] != value) {
		seat->parameters[parameter] = value;
		match->config.game->adjust(seat->state, parameter, value);
	}
}

static void set_targeting(struct match *match, const struct match_event *event) {
	struct match_seat *seat = &match->seats[event->seat];
	seat->targeting = (enum match_targeting)event->value;
	if (runs_here(match, event->seat)) {
		update_targets(match, event->seat);
	} else {
		seat->target = event->target;
	}
}

/*
 * The newest checkpoint is the start of the move under way, or the fatal move's end, or only a
 * moment old, so undo goes to the one before. The oldest is never dropped.
 */
static void go_to_checkpoint(struct match *match, void (*step)(struct undo_log *log)) {
	step(&match->memory->undo);
	int64_t now = match->now;
	/* Handling is the player's, and no part of the move. */
	struct match_seat before = match->seats[0];
	match_load(match, match->memory->undo.current);
	for (int i = 0; i < match->config.game->parameter_count; i++) {
		seat_adjust(match, 0, i, before.parameters[i]);
	}
	match->memory->checkpoint_time = game_time(match);
	match->rewound = now - game_time(match);
	match->now = now;
	match->players[0].wanted = 0;
	for (int button = 0; button < match->config.game->button_count; button++) {
		if ((match->seats[0].held & BIT(button)) != 0 && plays_here(match, 0)) {
			seat_input(match, 0, button, false);
		}
	}
	/* A starting position can be lost already. */
	notice_ends(match);
}

static void take_effect(struct match *match, const struct match_event *event) {
	switch (event->kind) {
	case MATCH_PRESS:
	case MATCH_RELEASE:
		seat_input(match, event->seat, (int)event->value, event->kind == MATCH_PRESS);
		break;
	case MATCH_CHARGE:
		match->config.game->charge(match->seats[event->seat].state, game_time(match),
					   (int)event->value, event->held_ms);
		break;
	case MATCH_ADJUST:
		seat_adjust(match, event->seat, event->parameter, (int32_t)event->value);
		break;
	case MATCH_ATTACK:
		seat_attack(match, event->seat, event->target, event->value);
		break;
	case MATCH_RECORD:
		match->config.game->receive(match->seats[event->seat].state, game_time(match),
					    event->record);
		break;
	case MATCH_TARGETING:
		set_targeting(match, event);
		break;
	case MATCH_OUT:
		match->seats[event->seat].forfeited = is_shared(match);
		if (is_shared(match) && match->config.game->leave != NULL) {
			match->config.game->leave(match->seats[event->seat].state, game_time(match),
						  event->seat);
		}
		end_seat(match, event->seat, FATE_OUT, event->ended, event->value);
		break;
	case MATCH_SURVIVED:
		end_seat(match, event->seat, FATE_SURVIVED, event->ended, event->value);
		break;
	case MATCH_UNDO:
		go_to_checkpoint(match, undo_log_back);
		break;
	case MATCH_REDO:
		go_to_checkpoint(match, undo_log_forward);
		break;
	case MATCH_SUSPEND:
		break;
	case MATCH_ABANDON:
		match->over = true;
		match->abandoned = true;
		break;
	}
}

void match_apply(struct match *match, const struct match_event *event) {
	if (event->seat >= match->config.seat_count || !makes_sense(match, event)) {
		return;
	}
	/* A last picture may arrive after the result, and undo takes back a fatal move. */
	if (match->over && event->kind != MATCH_RECORD && event->kind != MATCH_UNDO) {
		return;
	}
	if (match->observer.applied != NULL) {
		match->observer.applied(match->observer.context, event);
	}
	take_effect(match, event);
	run_timers(match);
}

void match_press(struct match *match, int seat, int button, bool pressed) {
	uint32_t *wanted = &match->players[seat].wanted;
	if (((*wanted & BIT(button)) != 0) == pressed) {
		return;
	}
	*wanted ^= BIT(button);
	struct match_event event = {
		.kind = pressed ? MATCH_PRESS : MATCH_RELEASE,
		.seat = (uint8_t)seat,
		.value = (uint32_t)button,
	};
	if (defers_presses(match)) {
		announce(match, &event);
	} else {
		match_apply(match, &event);
	}
}

/* The start, the clock and the bots. */

static size_t bot_size(void) {
	size_t size = 0;
	for (int i = 0; games[i] != NULL; i++) {
		size = MAX(size, games[i]->bot.size);
	}
	return ROUND_UP(size, alignof(max_align_t));
}

size_t match_memory_size(void) {
	return sizeof(struct match_memory) + MATCH_SEATS_MAX * bot_size();
}

void match_init(struct match *match, void *memory, struct match_observer observer) {
	*match = (struct match){.observer = observer, .memory = memory};
}

static void start_seat(struct match *match, int index) {
	const struct game *game = match->config.game;
	const struct seat_config *config = &match->config.seats[index];
	struct match_seat *seat = &match->seats[index];
	*seat = (struct match_seat){
		.state = match->memory->states +
			 (is_shared(match) ? 0 : (size_t)index * state_stride(game)),
		.target = GAME_NOBODY,
		.attacker = GAME_NOBODY,
		.attacked = GAME_NOBODY,
	};
	struct match_player *player = &match->players[index];
	*player = (struct match_player){match->memory->bots + (size_t)index * bot_size(),
					TIME_NEVER, 0};
	if (index == 0 || !is_shared(match)) {
		struct game_setup setup;
		match_config_setup(&match->config, index, &setup);
		memcpy(seat->parameters, setup.parameters, sizeof(seat->parameters));
		memset(seat->state, 0, game->state_size);
		game->start(seat->state, &setup, !runs_here(match, index));
	}
	if (config->kind == SEAT_BOT && config->rung > 0) {
		uint32_t seed = match->config.setup.seed * MATCH_SEATS_MAX + (uint32_t)index;
		game->bot.start(player->bot, config->rung, seed);
		player->bot_due = 0;
	}
}

void match_start(struct match *match, const struct match_config *config) {
	match->config = *config;
	match->now = 0;
	match->rewound = 0;
	match->over = false;
	match->abandoned = false;
	/* Consoles share the seed, and with one stream all would aim at the same player. */
	rng_init(&match->targets, config->setup.seed, STREAM_TARGETS + config->viewer);
	for (int i = 0; i < config->seat_count; i++) {
		start_seat(match, i);
	}
	if (config->practice) {
		add_checkpoint(match, true);
	}
	update_targets(match, GAME_NOBODY);
	for (int i = 0; i < config->seat_count; i++) {
		if (runs_here(match, i)) {
			announce_record(match, i, RECORD_VIEW);
			announce_record(match, i, RECORD_MOTION);
		}
		/* A starting position can be lost already. */
		if (plays_here(match, i) && match_status(match, i).over) {
			declare_end(match, i, FATE_OUT);
		}
	}
	run_timers(match);
}

/* Bots play what `seen` shows, which is the match itself or a fork of it. */
static int64_t bot_due(const struct match *match, const struct match *seen, int seat) {
	return plays_here(seen, seat) && !seen->over ? match->players[seat].bot_due : TIME_NEVER;
}

int64_t match_bots_deadline(const struct match *match, const struct match *fork) {
	int64_t due = TIME_NEVER;
	for (int i = 0; i < match->config.seat_count; i++) {
		due = time_sooner(due, bot_due(match, fork, i));
	}
	return due;
}

int64_t match_deadline(const struct match *match) {
	if (match->over) {
		return TIME_NEVER;
	}
	int64_t due = ranking_last_one_left(match) >= 0
			      ? MAX(match->now + 1, ranking_last_finish(match))
			      : TIME_NEVER;
	for (int i = 0; i < match->config.seat_count; i++) {
		due = time_sooner(due, timer_due(match, i));
	}
	return defers_presses(match) ? due : time_sooner(due, match_bots_deadline(match, match));
}

static void press_each(struct match *match, int seat, uint32_t buttons, bool pressed) {
	for (int button = 0; button < match->config.game->button_count; button++) {
		if ((buttons & BIT(button)) != 0) {
			match_press(match, seat, button, pressed);
		}
	}
}

static void run_bot(struct match *match, const struct match *seen, int index) {
	struct match_player *player = &match->players[index];
	struct game_scene scene;
	match_scene(seen, index, &scene);
	uint32_t before = player->wanted;
	uint32_t after = before;
	int64_t next = match->config.game->bot.act(player->bot, &scene, &after);
	player->bot_due = next == TIME_NEVER ? TIME_NEVER : next + match->rewound;
	press_each(match, index, before & ~after, false);
	press_each(match, index, after & ~before, true);
}

void match_run_bots(struct match *match, const struct match *fork) {
	for (int i = 0; i < match->config.seat_count; i++) {
		if (bot_due(match, fork, i) <= fork->now) {
			run_bot(match, fork, i);
		}
	}
}

/* Leaves the clock where it is if the millisecond that ends decides the match. */
static void move_clock(struct match *match, int64_t time) {
	if (time > match->now) {
		match_settle(match);
		match->now = match->over ? match->now : time;
	}
}

void match_advance(struct match *match, int64_t time) {
	for (int64_t due = match_deadline(match); due <= time; due = match_deadline(match)) {
		move_clock(match, due);
		run_timers(match);
		if (!defers_presses(match)) {
			match_run_bots(match, match);
		}
	}
	move_clock(match, time);
}

void match_scene(const struct match *match, int viewer, struct game_scene *scene) {
	*scene = (struct game_scene){
		.now = game_time(match),
		.running = !match->over,
		.practice = match->config.practice,
		.one_board = match->config.setup.opponent == OPPONENT_CPU ||
			     match->config.setup.opponent == OPPONENT_LOCAL,
		.first_to = 1,
		.viewer = (uint8_t)viewer,
		.count = match->config.seat_count,
	};
	for (int i = 0; i < scene->count; i++) {
		scene->players[i] = (struct game_player){
			.state = match->seats[i].state,
			.name = match->config.seats[i].name,
			.ms = match_duration(match, i),
			.remote = !runs_here(match, i),
			.out = match->seats[i].fate == FATE_OUT,
			.place = (uint8_t)match_place(match, i),
			.target = match->seats[i].target,
			.attacked = match->seats[i].attacked,
			.team = (uint8_t)match_config_team(&match->config, i),
		};
	}
}
