/* The history's format, the leaderboard that is derived from it, and what a console puts in it. */
#include <stdlib.h>

#include "baudcade/saves/saved.h"
#include "baudcade/ui/ui.h"
#include "support/console_fixture.h"
#include "support/store_fixture.h"
#include "support/test.h"

#define ENTRIES 3

static struct files files;
static struct leaderboard board;

/* Returns a BIT() for the id of each game that is read. */
static uint32_t read_ids(const char *bytes, size_t size) {
	files_write(&files, HISTORY_FILE, bytes, size);
	struct storage storage = files_storage(&files);
	board.count = 0;
	storage.follow_history(&files, &board);
	files_finish(&files);
	uint32_t ids = 0;
	for (int i = 0; i < board.count; i++) {
		ids |= BIT(board.entries[i].id);
	}
	return ids;
}

TEST(any_damaged_byte_loses_at_most_its_own_entry) {
	static const char replacements[] = {'\0', '\n', '\r', ' ', '@', '=', '0', 'x', '\xff'};
	char history[1024];
	size_t ends[ENTRIES];
	struct text text = TEXT_IN(history);
	for (int id = 0; id < ENTRIES; id++) {
		struct score score = store_fixture_score((uint64_t)id, 100, false);
		score_write(&score, &text);
		ends[id] = text.length - 1;
	}
	const uint32_t all = BIT(ENTRIES) - 1;
	for (size_t i = 0, id = 0; i < text.length; id += i++ == ends[id]) {
		char sound = history[i];
		for (size_t j = 0; j < sizeof(replacements); j++) {
			history[i] = replacements[j];
			bool harmless = i == ends[id] || history[i] == sound;
			assert_int_equal(read_ids(history, text.length),
					 harmless ? all : all & ~BIT(id));
		}
		history[i] = sound;
		assert_int_equal(read_ids(history, i), BIT(id + (i == ends[id])) - 1);
	}
}

TEST(a_value_comes_back_whatever_is_in_it_and_an_amendment_keeps_the_rest) {
	const char *awkward = "Zo\xc3\xab d'A @b crc=1 %20\n";
	char entry[256];
	char amended[256];
	char value[HISTORY_VALUE_SIZE];
	struct text text = TEXT_IN(entry);
	history_begin(&text, "game");
	text_add(&text, " id=0000000000000001 player.2=B player=A later=kept");
	history_end(&text);
	text = TEXT_IN(amended);
	history_amend(&text, entry, "player", awkward);
	assert_string_equal(HISTORY_FIELD(amended, "player", value), awkward);
	assert_string_equal(HISTORY_FIELD(amended, "player.2", value), "B");
	assert_string_equal(HISTORY_FIELD(amended, "later", value), "kept");
	assert_int_equal(read_ids(amended, text.length), BIT(1));
}

TEST(the_first_stored_form_of_an_entry_stays_readable) {
	const char *stored =
		"\xef\xbb\xbf@game id=0000000000000004 game=stack mode=sprint rules=modern"
		" rank=time ms=61250 player=ANN%20B seat=person result=none score=9000"
		" replay=replays/a.replay crc=857c3025\r\n";
	assert_int_equal(read_ids(stored, strlen(stored)), BIT(4));
	assert_string_equal(board.entries[0].table, "stack-sprint-modern");
	assert_string_equal(board.entries[0].name, "ANN B");
	assert_true(board.entries[0].best == BEST_TIME && board.entries[0].ms == 61250);
}

/* By the definition, from every game there has been. */
static bool is_worth_keeping(const struct score *played, int count, int index) {
	const struct score *game = &played[index];
	int newer = 0;
	int better = 0;
	for (int i = 0; i < count; i++) {
		const struct score *other = &played[i];
		bool higher = other->points + (i < index) > game->points;
		newer += i > index && other->bot == game->bot;
		better += other->best == game->best && strcmp(other->table, game->table) == 0 &&
			  (other->bot == game->bot ? higher : game->bot);
	}
	return newer < (game->bot ? SCORES_RECENT_BOTS : SCORES_RECENT_PEOPLE) ||
	       (game->best != BEST_NONE && better < SCORES_BEST);
}

TEST(the_leaderboard_holds_exactly_the_best_and_the_latest) {
	static struct score played[300];
	struct rng rng;
	rng_init(&rng, 1, 0);
	board.count = 0;
	for (int count = 1; count <= (int)ARRAY_LENGTH(played); count++) {
		struct score score = store_fixture_score((uint64_t)count, rng_below(&rng, 30),
							 rng_below(&rng, 2) == 0);
		score.best = rng_below(&rng, 5) == 0 ? BEST_NONE : BEST_SCORE;
		TEXT_SET(score.table, "table-%u", rng_below(&rng, 4));
		played[count - 1] = score;
		leaderboard_add(&board, &score, NULL, NULL);
		for (int i = 0; i < count && count % 10 == 0; i++) {
			assert_int_equal(leaderboard_find(&board, played[i].id) != NULL,
					 is_worth_keeping(played, count, i));
		}
	}
}

TEST(damage_to_the_first_releases_scores_loses_only_its_own_line) {
	static const char old[] = "baudcade-scores 1\n"
				  "fit-solo 3 score none 30 5 0 C\n"
				  "fit-solo 2 sc\0re none 20 5 0 B\n"
				  "fit-solo 1 score none 10 5 0 A\n"
				  "checksum 00000000\n";
	files_write(&files, HISTORY_OLD_FILE, old, sizeof(old) - 1);
	board.count = 0;
	files_storage(&files).follow_history(&files, &board);
	assert_int_equal(board.count, 2);
	assert_string_equal(board.entries[0].name, "A");
	assert_string_equal(board.entries[1].name, "C");
	files_finish(&files);
}

TEST(damage_to_the_choices_loses_only_its_own_line) {
	const char *damaged = "baudcade-choices 1\nhandling.das_ms 0 120\nconsole.n\xffme 0 A\n"
			      "checksum 00000000\n";
	struct console_fixture *fixture = console_fixture_create();
	files_write(&fixture->files, "choices", damaged, strlen(damaged));
	for (int start = 0; start < 2; start++) {
		console_fixture_reset_settings(fixture);
		console_fixture_start(fixture);
		int id = settings_find(&fixture->settings, "handling.das_ms");
		assert_int_equal(settings_number(&fixture->settings, id), 120);
		assert_string_equal(files_find(&fixture->files, "choices.aside")->bytes, damaged);
		assert_int_equal(fixture->files.count, 2);
	}
	console_fixture_destroy(fixture);
}

TEST(a_match_is_entered_with_its_date_and_every_seat) {
	struct console_fixture *fixture = console_fixture_create();
	TEXT_SET(fixture->files.date, "2030-01-02T03:04:05Z");
	console_fixture_play(fixture, "stack:cpu");
	console_fixture_start(fixture);
	while (console_ui(fixture->console)->runner->phase != RUNNER_OVER) {
		console_fixture_tap(fixture, KEY_SPACE);
	}
	const char *entry = files_find(&fixture->files, HISTORY_FILE)->bytes;
	assert_contains(entry, " date=2030-01-02T03:04:05Z game=stack mode=cpu rules=modern ");
	assert_contains(entry, " player=PLAYER seat=person result=loss ");
	assert_contains(entry, " place=2 player.2=");
	assert_contains(entry, " seat.2=bot result.2=win ");
	console_fixture_destroy(fixture);
}

TEST(a_recording_is_flushed_soon_after_it_grows_and_only_then) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_play(fixture, "stack:marathon");
	console_fixture_start(fixture);
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS + 5000);
	assert_int_equal(recorder_deadline(&console_ui(fixture->console)->runner->recorder),
			 TIME_NEVER);
	console_fixture_tap(fixture, KEY_SPACE);
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_wait(fixture, RECORDER_FLUSH_MS);
	assert_int_equal(fixture->files.flushed, fixture->files.recording.size);
	assert_contains(fixture->files.recording.bytes, " -drop\n");
	assert_int_equal(recorder_deadline(&console_ui(fixture->console)->runner->recorder),
			 TIME_NEVER);
	console_fixture_destroy(fixture);
}

static struct console_fixture *play_with_a_recording_of(int64_t size) {
	struct console_fixture *fixture = console_fixture_create();
	console_fixture_play(fixture, "stack:marathon");
	console_fixture_start(fixture);
	console_ui(fixture->console)->runner->recorder.size = size;
	while (console_ui(fixture->console)->runner->phase != RUNNER_OVER) {
		console_fixture_tap(fixture, KEY_SPACE);
	}
	assert_non_null(files_find(&fixture->files,
				   scores_latest(console_ui(fixture->console)->scores)->replay));
	return fixture;
}

TEST(a_long_games_replay_is_kept_and_one_that_is_cut_short_says_so) {
	struct console_fixture *fixture = play_with_a_recording_of(REPLAY_SIZE_MAX / 2);
	assert_string_equal(fixture->complaint, "");
	console_fixture_destroy(fixture);
	fixture = play_with_a_recording_of(REPLAY_SIZE_MAX);
	assert_contains(fixture->complaint, "The replay stops short");
	assert_contains(fixture->files.recording.bytes, "\n# The game went on");
	console_fixture_destroy(fixture);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(any_damaged_byte_loses_at_most_its_own_entry),
		cmocka_unit_test(
			a_value_comes_back_whatever_is_in_it_and_an_amendment_keeps_the_rest),
		cmocka_unit_test(the_first_stored_form_of_an_entry_stays_readable),
		cmocka_unit_test(the_leaderboard_holds_exactly_the_best_and_the_latest),
		cmocka_unit_test(damage_to_the_first_releases_scores_loses_only_its_own_line),
		cmocka_unit_test(damage_to_the_choices_loses_only_its_own_line),
		cmocka_unit_test(a_match_is_entered_with_its_date_and_every_seat),
		cmocka_unit_test(a_recording_is_flushed_soon_after_it_grows_and_only_then),
		cmocka_unit_test(a_long_games_replay_is_kept_and_one_that_is_cut_short_says_so),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
