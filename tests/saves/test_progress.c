/* Progress, as the real store works it out from a history on disk. */
#include "baudcade/base/rng.h"
#include "baudcade/saves/progress.h"
#include "baudcade/saves/scores.h"
#include "support/played.h"
#include "support/store_fixture.h"
#include "support/test.h"

#define GAMES 1777

static struct process process;
static struct store_fixture console;
static const struct storage *const storage = &console.storage;
static struct progress progress;
static const struct progress_summary *const summary = &progress.summary;

static int begin(void **state) {
	(void)state;
	process_init(&process);
	store_fixture_init(&console, process.folder);
	return 0;
}

static int end(void **state) {
	(void)state;
	store_fixture_finish(&console);
	process_finish(&process);
	return 0;
}

static void survey(const char *player) {
	char name[STORAGE_NAME_SIZE];
	TEXT_SET(name, STORAGE_PROGRESS "%s", player);
	storage->load(storage->context, name);
	assert_true(storage->is_loading(storage->context));
	while (storage->is_loading(storage->context)) {
		loop_dispatch(&console.loop);
	}
	assert_int_equal(storage->open(storage->context, name), STORAGE_OPEN);
	assert_int_equal(storage->read(storage->context, &progress, sizeof(progress)),
			 sizeof(progress));
}

static const char *head_to_head(void) {
	static char words[512];
	struct text text = TEXT_IN(words);
	for (int i = 0; i < summary->opponent_count; i++) {
		const struct progress_opponent *opponent = &summary->opponents[i];
		text_add(&text, "%s%s %u-%u-%u;", opponent->rung > 0 ? "cpu " : "", opponent->name,
			 opponent->tally.wins, opponent->tally.losses, opponent->tally.draws);
	}
	return words;
}

static void append(const char *kind, const char *fields) {
	char entry[HISTORY_ENTRY_SIZE];
	struct text text = TEXT_IN(entry);
	history_begin(&text, kind);
	text_add(&text, " %s", fields);
	history_end(&text);
	storage->change(storage->context, STORAGE_HISTORY_ADD, HISTORY_FILE, entry, text.length);
}

TEST(a_long_run_of_sprints_adds_up) {
	static uint32_t times[GAMES];
	struct rng rng;
	rng_init(&rng, 1, 0);
	uint32_t best = UINT32_MAX;
	uint32_t records = 0;
	int64_t total = 0;
	for (uint32_t i = 0; i < GAMES; i++) {
		times[i] = 200000 - 50 * i + rng_below(&rng, 20000);
		records += i > 0 && times[i] < best;
		best = MIN(best, times[i]);
		total += times[i];
		played_sprint(storage, "ANN", (int)times[i]);
	}
	played_sprint(storage, "BOB", 1000);
	played_game(storage,
		    "game=stack mode=sprint rules=modern rank=time player=ANN seat=bot ms=5");
	played_game(storage, "game=stack mode=sprint rules=modern practice=yes player=ANN ms=7");
	survey("ANN");
	assert_int_equal(summary->total.games, GAMES + 1);
	assert_int_equal(summary->games[0].ms, total + 7);
	assert_int_equal(summary->records, records);
	assert_int_equal(summary->graph_count, 1);
	const struct progress_graph *graph = &progress.graphs[0];
	assert_int_equal(graph->best, best);
	uint32_t ten = 0;
	for (int i = GAMES - PROGRESS_FORM; i < GAMES; i++) {
		ten += times[i];
	}
	assert_int_equal(progress_form(graph, 0), (ten + 5) / 10);

	struct progress_point points[PROGRESS_POINTS];
	assert_int_equal(progress_points(graph, true, points), PROGRESS_POINTS);
	for (int i = 0; i < PROGRESS_POINTS; i++) {
		assert_int_equal(points[i].sum, times[GAMES - PROGRESS_POINTS + i]);
	}
	int count = progress_points(graph, false, points);
	int game = 0;
	for (int i = 0; i < count; i++) {
		uint64_t sum = 0;
		for (uint32_t n = 0; n < points[i].count; n++) {
			sum += times[game++];
		}
		assert_int_equal(points[i].sum, sum);
		assert_string_equal(points[i].day, "");
	}
	assert_int_equal(game, GAMES);
}

TEST(head_to_head_counts_every_seat_and_no_team_mate) {
	played_duel(storage, "ANN", true, "BOB", "person");
	played_duel(storage, "BOB", true, "ANN", "person");
	played_duel(storage, "ANN", true, "BOB", "remote");
	played_duel(storage, "ANN", false, "PARITY", "bot");
	played_duel(storage, "CAT", true, "ANN", "remote");
	played_game(storage,
		    "game=stack mode=local player=BOB result=win place=1 player.2=ANN "
		    "result.2=loss place.2=2 player.3=PARITY%%202 seat.3=bot result.3=loss "
		    "place.3=3 player.4=CAT result.4=loss place.4=2");
	played_game(storage,
		    "game=stack mode=local player=ANN result=win place=1 team=1 player.2=CAT "
		    "result.2=win place.2=1 team.2=1");
	played_game(storage,
		    "game=stack mode=local player=ANN result=none player.2=DAN result.2=none");
	survey("ANN");
	assert_string_equal(head_to_head(), "BOB 2-2-0;cpu PARITY 1-1-0;CAT 0-0-1;");
	assert_int_equal(summary->total.games, 7);
	assert_int_equal(summary->total.wins, 3);
	assert_int_equal(summary->total.losses, 3);
}

TEST(amendments_and_renames_apply_to_what_came_before) {
	played_duel(storage, "ANN", true, "BOB", "person");
	played_duel(storage, "ANN", true, "BOB", "remote");
	append("game", "id=00000000000fffff game=fit player=PLAYER ms=1");
	append("game", "id=00000000000fffff game=fit player=ANN ms=1");
	append("rename", "from=ANN to=EVE");
	append("rename", "from=BOB to=ANN");
	append("rename", "from=EVE to=ZOE%20B");
	played_duel(storage, "ANN", true, "ZOE%20B", "person");
	survey("ZOE B");
	assert_int_equal(summary->total.games, 4);
	assert_string_equal(head_to_head(), "ANN 1-1-0;BOB 1-0-0;");
	survey("PLAYER");
	assert_int_equal(summary->total.games, 0);

	assert_int_equal(process_run(&process, "history --player ann --state-dir @"), 0);
	assert_string_equal(strchr(process.out, '\n') + 1,
			    ",stack,local,modern,ANN,person,loss,2,,90000,,,,,,ZOE B,\n"
			    ",stack,local,modern,ANN,person,win,1,,90000,,,,,,ZOE B,\n");
}

TEST(the_index_keeps_own_bests_and_beaten_rivals) {
	played_sprint(storage, "KID", 300000);
	played_duel(storage, "KID", true, "ECHO", "bot");
	for (int i = 0; i < 2 * SCORES_RECENT; i++) {
		played_sprint(storage, "ACE", 40000);
	}
	store_fixture_settle(&console);
	append("rename", "from=KID to=TOM");
	store_fixture_finish(&console);
	store_fixture_init(&console, process.folder);
	assert_int_equal(leaderboard_own_best(console.board, "stack-sprint-modern", "TOM")->ms,
			 300000);
	assert_int_equal(leaderboard_beaten(console.board, games[0], "TOM"), BIT(GAME_RUNG(3)));
}

TEST(a_best_survives_a_game_that_is_handed_to_someone_else) {
	played_sprint(storage, "KID", 300000);
	for (int i = 0; i < 2 * SCORES_RECENT; i++) {
		played_sprint(storage, "ACE", 40000);
	}
	append("game", "id=00000000000fffff table=stack-sprint-modern rank=time player=KID ms=9");
	append("game", "id=00000000000fffff table=stack-sprint-modern rank=time player=ACE ms=9");
	played_sprint(storage, "ACE", 40000);
	store_fixture_settle(&console);
	assert_int_equal(leaderboard_own_best(console.board, "stack-sprint-modern", "KID")->ms,
			 300000);
}

TEST(the_least_recent_graphs_and_least_played_opponents_make_way) {
	played_duel(storage, "ANN", true, "BOB", "person");
	played_duel(storage, "ANN", true, "BOB", "person");
	for (int i = 0; i < 2 * PROGRESS_GRAPHS_MAX; i++) {
		played_game(storage, "game=stack variant=%d player=ANN result=win player.2=N%d", i,
			    i);
	}
	survey("ANN");
	assert_int_equal(summary->graph_count, PROGRESS_GRAPHS_MAX);
	assert_string_equal(progress.graphs[summary->order[0]].table, "stack-511");
	assert_string_equal(progress.graphs[summary->order[255]].table, "stack-256");
	assert_int_equal(summary->opponent_count, PROGRESS_OPPONENTS_MAX);
	assert_string_equal(summary->opponents[0].name, "BOB");
}

#define STORE_TEST(name) cmocka_unit_test_setup_teardown(name, begin, end)

int main(void) {
	const struct CMUnitTest tests[] = {
		STORE_TEST(a_long_run_of_sprints_adds_up),
		STORE_TEST(head_to_head_counts_every_seat_and_no_team_mate),
		STORE_TEST(amendments_and_renames_apply_to_what_came_before),
		STORE_TEST(the_index_keeps_own_bests_and_beaten_rivals),
		STORE_TEST(a_best_survives_a_game_that_is_handed_to_someone_else),
		STORE_TEST(the_least_recent_graphs_and_least_played_opponents_make_way),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
