/* Who wins, where attacks go, and undo, on real games of Stack. */
#include <stdlib.h>

#include "baudcade/games/list.h"
#include "baudcade/match/match.h"
#include "support/test.h"

/* Dropping the upright I into the left column clears four rows and leaves one cell. */
#define QUAD_READY                                                                       \
	"queue IOOOOO\nrow .........#\nrow .#########\nrow .#########\nrow .#########\n" \
	"row .#########\n"

static struct match match;
static struct match_event announced[256];
static int announced_count;

static void on_announce(void *context, const struct match_event *event) {
	(void)context;
	if (event->kind != MATCH_RECORD) {
		announced[announced_count++] = *event;
	}
}

/* One letter a seat: p for a person, r for a remote player. */
static void start(const char *seats, const char *layout, bool practice) {
	static void *memory;
	memory = memory != NULL ? memory : calloc(1, match_memory_size());
	struct match_config config = {.game = game_find("stack"), .practice = practice};
	config.seat_count = (uint8_t)strlen(seats);
	const char *mode = config.seat_count == 1 ? "marathon" : "lan";
	game_setup_init(&config.setup, config.game, game_find_mode(config.game, mode));
	TEXT_SET(config.setup.position, "%s", layout);
	for (int i = 0; i < config.seat_count; i++) {
		config.seats[i].kind = seats[i] == 'p' ? SEAT_PERSON : SEAT_REMOTE;
	}
	announced_count = 0;
	match_init(&match, memory, (struct match_observer){.announce = on_announce});
	match_start(&match, &config);
}

static void tap(int seat, const char *button) {
	match_press(&match, seat, game_find_button(match.config.game, button), true);
	match_press(&match, seat, game_find_button(match.config.game, button), false);
}

static void top_out(int seat) {
	for (int i = 0; i < 40; i++) {
		tap(seat, "drop");
	}
	assert_int_equal(match.seats[seat].fate, FATE_OUT);
}

static void clear_quad(int seat) {
	tap(seat, "ccw");
	for (int i = 0; i < 5; i++) {
		tap(seat, "left");
	}
	tap(seat, "drop");
}

static void hear(enum match_event_kind kind, uint8_t seat, int64_t ended) {
	match_apply(&match, &(struct match_event){kind, seat, .ended = ended});
}

static const struct match_event *last_announced(enum match_event_kind kind) {
	for (int i = announced_count - 1; i >= 0; i--) {
		if (announced[i].kind == kind) {
			return &announced[i];
		}
	}
	return NULL;
}

TEST(two_who_lose_in_one_millisecond_draw) {
	start("pp", "", false);
	match_advance(&match, 100);
	top_out(0);
	assert_false(match.over);
	top_out(1);
	assert_int_equal(match_result(&match, 0), RESULT_DRAW);
	assert_int_equal(match_result(&match, 1), RESULT_DRAW);
}

TEST(the_other_wins_once_the_millisecond_has_passed) {
	start("pp", "", false);
	match_advance(&match, 100);
	top_out(0);
	match_advance(&match, 5000);
	assert_true(match.over);
	assert_int_equal(match.now, 100);
	assert_int_equal(match_result(&match, 0), RESULT_LOSS);
	assert_int_equal(match_result(&match, 1), RESULT_WIN);
}

TEST(a_remote_result_waits_for_both_and_the_earlier_loss_loses) {
	static const enum match_result results[] = {RESULT_WIN, RESULT_DRAW, RESULT_LOSS};
	for (int i = 0; i < 3; i++) {
		start("pr", "", false);
		match_advance(&match, 100);
		top_out(0);
		assert_int_equal(last_announced(MATCH_OUT)->ended, 100);
		match_advance(&match, 200);
		assert_false(match.over);
		assert_int_equal(match_place(&match, 0), 0);
		hear(MATCH_OUT, 1, 99 + i);
		assert_true(match.over);
		assert_int_equal(match_result(&match, 0), results[i]);
	}
}

/* One who was cut off hears how the others ended, but never sees their last pictures. */
TEST(a_remote_seat_ends_with_the_score_that_it_announced) {
	start("prrr", "", false);
	match_apply(&match, &(struct match_event){MATCH_OUT, 1, .value = 700});
	match_apply(&match, &(struct match_event){MATCH_SURVIVED, 2, .value = 900});
	match_apply(&match,
		    &(struct match_event){MATCH_SURVIVED, 3, .value = MATCH_WALKOVER_SCORE});
	assert_int_equal(match_status(&match, 1).score, 700);
	assert_int_equal(match_status(&match, 2).score, 900);
	assert_int_equal(match_status(&match, 3).score, 0);
}

TEST(an_abandoned_match_has_no_result) {
	start("pr", "", false);
	top_out(0);
	hear(MATCH_ABANDON, 0, 0);
	assert_true(match.over);
	assert_int_equal(match_result(&match, 0), RESULT_NONE);
	assert_int_equal(match_result(&match, 1), RESULT_NONE);
}

TEST(places_follow_the_order_of_going_out) {
	start("prrr", "", false);
	hear(MATCH_OUT, 2, 50);
	assert_int_equal(match_place(&match, 2), 4);
	hear(MATCH_OUT, 1, 300);
	hear(MATCH_OUT, 3, 200);
	match_advance(&match, 1);
	assert_non_null(last_announced(MATCH_SURVIVED));
	assert_int_equal(match_place(&match, 0), 1);
	assert_int_equal(match_place(&match, 1), 2);
	assert_int_equal(match_place(&match, 3), 3);
}

TEST(an_attack_goes_where_the_player_aims) {
	static const int targets[] = {[TARGET_LEADER] = 2, [TARGET_ATTACKER] = 3};
	for (uint32_t targeting = TARGET_LEADER; targeting <= TARGET_ATTACKER; targeting++) {
		start("prrr", QUAD_READY, false);
		match_apply(&match, &(struct match_event){MATCH_TARGETING, .value = targeting});
		match_apply(&match, &(struct match_event){MATCH_ATTACK, 2, 1, .value = 9});
		match_apply(&match, &(struct match_event){MATCH_ATTACK, 3, 0, .value = 1});
		clear_quad(0);
		assert_int_equal(last_announced(MATCH_ATTACK)->target, targets[targeting]);
		assert_int_equal(last_announced(MATCH_ATTACK)->value, 3);
	}
}

TEST(nobody_aims_at_a_player_who_is_out) {
	start("prr", "", false);
	uint8_t target = match.seats[0].target;
	hear(MATCH_OUT, target, 0);
	assert_int_equal(match.seats[0].target, 3 - target);
}

TEST(events_that_make_no_sense_change_nothing) {
	start("pr", "", false);
	uint32_t checksum = match_checksum(&match, 0);
	const struct match_event events[] = {
		{MATCH_PRESS, 0, .value = 99},         {MATCH_PRESS, 1, .value = 0},
		{MATCH_RELEASE, 0, .value = 0},        {MATCH_PRESS, 7, .value = 0},
		{MATCH_ATTACK, 1, 0, .value = 0},      {MATCH_ATTACK, 1, 0, .value = 256},
		{MATCH_ATTACK, 1, 9, .value = 1},      {MATCH_ATTACK, 0, 0, .value = 1},
		{MATCH_TARGETING, 1, 200, .value = 0}, {.kind = MATCH_UNDO},
	};
	for (size_t i = 0; i < ARRAY_LENGTH(events); i++) {
		match_apply(&match, &events[i]);
		assert_int_equal(match_checksum(&match, 0), checksum);
	}
	assert_int_equal(match.seats[1].target, GAME_NOBODY);
}

TEST(undo_takes_back_one_move_and_its_time) {
	start("p", "", true);
	uint32_t at_start = match_checksum(&match, 0);
	match_advance(&match, 300);
	tap(0, "drop");
	uint32_t score = match_status(&match, 0).score;
	match_advance(&match, 700);
	tap(0, "drop");
	match_advance(&match, 900);

	hear(MATCH_UNDO, 0, 0);
	assert_int_equal(match_status(&match, 0).score, score);
	assert_int_equal(match_duration(&match, 0), 300);
	assert_int_equal(match.seats[0].held, 0);
	for (int i = 0; i < 3; i++) {
		hear(MATCH_UNDO, 0, 0);
		assert_int_equal(match_checksum(&match, 0), at_start);
	}
}

static void start_race(const char *text) {
	struct match_config config;
	struct config_problem problem;
	assert_true(match_config_parse(&config, text, &problem));
	start("pr", "", false);
	match_start(&match, &config);
}

#define SPRINT_RACE "game stack\nmode sprint\nopponent lan\n"

TEST(a_race_goes_to_the_first_to_finish_and_not_to_the_one_left) {
	start_race(SPRINT_RACE "seat 1 bot\nbot 1 2\nseat 2 bot\nbot 2 5\n");
	match_advance(&match, 300000);
	assert_true(match.over);
	assert_true(match_status(&match, 1).reached_goal);
	assert_int_equal(match_result(&match, 1), RESULT_WIN);
	assert_int_equal(match_result(&match, 0), RESULT_LOSS);
}

TEST(a_race_goes_on_until_the_time_of_a_rival_whose_clock_is_ahead) {
	start_race(SPRINT_RACE "seat 1 person\nseat 2 remote\n");
	match_advance(&match, 100);
	hear(MATCH_SURVIVED, 1, 150);
	match_advance(&match, 149);
	assert_false(match.over);
	match_advance(&match, 1000);
	assert_int_equal(match.now, 150);
	assert_int_equal(match_result(&match, 0), RESULT_LOSS);
}

TEST(a_race_that_nobody_finishes_goes_to_the_one_left) {
	start_race(SPRINT_RACE "seat 1 person\nseat 2 person\n");
	top_out(0);
	match_advance(&match, 1000);
	assert_int_equal(match_result(&match, 1), RESULT_WIN);
}

TEST(a_config_of_an_older_version_is_read_and_a_newer_one_is_not) {
	const struct game *game = games[0];
	for (int version = 1; version <= game->version + 1; version++) {
		char text[64];
		struct match_config config;
		struct config_problem problem;
		TEXT_SET(text, "game %s\nversion %d\n", game->name, version);
		assert_int_equal(match_config_parse(&config, text, &problem),
				 version <= game->version);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(two_who_lose_in_one_millisecond_draw),
		cmocka_unit_test(the_other_wins_once_the_millisecond_has_passed),
		cmocka_unit_test(a_remote_result_waits_for_both_and_the_earlier_loss_loses),
		cmocka_unit_test(a_remote_seat_ends_with_the_score_that_it_announced),
		cmocka_unit_test(an_abandoned_match_has_no_result),
		cmocka_unit_test(places_follow_the_order_of_going_out),
		cmocka_unit_test(an_attack_goes_where_the_player_aims),
		cmocka_unit_test(nobody_aims_at_a_player_who_is_out),
		cmocka_unit_test(events_that_make_no_sense_change_nothing),
		cmocka_unit_test(undo_takes_back_one_move_and_its_time),
		cmocka_unit_test(a_race_goes_to_the_first_to_finish_and_not_to_the_one_left),
		cmocka_unit_test(a_race_goes_on_until_the_time_of_a_rival_whose_clock_is_ahead),
		cmocka_unit_test(a_race_that_nobody_finishes_goes_to_the_one_left),
		cmocka_unit_test(a_config_of_an_older_version_is_read_and_a_newer_one_is_not),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
