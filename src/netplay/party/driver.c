/* What the play screen asks of a party, and what it shows of one: pauses, rematches and notices. */
#include "baudcade/netplay/party_parts.h"

static bool is_paused(const struct party *party) {
	return party->pauses % 2 != 0;
}

static void pause(void *context, bool paused) {
	struct console *console = context;
	struct party *party = console->party;
	if (paused != is_paused(party)) {
		party->pauses++;
		party->paused_there = false;
		party_send(party, GAME_NOBODY,
			   &(struct message){MESSAGE_PAUSE, .match = party->match,
					     .pause = {party->pauses}});
	}
	driver_follow(party);
}

static void again(void *context) {
	struct console *console = context;
	if (console->party->joined) {
		console->party->ready = true;
	} else {
		runner_stop(&console->runner);
	}
}

static void leave(void *context) {
	struct console *console = context;
	struct party *party = console->party;
	bool joined = party->joined;
	party->joined = false;
	if (console->runner.purpose == RUNNER_FOR_REAL) {
		party->ready = false;
		if (joined && console->runner.match.abandoned) {
			exchange_quit(party);
		}
	}
}

static const struct runner_driver head_to_head_driver = {
	.announce = exchange_announce,
	.advance = exchange_advance,
	.pause = pause,
	.again = again,
	.leave = leave,
};

static const struct runner_driver crowd_driver = {
	.announce = exchange_announce,
	.again = again,
	.leave = leave,
};

const struct runner_driver *party_driver(const struct party *party) {
	return party->transport->head_to_head ? &head_to_head_driver : &crowd_driver;
}

struct party_notice driver_notice(const char *notice, const char *remedy) {
	struct party_notice copy;
	TEXT_SET(copy.notice, "%s", notice != NULL ? notice : "");
	TEXT_SET(copy.remedy, "%s", remedy != NULL ? remedy : "");
	return copy;
}

void driver_cut_short(struct party *party, const char *notice, const char *remedy) {
	party->farewell = driver_notice(notice, remedy);
	party->joined = false;
	runner_apply(&party->console->runner, &(struct match_event){.kind = MATCH_ABANDON});
	driver_follow(party);
}

/* Of the first other person who has one, and is in any of these states. */
static bool find_name(const struct party *party, uint32_t states, char name[MATCH_NAME_SIZE]) {
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		const struct member *member = &party->members[i];
		bool person = member->level == 0 && member->name[0] != '\0';
		if (i != party->self && person && (states & BIT(member->state)) != 0) {
			members_name(party, i, name);
			return true;
		}
	}
	return false;
}

void driver_describe_wait(const struct party *party, struct text *line) {
	char name[MATCH_NAME_SIZE];
	if (party->transport->head_to_head && find_name(party, BIT(MEMBER_AWAY), name)) {
		text_add(line, "%s is in the menus", name);
	} else if (party->ready &&
		   find_name(party, ~(BIT(MEMBER_NONE) | BIT(MEMBER_READY)), name)) {
		text_add(line, "Waiting for %s", name);
	} else if (party->ready || party_count(party) < 2) {
		text_add(line, "Waiting for more players");
	} else if (find_name(party, BIT(MEMBER_READY), name)) {
		text_add(line, "%s is ready", name);
	}
}

static struct party_notice find_notice(const struct party *party) {
	const struct runner *play = &party->console->runner;
	struct party_notice found = {0};
	struct text line = TEXT_IN(found.notice);
	if (!party->active || party->farewell.notice[0] != '\0') {
		return party->farewell;
	}
	if (party->stall.notice[0] != '\0') {
		return party->stall;
	}
	if (play->phase == RUNNER_OVER) {
		driver_describe_wait(party, &line);
	} else if (is_paused(party) && party->paused_there) {
		text_add(&line, "Paused by %s",
			 play->match.plan.seats[1 - play->match.plan.viewer].name);
	}
	return found;
}

void driver_follow(struct party *party) {
	struct console *console = party->console;
	if (!party_has_play(party)) {
		return;
	}
	if (party->joined && party->lockstep.overflowed) {
		exchange_quit(party);
		driver_cut_short(party, "The two boards fell out of step", NULL);
	}
	if (is_paused(party) || party->stall.notice[0] != '\0') {
		runner_pause(&console->runner);
	} else {
		runner_resume(&console->runner, RUNNER_COUNTDOWN_MS);
	}
	console->runner.deserted = !party->active;
	struct party_notice found = find_notice(party);
	runner_set_notice(&console->runner, found.notice, found.remedy);
}
