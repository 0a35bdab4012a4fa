#include "baudcade/netplay/lockstep.h"

/* Less than the delay, which leaves the difference for the message to arrive in. */
#define STEP_MS 16

void lockstep_start(struct lockstep *lockstep) {
	lockstep->overflowed = false;
	for (size_t i = 0; i < ARRAY_LENGTH(lockstep->seats); i++) {
		lockstep->seats[i].clock = LOCKSTEP_DELAY_MS;
		lockstep->seats[i].taken = lockstep->seats[i].added;
	}
}

void lockstep_take(struct lockstep *lockstep, int index, const struct message *message) {
	struct lockstep_seat *seat = &lockstep->seats[index];
	seat->clock += message->input.ms;
	if (message->kind != MESSAGE_INPUT) {
		return;
	}
	if (seat->added - seat->taken == LOCKSTEP_QUEUE) {
		lockstep->overflowed = true;
		return;
	}
	seat->inputs[seat->added++ % LOCKSTEP_QUEUE] = (struct lockstep_input){
		seat->clock,
		(uint8_t)message->input.button,
		message->input.pressed != 0,
	};
}

struct message lockstep_step(const struct lockstep *lockstep, const struct match *match) {
	int64_t ms = match->now + LOCKSTEP_DELAY_MS - lockstep->seats[match->plan.viewer].clock;
	return (struct message){MESSAGE_STEP, .input = {(uint32_t)ms}};
}

struct message lockstep_input(const struct lockstep *lockstep, const struct match *match,
			      const struct match_event *event) {
	struct message message = lockstep_step(lockstep, match);
	message.kind = MESSAGE_INPUT;
	message.input.button = event->value;
	message.input.pressed = event->kind == MATCH_PRESS;
	return message;
}

int64_t lockstep_step_due(const struct lockstep *lockstep, const struct match *match) {
	return lockstep->seats[match->plan.viewer].clock - LOCKSTEP_DELAY_MS + STEP_MS;
}

int64_t lockstep_horizon(const struct lockstep *lockstep, const struct match *match) {
	return lockstep->seats[1 - match->plan.viewer].clock - 1;
}

static int64_t next_time(const struct lockstep_seat *seat) {
	return seat->taken != seat->added ? seat->inputs[seat->taken % LOCKSTEP_QUEUE].time
					  : TIME_NEVER;
}

static void apply_inputs(struct lockstep *lockstep, struct match *match, uint8_t index) {
	struct lockstep_seat *seat = &lockstep->seats[index];
	while (next_time(seat) <= match->now) {
		struct lockstep_input input = seat->inputs[seat->taken++ % LOCKSTEP_QUEUE];
		match_apply(match,
			    &(struct match_event){input.pressed ? MATCH_PRESS : MATCH_RELEASE,
						  index, .value = input.button});
	}
}

/* No further than the delay at once: a bot's press on the way must not be overtaken. */
bool lockstep_advance(struct lockstep *lockstep, struct match *match, int64_t time) {
	int64_t stop = time_sooner(next_time(&lockstep->seats[0]), next_time(&lockstep->seats[1]));
	stop = time_sooner(stop, lockstep_horizon(lockstep, match));
	stop = time_sooner(stop, MIN(time, match->now + LOCKSTEP_DELAY_MS));
	if (match->over || stop <= match->now) {
		return false;
	}
	match_advance(match, stop);
	apply_inputs(lockstep, match, 0);
	apply_inputs(lockstep, match, 1);
	return true;
}
