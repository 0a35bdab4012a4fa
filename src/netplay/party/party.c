/* A party's beginning and end, who comes and goes, and where each message goes. */
#include <string.h>

#include "baudcade/netplay/party_parts.h"

void party_init(struct party *party, struct console *console,
		const struct party_transport *transport) {
	party->console = console;
	party->transport = transport;
}

void party_begin(struct party *party, bool hosting, int quorum) {
	size_t kept = offsetof(struct party, active);
	memset((char *)party + kept, 0, sizeof(*party) - kept);
	party->active = true;
	party->hosting = hosting;
	party->quorum = quorum;
	party->self = hosting ? PARTY_HOST : GAME_NOBODY;
	party_tick(party);
}

void party_end(struct party *party, const char *notice, const char *remedy) {
	if (!party->active) {
		return;
	}
	party->active = false;
	party->ready = false;
	party->undecided = 0;
	if (party_has_play(party) && party->console->runner.purpose == RUNNER_FOR_REAL) {
		driver_cut_short(party, notice, remedy);
	} else if (party_is_entered(party) && notice != NULL) {
		console_notify(party->console, "%s.", notice);
	}
	party->joined = false;
}

bool party_is_guest(const struct party *party, int member) {
	return member > PARTY_HOST && member < PARTY_MEMBERS_MAX &&
	       party->members[member].state != MEMBER_NONE && party->members[member].level == 0;
}

void party_send_to(struct party *party, int member, const struct message *message) {
	if (party->active) {
		party->transport->send(party->console, member, message);
	}
}

void party_send(struct party *party, int except, const struct message *message) {
	if (!party->hosting) {
		party_send_to(party, PARTY_HOST, message);
		return;
	}
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		if (i != except && party_is_guest(party, i)) {
			party_send_to(party, i, message);
		}
	}
}

int party_vacancy(const struct party *party) {
	int bot = -1;
	for (int i = PARTY_HOST + 1; i < PARTY_MEMBERS_MAX; i++) {
		if (party->members[i].state == MEMBER_NONE) {
			return i;
		}
		bot = party->members[i].level > 0 ? i : bot;
	}
	return bot;
}

void party_admit(struct party *party, int member) {
	members_set(party, member, (struct member){.state = MEMBER_AWAY}, false);
	members_introduce(party, member);
	terms_introduce(party, member);
	round_introduce(party, member);
}

void party_remove(struct party *party, int member, bool lost) {
	if (party->active && party_is_guest(party, member)) {
		members_set(party, member, (struct member){0}, lost);
		round_forfeit(party, member);
	}
}

void party_enter(struct party *party) {
	party->console->party = party;
	party->proposed = false;
	party->ready = false;
	screen_open(&party->console->ui, &lobby_screen);
	party_tick(party);
}

bool party_is_entered(const struct party *party) {
	return party->console->party == party && screen_is_open(&party->console->ui, &lobby_screen);
}

bool party_has_play(const struct party *party) {
	const struct console *console = party->console;
	return console->party == party && console->runner.phase != RUNNER_IDLE &&
	       console->runner.driver == party_driver(party);
}

bool party_is_playing(const struct party *party) {
	return party->undecided != 0;
}

void party_receive(struct party *party, int member, const struct message *message) {
	if (!party->active || (party->hosting && !party_is_guest(party, member))) {
		return;
	}
	switch (message->kind) {
	case MESSAGE_MEMBER:
		members_receive(party, member, message);
		break;
	case MESSAGE_LAYOUT:
	case MESSAGE_SETUP:
		terms_receive(party, member, message);
		break;
	case MESSAGE_START:
		if (!party->hosting) {
			round_join(party, message);
		}
		break;
	default:
		exchange_receive(party, member, message);
		break;
	}
}

void party_stall(struct party *party, const char *notice, const char *remedy) {
	party->stall = driver_notice(notice, remedy);
	driver_follow(party);
}

/* With --bot, the computer is ready whenever it has the lobby before it. */
static void answer_for_bot(struct party *party) {
	const struct console *console = party->console;
	if (console->options.bot > 0 && party_is_entered(party) && party->terms.game != NULL &&
	    screen_top(&console->ui) == &lobby_screen &&
	    !autopilot_is_done(&console->runner.autopilot)) {
		party->ready = true;
	}
}

void party_tick(struct party *party) {
	if (party->active && party_is_entered(party) && !party->proposed) {
		struct terms terms;
		terms_from_selection(party->console, &terms);
		party->proposed = true;
		terms_propose(party, &terms, true);
	}
	if (party->active) {
		answer_for_bot(party);
		members_tell_self(party);
		round_start_if_due(party);
	}
	driver_follow(party);
}

int64_t party_deadline(const struct party *party) {
	const struct runner *play = &party->console->runner;
	if (!party->joined || play->phase != RUNNER_RUNNING ||
	    !play->match.plan.game->shared_world) {
		return TIME_NEVER;
	}
	int64_t due = lockstep_step_due(&party->lockstep, &play->match);
	return due <= lockstep_horizon(&party->lockstep, &play->match) ? play->origin + due
								       : TIME_NEVER;
}
