/* Which replays make a ghost. Dodge's tour tests it through the console. */
#include "baudcade/games/list.h"
#include "baudcade/match/ghost.h"
#include "support/match_fixture.h"
#include "support/test.h"

#define HEADER "baudcade-replay 1\ngame dodge\nrules arcade\n"

static struct match_fixture *fixture;

static struct ghost *ghost_from(const char *replay) {
	fixture = match_fixture_start(game_find("dodge"), 7, MATCH_FIXTURE_PERSON,
				      MATCH_FIXTURE_NOBODY);
	struct ghost *ghost = ghost_create(&fixture->match);
	bool good = ghost_read(ghost, lines_string_source, (void *)&replay);
	ghost_advance(ghost, 3000);
	assert_int_equal(good, ghost_state(ghost) != NULL);
	return good ? ghost : NULL;
}

TEST(it_does_what_the_replay_did) {
	struct ghost *ghost =
		ghost_from(HEADER "seed 7\n500 +left\n500 -left\n4000 +left\nend 5000\n");
	match_fixture_wait(fixture, 500);
	match_fixture_tap(fixture, 0, 0);
	match_fixture_wait(fixture, 2500);
	assert_int_equal(fixture->match.config.game->checksum(ghost_state(ghost)),
			 match_checksum(&fixture->match, 0));
}

TEST(another_start_or_a_damaged_replay_gives_none) {
	static const char *const replays[] = {
		"",
		HEADER "seed 8\nend 5000\n",
		HEADER "seed 7\nset dodge.speed fast\nend 5000\n",
		HEADER "seed 7\nlength 9\nend 5000\n",
		HEADER "seed 7\nmode cpu\nend 5000\n",
		HEADER "seed 7\n500 +lef",
		"baudcade-replay 1\ngame dodge\nseed 7\nend 5000\n",
		"baudcade-replay 1\ngame fit\nseed 7\nend 5000\n",
	};
	for (size_t i = 0; i < ARRAY_LENGTH(replays); i++) {
		assert_null(ghost_from(replays[i]));
	}
}

TEST(a_run_with_too_many_presses_gives_none) {
	static char replay[16 * GHOST_EDGES_MAX];
	for (int edges = GHOST_EDGES_MAX; edges <= GHOST_EDGES_MAX + 1; edges++) {
		struct text text = TEXT_IN(replay);
		text_add(&text, HEADER "seed 7\n");
		for (int i = 0; i < edges; i++) {
			text_add(&text, "%d %cleft\n", i, "+-"[i % 2]);
		}
		text_add(&text, "end 5000\n");
		assert_int_equal(ghost_from(replay) != NULL, edges == GHOST_EDGES_MAX);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(it_does_what_the_replay_did),
		cmocka_unit_test(another_start_or_a_damaged_replay_gives_none),
		cmocka_unit_test(a_run_with_too_many_presses_gives_none),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
