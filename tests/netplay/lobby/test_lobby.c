/* Lobbies by themselves, with no screen and no console: series, configs, versions and desyncs. */
#include "baudcade/games/common.h"
#include "baudcade/games/list.h"
#include "support/bare_lobbies.h"
#include "support/no_console.h"
#include "support/test.h"

#define SETTLE_MS 500
#define HOUR_MS (3600 * 1000)

static struct bare_lobbies *gather(bool head_to_head, int count, const char *game) {
	struct bare_lobbies *group = bare_lobbies_create(head_to_head);
	struct match_config config = bare_lobbies_config(group, game);
	group->post.delay_ms = 24;
	for (int i = 0; i < count; i++) {
		bare_lobbies_add(group, i, &config, 0);
	}
	bare_lobbies_wait(group, SETTLE_MS);
	return group;
}

static void ready_all(struct bare_lobbies *group) {
	for (int i = 0; i < LOBBY_MEMBERS_MAX && group->members[i] != NULL; i++) {
		lobby_set_ready(&group->members[i]->lobby, true);
	}
	bare_lobbies_wait(group, SETTLE_MS);
}

static const struct match_config *played(const struct bare_lobbies *group, int member) {
	return &group->members[member]->runner.match.config;
}

static void await_results(struct bare_lobbies *group, int count) {
	for (int i = 0; i < count; i++) {
		while (group->members[i]->runner.phase != RUNNER_OVER) {
			assert_true(group->post.now < HOUR_MS);
			bare_lobbies_wait(group, 100);
		}
	}
}

TEST(this_test_links_no_screen_and_no_console) {
	assert_true(links_no_console());
}

TEST(eight_lobbies_play_a_series) {
	struct bare_lobbies *group = bare_lobbies_create(false);
	struct match_config config = bare_lobbies_config(group, "stack");
	config.first_to = 2;
	group->post.delay_ms = 24;
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		bare_lobbies_add(group, i, &config, i == 5 ? 4 : 1);
	}
	const struct runner *host = &group->members[LOBBY_HOST]->runner;
	int matches = 0;
	do {
		ready_all(group);
		await_results(group, LOBBY_MEMBERS_MAX);
		matches++;
		for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
			const struct runner *runner = &group->members[i]->runner;
			assert_int_equal(played(group, i)->viewer, i);
			assert_memory_equal(&runner->series, &host->series, sizeof(host->series));
			for (int seat = 0; seat < LOBBY_MEMBERS_MAX; seat++) {
				assert_int_not_equal(match_place(&runner->match, seat), 0);
				assert_int_equal(match_place(&runner->match, seat),
						 match_place(&host->match, seat));
			}
		}
	} while (!series_is_over(&host->series, &host->match));
	assert_true(matches >= 2);
	assert_non_null(memchr(host->series.wins, 2, sizeof(host->series.wins)));
	bare_lobbies_destroy(group);
}

TEST(every_parameter_is_sent_and_each_seat_has_its_own_handling) {
	struct bare_lobbies *group = gather(false, 3, "stack");
	struct match_config config = bare_lobbies_config(group, "stack");
	const struct game *game = config.game;
	config.setup.goal = (uint8_t)game_find_goal(game, "marathon");
	for (int i = 0; i < game->parameter_count; i++) {
		const struct setting *setting = &game->parameters[i].setting;
		int32_t up = setting_step(setting, setting->initial, 1);
		config.setup.parameters[i] =
			up != setting->initial ? up : setting_step(setting, setting->initial, -1);
	}
	lobby_propose(&group->members[LOBBY_HOST]->lobby, &config);
	bare_lobbies_wait(group, SETTLE_MS);
	for (int i = 0; i < 3; i++) {
		group->members[i]->handling = i;
	}
	ready_all(group);
	for (int i = 0; i < 3; i++) {
		assert_string_equal(match_config_mode(played(group, i)), "marathon");
		for (int seat = 0; seat < 3; seat++) {
			struct game_setup setup;
			int32_t own[GAME_PARAMETERS_MAX];
			match_config_setup(played(group, i), seat, &setup);
			group->members[seat]->netplay.handling(group->members[seat], game, own);
			for (int j = 0; j < game->parameter_count; j++) {
				assert_int_equal(setup.parameters[j],
						 game->parameters[j].personal
							 ? own[j]
							 : config.setup.parameters[j]);
			}
		}
	}
	assert_memory_not_equal(played(group, 0)->seats[1].parameters,
				played(group, 0)->seats[2].parameters,
				sizeof(config.setup.parameters));
	bare_lobbies_destroy(group);
}

/* The member's build has this game, which the other's lacks or has in another version. */
static void propose_foreign(struct bare_lobbies *group, int member, const char *name, int version) {
	struct game foreign = *game_find("tanks");
	struct match_config config = bare_lobbies_config(group, "tanks");
	foreign.name = name;
	foreign.version += version;
	config.game = &foreign;
	lobby_propose(&group->members[member]->lobby, &config);
	bare_lobbies_wait(group, SETTLE_MS);
}

TEST(a_game_that_is_not_shared_is_named_and_the_rest_still_play) {
	for (int proposer = 0; proposer < 2; proposer++) {
		struct bare_lobbies *group = gather(true, 2, "stack");
		struct lobby *other = &group->members[1 - proposer]->lobby;
		propose_foreign(group, proposer, "pong", 0);
		assert_string_equal(lobby_status(other).notice, "This board does not have pong");
		propose_foreign(group, proposer, "tanks", 1);
		assert_string_equal(lobby_status(other).notice,
				    "This board has another version of Tanks");
		ready_all(group);
		assert_int_equal(other->state, LOBBY_WAITING);

		struct match_config config = bare_lobbies_config(group, "stack");
		lobby_propose(other, &config);
		bare_lobbies_wait(group, SETTLE_MS);
		ready_all(group);
		assert_int_equal(other->state, LOBBY_PLAYING);
		bare_lobbies_destroy(group);
	}
}

TEST(a_guest_that_lacks_the_game_is_named_and_holds_nobody_up) {
	struct bare_lobbies *group = gather(false, 3, "stack");
	struct lobby *guest = &group->members[2]->lobby;
	struct message proposal = {MESSAGE_PROPOSAL, .proposal = {guest->revision, .version = 99}};
	message_set_tail(&proposal, "stack", 5);
	lobby_receive(guest, LOBBY_HOST, &proposal);
	bare_lobbies_wait(group, SETTLE_MS);
	assert_string_equal(lobby_status(&group->members[1]->lobby).notice,
			    "PLAYER 3 has another version of Stack");
	ready_all(group);
	assert_int_equal(played(group, 1)->seat_count, 2);
	assert_int_equal(guest->state, LOBBY_WAITING);
	bare_lobbies_destroy(group);
}

static void assert_desync_is_named(const struct bare_lobby *bare) {
	assert_int_equal(bare->runner.phase, RUNNER_OVER);
	assert_true(bare->runner.match.abandoned);
	assert_contains(bare->runner.notice, "Desync");
	assert_contains(bare->log, "Desync");
}

TEST(shared_worlds_that_differ_are_named_at_both_ends_within_a_second) {
	for (int turn = 0; turn < 8; turn++) {
		struct bare_lobbies *group = gather(true, 2, "tanks");
		ready_all(group);
		bare_lobbies_wait(group, RUNNER_COUNTDOWN_MS + 40 * turn);
		assert_int_equal(group->members[0]->runner.phase, RUNNER_RUNNING);
		/* A press that the other end never hears of. */
		match_apply(&group->members[turn % 2]->runner.match,
			    &(struct match_event){MATCH_PRESS, .value = 3});
		bare_lobbies_wait(group, 1000);
		assert_desync_is_named(group->members[0]);
		assert_desync_is_named(group->members[1]);
		bare_lobbies_destroy(group);
	}
}

TEST(a_shared_world_that_ends_at_one_end_alone_is_named) {
	struct bare_lobbies *group = gather(true, 2, "tanks");
	ready_all(group);
	bare_lobbies_wait(group, RUNNER_COUNTDOWN_MS);
	const struct bare_lobby *host = group->members[0];
	struct message end = {MESSAGE_CHECKSUM, .match = host->lobby.sync.match,
			      .checksum = {true, (uint32_t)host->runner.match.now + 1}};
	lobby_receive(&group->members[0]->lobby, 1, &end);
	bare_lobbies_wait(group, 100);
	assert_desync_is_named(group->members[0]);
	assert_desync_is_named(group->members[1]);
	bare_lobbies_destroy(group);
}

static void propose_rules(struct bare_lobbies *group, uint8_t rules) {
	struct lobby *host = &group->members[LOBBY_HOST]->lobby;
	struct match_config config = host->config;
	config.setup.rules = rules;
	lobby_propose(host, &config);
	bare_lobbies_wait(group, SETTLE_MS);
}

static const struct game *true_game;

static void start_with_other_seed(void *state, const struct game_setup *setup, bool replica) {
	struct game_setup other = *setup;
	other.seed++;
	true_game->start(state, &other, replica);
}

static int64_t later_deadline(const void *state) {
	int64_t due = true_game->deadline(state);
	return due == TIME_NEVER ? due : due + 300;
}

/* The host's build plays the same config differently, and its version does not say so. */
TEST(mirrored_play_by_other_rules_is_named_before_the_countdown_ends) {
	static const char *const names[] = {"stack", "stack", "fit", "dodge", "stack"};
	for (size_t i = 0; i < ARRAY_LENGTH(names); i++) {
		bool head_to_head = i < 4;
		struct bare_lobbies *group = gather(head_to_head, 2, names[i]);
		if (strcmp(names[i], "dodge") == 0) {
			propose_rules(group, COMMON_CLASSIC);
		}
		struct game changed = *(true_game = game_find(names[i]));
		changed.start = i > 0 ? start_with_other_seed : changed.start;
		changed.deadline = i == 0 ? later_deadline : changed.deadline;
		group->members[LOBBY_HOST]->lobby.config.game = &changed;
		ready_all(group);
		assert_desync_is_named(group->members[1]);
		if (head_to_head) {
			assert_desync_is_named(group->members[LOBBY_HOST]);
		} else {
			assert_contains(group->members[LOBBY_HOST]->log,
					"PLAYER 2 fell out of step");
		}
		bare_lobbies_destroy(group);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(this_test_links_no_screen_and_no_console),
		cmocka_unit_test(eight_lobbies_play_a_series),
		cmocka_unit_test(every_parameter_is_sent_and_each_seat_has_its_own_handling),
		cmocka_unit_test(a_game_that_is_not_shared_is_named_and_the_rest_still_play),
		cmocka_unit_test(a_guest_that_lacks_the_game_is_named_and_holds_nobody_up),
		cmocka_unit_test(shared_worlds_that_differ_are_named_at_both_ends_within_a_second),
		cmocka_unit_test(a_shared_world_that_ends_at_one_end_alone_is_named),
		cmocka_unit_test(mirrored_play_by_other_rules_is_named_before_the_countdown_ends),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
