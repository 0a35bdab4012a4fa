/* Rollback between bare lobbies: prediction, the window, the clocks, rooms and dishonest peers. */
#include <stdlib.h>

#include "games/tanks/arena.h"
#include "scrum.h"
#include "support/bare_lobbies.h"
#include "support/test.h"

#define MATCH_MS_MAX 600000
#define FLOOD 4 /* the last kind of lie() */

static struct runner *runner_of(const struct bare_lobbies *group, int member) {
	return &group->members[member]->runner;
}

static struct game_scene scene_of(const struct bare_lobbies *group, int member) {
	struct game_scene scene;
	runner_scene(runner_of(group, member), &scene);
	return scene;
}

static struct bare_lobbies *gather(bool cable, int count, const char *game, int delay_ms) {
	struct bare_lobbies *group = bare_lobbies_create(cable);
	struct match_config config = bare_lobbies_config(group, game);
	group->post.delay_ms = delay_ms;
	for (int i = 0; i < count; i++) {
		bare_lobbies_add(group, i, &config, 0)->seed = (uint32_t)delay_ms;
	}
	bare_lobbies_wait(group, 4 * delay_ms + 100);
	return group;
}

/* Bots of this level play, or with 0 nobody does. */
static struct bare_lobbies *begin(struct bare_lobbies *group, int level) {
	for (int i = 0; i < LOBBY_MEMBERS_MAX && group->members[i] != NULL; i++) {
		runner_of(group, i)->autopilot = (struct autopilot){.rung = GAME_RUNG(level)};
		lobby_set_ready(&group->members[i]->lobby, true);
	}
	bare_lobbies_wait(group, 2 * group->post.delay_ms + RUNNER_COUNTDOWN_MS + 100);
	for (int i = 0; i < LOBBY_MEMBERS_MAX && group->members[i] != NULL; i++) {
		runner_of(group, i)->autopilot.rung = 0; /* or it would ask for the next match */
		assert_int_equal(runner_of(group, i)->phase, RUNNER_RUNNING);
	}
	return group;
}

/* Of the members from `first` on. Returns the match that they agree on. */
static const struct match *await_agreed_end(struct bare_lobbies *group, int first) {
	const struct match *match = &runner_of(group, first)->match;
	int64_t limit = group->post.now + MATCH_MS_MAX;
	while (!match->over && group->post.now < limit) {
		bare_lobbies_wait(group, 100);
	}
	bare_lobbies_wait(group, 3 * group->post.delay_ms + 100);
	for (int i = first; i < LOBBY_MEMBERS_MAX && group->members[i] != NULL; i++) {
		const struct match *other = &runner_of(group, i)->match;
		assert_int_equal(runner_of(group, i)->phase, RUNNER_OVER);
		assert_false(other->abandoned || group->members[i]->lobby.sync.desynced);
		assert_int_equal(match_checksum(other, 0), match_checksum(match, 0));
		for (int seat = 0; seat < match->config.seat_count; seat++) {
			assert_int_equal(other->seats[seat].ended, match->seats[seat].ended);
			assert_int_equal(match_place(other, seat), match_place(match, seat));
		}
	}
	assert_false(lobby_is_playing(&group->members[LOBBY_HOST]->lobby));
	return match;
}

/* One member's messages can be held back, as by a network that comes back later. */
static struct {
	struct lobby *lobby;
	struct lobby_transport transport;
	int count;
	struct message messages[256];
} held;

static void hold_message(void *context, int member, const struct message *message) {
	(void)context;
	(void)member;
	assert_true(held.count < (int)ARRAY_LENGTH(held.messages));
	held.messages[held.count++] = *message;
}

static void silence(struct bare_lobbies *group, int guest) {
	held.lobby = &group->members[guest]->lobby;
	held.transport = held.lobby->transport;
	held.count = 0;
	held.lobby->transport.send = hold_message;
}

static void end_silence(void) {
	held.lobby->transport = held.transport;
	for (int i = 0; i < held.count; i++) {
		held.transport.send(held.transport.context, LOBBY_HOST, &held.messages[i]);
	}
}

/* A checksum of the game's own sounds, in order. The runner's are NULL here. */
static void hear(void *context, const struct cue *cue) {
	uint32_t *heard = context;
	if (cue->kind == CUE_EFFECT && cue->sound != NULL) {
		*heard = COMMON_CHECKSUM(*heard, (uint32_t)(uintptr_t)cue->sound);
	}
}

static void listen_to(const struct bare_lobbies *group, int member, uint32_t *heard) {
	runner_of(group, member)->host.context = heard;
	runner_of(group, member)->host.cue = hear;
}

TEST(an_own_key_shows_at_once_and_sounds_only_when_it_is_confirmed) {
	for (int turn = 0; turn < 4; turn++) {
		struct bare_lobbies *group = begin(gather(turn < 2, 2, "tanks", 200), 0);
		struct runner *runner = runner_of(group, turn % 2);
		const struct game *game = runner->match.config.game;
		uint32_t heard = 0;
		listen_to(group, turn % 2, &heard);
		/* Between the first crate and the second, nothing happens by itself. */
		bare_lobbies_wait(group, 8000);
		heard = 0;
		uint32_t before = match_checksum(&runner->match, 0);
		runner_press(runner, 0, TANKS_FIRE, true);
		runner_advance(runner, runner->now);
		assert_int_not_equal(game->checksum(scene_of(group, turn % 2).players[0].state),
				     before);
		bare_lobbies_wait(group, 150);
		assert_int_equal(match_checksum(&runner->match, 0), before);
		assert_int_equal(heard, 0);
		bare_lobbies_wait(group, 350);
		assert_int_not_equal(heard, 0);
		bare_lobbies_destroy(group);
	}
}

TEST(both_ends_hear_the_same_sounds_whatever_they_predicted) {
	struct bare_lobbies *group = gather(true, 2, "tanks", 200);
	uint32_t heard[2] = {0};
	listen_to(group, 0, &heard[0]);
	listen_to(group, 1, &heard[1]);
	await_agreed_end(begin(group, 4), 0);
	assert_true(heard[0] != 0 && heard[0] == heard[1]);
	bare_lobbies_destroy(group);
}

TEST(the_clocks_come_level_and_run_at_full_speed_with_200_ms_each_way) {
	for (int count = 2; count <= SCRUM_SEATS; count++) {
		struct bare_lobbies *group = begin(gather(count == 2, count, "scrum", 200), 0);
		assert_true(scene_of(group, 0).now - scene_of(group, 1).now > 150);
		bare_lobbies_wait(group, 6000);
		int64_t before = scene_of(group, 0).now;
		bare_lobbies_wait(group, 2000);
		assert_in_range(scene_of(group, 0).now - before, 1990, 2000);
		for (int i = 1; i < count; i++) {
			assert_true(llabs(scene_of(group, 0).now - scene_of(group, i).now) <= 24);
		}
		bare_lobbies_destroy(group);
	}
}

TEST(the_game_waits_at_the_window_for_a_silent_seat_and_goes_on_when_it_is_back) {
	struct bare_lobbies *group = begin(gather(false, 3, "scrum", 24), 1);
	silence(group, 2);
	bare_lobbies_wait(group, ROLLBACK_WINDOW_MS - 100);
	assert_string_equal(runner_of(group, 1)->notice, "");
	bare_lobbies_wait(group, 30000);
	for (int i = 0; i < 3; i++) {
		const struct runner *runner = runner_of(group, i);
		assert_int_equal(scene_of(group, i).now,
				 runner->match.now + 1 + ROLLBACK_WINDOW_MS);
		assert_contains(runner->notice, i < 2 ? "Waiting to hear from PLAYER 3"
						      : "Waiting to hear from PLAYER 1");
		assert_int_equal(lobby_deadline(&group->members[i]->lobby), TIME_NEVER);
		assert_int_equal(runner_deadline(runner), TIME_NEVER);
	}
	end_silence();
	bare_lobbies_wait(group, 300);
	assert_string_equal(runner_of(group, 1)->notice, "");
	assert_false(await_agreed_end(group, 0)->seats[2].forfeited);
	bare_lobbies_destroy(group);
}

TEST(three_and_four_seats_end_alike_with_the_hosts_bots_and_those_who_watch) {
	for (int count = 1; count <= 6; count++) {
		struct bare_lobbies *group = gather(false, count, "scrum", 40 * count - 40);
		for (int bots = count % 2 * 2; bots > 0; bots--) {
			lobby_change_bots(&group->members[LOBBY_HOST]->lobby, GAME_RUNG(3));
		}
		const struct match *match = await_agreed_end(begin(group, 2), 0);
		assert_int_equal(match->config.seat_count, MIN(count + count % 2 * 2, SCRUM_SEATS));
		bare_lobbies_destroy(group);
	}
}

TEST(four_tanks_end_alike_in_versus_and_co_op_and_one_that_leaves_is_gone) {
	for (int turn = 0; turn < 4; turn++) {
		struct bare_lobbies *group = bare_lobbies_create(false);
		struct match_config config =
			turn % 2 == 0 ? arena_config(TANKS_ARCADE, TANKS_MAZES - 1, 0)
				      : arena_stage_config(4 + turn);
		config.setup.opponent = OPPONENT_LAN;
		group->post.delay_ms = 40 + 50 * turn;
		for (int i = 0; i < 4; i++) {
			bare_lobbies_add(group, i, &config, 0)->seed = (uint32_t)turn;
		}
		bare_lobbies_wait(group, 1000);
		bare_lobbies_wait(begin(group, 5), 3000);
		if (turn >= 2) {
			runner_stop(runner_of(group, LOBBY_HOST));
		}
		const struct match *match = await_agreed_end(group, turn >= 2);
		const struct tanks *tanks = match->seats[0].state;
		assert_true(tanks->over && tanks->players == 4);
		assert_int_equal(tanks->tanks[0].phase == TANK_ABSENT, turn >= 2);
		assert_int_equal(match_status(match, 1).reached_goal, turn % 2);
		bare_lobbies_destroy(group);
	}
}

TEST(the_others_play_on_when_the_host_leaves_the_match) {
	struct bare_lobbies *group = begin(gather(false, 4, "scrum", 48), 1);
	bare_lobbies_wait(group, 1000);
	runner_stop(runner_of(group, LOBBY_HOST));
	assert_int_equal(match_place(await_agreed_end(group, 1), 0), 4);
	bare_lobbies_destroy(group);
}

TEST(one_who_vanishes_is_out_from_when_they_were_last_heard_and_loses_at_any_score) {
	struct bare_lobbies *group = begin(gather(false, 2, "tanks", 24), 0);
	int64_t vanished = scene_of(group, 1).now;
	silence(group, 1);
	bare_lobbies_wait(group, 5000);
	fake_post_drop(&group->post, 1);
	const struct match *match = &runner_of(group, LOBBY_HOST)->match;
	bare_lobbies_wait(group, 16);
	assert_in_range(match->seats[1].ended, vanished - 32, vanished);
	assert_int_equal(match_result(match, 0), RESULT_WIN);
	bare_lobbies_destroy(group);
}

TEST(one_who_leaves_loses_at_both_ends_whatever_is_on_the_way) {
	for (int turn = 0; turn < 4; turn++) {
		struct bare_lobbies *group = begin(gather(turn < 2, 2, "tanks", 200), 3);
		int leaver = turn % 2;
		bare_lobbies_wait(group, 2000);
		lobby_concede(&group->members[leaver]->lobby);
		runner_stop(runner_of(group, leaver));
		bare_lobbies_wait(group, 1500);
		for (int i = 0; i < 2; i++) {
			assert_int_equal(match_result(&runner_of(group, i)->match, leaver),
					 RESULT_LOSS);
		}
		assert_false(group->members[1 - leaver]->lobby.sync.desynced);
		bare_lobbies_destroy(group);
	}
}

TEST(guests_take_turns_at_a_game_with_too_few_seats) {
	struct bare_lobbies *group = gather(false, 5, "tanks", 8);
	lobby_change_bots(&group->members[LOBBY_HOST]->lobby, GAME_RUNG(3));
	int watched[5] = {0};
	for (int round = 0; round < 4; round++) {
		await_agreed_end(begin(group, 5), 0);
		for (int guest = 1; guest < 5; guest++) {
			watched[guest] += group->members[guest]->lobby.state == LOBBY_WATCHING;
		}
	}
	for (int guest = 1; guest < 5; guest++) {
		assert_int_equal(watched[guest], 1);
	}
	bare_lobbies_destroy(group);
}

/* Says that it comes from guest 1: far ahead, in the past, or more inputs than hands can make. */
static void lie(struct bare_lobbies *group, int kind) {
	static const int offsets[] = {2 * ROLLBACK_WINDOW_MS, 30000, -1, -30000, 0};
	struct lobby *host = &group->members[LOBBY_HOST]->lobby;
	uint16_t time = (uint16_t)(host->sync.rollback.clocks[1].time + offsets[kind]);
	for (uint32_t i = 0; i < (kind == FLOOD ? 100000 : 1); i++) {
		lobby_receive(host, 1,
			      &(struct message){MESSAGE_INPUT, .seat = 1, .input = {time}});
	}
}

TEST(a_peer_that_sends_impossible_inputs_ends_a_cable_match) {
	for (int kind = 0; kind <= FLOOD; kind++) {
		struct bare_lobbies *group = begin(gather(true, 2, "tanks", 24), 0);
		lie(group, kind);
		bare_lobbies_wait(group, 100);
		assert_contains(runner_of(group, 0)->notice, "impossible inputs");
		assert_true(runner_of(group, 0)->match.abandoned);
		assert_true(runner_of(group, 1)->match.abandoned);
		bare_lobbies_destroy(group);
	}
}

/* The guest has gone on pressing, unheard, and must take all of that back. */
TEST(a_room_puts_such_a_guest_out_at_a_time_that_even_it_agrees_on) {
	for (int kind = 0; kind <= FLOOD; kind++) {
		struct bare_lobbies *group = begin(gather(false, 4, "scrum", 24), 1);
		silence(group, 1);
		bare_lobbies_wait(group, 500);
		lie(group, kind);
		assert_contains(group->members[LOBBY_HOST]->log, "PLAYER 2 sent impossible inputs");
		end_silence();
		/* The first of a flood count, and the real guest knows nothing of those. */
		const struct match *match = await_agreed_end(group, kind == FLOOD ? 2 : 0);
		assert_int_equal(match_place(match, 1), 4);
		assert_true(match->now > match->seats[1].ended + 1000);
		bare_lobbies_destroy(group);
	}
}

TEST(a_player_who_mashes_the_keys_is_not_taken_for_such_a_peer) {
	struct bare_lobbies *group = begin(gather(true, 2, "tanks", 24), 0);
	for (int i = 0; i <= 1000; i++) {
		runner_press(runner_of(group, 1), 0, 0, i % 2 == 0);
	}
	bare_lobbies_wait(group, 600);
	assert_int_equal(runner_of(group, 0)->phase, RUNNER_RUNNING);
	assert_int_equal(runner_of(group, 0)->match.seats[1].held, BIT(0));
	bare_lobbies_destroy(group);
}

TEST(a_desync_in_a_room_is_named_and_the_others_play_on) {
	struct bare_lobbies *group = begin(gather(false, 5, "scrum", 24), 1);
	for (int i = 3; i < 5; i++) {
		((struct scrum *)runner_of(group, i)->match.seats[0].state)->stirred++;
	}
	bare_lobbies_wait(group, 1000);
	for (int i = 3; i < 5; i++) {
		assert_contains(runner_of(group, i)->notice, "Desync");
		assert_true(runner_of(group, i)->match.abandoned);
	}
	assert_contains(group->members[LOBBY_HOST]->log, "Desync: PLAYER 4");
	assert_true(runner_of(group, 1)->match.seats[3].forfeited);
	assert_int_equal(runner_of(group, 1)->phase, RUNNER_RUNNING);
	bare_lobbies_destroy(group);
}

TEST(other_games_leave_its_memory_untouched) {
	static const unsigned char zeros[MATCH_SCRATCH_SIZE];
	struct bare_lobbies *group = begin(gather(false, 2, "stack", 24), 3);
	bare_lobbies_wait(group, 2000);
	assert_memory_equal(match_scratch(&runner_of(group, 0)->match), zeros, sizeof(zeros));
	assert_true(sizeof(struct rollback) <= sizeof(struct mirrored));
	bare_lobbies_destroy(group);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(an_own_key_shows_at_once_and_sounds_only_when_it_is_confirmed),
		cmocka_unit_test(both_ends_hear_the_same_sounds_whatever_they_predicted),
		cmocka_unit_test(the_clocks_come_level_and_run_at_full_speed_with_200_ms_each_way),
		cmocka_unit_test(
			the_game_waits_at_the_window_for_a_silent_seat_and_goes_on_when_it_is_back),
		cmocka_unit_test(
			three_and_four_seats_end_alike_with_the_hosts_bots_and_those_who_watch),
		cmocka_unit_test(
			four_tanks_end_alike_in_versus_and_co_op_and_one_that_leaves_is_gone),
		cmocka_unit_test(the_others_play_on_when_the_host_leaves_the_match),
		cmocka_unit_test(
			one_who_vanishes_is_out_from_when_they_were_last_heard_and_loses_at_any_score),
		cmocka_unit_test(one_who_leaves_loses_at_both_ends_whatever_is_on_the_way),
		cmocka_unit_test(guests_take_turns_at_a_game_with_too_few_seats),
		cmocka_unit_test(a_peer_that_sends_impossible_inputs_ends_a_cable_match),
		cmocka_unit_test(a_room_puts_such_a_guest_out_at_a_time_that_even_it_agrees_on),
		cmocka_unit_test(a_player_who_mashes_the_keys_is_not_taken_for_such_a_peer),
		cmocka_unit_test(a_desync_in_a_room_is_named_and_the_others_play_on),
		cmocka_unit_test(other_games_leave_its_memory_untouched),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
