/* Seeking and stepping give what playing from the start gives, in every game. */
#include "baudcade/games/list.h"
#include "support/long_replay.h"
#include "support/match_fixture.h"
#include "support/test.h"

#define MOMENTS 100

static uint64_t fingerprint(const struct long_replay *replay) {
	const struct match *match = &replay->match;
	return ((uint64_t)match_checksum(match, 0) << 32 |
		match_checksum(match, match->config.seat_count - 1)) ^
	       replay->reader.presses ^ (uint64_t)match->now;
}

static void check_seeks(const struct match_config *config, int64_t ms) {
	struct long_replay *replay = long_replay_create(config, ms);
	struct timeline *timeline = &replay->timeline;
	assert_true(timeline_scan(timeline, INT32_MAX));
	assert_true(timeline->count > 2);
	uint64_t expected[MOMENTS + 1];
	timeline_rewind(timeline);
	for (int i = 0; i <= MOMENTS; i++) {
		while (replay_play_step(&replay->reader, &replay->match,
					timeline->length * i / MOMENTS)) {
		}
		expected[i] = fingerprint(replay);
	}
	for (int n = 0; n <= MOMENTS; n++) {
		int i = n * 37 % (MOMENTS + 1);
		timeline_seek(timeline, timeline->length * i / MOMENTS);
		assert_int_equal(fingerprint(replay), expected[i]);
	}
	timeline_seek(timeline, TIME_NEVER);
	replay_finish(&replay->reader, &replay->match);
	assert_int_equal(replay->reader.step, REPLAY_END);
	long_replay_destroy(replay);
}

TEST(a_seek_to_any_moment_equals_playing_to_it) {
	for (int i = 0; games[i] != NULL; i++) {
		struct match_config config = match_fixture_config(games[i], 3, 2, 2);
		check_seeks(&config, 40000);
	}
}

TEST(and_so_across_undos_and_after_the_keyframes_have_been_thinned) {
	for (int i = 0; games[i] != NULL; i++) {
		struct match_config config =
			match_fixture_config(games[i], 3, 1, MATCH_FIXTURE_NOBODY);
		config.practice = true;
		if (!games[i]->shared_world) {
			check_seeks(&config, i == 0 ? 600000 : 60000);
		}
	}
}

TEST(steps_back_visit_the_same_pieces_as_steps_on) {
	struct match_config config = match_fixture_config(games[0], 3, 1, MATCH_FIXTURE_NOBODY);
	struct long_replay *replay = long_replay_create(&config, 60000);
	int64_t times[16] = {0};
	timeline_scan(&replay->timeline, INT32_MAX);
	timeline_rewind(&replay->timeline);
	for (size_t i = 1; i < ARRAY_LENGTH(times); i++) {
		timeline_step(&replay->timeline, 1);
		assert_int_equal(replay->match.seats[0].moves, i);
		times[i] = replay->match.now;
	}
	for (size_t i = ARRAY_LENGTH(times) - 1; i > 0; i--) {
		timeline_step(&replay->timeline, -1);
		assert_int_equal(replay->match.now, times[i - 1]);
	}
	long_replay_destroy(replay);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_seek_to_any_moment_equals_playing_to_it),
		cmocka_unit_test(and_so_across_undos_and_after_the_keyframes_have_been_thinned),
		cmocka_unit_test(steps_back_visit_the_same_pieces_as_steps_on),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
