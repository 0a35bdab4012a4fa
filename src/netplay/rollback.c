/*
 * A world that two to four consoles share, by rollback. They send only their buttons.
 *
 * The runner's match is confirmed play: it goes no further than every seat has been heard, and
 * never goes back, so its sounds, recording and result need no taking back. The screen shows a
 * prediction: a silent fork of that match, run on to the present as if no button that is yet to be
 * heard of had changed. An input that arrives for a time that is already on the screen makes a new
 * fork. See docs/rollback.md.
 */
#include <stdalign.h>
#include <string.h>

#include "baudcade/netplay/sync.h"

/* Of game time. Checksums, clock reports and the allowance of inputs all go by it. */
#define PERIOD_MS 256
#define INPUTS_PER_PERIOD 64

/* A seat's unconfirmed inputs lie within one window, and so within this many periods. */
#define WINDOW_PERIODS (ROLLBACK_WINDOW_MS / PERIOD_MS + 2)
#define QUEUE_SIZE (WINDOW_PERIODS * INPUTS_PER_PERIOD)
#define CHECKSUMS_KEPT (2 * WINDOW_PERIODS)

/* Steps thin out as the prediction deepens, so that a slow line is not made slower by them. */
#define STEP_MS_MIN 16
#define STEP_MS_MAX 64
#define STEPS_PER_DEPTH 4

/* A clock that is ahead loses 1 ms in this many, which nobody can see. */
#define SLIP_EVERY_MS 16
#define LEVEL_MS 8      /* clocks this close are left alone */
#define LEVEL_DAMPING 4 /* reports are a round trip old, so each is acted on only in part */
#define LEAD_UNIT_MS 8  /* in a report's signed bytes */
#define LEAD_UNKNOWN INT8_MAX

struct input {
	int64_t time;
	uint8_t button;
	bool pressed;
};

struct seat {
	struct input inputs[QUEUE_SIZE];
	uint32_t added;
	uint32_t admitted; /* fewer than `added` while a guest waits for the host's echo */

	/* Of a seat played here: what the others have been told, and its end if that is to come. */
	struct rollback_clock said;
	uint32_t held;
	bool ending;
	struct message end;

	/* Of a remote seat: the least that our clock has been ahead of its messages. */
	int8_t lead;      /* in this period */
	int8_t last_lead; /* in the one before */
	int ahead_ms;     /* of its console's clock, with the line's delay taken out */
};

/* A match, and how many of each seat's inputs it has had. */
struct timeline {
	struct match *match;
	uint32_t taken[ROLLBACK_SEATS_MAX];
};

/* This lives in the match's scratch memory, which other games never touch. */
struct world {
	int64_t now; /* the game time on the screen */
	struct timeline confirmed, predicted;
	bool mispredicted;

	int64_t stepped; /* when the last step was sent */
	int64_t slipped;
	int slip_ms; /* that the clock has yet to lose */

	int64_t checksum_due;
	uint32_t checksums[CHECKSUMS_KEPT];

	struct match fork;
	struct seat seats[ROLLBACK_SEATS_MAX];
	alignas(max_align_t) unsigned char fork_state[GAME_STATE_SIZE_MAX];
};

_Static_assert(sizeof(struct world) <= MATCH_SCRATCH_SIZE, "the scratch memory is too small");
_Static_assert(ROLLBACK_SEATS_MAX <= MESSAGE_LEADS_MAX, "a report must fit in a step");
_Static_assert(ROLLBACK_WINDOW_MS < LEAD_UNKNOWN * LEAD_UNIT_MS, "a lead must fit in a byte");

static struct world *world_of(const struct sync *sync) {
	return match_scratch(&sync->netplay->runner->match);
}

/* Clocks: how far each seat has been heard, and what it may say next. */

static bool is_own(const struct rollback *rollback, uint32_t seat) {
	return (rollback->own & BIT(seat)) != 0;
}

/* Of these BIT()s of seats, the one heard least far that has more to say; or GAME_NOBODY. */
static int slowest_seat(const struct rollback *rollback, uint32_t seats) {
	const struct rollback_clock *clocks = rollback->clocks;
	int slowest = GAME_NOBODY;
	for (int i = 0; i < rollback->seat_count; i++) {
		if ((seats & BIT(i)) != 0 && !clocks[i].closed &&
		    (slowest == GAME_NOBODY || clocks[i].time < clocks[slowest].time)) {
			slowest = i;
		}
	}
	return slowest;
}

/* Every input before this game time is known. */
static int64_t horizon(const struct rollback *rollback) {
	int seat = slowest_seat(rollback, ~0U);
	return seat != GAME_NOBODY ? rollback->clocks[seat].time : TIME_NEVER - ROLLBACK_WINDOW_MS;
}

/* No console's clock may pass this, so neither may any honest message. */
static int64_t window_end(const struct rollback *rollback) {
	return horizon(rollback) + ROLLBACK_WINDOW_MS;
}

/* Returns false, and changes nothing, if that is one input too many for its period. */
static bool clock_move(struct rollback_clock *clock, int64_t time, bool input) {
	int inputs = (time / PERIOD_MS == clock->time / PERIOD_MS ? clock->inputs : 0) + input;
	if (inputs > INPUTS_PER_PERIOD) {
		return false;
	}
	clock->time = time;
	clock->inputs = (uint8_t)inputs;
	return true;
}

static bool is_timed(const struct message *message) {
	return message->kind == MESSAGE_STEP || message->kind == MESSAGE_INPUT;
}

static bool admit_any(struct rollback *rollback, const struct message *message) {
	if (message->seat >= rollback->seat_count || rollback->clocks[message->seat].closed) {
		return false;
	}
	struct rollback_clock *clock = &rollback->clocks[message->seat];
	if (message->kind == MESSAGE_OUT) {
		clock->closed = true;
		return true;
	}
	/* Only the low 16 bits are sent, so a time in the past comes out far in the future. */
	int64_t time = clock->time + (uint16_t)(message->input.time - (uint32_t)clock->time);
	return time <= window_end(rollback) &&
	       clock_move(clock, time, message->kind == MESSAGE_INPUT);
}

static bool admit(struct sync *sync, const struct message *message) {
	if (!is_timed(message) && message->kind != MESSAGE_OUT) {
		return true;
	}
	bool usurps = sync->role == SYNC_PEER && message->seat < ROLLBACK_SEATS_MAX &&
		      is_own(&sync->rollback, message->seat);
	return !usurps && admit_any(&sync->rollback, message);
}

/* Running either timeline. */

/* A seat that has no more to say is out from when it was last heard, unless it ended before. */
static int64_t next_event(const struct sync *sync, const struct timeline *line, int index) {
	const struct seat *seat = &world_of(sync)->seats[index];
	const struct rollback_clock *clock = &sync->rollback.clocks[index];
	if (line->taken[index] < seat->added) {
		return seat->inputs[line->taken[index] % QUEUE_SIZE].time;
	}
	return clock->closed && line->match->seats[index].fate == FATE_PLAYING ? clock->time
									       : TIME_NEVER;
}

static void apply_input(struct match *match, uint8_t seat, uint32_t button, bool pressed) {
	match_apply(match, &(struct match_event){pressed ? MATCH_PRESS : MATCH_RELEASE, seat,
						 .value = button});
}

static void apply_event(const struct sync *sync, struct timeline *line, uint8_t index) {
	const struct seat *seat = &world_of(sync)->seats[index];
	if (line->taken[index] < seat->added) {
		struct input input = seat->inputs[line->taken[index]++ % QUEUE_SIZE];
		apply_input(line->match, index, input.button, input.pressed);
		return;
	}
	for (uint32_t button = 0; button < GAME_BUTTONS_MAX; button++) {
		apply_input(line->match, index, button, false);
	}
	match_apply(line->match,
		    &(struct match_event){MATCH_OUT, index, .ended = line->match->now});
}

/* Within a millisecond the timers come first, and then each seat in order. */
static void run(const struct sync *sync, struct timeline *line, int64_t until) {
	while (!line->match->over) {
		uint8_t first = 0;
		for (uint8_t i = 1; i < sync->rollback.seat_count; i++) {
			if (next_event(sync, line, i) < next_event(sync, line, first)) {
				first = i;
			}
		}
		int64_t due = next_event(sync, line, first);
		match_advance(line->match, MIN(due, until));
		if (due > until) {
			return;
		}
		/* The timers may have ended the seat, which then has no forfeit to come. */
		if (next_event(sync, line, first) == due) {
			apply_event(sync, line, first);
		}
	}
}

static void predict(const struct sync *sync) {
	struct world *world = world_of(sync);
	if (world->mispredicted) {
		match_fork(&world->fork, world->fork_state, world->confirmed.match);
		world->predicted = world->confirmed;
		world->predicted.match = &world->fork;
		world->mispredicted = false;
	}
	run(sync, &world->predicted, world->now);
	sync->netplay->runner->prediction = (struct prediction){&world->fork, world->now};
}

/* Taking what any seat says, and speaking for our own. */

static void add_input(struct world *world, struct seat *seat, int64_t time,
		      const struct message *message) {
	seat->inputs[seat->added++ % QUEUE_SIZE] =
		(struct input){time, (uint8_t)message->input.button, message->input.pressed != 0};
	world->mispredicted |= time <= world->now;
}

/* The message has been admitted, so the seat's clock is at its time. */
static void take(struct sync *sync, const struct message *message) {
	struct world *world = world_of(sync);
	struct seat *seat = &world->seats[message->seat];
	if (message->kind == MESSAGE_OUT) {
		/* What the host had not heard by then never happened. */
		seat->added = MIN(seat->added, seat->admitted);
		seat->said.closed = true;
		seat->ending = false;
		world->mispredicted = true;
	} else if (message->kind == MESSAGE_INPUT) {
		seat->admitted++;
		if (!is_own(&sync->rollback, message->seat)) {
			add_input(world, seat, sync->rollback.clocks[message->seat].time, message);
		}
	}
}

/* The host may put a guest out at any moment, so a guest's word counts only once it is echoed. */
static void say(struct sync *sync, const struct message *message) {
	sync->send(sync->context, GAME_NOBODY, message);
	if (sync->role != SYNC_GUEST && admit_any(&sync->rollback, message)) {
		take(sync, message);
	}
}

static bool speaks_for(const struct sync *sync, uint32_t seat) {
	return is_own(&sync->rollback, seat) && !world_of(sync)->seats[seat].said.closed;
}

/* A change that cannot be sent now is not queued: the buttons are looked at again later. */
static void say_buttons(struct sync *sync, uint32_t index) {
	struct world *world = world_of(sync);
	struct seat *seat = &world->seats[index];
	uint32_t wanted = world->confirmed.match->players[index].wanted;
	while (speaks_for(sync, index) && sync->awaited == GAME_NOBODY && seat->held != wanted &&
	       clock_move(&seat->said, world->now, true)) {
		uint32_t button = (uint32_t)__builtin_ctz(seat->held ^ wanted);
		seat->held ^= BIT(button);
		struct message input = {
			MESSAGE_INPUT, .seat = index,
			.input = {(uint16_t)world->now, button, (wanted & BIT(button)) != 0}};
		add_input(world, seat, world->now, &input);
		say(sync, &input);
	}
}

static void announce(struct sync *sync, const struct match_event *event) {
	struct seat *seat = &world_of(sync)->seats[event->seat];
	if (event->kind == MATCH_PRESS || event->kind == MATCH_RELEASE) {
		say_buttons(sync, event->seat);
	} else if (event->kind == MATCH_OUT || event->kind == MATCH_SURVIVED) {
		seat->end = sync_message(sync, event);
		seat->ending = !seat->said.closed;
	}
}

/* Confirmed play, and its checksums. */

static uint32_t *kept_checksum(struct world *world, int64_t time) {
	return &world->checksums[time / PERIOD_MS % CHECKSUMS_KEPT];
}

static void say_checksum(struct sync *sync) {
	const struct match *match = world_of(sync)->confirmed.match;
	if (sync->role != SYNC_GUEST) {
		sync->send(sync->context, GAME_NOBODY,
			   &(struct message){MESSAGE_CHECKSUM, .match = sync->match,
					     .checksum = {match->over, (uint32_t)match->now,
							  match_checksum(match, 0)}});
	}
}

/* These follow the last checksum: a world that ends at one console alone is no forfeit. */
static void say_ends(struct sync *sync) {
	for (int i = 0; i < sync->rollback.seat_count; i++) {
		struct seat *seat = &world_of(sync)->seats[i];
		if (seat->ending) {
			seat->ending = false;
			seat->said.closed = true;
			say(sync, &seat->end);
		}
	}
}

static void confirm(struct sync *sync) {
	struct world *world = world_of(sync);
	const struct match *match = world->confirmed.match;
	/* One that closes a seat can move the horizon, so it is read afresh each time round. */
	for (int64_t done = -1; !match->over && done < horizon(&sync->rollback) - 1;) {
		done = MIN(horizon(&sync->rollback) - 1, world->checksum_due);
		run(sync, &world->confirmed, done);
		if (match->over) {
			say_checksum(sync);
		} else if (done == world->checksum_due) {
			*kept_checksum(world, done) = match_checksum(match, 0);
			world->checksum_due += PERIOD_MS;
			say_checksum(sync);
		}
		say_ends(sync);
	}
	say_ends(sync);
	/* Only a console that has no seat to wait for can be overtaken. */
	if (match->now > world->now) {
		world->now = match->now;
		world->mispredicted = true;
	}
}

/* A checksum follows all the inputs that made it, so ours for that time is already here. */
static bool agrees(struct world *world, const struct message *message) {
	const struct match *match = world->confirmed.match;
	int64_t time = message->checksum.time;
	if (message->checksum.over != 0) {
		return match->over && time == match->now &&
		       message->checksum.value == match_checksum(match, 0);
	}
	return time < world->checksum_due && message->checksum.value == *kept_checksum(world, time);
}

/*
 * Keeping the clocks level. A message seems late by the line's delay plus however far our clock is
 * ahead of its sender's. Both ends report that lead, and half the difference is the clocks' alone.
 */

static void measure_lead(struct sync *sync, const struct message *message) {
	struct world *world = world_of(sync);
	struct seat *seat = &world->seats[message->seat];
	int64_t lead = (world->now - sync->rollback.clocks[message->seat].time) / LEAD_UNIT_MS;
	seat->lead = (int8_t)CLAMP(lead, INT8_MIN, seat->lead);
	int own = slowest_seat(&sync->rollback, sync->rollback.own);
	if (own < message->size && (int8_t)message->tail[own] != LEAD_UNKNOWN &&
	    seat->last_lead != LEAD_UNKNOWN) {
		seat->ahead_ms = (seat->last_lead - (int8_t)message->tail[own]) * LEAD_UNIT_MS / 2;
	}
}

/* Ends a period: fills in the report, and decides how much time to lose in the next. */
static void report_leads(struct sync *sync, struct message *step) {
	struct world *world = world_of(sync);
	int ahead_ms = 0;
	for (int i = 0; i < sync->rollback.seat_count; i++) {
		struct seat *seat = &world->seats[i];
		step->tail[step->size++] = (uint8_t)seat->lead;
		seat->last_lead = seat->lead;
		seat->lead = LEAD_UNKNOWN;
		ahead_ms = MAX(ahead_ms, seat->ahead_ms);
		seat->ahead_ms = 0;
	}
	world->slip_ms = ahead_ms > LEVEL_MS ? ahead_ms / LEVEL_DAMPING : 0;
}

/* Returns the time to go to instead. */
static int64_t slip(struct world *world, int64_t time) {
	int64_t ms = MIN(world->slip_ms, (time - world->slipped) / SLIP_EVERY_MS);
	ms = CLAMP(ms, 0, time - world->now);
	world->slip_ms -= (int)ms;
	if (ms > 0 || world->slip_ms == 0) {
		world->slipped = time;
	}
	return time - ms;
}

static int64_t step_due(const struct world *world) {
	int64_t depth = world->stepped - world->confirmed.match->now;
	return world->stepped + CLAMP(depth / STEPS_PER_DEPTH, STEP_MS_MIN, STEP_MS_MAX);
}

static void say_steps(struct sync *sync) {
	struct world *world = world_of(sync);
	struct message step = {MESSAGE_STEP, .input = {(uint16_t)world->now}};
	if (world->now / PERIOD_MS != world->stepped / PERIOD_MS) {
		report_leads(sync, &step);
	}
	world->stepped = world->now;
	bool watching = true;
	for (step.seat = 0; step.seat < sync->rollback.seat_count; step.seat++) {
		if (speaks_for(sync, step.seat)) {
			watching = false;
			clock_move(&world->seats[step.seat].said, world->now, false);
			say(sync, &step);
		}
	}
	/* One who only watches has no reason to guess further than it takes to move smoothly. */
	if (watching) {
		world->slip_ms = (int)MAX(world->now - horizon(&sync->rollback) - STEP_MS_MAX, 0);
	}
}

/* The strategy. */

static void start(struct sync *sync, const struct match_config *config) {
	struct world *world = world_of(sync);
	memset(world, 0, offsetof(struct world, fork_state));
	world->confirmed.match = &sync->netplay->runner->match;
	world->mispredicted = true;
	world->checksum_due = PERIOD_MS;
	sync->rollback = (struct rollback){.seat_count = config->seat_count};
	for (int i = 0; i < config->seat_count; i++) {
		sync->rollback.own |= config->seats[i].kind != SEAT_REMOTE ? BIT(i) : 0;
		world->seats[i].lead = world->seats[i].last_lead = LEAD_UNKNOWN;
	}
}

static bool has_stopped(const struct sync *sync) {
	return sync->desynced || world_of(sync)->confirmed.match->over;
}

static void receive(struct sync *sync, const struct message *message) {
	struct world *world = world_of(sync);
	if (message->kind == MESSAGE_CHECKSUM) {
		sync->desynced |= !world->confirmed.match->abandoned && !agrees(world, message);
	} else if ((is_timed(message) || message->kind == MESSAGE_OUT) && !has_stopped(sync)) {
		if (is_timed(message) && !is_own(&sync->rollback, message->seat)) {
			measure_lead(sync, message);
		}
		take(sync, message);
		/* At once, even in a pause: the queues have room for one window and no more. */
		confirm(sync);
		runner_follow(sync->netplay->runner);
	}
}

/* A guest that gets no echo is the one who is cut off, so it names the host, in the first seat. */
static uint8_t awaited_seat(const struct sync *sync) {
	const struct rollback *rollback = &sync->rollback;
	int64_t now = world_of(sync)->now;
	if (now < window_end(rollback)) {
		return GAME_NOBODY;
	}
	int own = slowest_seat(rollback, rollback->own);
	bool unechoed = sync->role == SYNC_GUEST && own != GAME_NOBODY &&
			now - rollback->clocks[own].time > ROLLBACK_WINDOW_MS / 2;
	return unechoed ? 0 : (uint8_t)slowest_seat(rollback, ~rollback->own);
}

/* When this console next has something to say. */
static int64_t next_word(const struct world *world) {
	return time_sooner(step_due(world),
			   match_bots_deadline(world->confirmed.match, &world->fork));
}

static void advance(struct sync *sync, int64_t time) {
	struct world *world = world_of(sync);
	struct rollback *rollback = &sync->rollback;
	time = slip(world, MAX(time, world->now));
	predict(sync);
	while (!has_stopped(sync)) {
		int64_t stop = MIN(MIN(time, window_end(rollback)), next_word(world));
		bool moved = stop > world->now;
		world->now = MAX(world->now, stop);
		sync->awaited = awaited_seat(sync);
		predict(sync);
		match_run_bots(world->confirmed.match, &world->fork);
		for (uint32_t i = 0; i < rollback->seat_count; i++) {
			say_buttons(sync, i);
		}
		if (world->now >= step_due(world)) {
			say_steps(sync);
		}
		confirm(sync);
		predict(sync);
		if (!moved && (world->now >= MIN(time, window_end(rollback)))) {
			break;
		}
	}
}

static int64_t deadline(const struct sync *sync) {
	const struct world *world = world_of(sync);
	if (world->now >= window_end(&sync->rollback)) {
		return TIME_NEVER;
	}
	if (world->mispredicted || sync->awaited != GAME_NOBODY) {
		return world->now;
	}
	int64_t due = time_sooner(next_word(world), match_deadline(&world->fork));
	return MIN(due, window_end(&sync->rollback));
}

const struct sync_strategy rollback_strategy = {
	.start = start,
	.announce = announce,
	.advance = advance,
	.admit = admit,
	.receive = receive,
	.deadline = deadline,
	.echoes = true,
};
