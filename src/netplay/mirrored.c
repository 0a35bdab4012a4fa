/* Mirrored play: the events of our seats go out as messages, and the others' update replicas. */
#include <stdalign.h>
#include <string.h>

#include "baudcade/base/crc.h"
#include "baudcade/netplay/sync.h"

#define TRIAL_PRESSES 128
#define TRIAL_PRESS_MS 200
#define TRIAL_PRESSES_PER_ATTACK 32

struct message sync_message(const struct sync *sync, const struct match_event *event) {
	struct message message = {.match = sync->match, .seat = event->seat};
	if (event->kind == MATCH_RECORD) {
		message.kind = MESSAGE_RECORD;
		message.record.kind = event->record->kind;
		message_set_tail(&message, event->record->bytes, event->record->size);
	} else if (event->kind == MATCH_ATTACK) {
		message.kind = MESSAGE_ATTACK;
		message.attack.target = event->target;
		message.attack.rows = event->value;
	} else if (event->kind == MATCH_TARGETING) {
		message.kind = MESSAGE_TARGETING;
		message.targeting.target = event->target;
		message.targeting.kind = event->value;
	} else {
		message.kind = MESSAGE_OUT;
		message.out.survived = event->kind == MATCH_SURVIVED;
		message.out.time = (uint32_t)event->ended;
		message.out.score = event->value;
	}
	return message;
}

/* Runs the game's timers up to `time`. Returns false once it is over. */
static bool trial_advance(const struct game *game, void *state, int64_t time) {
	while (!game->status(state, 0).over && game->deadline(state) <= time) {
		game->step(state, game->deadline(state), &(struct game_effects){0});
	}
	return !game->status(state, 0).over;
}

/*
 * No seat is computed on two consoles, so there is no live state to compare. Instead each console
 * plays the first seat with the same made-up buttons and attacks, and they compare how that went.
 */
static uint32_t trial_run(const struct match_config *config) {
	const struct game *game = config->game;
	alignas(max_align_t) unsigned char state[GAME_STATE_SIZE_MAX] = {0};
	struct game_setup setup;
	match_config_setup(config, 0, &setup);
	game->start(state, &setup, false);
	struct rng rng;
	rng_init(&rng, setup.seed, 0);
	uint32_t checksum = game->checksum(state);
	uint32_t held = 0;
	for (int i = 1; i <= TRIAL_PRESSES; i++) {
		int64_t now = (int64_t)i * TRIAL_PRESS_MS;
		struct game_effects effects = {0};
		if (!trial_advance(game, state, now)) {
			break;
		}
		if (game->attack != NULL && i % TRIAL_PRESSES_PER_ATTACK == 0) {
			game->attack(state, now, 1, &effects);
		} else {
			int button = (int)rng_below(&rng, game->button_count);
			held ^= BIT(button);
			game->input(state, now, 0, button, (held & BIT(button)) != 0, &effects);
		}
		checksum = crc_number(checksum, game->checksum(state));
	}
	return crc_number(checksum, game->checksum(state));
}

static void start(struct sync *sync, const struct match_config *config) {
	sync->mirrored = (struct mirrored){.trial = trial_run(config)};
	sync->send(sync->context, GAME_NOBODY,
		   &(struct message){MESSAGE_CHECKSUM, .match = sync->match,
				     .checksum = {.value = sync->mirrored.trial}});
}

static bool is_remote(const struct match *match, uint32_t seat) {
	return seat < match->config.seat_count && match->config.seats[seat].kind == SEAT_REMOTE;
}

static void announce(struct sync *sync, const struct match_event *event) {
	struct message message = sync_message(sync, event);
	if (event->kind == MATCH_ATTACK &&
	    is_remote(&sync->netplay->runner->match, event->target)) {
		struct cancelling *attacks = &sync->mirrored.attacks[event->seat][event->target];
		message.attack.number = cancelling_send(attacks, (uint8_t)event->value);
		message.attack.seen = attacks->applied;
		sync->netplay->traffic.rows_sent += event->value;
	}
	sync->send(sync->context, GAME_NOBODY, &message);
}

/*
 * In a room, the clock of a console that was cut off has stood while the others played on. To win
 * by outlasting them it must really last as long, so a rival's end waits for our own clock.
 */
static bool must_catch_up(const struct match *match) {
	for (uint32_t i = 0; i < match->config.seat_count; i++) {
		if (!is_remote(match, i) && match->seats[i].fate == FATE_PLAYING) {
			return match->config.setup.opponent == OPPONENT_LAN;
		}
	}
	return false;
}

/* The earliest of the ends that wait, or NULL. */
static const struct match_event *next_end(const struct mirrored *mirrored) {
	const struct match_event *next = NULL;
	for (int i = 0; i < MATCH_SEATS_MAX; i++) {
		const struct match_event *end = &mirrored->ends[i];
		if ((mirrored->ahead & BIT(i)) != 0 && (next == NULL || end->ended < next->ended)) {
			next = end;
		}
	}
	return next;
}

static void advance(struct sync *sync, int64_t time) {
	struct match *match = &sync->netplay->runner->match;
	for (const struct match_event *end; (end = next_end(&sync->mirrored)) != NULL;) {
		match_advance(match, MIN(end->ended, time));
		if (end->ended > time && must_catch_up(match)) {
			return;
		}
		sync->mirrored.ahead &= ~BIT(end->seat);
		match_apply(match, end);
	}
	match_advance(match, time);
}

/* Returns the rows that are to land. */
static uint32_t take_attack(struct sync *sync, const struct message *message) {
	const struct match *match = &sync->netplay->runner->match;
	uint8_t rows = (uint8_t)message->attack.rows;
	uint32_t target = message->attack.target;
	if (target >= match->config.seat_count || is_remote(match, target)) {
		return rows;
	}
	struct cancelling *attacks = &sync->mirrored.attacks[target][message->seat];
	if (message->attack.number != (uint16_t)(attacks->applied + 1)) {
		return 0;
	}
	attacks->applied++;
	sync->netplay->traffic.rows_received += rows;
	bool cancels = (match->config.game->cancelling_rules & BIT(match->config.setup.rules)) != 0;
	return cancels ? cancelling_receive(attacks, rows, (uint16_t)message->attack.seen) : rows;
}

static void receive(struct sync *sync, const struct message *message) {
	if (message->kind == MESSAGE_CHECKSUM) {
		sync->desynced |= message->checksum.value != sync->mirrored.trial;
		return;
	}
	if (!is_remote(&sync->netplay->runner->match, message->seat)) {
		return;
	}
	struct match_event event = {.seat = (uint8_t)message->seat};
	struct record record;
	if (message->kind == MESSAGE_RECORD) {
		record.kind = (uint8_t)message->record.kind;
		record.size = message->size;
		memcpy(record.bytes, message->tail, message->size);
		event.kind = MATCH_RECORD;
		event.record = &record;
	} else if (message->kind == MESSAGE_ATTACK) {
		event.kind = MATCH_ATTACK;
		event.target = (uint8_t)message->attack.target;
		event.value = take_attack(sync, message);
	} else if (message->kind == MESSAGE_TARGETING) {
		event.kind = MATCH_TARGETING;
		event.target = (uint8_t)message->targeting.target;
		event.value = message->targeting.kind;
	} else if (message->kind == MESSAGE_OUT) {
		event.kind = message->out.survived != 0 ? MATCH_SURVIVED : MATCH_OUT;
		event.ended = message->out.time;
		event.value = message->out.score;
		if (must_catch_up(&sync->netplay->runner->match) || sync->mirrored.ahead != 0) {
			sync->mirrored.ends[event.seat] = event;
			sync->mirrored.ahead |= BIT(event.seat);
			return;
		}
	} else {
		return;
	}
	runner_apply(sync->netplay->runner, &event);
}

/* A peer should not hear of a lock a frame late. */
static int64_t deadline(const struct sync *sync) {
	const struct match_event *end = next_end(&sync->mirrored);
	return time_sooner(match_deadline(&sync->netplay->runner->match),
			   end != NULL ? end->ended : TIME_NEVER);
}

static void send_event(struct sync *sync, int member, struct match_event event) {
	struct message message = sync_message(sync, &event);
	sync->send(sync->context, member, &message);
}

static void introduce(struct sync *sync, int member) {
	const struct match *match = &sync->netplay->runner->match;
	for (uint8_t i = 0; i < match->config.seat_count; i++) {
		const struct match_seat *seat = &match->seats[i];
		struct record view = {.kind = RECORD_VIEW};
		if (match->config.game->emit(seat->state, &view)) {
			send_event(sync, member,
				   (struct match_event){MATCH_RECORD, i, .record = &view});
		}
		if ((sync->mirrored.ahead & BIT(i)) != 0) {
			send_event(sync, member, sync->mirrored.ends[i]);
		} else if (seat->fate == FATE_OUT) {
			send_event(sync, member,
				   (struct match_event){MATCH_OUT, i, .value = seat->final_score,
							.ended = seat->ended});
		} else if (seat->target != GAME_NOBODY) {
			send_event(sync, member,
				   (struct match_event){MATCH_TARGETING, i, seat->target,
							.value = seat->targeting});
		}
	}
}

const struct sync_strategy mirrored_strategy = {
	.start = start,
	.announce = announce,
	.advance = advance,
	.receive = receive,
	.deadline = deadline,
	.introduce = introduce,
};
