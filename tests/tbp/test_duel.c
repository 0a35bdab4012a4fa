/* `baudcade duel` and --cpu tbp:, against our own `baudcade tbp` and against bots that misbehave.
 */
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "baudcade/base/text.h"
#include "support/process.h"
#include "support/test.h"

#define GREETS "echo '{\"type\":\"info\"}'; read -r rules; echo '{\"type\":\"ready\"}'\n"
#define ASKED GREETS "read -r start; read -r suggest\n"
#define STALLS "echo $$ >\"$0.pid\"; echo stalling >&2; exec sleep 100\n"
#define LIVE "--play stack:cpu --cpu tbp:@/bot --seed 1 --summary "

static struct process process;

static int set_up(void **unused) {
	(void)unused;
	process_init(&process);
	return 0;
}

static int tear_down(void **unused) {
	(void)unused;
	process_finish(&process);
	return 0;
}

static void write_bot(const char *script) {
	char text[1024];
	TEXT_SET(text, "#!/bin/sh\n%s", script);
	process_write(&process, "bot", text);
	TEXT_SET(text, "%s/bot", process.folder);
	assert_int_equal(chmod(text, 0700), 0);
}

static void assert_bot_is_gone(void) {
	pid_t pid = (pid_t)strtol(process_read(&process, "bot.pid"), NULL, 10);
	assert_true(pid > 1);
	assert_int_equal(kill(pid, 0), -1);
}

TEST(levels_play_under_every_rule_set_and_the_last_line_is_the_tally) {
	static const char *const rules[] = {"classic", "modern", "league", "retro", "master"};
	for (size_t i = 0; i < ARRAY_LENGTH(rules); i++) {
		assert_int_equal(
			process_run(&process, "duel 1 3 --matches 2 --seed 1 --rules %s", rules[i]),
			0);
		assert_contains(process.out,
				"\n{\"wins\":[0,2],\"draws\":0,\"cpu_ms_per_piece\":[0.");
	}
}

TEST(our_own_bot_plays_through_the_protocol) {
	write_bot("tee \"$0.log\" | \"$BAUDCADE\" tbp --bot 3\n");
	assert_int_equal(process_run(&process, "duel tbp:@/bot 1 --matches 1 --seed 1"), 0);
	assert_contains(process.out, "{\"wins\":[1,0],\"draws\":0,");
	assert_string_equal(process.err, "");
	const char *log = process_read(&process, "bot.log");
	assert_contains(log, "{\"type\":\"rules\",\"randomizer\":\"seven_bag\"");
	assert_contains(log, "\"none\"}}\n{\"type\":\"new_piece\",\"piece\":");
}

TEST(a_bot_that_misbehaves_forfeits_and_the_cause_is_named) {
	static const char *const cases[][2] = {
		{"exit 3\n", "it exited with status 3"},
		{ASKED "kill -9 $$\n", "it died of signal 9"},
		{"echo Hello; cat\n", "it sent a bad message: not JSON"},
		{"exec yes '{\"type\":\"chatter\"}'\n",
		 "more than 100 lines that were not asked for"},
		{"exec head -c 9999999 /dev/zero\n", "it sent a line of more than 64 KiB"},
		{"echo '{\"type\":\"error\",\"reason\":\"unsupported_rules\"}'; cat\n",
		 "it will not play: unsupported_rules"},
		{ASKED "echo '{\"type\":\"suggestion\",\"moves\":[{\"location\":{\"type\":\"T\","
		       "\"orientation\":\"north\",\"x\":4,\"y\":9}}]}'; cat\n",
		 "it suggested an impossible move: T north at 4, 9"},
		{ASKED STALLS, "it sent no suggestion message in 5 s"},
	};
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		write_bot(cases[i][0]);
		assert_int_equal(process_run(&process, "duel 1 tbp:@/bot --matches 3"), 0);
		assert_contains(process.err, cases[i][1]);
		assert_contains(process.out, "{\"wins\":[3,0],\"draws\":0,");
	}
	assert_bot_is_gone();
}

TEST(a_command_is_run_without_a_shell) {
	assert_int_equal(process_run(&process, "duel 1 tbp:true;true"), 1);
	assert_contains(process.err, "the bot \"true;true\" cannot be run: No such file");
	assert_int_equal(process_run(&process, "--cpu tbp:'true"), 1);
	assert_contains(process.err, "a quote is not closed");
	assert_int_equal(process_run(&process, "duel 1 tbp:true --rules retro"), 2);
	assert_contains(process.err, "--rules modern or league");
	assert_int_equal(process_run(&process, "duel 1 2 --rules arcade"), 2);
	assert_contains(process.err, "Stack has no rule set \"arcade\"");
	assert_int_equal(process_run(&process, "duel 1 7"), 2);
	assert_contains(process.err, "use 1 to 6 in steps of 0.5, or tbp:COMMAND");
}

TEST(a_signal_ends_a_duel_or_a_game_and_leaves_no_bot_running) {
	write_bot(ASKED STALLS);
	static const char *const commands[] = {"duel 1 tbp:@/bot", LIVE};
	for (size_t i = 0; i < ARRAY_LENGTH(commands); i++) {
		process_start(&process, "%s", commands[i]);
		process_await_log(&process, "stalling");
		assert_int_equal(process_stop(&process, SIGTERM), 0);
		assert_bot_is_gone();
	}
}

TEST(in_the_computers_seat_it_plays_until_it_forfeits_and_the_replay_needs_no_bot) {
	write_bot("sed -u 12q | \"$BAUDCADE\" tbp --bot 3\n");
	assert_int_equal(process_run(&process, LIVE "--matches 1 --record @/game"), 0);
	assert_contains(process.err, "forfeits: it ");
	assert_string_equal(process_value(&process, "result"), "win");
	char rows[PROCESS_OUTPUT_SIZE];
	TEXT_SET(rows, "%s", process_value(&process, "opponent_rows"));
	assert_contains(process_read(&process, "game"), "seat 2 bot BOT\n");
	assert_contains(process_read(&process, "game"), "+drop");

	assert_int_equal(process_run(&process, "replay @/game --summary"), 0);
	assert_string_equal(process_value(&process, "result"), "win");
	assert_string_equal(process_value(&process, "opponent_rows"), rows);
}

int main(void) {
#define CASE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
	const struct CMUnitTest tests[] = {
		CASE(levels_play_under_every_rule_set_and_the_last_line_is_the_tally),
		CASE(our_own_bot_plays_through_the_protocol),
		CASE(a_bot_that_misbehaves_forfeits_and_the_cause_is_named),
		CASE(a_command_is_run_without_a_shell),
		CASE(a_signal_ends_a_duel_or_a_game_and_leaves_no_bot_running),
		CASE(in_the_computers_seat_it_plays_until_it_forfeits_and_the_replay_needs_no_bot),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
