/* How a match starts on every console, and what the host does for those who miss or leave it. */
#include <string.h>

#include "baudcade/netplay/party_parts.h"

#define NAME_SEPARATOR ","

static uint8_t read_names(const struct message *start, struct match_plan *plan) {
	char names[MESSAGE_TAIL_MAX + 1];
	message_get_text(start, names, sizeof(names));
	uint8_t count = 0;
	for (const char *name = names; *name != '\0' && count < MATCH_SEATS_MAX; count++) {
		int length = (int)strcspn(name, NAME_SEPARATOR);
		plan->seats[count].kind = SEAT_REMOTE;
		TEXT_SET(plan->seats[count].name, "%.*s", length, name);
		name_set(plan->seats[count].name, plan->seats[count].name);
		name += length + (name[length] != '\0');
	}
	return count;
}

/* The seats that are played here are left to the caller. */
static bool make_plan(const struct party *party, const struct message *start,
		      struct match_plan *plan) {
	const struct terms *terms = &party->terms;
	if (terms->game == NULL) {
		return false;
	}
	*plan = (struct match_plan){.game = terms->game};
	settings_make_setup(party->console->settings, terms->game,
			    game_mode_against(terms->game, party->transport->opponent),
			    &plan->setup);
	plan->setup.seed = start->start.seed;
	plan->setup.rules = terms->rules;
	TEXT_SET(plan->setup.position, "%s", terms->layout);
	plan->seat_count = read_names(start, plan);
	if (start->seat < plan->seat_count) {
		plan->viewer = (uint8_t)start->seat;
		plan->seats[plan->viewer].kind = SEAT_PERSON;
	}
	return party->transport->head_to_head ? plan->seat_count == 2 && start->seat < 2
					      : plan->seat_count >= 2;
}

static void play(struct party *party, const struct message *start, const struct match_plan *plan) {
	struct console *console = party->console;
	bool watching = start->seat >= plan->seat_count;
	party->joined = false;
	if (watching) {
		runner_stop(&console->runner);
	} else if (!screen_is_open(&console->ui, &play_screen)) {
		screen_close_above(&console->ui, &lobby_screen);
	}
	party->joined = true;
	party->ready &= watching;
	party->said.state = MEMBER_NONE;
	party->pauses = 0;
	party->farewell = (struct party_notice){0};
	memset(party->crossings, 0, sizeof(party->crossings));
	lockstep_start(&party->lockstep);
	struct match_config config = *plan;
	config.first_to = party->terms.first_to;
	runner_start(&console->runner,
		     &(struct runner_request){
			     .config = &config,
			     .context = console,
			     .driver = party_driver(party),
			     .purpose = watching ? RUNNER_CASUAL : RUNNER_FOR_REAL,
			     .countdown_ms = start->start.elapsed > 0 ? 0 : RUNNER_COUNTDOWN_MS,
			     .next_round = start->start.next_round != 0,
		     });
	if (watching) {
		match_advance(&console->runner.match, start->start.elapsed);
	} else {
		console->traffic.peer = party->transport->peer;
	}
}

void round_join(struct party *party, const struct message *start) {
	struct match_plan plan;
	party->match = (uint8_t)start->match;
	if (make_plan(party, start, &plan) && party_is_entered(party) &&
	    !autopilot_is_done(&party->console->runner.autopilot)) {
		play(party, start, &plan);
	} else {
		party->joined = false;
		party->said.state = MEMBER_NONE;
		exchange_quit(party);
	}
}

/* Makes the start message, and returns the member in each seat and their number. */
static int seat_members(struct party *party, uint32_t states, int members[MATCH_SEATS_MAX]) {
	struct console *console = party->console;
	party->start = (struct message){
		MESSAGE_START,
		.match = ++party->match,
		.start = {ui_next_seed(&console->ui),
			  party->in_series &&
				  !series_is_over(&console->runner.series, &console->runner.match)},
	};
	char names[MESSAGE_TAIL_MAX];
	struct text text = TEXT_IN(names);
	int count = 0;
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		if ((states & BIT(party->members[i].state)) != 0) {
			char name[MATCH_NAME_SIZE];
			members_name(party, i, name);
			text_add(&text, "%s%s", count > 0 ? NAME_SEPARATOR : "", name);
			members[count++] = i;
		}
	}
	message_set_tail(&party->start, names, text.length);
	return count;
}

static struct message start_for(const struct party *party, int member) {
	struct message start = party->start;
	const uint8_t *seat = memchr(party->owners, member, sizeof(party->owners));
	start.seat = seat != NULL ? (uint32_t)(seat - party->owners) : GAME_NOBODY;
	return start;
}

void round_start(struct party *party, uint32_t states) {
	int members[MATCH_SEATS_MAX];
	int count = seat_members(party, states, members);
	party->quorum = 0;
	party->undecided = BIT(count) - 1;
	party->started = party->console->now + RUNNER_COUNTDOWN_MS;
	memset(party->owners, GAME_NOBODY, sizeof(party->owners));
	for (int seat = 0; seat < count; seat++) {
		struct member member = party->members[members[seat]];
		party->owners[seat] = member.level > 0 ? PARTY_HOST : (uint8_t)members[seat];
		if (member.level == 0) {
			member.state = MEMBER_PLAYING;
			members_set(party, members[seat], member, false);
		}
	}
	party->in_series = count == party_count(party);
	for (int guest = 0; guest < PARTY_MEMBERS_MAX; guest++) {
		if (party_is_guest(party, guest)) {
			struct message start = start_for(party, guest);
			party_send_to(party, guest, &start);
		}
	}
	struct message start = start_for(party, PARTY_HOST);
	struct match_plan plan;
	make_plan(party, &start, &plan);
	for (int seat = 0; seat < count; seat++) {
		uint8_t level = party->members[members[seat]].level;
		if (level > 0) {
			plan.seats[seat].kind = SEAT_BOT;
			plan.seats[seat].level = level;
		}
	}
	play(party, &start, &plan);
}

void round_start_if_due(struct party *party) {
	if (!party->hosting || party_is_playing(party) || party->terms.game == NULL) {
		return;
	}
	uint32_t states = BIT(MEMBER_READY) | (party->quorum > 0 ? BIT(MEMBER_WAITING) : 0);
	int count = members_count(party, states);
	if (count == party_count(party) && count >= MAX(party->quorum, 2)) {
		round_start(party, states);
	}
}

static uint32_t elapsed(const struct party *party) {
	return (uint32_t)CLAMP(party->console->now - party->started, 0, UINT32_MAX);
}

static void send_event(struct party *party, int guest, struct match_event event) {
	struct message message = exchange_message(party, &event);
	party_send_to(party, guest, &message);
}

/* Shows one who comes late a seat as the host sees it. */
static void introduce_seat(struct party *party, int guest, uint8_t index) {
	const struct match *match = &party->console->runner.match;
	const struct match_seat *seat = &match->seats[index];
	struct record view = {.kind = RECORD_VIEW};
	if (match->plan.game->emit(seat->state, &view)) {
		send_event(party, guest,
			   (struct match_event){MATCH_RECORD, index, .record = &view});
	}
	if (seat->fate == FATE_OUT) {
		send_event(party, guest,
			   (struct match_event){MATCH_OUT, index, .value = seat->final_score,
						.ended = seat->ended});
	} else if (seat->target != GAME_NOBODY) {
		send_event(
			party, guest,
			(struct match_event){MATCH_AIM, index, seat->target, .value = seat->aim});
	}
}

void round_introduce(struct party *party, int guest) {
	if (!party_is_playing(party) || !party->joined) {
		return;
	}
	struct message start = party->start;
	start.seat = GAME_NOBODY;
	start.start.next_round = false;
	start.start.elapsed = elapsed(party);
	party_send_to(party, guest, &start);
	for (uint8_t i = 0; i < party->console->runner.match.plan.seat_count; i++) {
		introduce_seat(party, guest, i);
	}
}

void round_forfeit(struct party *party, int member) {
	for (uint8_t seat = 0; seat < MATCH_SEATS_MAX; seat++) {
		if (party->owners[seat] != member) {
			continue;
		}
		struct match_event out = {MATCH_OUT, seat, .ended = elapsed(party)};
		struct message message = exchange_message(party, &out);
		exchange_receive(party, member, &message);
		party->owners[seat] = GAME_NOBODY;
	}
}
