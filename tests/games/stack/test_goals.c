/* The goals' choices, the newer goals, and the terms that a mode file can give. */
#include "../../../src/games/stack/bot/suggestion.h"
#include "baudcade/match/mode_file.h"
#include "support/stack_table.h"
#include "support/test.h"

static struct mode_file file;
static struct config_problem problem;

static void open_file(const char *format, ...) {
	char chars[1024];
	struct text text = TEXT_IN(chars);
	va_list arguments;
	va_start(arguments, format);
	text_add(&text, "game stack\n");
	text_add_list(&text, format, arguments);
	va_end(arguments);
	if (!mode_file_parse(&file, &stack_game, chars, &problem)) {
		fail_msg("%d: %s", problem.line, problem.cause);
	}
	struct match_config config;
	mode_file_solution_config(&file, &config);
	config.practice = file.config.practice;
	table_start(&config);
}

static const char *key(void) {
	static char chars[64];
	struct text text = TEXT_IN(chars);
	match_config_key(&table.config, &text);
	return chars;
}

static void apply(enum match_event_kind kind, int times) {
	for (int i = 0; i < times; i++) {
		match_apply(&table, &(struct match_event){kind});
	}
}

TEST(each_choice_changes_the_goal_and_the_table) {
	static const struct {
		const char *mode, *setting, *key;
		int rows, dig_rows, time_ms;
	} cases[] = {
		{"marathon", "marathon_rows endless", "stack-marathon-modern"},
		{"marathon", "marathon_rows 150", "stack-marathon-modern-150", 150},
		{"sprint", "sprint_rows 20", "stack-sprint-modern-20", 20},
		{"sprint", "sprint_rows 40", "stack-sprint-modern", 40},
		{"sprint", "sprint_rows 100", "stack-sprint-modern-100", 100},
		{"sprint", "dig_rows 100", "stack-sprint-modern", 40},
		{"ultra", "ultra_minutes 2", "stack-ultra-modern", .time_ms = 120000},
		{"ultra", "ultra_minutes 3", "stack-ultra-modern-3", .time_ms = 180000},
		{"ultra", "ultra_minutes 5", "stack-ultra-modern-5", .time_ms = 300000},
		{"dig", "dig_rows 10", "stack-dig-modern-10", .dig_rows = 10},
		{"dig", "dig_rows 18", "stack-dig-modern", .dig_rows = 18},
		{"dig", "dig_rows 100", "stack-dig-modern-100", .dig_rows = 100},
	};
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		open_file("mode %s\nset stack.%s", cases[i].mode, cases[i].setting);
		assert_string_equal(key(), cases[i].key);
		assert_int_equal(table_game(0)->terms.rows, cases[i].rows);
		assert_int_equal(table_game(0)->dig_left, cases[i].dig_rows);
		assert_int_equal(table_game(0)->terms.time_ms, cases[i].time_ms);
	}
}

TEST(survival_garbage_comes_ever_faster) {
	open_file("mode survival\ngravity off");
	uint32_t before = 0, last_minute = 0;
	for (int minute = 1; minute <= 4; minute++) {
		match_advance(&table, (int64_t)minute * 60000);
		uint32_t rows = garbage_ready(&table_game(0)->garbage, TIME_NEVER);
		assert_true(rows - before > last_minute);
		last_minute = rows - before;
		before = rows;
	}
	table_play("drop drop drop drop");
	assert_true(table.over);
}

TEST(zen_never_ends_or_speeds_up_under_any_rules) {
	for (int rules = 0; rules < RULE_SETS; rules++) {
		open_file("mode zen\nrules %s", stack_game.rules->choices[rules]);
		uint32_t level = table_game(0)->level;
		match_advance(&table, (int64_t)2 * 3600 * 1000);
		assert_false(table.over);
		assert_true(table_game(0)->tally.pieces > 200);
		assert_int_equal(table_game(0)->level, level);
	}
}

TEST(zen_suggests_the_place_that_clears_only_if_asked) {
	open_file("mode zen\nqueue I\nrow #....#####");
	assert_int_equal(suggestion_find(table_game(0)).kind, PIECE_NONE);
	open_file("mode zen\nset stack.suggest on\nqueue I\nrow #....#####");
	struct piece piece = suggestion_find(table_game(0));
	struct bitboard after = table_game(0)->well.bitboard;
	piece_add_to(&piece, &after);
	assert_int_equal(bitboard_full_rows(&after), 1);
}

TEST(without_gravity_a_piece_waits_and_down_locks_it) {
	open_file("mode train");
	assert_int_equal(match_deadline(&table), TIME_NEVER);
	table_play("+down 5000 -down 60000");
	assert_int_equal(table_game(0)->tally.pieces, 0);
	table_play("down");
	assert_int_equal(table_game(0)->tally.pieces, 1);
	for (int rules = 0; rules < RULE_SETS; rules++) {
		open_file("mode train\nrules %s", stack_game.rules->choices[rules]);
		table_play("600000");
		assert_true(piece_bottom(&table_game(0)->piece) > 15);
	}
}

TEST(a_puzzle_ends_after_its_queue_and_then_its_hold) {
	open_file("mode puzzle\nqueue OT");
	table_play("hold drop");
	assert_int_equal(table_game(0)->piece.kind, PIECE_O);
	table_play("hold");
	assert_int_equal(table_game(0)->piece.kind, PIECE_O);
	table_play("drop");
	assert_true(table.over);
	assert_false(match_status(&table, 0).reached_goal);
}

TEST(all_targets_must_be_met_and_in_time) {
	static const char *const text =
		"mode puzzle\ngoal rows 1\ngoal attack 10\ngoal time 1 min\n"
		"queue II\nrow ###....###\n%s";
	open_file(text, "");
	table_play("59999 drop");
	assert_true(match_status(&table, 0).reached_goal);
	open_file(text, "row .#########");
	table_play("drop 59999");
	assert_false(table.over);
	table_play("60000");
	assert_true(table.over && !match_status(&table, 0).reached_goal);
}

TEST(strict_finesse_takes_the_piece_back) {
	open_file("mode train\nset stack.train_finesse strict\nqueue OT");
	table_play("left left left left drop");
	assert_int_equal(table_game(0)->tally.pieces, 0);
	assert_int_equal(table_game(0)->tally.finesse_faults, 1);
	assert_int_equal(table_game(0)->piece.kind, PIECE_O);
	table_play("+left 1000 -left drop");
	assert_int_equal(table_game(0)->tally.pieces, 1);
}

TEST(training_undoes_and_redoes_thousands_of_moves) {
	enum {
		MOVES = 3000
	};
	static uint32_t checksums[MOVES];
	open_file("mode train\npractice\ntop sweep");
	for (int i = 0; i < MOVES; i++) {
		checksums[i] = match_checksum(&table, 0);
		table_play(i % 3 == 0   ? "left left left drop"
			   : i % 3 == 1 ? "cw drop"
					: "right drop");
	}
	for (int i = MOVES - 1; i >= 0; i--) {
		apply(MATCH_UNDO, 1);
		assert_int_equal(match_checksum(&table, 0), checksums[i]);
	}
	for (int i = 1; i < MOVES; i++) {
		apply(MATCH_REDO, 1);
		assert_int_equal(match_checksum(&table, 0), checksums[i]);
	}
	apply(MATCH_UNDO, 5);
	table_play("drop");
	assert_false(match_can_redo(&table));
}

TEST(a_full_undo_log_forgets_only_its_oldest_moves) {
	open_file("mode train\npractice\ntop sweep");
	for (int i = 0; i < 60000; i++) {
		table_play("drop");
	}
	apply(MATCH_UNDO, 60000);
	assert_in_range(table_game(0)->tally.pieces, 1, 50000);
	apply(MATCH_REDO, 60000);
	assert_int_equal(table_game(0)->tally.pieces, 60000);
}

TEST(a_top_out_is_undone_and_redone) {
	open_file("mode train\npractice");
	while (!table.over) {
		table_play("drop");
	}
	apply(MATCH_UNDO, 1);
	assert_false(table.over);
	apply(MATCH_REDO, 1);
	assert_true(table.over);
}

TEST(every_goal_can_be_raced_to_a_result) {
	for (int goal = 0; goal < STACK_VERSUS; goal++) {
		struct match_config config = table_config_bots(STACK_CPU, "13", 5);
		config.setup.goal = (uint8_t)goal;
		TEXT_SET(config.setup.position, goal == STACK_PUZZLE ? "queue IOT\n" : "");
		table_start(&config);
		match_advance(&table, (int64_t)1800 * 1000);
		assert_true(table.over);
		assert_int_equal(match_result(&table, 1),
				 goal == STACK_PUZZLE ? RESULT_DRAW : RESULT_WIN);
	}
}

TEST(a_wrong_file_is_refused_with_its_line_and_cause) {
	static const struct {
		const char *text;
		int line;
		const char *cause;
	} cases[] = {
		{"", 1, "no mode file"},
		{"{\"version\":1}", 1, "no mode file"},
		{"# mine\ngame tanks\nrow #####", 2, "for Tanks, not Stack"},
		{"game stack\n\ngoal rows 0", 3, "1 to 9999"},
		{"game stack\ngoal rose 3", 2, "use rows, dig"},
		{"game stack\ngoal rows 3\ngoal rows 4", 3, "already"},
		{"game stack\ngoal clear tspin-quad", 2, "no clear is"},
		{"game stack\ngoal time 1.5", 2, "whole seconds"},
		{"game stack\ngoal time 2 h", 2, "1 to 3600"},
		{"game stack\ngravity off now", 2, "too much"},
		{"game stack\ngravty off", 2, "no line starts"},
		{"game stack\n####..####", 2, "\"row\""},
		{"game stack\nsolution left jump", 2, "no button \"jump\""},
		{"game stack\ntitle 12345678901234567890123456789", 2, "at most 28"},
		{"game stack\n10 +left", 2, "only a replay"},
	};
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		assert_false(mode_file_parse(&file, &stack_game, cases[i].text, &problem));
		if (problem.line != cases[i].line ||
		    strstr(problem.cause, cases[i].cause) == NULL) {
			fail_msg("%s\n%d: %s", cases[i].text, problem.line, problem.cause);
		}
	}
}

TEST(case_spaces_and_wording_leave_a_file_its_records) {
	char first[64];
	open_file("mode puzzle\ngoal rows 1\nqueue IT\nrow ###....###");
	TEXT_SET(first, "%s", key());
	open_file("MODE Puzzle\r\ntitle New\r\n\r\n Goal\tROWS  1\r\nqueue i t\r\nrow ###....### ");
	assert_string_equal(key(), first);
	open_file("mode puzzle\ngoal rows 1\nqueue TI\nrow ###....###");
	assert_string_not_equal(key(), first);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_choice_changes_the_goal_and_the_table),
		cmocka_unit_test(survival_garbage_comes_ever_faster),
		cmocka_unit_test(zen_never_ends_or_speeds_up_under_any_rules),
		cmocka_unit_test(zen_suggests_the_place_that_clears_only_if_asked),
		cmocka_unit_test(without_gravity_a_piece_waits_and_down_locks_it),
		cmocka_unit_test(a_puzzle_ends_after_its_queue_and_then_its_hold),
		cmocka_unit_test(all_targets_must_be_met_and_in_time),
		cmocka_unit_test(strict_finesse_takes_the_piece_back),
		cmocka_unit_test(training_undoes_and_redoes_thousands_of_moves),
		cmocka_unit_test(a_full_undo_log_forgets_only_its_oldest_moves),
		cmocka_unit_test(a_top_out_is_undone_and_redone),
		cmocka_unit_test(every_goal_can_be_raced_to_a_result),
		cmocka_unit_test(a_wrong_file_is_refused_with_its_line_and_cause),
		cmocka_unit_test(case_spaces_and_wording_leave_a_file_its_records),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
