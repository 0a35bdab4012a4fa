/* The events of a match as messages: ours going out, and the others' coming in and passed on. */
#include <string.h>

#include "baudcade/netplay/party_parts.h"

struct message exchange_message(const struct party *party, const struct match_event *event) {
	struct message message = {.match = party->match, .seat = event->seat};
	if (event->kind == MATCH_RECORD) {
		message.kind = MESSAGE_RECORD;
		message.record.kind = event->record->kind;
		message_set_tail(&message, event->record->bytes, event->record->size);
	} else if (event->kind == MATCH_ATTACK) {
		message.kind = MESSAGE_ATTACK;
		message.attack.target = event->target;
		message.attack.rows = event->value;
	} else if (event->kind == MATCH_AIM) {
		message.kind = MESSAGE_AIM;
		message.aim.target = event->target;
		message.aim.kind = event->value;
	} else {
		message.kind = MESSAGE_OUT;
		message.out.survived = event->kind == MATCH_SURVIVED;
		message.out.time = (uint32_t)event->ended;
		message.out.score = event->value;
	}
	return message;
}

static bool is_remote(const struct match *match, uint32_t seat) {
	return seat < match->plan.seat_count && match->plan.seats[seat].kind == SEAT_REMOTE;
}

static void send_in_step(struct party *party, struct message message) {
	lockstep_take(&party->lockstep, party->console->runner.match.plan.viewer, &message);
	party_send(party, GAME_NOBODY, &message);
}

void exchange_announce(void *context, const struct match_event *event) {
	struct console *console = context;
	struct party *party = console->party;
	const struct match *match = &console->runner.match;
	if (!party->joined) {
		return;
	}
	if (event->kind == MATCH_PRESS || event->kind == MATCH_RELEASE) {
		send_in_step(party, lockstep_input(&party->lockstep, match, event));
		return;
	}
	struct message message = exchange_message(party, event);
	if (event->kind == MATCH_ATTACK && is_remote(match, event->target)) {
		struct crossing *crossing = &party->crossings[event->seat][event->target];
		message.attack.number = crossing_send(crossing, (uint8_t)event->value);
		message.attack.seen = crossing->applied;
		console->traffic.rows_sent += event->value;
	}
	if (message.kind == MESSAGE_OUT) {
		party->undecided &= ~BIT(event->seat);
	}
	party_send(party, GAME_NOBODY, &message);
}

void exchange_advance(void *context, int64_t time) {
	struct console *console = context;
	struct party *party = console->party;
	struct match *match = &console->runner.match;
	if (!match->plan.game->shared_world) {
		match_advance(match, time);
		return;
	}
	while (lockstep_advance(&party->lockstep, match, time)) {
		if (match->now >= lockstep_step_due(&party->lockstep, match)) {
			send_in_step(party, lockstep_step(&party->lockstep, match));
		}
	}
}

/* Returns the rows that are to land. */
static uint32_t take_attack(struct party *party, const struct message *message) {
	const struct match *match = &party->console->runner.match;
	uint8_t rows = (uint8_t)message->attack.rows;
	uint32_t target = message->attack.target;
	if (target >= match->plan.seat_count || is_remote(match, target)) {
		return rows;
	}
	struct crossing *crossing = &party->crossings[target][message->seat];
	if (message->attack.number != (uint16_t)(crossing->applied + 1)) {
		return 0;
	}
	crossing->applied++;
	party->console->traffic.rows_received += rows;
	bool cancels = (match->plan.game->cancelling_rules & BIT(match->plan.setup.rules)) != 0;
	return cancels ? crossing_cancel(crossing, rows, (uint16_t)message->attack.seen) : rows;
}

static void apply(struct party *party, const struct message *message) {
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
		event.value = take_attack(party, message);
	} else if (message->kind == MESSAGE_AIM) {
		event.kind = MATCH_AIM;
		event.target = (uint8_t)message->aim.target;
		event.value = message->aim.kind;
	} else {
		event.kind = message->out.survived != 0 ? MATCH_SURVIVED : MATCH_OUT;
		event.ended = message->out.time;
		event.value = message->out.score;
	}
	runner_apply(&party->console->runner, &event);
}

/* A guest speaks only for its own seat, and says once how that ended. */
static bool pass_on(struct party *party, int from, const struct message *message) {
	if (message->seat >= MATCH_SEATS_MAX || party->owners[message->seat] != from) {
		return false;
	}
	if (message->kind == MESSAGE_OUT) {
		if ((party->undecided & BIT(message->seat)) == 0) {
			return false;
		}
		party->undecided &= ~BIT(message->seat);
	}
	party_send(party, from, message);
	return true;
}

/* Both ends see for themselves all that happens in a shared world. */
static void take_event(struct party *party, int from, const struct message *message) {
	const struct match *match = &party->console->runner.match;
	if ((!party->hosting || pass_on(party, from, message)) && party->joined &&
	    is_remote(match, message->seat) && !match->plan.game->shared_world) {
		apply(party, message);
	}
}

static void take_step(struct party *party, const struct message *message) {
	const struct match *match = &party->console->runner.match;
	if (party->joined && match->plan.game->shared_world && !match->over) {
		lockstep_take(&party->lockstep, 1 - match->plan.viewer, message);
	}
}

/* The higher count wins, so that the ends agree whatever crosses on the wire. */
static void take_pause(struct party *party, const struct message *message) {
	uint16_t ahead = (uint16_t)(message->pause.count - party->pauses);
	if (party->transport->head_to_head && ahead > 0 && ahead <= INT16_MAX) {
		party->pauses = (uint16_t)message->pause.count;
		party->paused_there = true;
		driver_follow(party);
	}
}

static void take_quit(struct party *party, int from) {
	const struct runner *play = &party->console->runner;
	if (party->transport->head_to_head) {
		party->undecided = 0;
		if (party->joined && play->phase != RUNNER_OVER) {
			char notice[sizeof(play->notice)];
			TEXT_SET(notice, "%s has left the game",
				 play->match.plan.seats[1 - play->match.plan.viewer].name);
			driver_cut_short(party, notice, NULL);
		}
	} else if (party->hosting) {
		round_forfeit(party, from);
	}
}

void exchange_quit(struct party *party) {
	if (party->hosting && !party->transport->head_to_head) {
		round_forfeit(party, PARTY_HOST);
		return;
	}
	party->undecided = 0;
	party_send(party, GAME_NOBODY, &(struct message){MESSAGE_QUIT, .match = party->match});
}

void exchange_receive(struct party *party, int from, const struct message *message) {
	if (message->kind == MESSAGE_STEP || message->kind == MESSAGE_INPUT) {
		take_step(party, message);
	} else if (message->match != party->match) {
		return;
	} else if (message->kind == MESSAGE_PAUSE) {
		take_pause(party, message);
	} else if (message->kind == MESSAGE_QUIT) {
		take_quit(party, from);
	} else if (message->kind >= MESSAGE_RECORD && message->kind <= MESSAGE_OUT) {
		take_event(party, from, message);
	}
}
