/* A favourite's replay outlasts everything that deletes others. */
#include "../../../src/platform/store/history_file.h"
#include "baudcade/platform/file.h"
#include "support/store_fixture.h"
#include "support/test.h"

static void mark(struct store_fixture *console, const struct score *score, bool favourite) {
	char entry[HISTORY_VALUE_SIZE];
	struct text text = TEXT_IN(entry);
	score_write_favourite(score, favourite, &text);
	console->storage.change(console->store, STORAGE_HISTORY_ADD, HISTORY_FILE, entry,
				text.length);
	store_fixture_settle(console);
}

TEST(it_outlasts_another_consoles_games_a_lost_index_the_budget_and_a_full_disk) {
	static struct process place;
	static struct store_fixture one, two;
	process_init(&place);
	store_fixture_init(&one, place.folder);
	store_fixture_init(&two, place.folder);
	struct score score = store_fixture_score(1, 1, true);
	store_fixture_add(&one, &score);
	one.storage.change(one.store, STORAGE_WRITE, score.replay, "text", 4);
	mark(&one, &score, true);
	store_fixture_add(&one, &score); /* as when it is renamed */
	store_fixture_settle(&one);

	struct disk disk = {place.folder};
	uint32_t id = 2;
	for (; id < 3 * SCORES_RECENT_BOTS; id++) {
		struct score better = store_fixture_score(id, id, true);
		store_fixture_add(&two, &better);
		if (id == 2 * SCORES_RECENT_BOTS) {
			store_fixture_settle(&two);
			assert_int_equal(disk_remove(&disk, "history.index"), 0);
		}
	}
	store_fixture_settle(&two);
	history_file_limit_replays(&disk, two.board, 0);
	history_file_drop_bot_replays(&disk, two.board);
	assert_true(file_exists(place.folder, score.replay));

	mark(&two, &score, false);
	assert_true(file_exists(place.folder, score.replay));
	struct score last = store_fixture_score(id, 0, false);
	store_fixture_add(&one, &last);
	store_fixture_settle(&one);
	assert_false(file_exists(place.folder, score.replay));
	assert_null(leaderboard_find(one.board, score.id));
	store_fixture_finish(&one);
	store_fixture_finish(&two);
	process_finish(&place);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			it_outlasts_another_consoles_games_a_lost_index_the_budget_and_a_full_disk),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
