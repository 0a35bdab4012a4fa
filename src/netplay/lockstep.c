/*
 * A world that two consoles share, in lockstep. Each end puts its own presses off a little and
 * tells the other, and neither runs past the time that it has heard of.
 */
#include "baudcade/netplay/sync.h"

#define DELAY_MS 48

/* Less than the delay, which leaves the difference for the message to arrive in. */
#define STEP_MS 16

/* More than the delay, so that each checksum is compared before the next is made. */
#define CHECKSUM_MS 256

static struct match *match_of(const struct sync *sync) {
	return &sync->netplay->runner->match;
}

static int own_seat(const struct sync *sync) {
	return match_of(sync)->config.viewer;
}

static void start(struct sync *sync, const struct match_config *config) {
	(void)config;
	for (size_t i = 0; i < ARRAY_LENGTH(sync->lockstep); i++) {
		struct lockstep_seat *seat = &sync->lockstep[i];
		seat->clock = DELAY_MS;
		seat->added = seat->taken = 0;
		seat->check = (struct lockstep_check){0};
	}
}

/* A world that ends sends no more steps, so the other must end in the same millisecond. */
static void compare(struct sync *sync) {
	struct lockstep_check own = sync->lockstep[own_seat(sync)].check;
	struct lockstep_check peer = sync->lockstep[1 - own_seat(sync)].check;
	bool same_moment = own.time == peer.time && own.over == peer.over;
	sync->desynced |= (same_moment && own.checksum != peer.checksum) ||
			  (peer.over && match_of(sync)->now > peer.time) ||
			  (own.over && peer.time > own.time);
}

/* Takes a step, an input or a checksum of either seat. Our own go through here as they are sent. */
static void take(struct sync *sync, int index, const struct message *message) {
	struct lockstep_seat *seat = &sync->lockstep[index];
	if (message->kind == MESSAGE_CHECKSUM) {
		seat->check =
			(struct lockstep_check){message->checksum.time, message->checksum.value,
						message->checksum.over != 0};
		compare(sync);
		return;
	}
	seat->clock += message->input.ms;
	if (message->kind == MESSAGE_INPUT && seat->added - seat->taken == LOCKSTEP_QUEUE) {
		sync->desynced = true;
	} else if (message->kind == MESSAGE_INPUT) {
		seat->inputs[seat->added++ % LOCKSTEP_QUEUE] = (struct lockstep_input){
			seat->clock, (uint8_t)message->input.button, message->input.pressed != 0};
	}
}

static void send(struct sync *sync, struct message message) {
	take(sync, own_seat(sync), &message);
	sync->send(sync->context, GAME_NOBODY, &message);
}

/* How far our own clock must move to be the delay ahead of the game. */
static uint32_t step_ms(const struct sync *sync) {
	return (uint32_t)(match_of(sync)->now + DELAY_MS - sync->lockstep[own_seat(sync)].clock);
}

static void announce(struct sync *sync, const struct match_event *event) {
	if (event->kind == MATCH_PRESS || event->kind == MATCH_RELEASE) {
		send(sync, (struct message){MESSAGE_INPUT, .input = {step_ms(sync), event->value,
								     event->kind == MATCH_PRESS}});
	} else {
		struct message message = sync_message(sync, event);
		sync->send(sync->context, GAME_NOBODY, &message);
	}
}

/* Both ends see for themselves all that happens, so a seat's end is news only to the lobby. */
static void receive(struct sync *sync, const struct message *message) {
	bool timed = message->kind == MESSAGE_STEP || message->kind == MESSAGE_INPUT;
	if (message->kind == MESSAGE_CHECKSUM || (timed && !match_of(sync)->over)) {
		take(sync, 1 - own_seat(sync), message);
	}
}

/* The game time that the match may not pass until more is heard. */
static int64_t horizon(const struct sync *sync) {
	return sync->lockstep[1 - own_seat(sync)].clock - 1;
}

static int64_t next_input(const struct lockstep_seat *seat) {
	return seat->taken != seat->added ? seat->inputs[seat->taken % LOCKSTEP_QUEUE].time
					  : TIME_NEVER;
}

static void apply_inputs(struct lockstep_seat *seat, struct match *match, uint8_t index) {
	while (next_input(seat) <= match->now) {
		struct lockstep_input input = seat->inputs[seat->taken++ % LOCKSTEP_QUEUE];
		match_apply(match,
			    &(struct match_event){input.pressed ? MATCH_PRESS : MATCH_RELEASE,
						  index, .value = input.button});
	}
}

static void advance(struct sync *sync, int64_t time) {
	struct match *match = match_of(sync);
	struct lockstep_seat *seats = sync->lockstep;
	while (!match->over) {
		int64_t check_due = seats[own_seat(sync)].check.time + CHECKSUM_MS;
		int64_t stop = time_sooner(next_input(&seats[0]), next_input(&seats[1]));
		stop = time_sooner(stop, time_sooner(horizon(sync), check_due));
		/* No further than the delay at once: a bot's press on the way must not be
		 * overtaken. */
		stop = time_sooner(stop, MIN(time, match->now + DELAY_MS));
		if (stop <= match->now) {
			break;
		}
		match_advance(match, stop);
		apply_inputs(&seats[0], match, 0);
		apply_inputs(&seats[1], match, 1);
		if (match->over || match->now == check_due) {
			send(sync, (struct message){MESSAGE_CHECKSUM, .match = sync->match,
						    .checksum = {match->over, (uint32_t)match->now,
								 match_checksum(match, 0)}});
		}
		if (step_ms(sync) >= STEP_MS) {
			send(sync, (struct message){MESSAGE_STEP, .input = {step_ms(sync)}});
		}
	}
	compare(sync);
}

static int64_t deadline(const struct sync *sync) {
	int64_t due = sync->lockstep[own_seat(sync)].clock - DELAY_MS + STEP_MS;
	return due <= horizon(sync) ? due : TIME_NEVER;
}

const struct sync_strategy lockstep_strategy = {
	.start = start,
	.announce = announce,
	.advance = advance,
	.receive = receive,
	.deadline = deadline,
};
