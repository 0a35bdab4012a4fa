#include "support/lobby_fixture.h"

#include <stdlib.h>

#include "baudcade/netplay/lan.h"
#include "support/test.h"

#define STEP_MS 8
#define MATCH_MS_MAX (3600 * 1000)

struct lobby_fixture *lobby_fixture_create(bool head_to_head) {
	struct lobby_fixture *group = calloc(1, sizeof(*group));
	assert_non_null(group);
	group->head_to_head = head_to_head;
	group->post.now = CONSOLE_FIXTURE_EPOCH;
	return group;
}

void lobby_fixture_destroy(struct lobby_fixture *group) {
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		if (group->fixtures[i] != NULL) {
			console_fixture_destroy(group->fixtures[i]);
		}
	}
	free(group);
}

struct console_fixture *lobby_fixture_add(struct lobby_fixture *group, int member, const char *game,
					  const char *name, int bot) {
	struct console_fixture *fixture = console_fixture_create();
	group->fixtures[member] = fixture;
	fixture->now = group->post.now;
	fixture->options.bot_rung = GAME_RUNG(bot);
	console_fixture_set(fixture, "console.name", name);
	console_fixture_start(fixture);
	struct ui *ui = console_ui(fixture->console);
	struct lobby *lobby = group->head_to_head ? &ui->cable->lobby : &ui->lan->lobby;
	struct match_config config;
	ui->selection.game = game_find(game);
	ui->selection.mode = game_mode_against(ui->selection.game, lobby->transport.opponent);
	ui_selected_config(ui, &config);
	group->lobbies[member] = lobby;
	fake_post_connect(&group->post, member, lobby);
	lobby_enter(lobby, &config);
	return fixture;
}

void lobby_fixture_drop(struct lobby_fixture *group, int member) {
	console_fixture_destroy(group->fixtures[member]);
	group->fixtures[member] = NULL;
	fake_post_drop(&group->post, member);
}

static void step(struct lobby_fixture *group) {
	group->post.now += STEP_MS;
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		struct console_fixture *fixture = group->fixtures[i];
		if (fixture != NULL) {
			console_fixture_wait(fixture, MAX(group->post.now - fixture->now, 0));
			lobby_tick(group->lobbies[i]);
		}
	}
	fake_post_deliver(&group->post);
}

void lobby_fixture_wait(struct lobby_fixture *group, int64_t ms) {
	for (int64_t end = group->post.now + ms; group->post.now < end;) {
		step(group);
	}
}

void lobby_fixture_await_matches(struct lobby_fixture *group, int matches) {
	int64_t limit = group->post.now + MATCH_MS_MAX;
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		while (group->fixtures[i] != NULL &&
		       console_ui(group->fixtures[i]->console)->runner->autopilot.finished <
			       matches) {
			assert_true(group->post.now < limit);
			step(group);
		}
	}
}

static void let_news_arrive(struct lobby_fixture *group, int member) {
	lobby_fixture_wait(group, group->fixtures[member]->now - group->post.now +
					  (int64_t)4 * (group->post.delay_ms + STEP_MS));
}

void lobby_fixture_choose(struct lobby_fixture *group, int member, const char *label) {
	console_fixture_choose(group->fixtures[member], label);
	let_news_arrive(group, member);
}

void lobby_fixture_tap(struct lobby_fixture *group, int member, int code) {
	console_fixture_tap(group->fixtures[member], code);
	let_news_arrive(group, member);
}
