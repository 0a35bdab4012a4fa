#include "support/circle.h"

#include <stdlib.h>

#include "support/test.h"

#define STEP_MS 8
#define MATCH_MS_MAX (3600 * 1000)

static struct circle *the_circle;

static void post(struct console *console, int member, const struct message *message) {
	struct circle *circle = the_circle;
	int from = 0;
	while (circle->parties[from].console != console) {
		from++;
	}
	assert_true(circle->posted - circle->delivered < CIRCLE_LETTERS_MAX);
	struct letter *letter = &circle->letters[circle->posted++ % CIRCLE_LETTERS_MAX];
	*letter = (struct letter){circle->now + circle->delay_ms, from, .to = member};
	uint8_t bytes[MESSAGE_SIZE_MAX];
	assert_true(message_decode(&letter->message, bytes, message_encode(message, bytes)));
}

static void leave(struct console *console) {
	(void)console;
}

struct circle *circle_create(bool head_to_head) {
	the_circle = calloc(1, sizeof(*the_circle));
	assert_non_null(the_circle);
	the_circle->now = RIG_EPOCH;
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

void circle_destroy(struct circle *circle) {
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		if (circle->rigs[i] != NULL) {
			rig_destroy(circle->rigs[i]);
		}
	}
	free(circle);
}

struct rig *circle_add(struct circle *circle, int member, const char *game, const char *name,
		       int bot) {
	struct rig *rig = rig_create();
	struct party *party = &circle->parties[member];
	circle->rigs[member] = rig;
	rig->now = circle->now;
	rig->options.bot = bot;
	rig_set(rig, "console.name", name);
	rig_start(rig);
	struct selection *selection = &rig->console->selection;
	selection->game = game_find(game);
	selection->mode = game_mode_against(selection->game, circle->transport.opponent);
	party_init(party, rig->console, &circle->transport);
	party_begin(party, member == PARTY_HOST, 0);
	if (member != PARTY_HOST) {
		party_admit(&circle->parties[PARTY_HOST], member);
	}
	party_enter(party);
	return rig;
}

void circle_drop(struct circle *circle, int member) {
	rig_destroy(circle->rigs[member]);
	circle->rigs[member] = NULL;
	circle->parties[member].console = NULL;
	party_remove(&circle->parties[PARTY_HOST], member, true);
}

static void step(struct circle *circle) {
	circle->now += STEP_MS;
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		struct rig *rig = circle->rigs[i];
		if (rig != NULL) {
			rig_wait(rig, MAX(circle->now - rig->now, 0));
			party_tick(&circle->parties[i]);
		}
	}
	for (; circle->delivered != circle->posted; circle->delivered++) {
		const struct letter *letter =
			&circle->letters[circle->delivered % CIRCLE_LETTERS_MAX];
		if (letter->due > circle->now) {
			return;
		}
		if (circle->rigs[letter->to] != NULL) {
			party_receive(&circle->parties[letter->to], letter->from, &letter->message);
		}
	}
}

void circle_wait(struct circle *circle, int64_t ms) {
	for (int64_t end = circle->now + ms; circle->now < end;) {
		step(circle);
	}
}

void circle_await_matches(struct circle *circle, int matches) {
	int64_t limit = circle->now + MATCH_MS_MAX;
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		while (circle->rigs[i] != NULL &&
		       circle->rigs[i]->console->play.finished < matches) {
			assert_true(circle->now < limit);
			step(circle);
		}
	}
}

static void let_news_arrive(struct circle *circle, int member) {
	circle_wait(circle, circle->rigs[member]->now - circle->now +
				    (int64_t)4 * (circle->delay_ms + STEP_MS));
}

void circle_choose(struct circle *circle, int member, const char *label) {
	rig_choose(circle->rigs[member], label);
	let_news_arrive(circle, member);
}

void circle_tap(struct circle *circle, int member, int code) {
	rig_tap(circle->rigs[member], code);
	let_news_arrive(circle, member);
}
