#include "support/lobby_fixture.h"

#include <stdlib.h>

#include "support/test.h"

#define STEP_MS 8
#define MATCH_MS_MAX (3600 * 1000)

static struct lobby_fixture *the_circle;

static void post(struct console *console, int member, const struct message *message) {
	struct lobby_fixture *group = the_circle;
	int from = 0;
	while (group->parties[from].console != console) {
		from++;
	}
	assert_true(group->posted - group->delivered < LOBBY_FIXTURE_LETTERS_MAX);
	struct letter *letter = &group->letters[group->posted++ % LOBBY_FIXTURE_LETTERS_MAX];
	*letter = (struct letter){group->now + group->delay_ms, from, .to = member};
	uint8_t bytes[MESSAGE_SIZE_MAX];
	assert_true(message_decode(&letter->message, bytes, message_encode(message, bytes)));
}

static void leave(struct console *console) {
	(void)console;
}

struct lobby_fixture *lobby_fixture_create(bool head_to_head) {
	the_circle = calloc(1, sizeof(*the_circle));
	assert_non_null(the_circle);
	the_circle->now = CONSOLE_FIXTURE_EPOCH;
	the_circle->transport = (struct party_transport){
		.title = "Lobby",
		.peer = head_to_head ? "extended" : "lan",
		.opponent = head_to_head ? OPPONENT_CABLE : OPPONENT_LAN,
		.head_to_head = head_to_head,
		.send = post,
		.leave = leave,
	};
	return the_circle;
}

void lobby_fixture_destroy(struct lobby_fixture *group) {
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		if (group->fixtures[i] != NULL) {
			console_fixture_destroy(group->fixtures[i]);
		}
	}
	free(group);
}

struct console_fixture *lobby_fixture_add(struct lobby_fixture *group, int member, const char *game,
					  const char *name, int bot) {
	struct console_fixture *fixture = console_fixture_create();
	struct party *party = &group->parties[member];
	group->fixtures[member] = fixture;
	fixture->now = group->now;
	fixture->options.bot = bot;
	console_fixture_set(fixture, "console.name", name);
	console_fixture_start(fixture);
	struct selection *selection = &console_ui(fixture->console)->selection;
	selection->game = game_find(game);
	selection->mode = game_mode_against(selection->game, group->transport.opponent);
	party_init(party, fixture->console, &group->transport);
	party_begin(party, member == PARTY_HOST, 0);
	if (member != PARTY_HOST) {
		party_admit(&group->parties[PARTY_HOST], member);
	}
	party_enter(party);
	return fixture;
}

void lobby_fixture_drop(struct lobby_fixture *group, int member) {
	console_fixture_destroy(group->fixtures[member]);
	group->fixtures[member] = NULL;
	group->parties[member].console = NULL;
	party_remove(&group->parties[PARTY_HOST], member, true);
}

static void step(struct lobby_fixture *group) {
	group->now += STEP_MS;
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		struct console_fixture *fixture = group->fixtures[i];
		if (fixture != NULL) {
			console_fixture_wait(fixture, MAX(group->now - fixture->now, 0));
			party_tick(&group->parties[i]);
		}
	}
	for (; group->delivered != group->posted; group->delivered++) {
		const struct letter *letter =
			&group->letters[group->delivered % LOBBY_FIXTURE_LETTERS_MAX];
		if (letter->due > group->now) {
			return;
		}
		if (group->fixtures[letter->to] != NULL) {
			party_receive(&group->parties[letter->to], letter->from, &letter->message);
		}
	}
}

void lobby_fixture_wait(struct lobby_fixture *group, int64_t ms) {
	for (int64_t end = group->now + ms; group->now < end;) {
		step(group);
	}
}

void lobby_fixture_await_matches(struct lobby_fixture *group, int matches) {
	int64_t limit = group->now + MATCH_MS_MAX;
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		while (group->fixtures[i] != NULL &&
		       console_ui(group->fixtures[i]->console)->runner->autopilot.finished <
			       matches) {
			assert_true(group->now < limit);
			step(group);
		}
	}
}

static void let_news_arrive(struct lobby_fixture *group, int member) {
	lobby_fixture_wait(group, group->fixtures[member]->now - group->now +
					  (int64_t)4 * (group->delay_ms + STEP_MS));
}

void lobby_fixture_choose(struct lobby_fixture *group, int member, const char *label) {
	console_fixture_choose(group->fixtures[member], label);
	let_news_arrive(group, member);
}

void lobby_fixture_tap(struct lobby_fixture *group, int member, int code) {
	console_fixture_tap(group->fixtures[member], code);
	let_news_arrive(group, member);
}
