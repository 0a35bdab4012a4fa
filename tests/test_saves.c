/* The real program's files: what its options write, and what `baudcade history` prints. */
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "baudcade/platform/file.h"
#include "baudcade/saves/history.h"
#include "support/process.h"
#include "support/test.h"

#define GOOD "baudcade-replay 1\ngame stack\n100 +drop\nend 2000\n"
#define TYPO "baudcade-replay 1\ngame stack\n100 +drop\n110 -dorp\nend 2000\n"
#define COLUMNS                                                                               \
	"date,game,mode,rules,player,seat,result,place,score,ms,rank,practice,variant,title," \
	"stars,opponents,replay\n"

static struct process process;

static const char *path_of(const char *name) {
	static char path[PATH_MAX];
	TEXT_SET(path, "%s/%s", process.folder, name);
	return path;
}

static int begin(void **cmocka_state) {
	(void)cmocka_state;
	process_init(&process);
	mkdir(path_of("state"), 0700);
	mkdir(path_of("state/replays"), 0700);
	process_write(&process, "good", GOOD);
	process_write(&process, "old", "precious");
	return 0;
}

static int end(void **cmocka_state) {
	(void)cmocka_state;
	process_finish(&process);
	return 0;
}

static const char *const output_options[] = {"--record", "--screenshot", "--wav"};

static void check_untouched(void) {
	assert_string_equal(process_read(&process, "old"), "precious");
	assert_string_equal(process_read(&process, "good"), GOOD);
	glob_t drafts = file_find(process.folder, "/.baudcade*");
	assert_int_equal(drafts.gl_pathc, 0);
	globfree(&drafts);
}

TEST(a_run_that_fails_replaces_nothing) {
	process_write(&process, "typo", TYPO);
	for (size_t i = 0; i < ARRAY_LENGTH(output_options); i++) {
		assert_int_equal(process_run(&process, "replay @/no %s @/old", output_options[i]),
				 1);
		assert_int_equal(process_run(&process, "replay @/typo %s @/old", output_options[i]),
				 1);
		check_untouched();
	}
}

TEST(one_output_that_runs_out_of_space_spares_the_others) {
	struct rlimit before;
	getrlimit(RLIMIT_FSIZE, &before);
	setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, before.rlim_max});
	signal(SIGXFSZ, SIG_IGN);
	process_start(&process, "replay @/good --record @/old --wav @/sound");
	setrlimit(RLIMIT_FSIZE, &before);
	assert_int_equal(process_wait(&process), 1);
	assert_contains(process.err, "cannot write the sound");
	assert_false(file_exists(process.folder, "sound"));
	check_untouched();
}

TEST(no_output_overwrites_an_input) {
	static const char *const inputs[][2] = {
		{"state/../good", "is to be played"},   {"link", "is to be played"},
		{"baudcade.conf", "the settings file"}, {"state/history", "state directory"},
		{"state/choices", "state directory"},   {"state/replays/a", "state directory"},
	};
	assert_int_equal(symlink("good", path_of("link")), 0);
	process_write(&process, "state/replays/a", "");
	for (size_t i = 0; i < ARRAY_LENGTH(inputs); i++) {
		const char *option = output_options[i % ARRAY_LENGTH(output_options)];
		assert_int_equal(
			process_run(&process, "replay @/good %s @/%s", option, inputs[i][0]), 1);
		assert_contains(process.err, inputs[i][1]);
	}
	assert_int_equal(process_run(&process, "replay @/good --wav @/new --record @/./new"), 1);
	assert_contains(process.err, "another option names it too");
	check_untouched();
}

TEST(an_output_that_cannot_be_written_is_refused_before_the_game) {
	for (size_t i = 0; i < ARRAY_LENGTH(output_options); i++) {
		assert_int_equal(process_run(&process, "--play fit %s @/no/f", output_options[i]),
				 1);
		assert_contains(process.err, "No such file or directory");
	}
}

TEST(devices_and_standard_output_take_outputs) {
	assert_int_equal(process_run(&process, "replay @/good --summary --record /proc/self/fd/1"
					       " --wav /dev/null --screenshot /dev/null"),
			 0);
	assert_contains(process.out, "\nend 2000\n{\"game\"");
}

TEST(another_games_replay_is_refused_for_what_it_is) {
	static char json[3 * LINE_LENGTH_MAX];
	TEXT_SET(json, "{\"replay\":%09000d}", 0);
	process_write(&process, "game.ttrm", json);
	assert_int_equal(process_run(&process, "replay @/game.ttrm"), 1);
	assert_contains(process.err, "this is no replay");
}

static void add_game(struct text *text, int id, const char *player, const char *more) {
	history_begin(text, "game");
	history_add(text, "id", "%016x", id);
	history_add(text, "player", "%s", player);
	text_add(text, "%s", more);
	history_end(text);
}

TEST(the_history_is_printed_oldest_first_with_names_as_text) {
	assert_int_equal(process_run(&process, "history"), 0);
	assert_string_equal(process.out, COLUMNS);

	char history[2048];
	struct text text = TEXT_IN(history);
	const char *whole = " date=2030-01-02T03:04:05Z game=chess mode=lan later=1 seat=person"
			    " result=win place=1 score=7 ms=9 player.2=B player.3=C"
			    " variant=20 title=Roof stars=2 replay=replays/a";
	add_game(&text, 9, "PLAYER", whole);
	add_game(&text, 3, "=1+1", " replay=replays/gone");
	text_add(&text, "@game id=damaged crc=00000000\n");
	add_game(&text, 4, "A,\"B\"\033", " replay=replays/../../old");
	add_game(&text, 5, "007", "");
	add_game(&text, 9, "ZO\xc3\x8b", whole);
	process_write(&process, "state/history", history);
	process_write(&process, "state/replays/a", "");

	char first[1024];
	char all[2048];
	TEXT_SET(first,
		 COLUMNS "2030-01-02T03:04:05Z,chess,lan,,ZO\xc3\x8b,person,win,1,7,9,,,20,Roof,2,"
			 "B / C,%s\n",
		 path_of("state/replays/a"));
	TEXT_SET(
		all,
		"%s,,,,'=1+1,,,,,,,,,,,,\n,,,,\"A,\"\"B\"\"?\",,,,,,,,,,,,\n,,,,'007,,,,,,,,,,,,\n",
		first);
	assert_int_equal(process_run(&process, "history"), 0);
	assert_string_equal(process.out, all);
	assert_contains(process.err, "damaged in 1 place.");
	assert_int_equal(process_run(&process, "history --player zo\xc3\xab"), 0);
	assert_string_equal(process.out, first);
}

TEST(scores_that_are_yet_to_be_migrated_are_printed_too) {
	assert_int_equal(process_run(&process, "history --state-dir tests/console/released/1"), 0);
	assert_contains(process.out, COLUMNS
			",stack,marathon,modern,BOT 3,bot,none,,1410,12500,score,,,,,,"
			"tests/console/released/1/replays/stack-marathon-modern-1-7c60.replay\n");
	assert_false(file_exists("tests/console/released/1", HISTORY_FILE));
}

#define SAVES_TEST(name) cmocka_unit_test_setup_teardown(name, begin, end)

int main(void) {
	const struct CMUnitTest tests[] = {
		SAVES_TEST(a_run_that_fails_replaces_nothing),
		SAVES_TEST(one_output_that_runs_out_of_space_spares_the_others),
		SAVES_TEST(no_output_overwrites_an_input),
		SAVES_TEST(an_output_that_cannot_be_written_is_refused_before_the_game),
		SAVES_TEST(devices_and_standard_output_take_outputs),
		SAVES_TEST(another_games_replay_is_refused_for_what_it_is),
		SAVES_TEST(the_history_is_printed_oldest_first_with_names_as_text),
		SAVES_TEST(scores_that_are_yet_to_be_migrated_are_printed_too),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
