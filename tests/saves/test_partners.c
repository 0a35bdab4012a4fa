/* A game that was won together counts for each person who played it at this board. */
#include "baudcade/saves/scores.h"
#include "support/played.h"
#include "support/store_fixture.h"
#include "support/test.h"

#define STAGE "table=stage rank=score "

static int stars_of(const struct store_fixture *console, const char *name) {
	const struct score *best = leaderboard_own_best(console->board, "stage", name);
	return best != NULL ? best->stars : 0;
}

TEST(each_keeps_it_through_better_games_a_rename_and_restarts) {
	static struct process process;
	static struct store_fixture console;
	const struct storage *storage = &console.storage;
	process_init(&process);
	store_fixture_init(&console, process.folder);
	played_game(storage, STAGE "stars=2 player=ANN seat=person player.2=ECHO seat.2=bot "
				   "player.3=FAR seat.3=remote player.4=KID seat.4=person");
	played_game(storage, STAGE "stars=1 player=ECHO seat=bot player.2=BEN seat.2=person");
	for (int i = 0; i < 2 * SCORES_RECENT; i++) {
		played_game(storage, STAGE "stars=3 player=ANN seat=person");
		played_game(storage, STAGE "stars=3 player=ECHO seat=bot");
	}
	char entry[HISTORY_ENTRY_SIZE];
	struct text text = TEXT_IN(entry);
	history_begin(&text, "rename");
	text_add(&text, " from=KID to=TOM");
	history_end(&text);
	storage->change(storage->context, STORAGE_HISTORY_ADD, HISTORY_FILE, entry, text.length);
	store_fixture_settle(&console);
	for (int run = 0; run < 3; run++) {
		assert_int_equal(stars_of(&console, "ANN"), 3);
		assert_int_equal(stars_of(&console, "TOM"), 2);
		assert_int_equal(stars_of(&console, "BEN"), 1);
		assert_int_equal(stars_of(&console, "KID") + stars_of(&console, "ECHO") +
					 stars_of(&console, "FAR") + stars_of(&console, ""),
				 0);
		store_fixture_finish(&console);
		store_fixture_init(&console, process.folder);
	}
	store_fixture_finish(&console);
	process_finish(&process);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_keeps_it_through_better_games_a_rename_and_restarts),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
