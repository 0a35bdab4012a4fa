/* The Tetris Bot Protocol's coordinates, messages and moves, held to its specification. */
#include <stdlib.h>

#include "baudcade/platform/tbp_json.h"
#include "baudcade/tbp/seat.h"
#include "baudcade/tbp/server.h"
#include "support/match_fixture.h"
#include "support/test.h"

enum {
	NORTH,
	EAST,
	SOUTH,
	WEST
};
enum {
	NONE,
	MINI,
	FULL
};

/* Rows go from the top down, with a blank between them. */
static struct tbp_question question_of(const char *queue, const char *rows) {
	struct tbp_question question = {tbp_game()->rules->initial};
	TEXT_SET(question.position.queue, "%s", queue);
	int height = (int)(strlen(rows) + 1) / (TBP_COLUMNS + 1);
	for (int i = 0; i < height * TBP_COLUMNS; i++) {
		char cell = rows[i + i / TBP_COLUMNS];
		question.position.board[height - 1 - i / TBP_COLUMNS][i % TBP_COLUMNS] =
			(char)(cell == '.' ? 0 : cell);
	}
	return question;
}

TEST(each_piece_has_its_centre_where_the_specification_says) {
	static const struct {
		struct tbp_move move;
		const char *rows;
	} cases[] = {
		{{'I', NORTH, NONE, 1, 0}, "IIII......"},
		{{'I', EAST, NONE, 0, 2}, "I......... I......... I......... I........."},
		{{'I', SOUTH, NONE, 2, 0}, "IIII......"},
		{{'I', WEST, NONE, 0, 1}, "I......... I......... I......... I........."},
		{{'O', NORTH, NONE, 0, 0}, "OO........ OO........"},
		{{'O', EAST, NONE, 0, 1}, "OO........ OO........"},
		{{'O', SOUTH, NONE, 1, 1}, "OO........ OO........"},
		{{'O', WEST, NONE, 1, 0}, "OO........ OO........"},
		{{'T', EAST, NONE, 0, 1}, "T......... TT........ T........."},
		{{'S', SOUTH, NONE, 8, 1}, "........SS .......SS."},
		{{'Z', WEST, NONE, 9, 1}, ".........Z ........ZZ ........Z."},
		{{'J', NORTH, NONE, 1, 0}, "J......... JJJ......."},
		{{'L', NORTH, NONE, 1, 0}, "..L....... LLL......."},
	};
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		struct tbp_question before = question_of((char[]){cases[i].move.piece, 0}, "");
		struct tbp_question after = question_of("", cases[i].rows);
		assert_true(tbp_move_is_possible(&before, &cases[i].move));
		assert_true(tbp_position_play(&before.position, &cases[i].move));
		assert_memory_equal(before.position.board, after.position.board,
				    sizeof(after.position.board));
	}
}

TEST(a_hold_is_inferred_from_the_piece) {
	struct tbp_position position = question_of("TOSZ", "").position;
	assert_false(tbp_position_play(&position, &(struct tbp_move){'S', NORTH, NONE, 1, 0}));
	assert_true(tbp_position_play(&position, &(struct tbp_move){'O', NORTH, NONE, 0, 0}));
	assert_string_equal(position.queue, "SZ");
	assert_true(tbp_position_play(&position, &(struct tbp_move){'T', NORTH, NONE, 5, 0}));
	assert_string_equal(position.queue, "Z");
	assert_int_equal(position.hold, 'S');
}

TEST(a_move_is_possible_only_if_buttons_can_make_it) {
	struct tbp_question roofed = question_of("O", "GGGGGGGGG. .......... ..........");
	assert_true(tbp_move_is_possible(&roofed, &(struct tbp_move){'O', NORTH, NONE, 0, 3}));
	assert_false(tbp_move_is_possible(&roofed, &(struct tbp_move){'O', NORTH, NONE, 0, 0}));
	assert_false(tbp_move_is_possible(&roofed, &(struct tbp_move){'O', NORTH, NONE, 0, 4}));
	assert_false(tbp_move_is_possible(&roofed, &(struct tbp_move){'O', NORTH, NONE, 9, 3}));
	assert_false(tbp_move_is_possible(&roofed, &(struct tbp_move){'O', NORTH, NONE, 256, 3}));

	/* Only a piece that stops halfway down gets in here. */
	struct tbp_question ledge = question_of(
		"O", "GG........ .......... .......... GG........ GG........ GG........");
	assert_true(tbp_move_is_possible(&ledge, &(struct tbp_move){'O', NORTH, NONE, 0, 3}));
}

TEST(a_seat_makes_a_t_spin_triple_by_way_of_the_hold) {
	struct match_config config;
	tbp_config_duel(&config, tbp_game()->rules->initial, (int[]){0, 0}, false);
	TEXT_SET(config.setup.position, "queue OT\nrow XX________\nrow X_________\n"
					"row X_XXXXXXXX\nrow X__XXXXXXX\nrow X_XXXXXXXX\n");
	struct match *match = &match_fixture_begin(&config)->match;
	struct tbp_question before;
	struct tbp_question after;
	struct tbp_move move = {'T', EAST, FULL, 1, 1};
	tbp_seat_observe(match, 0, 0, &before);
	tbp_seat_steer(match, 0, &move);
	tbp_seat_drop(match, 0);
	assert_int_equal(match->seats[0].rows_sent, 6);
	tbp_seat_observe(match, 0, 0, &after);
	assert_true(tbp_position_play(&before.position, &move));
	assert_true(tbp_position_leads_to(&before.position, &after.position));
	assert_true(after.position.back_to_back);
}

static const char *read_line(const char *line, struct tbp_message *message) {
	static char problem[TBP_PROBLEM_SIZE];
	struct text text = TEXT_IN(problem);
	tbp_json_read(line, strlen(line), message, &text);
	return problem;
}

TEST(messages_are_read_as_other_programs_write_them) {
	struct tbp_message message;
	assert_string_equal(
		read_line(
			"\xef\xbb\xbf { \"moves\": [{\"spin\": \"mini\", \"location\": {\"y\": "
			"2.0, "
			"\"x\": 3, \"orientation\": \"west\", \"type\": \"\\u0054\"}}], \"type\": "
			"\"suggestion\", \"move_info\": {\"nodes\": 18446744073709551615}}\r",
			&message),
		"");
	const struct tbp_move *move = &message.moves[0];
	assert_true(message.move_count == 1 && move->piece == 'T' && move->orientation == WEST &&
		    move->spin == MINI && move->x == 3 && move->y == 2);
	assert_string_equal(read_line("{\"type\":\"gossip\"}", &message), "");
	assert_int_equal(message.type, TBP_UNKNOWN);
	read_line("{\"type\":\"info\",\"name\":\"a\\u001b[2J\"}", &message);
	assert_string_equal(message.word, "a?[2J");
}

TEST(a_bad_message_is_named_with_its_cause) {
	static const char *const cases[][2] = {
		{"Loading...", "not JSON"},
		{"[]", "an object with a type"},
		{"{\"type\":\"suggestion\"}", "moves must be a list"},
		{"{\"type\":\"play\",\"move\":{\"location\":{\"type\":\"T\"}}}", "an orientation"},
		{"{\"type\":\"new_piece\",\"piece\":\"TT\"}", "one of IOTSZJL"},
		{"{\"type\":\"start\",\"queue\":[\"\"]}", "queue must be"},
		{"{\"type\":\"start\",\"queue\":[],\"board\":[[null]]}", "rows of 10 cells"},
	};
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		struct tbp_message message;
		assert_contains(read_line(cases[i][0], &message), cases[i][1]);
	}
}

TEST(our_bot_answers_a_frontend_that_shows_no_preview) {
	static struct tbp_server server;
	void *memory = calloc(1, match_memory_size());
	struct tbp_message reply;
	struct tbp_message start = {TBP_START};
	start.position = question_of("I", "GGGGGGGGG. GGGGGGGGG. GGGGGGGGG. GGGGGGGGG.").position;
	tbp_server_init(&server, memory, GAME_RUNGS, tbp_game()->rules->initial, 0, &reply);
	assert_non_null(tbp_server_answer(&server, &(struct tbp_message){TBP_SUGGEST}, &reply));
	assert_true(reply.type == TBP_SUGGESTION && reply.move_count == 0);
	tbp_server_answer(&server, &(struct tbp_message){TBP_RULES, "retro"}, &reply);
	assert_string_equal(reply.word, "unsupported_rules");

	assert_null(tbp_server_answer(&server, &start, &reply));
	assert_null(tbp_server_answer(&server, &(struct tbp_message){TBP_SUGGEST}, &reply));
	assert_true(reply.move_count == 1 && tbp_position_play(&start.position, &reply.moves[0]));
	assert_int_equal(start.position.board[0][0], 0);
	free(memory);
}

/* Otherwise a good day would last until it lost, and it would beat the same level built in. */
TEST(our_bot_begins_each_game_afresh_but_not_each_time_that_garbage_rises) {
	static struct tbp_server server;
	static const char *const boards[] = {"", "GGGGGGGGG.", ""};
	void *memory = calloc(1, match_memory_size());
	struct tbp_message reply;
	tbp_server_init(&server, memory, GAME_RUNG(2) + 1, tbp_game()->rules->initial, 7, &reply);
	for (size_t i = 0; i < ARRAY_LENGTH(boards); i++) {
		struct tbp_message start = {TBP_START};
		start.position = question_of("TOSZJL", boards[i]).position;
		tbp_server_answer(&server, &start, &reply);
		tbp_server_answer(&server, &(struct tbp_message){TBP_SUGGEST}, &reply);
		assert_int_equal(reply.move_count, 1);
		assert_int_equal(server.match.config.setup.seed, 7 + i / 2);
	}
	free(memory);
}

TEST(a_bot_is_told_of_waiting_garbage_and_of_its_opponent) {
	struct match_config config;
	tbp_config_duel(&config, tbp_game()->rules->initial, (int[]){0, 0}, false);
	struct match *match = &match_fixture_begin(&config)->match;
	for (int seat = 0; seat < 2; seat++) {
		tbp_game()->attack(match->seats[seat].state, 0, 3, &(struct game_effects){0});
	}
	match_advance(match, 300);
	tbp_game()->attack(match->seats[0].state, 300, 2, &(struct game_effects){0});
	struct tbp_question question;
	tbp_seat_observe(match, 0, 300, &question);

	char line[TBP_TEXT_SIZE];
	struct text text = TEXT_IN(line);
	struct tbp_message message = {TBP_SUGGEST, .extras = question.extras};
	tbp_write(&message, &text);
	assert_contains(
		line,
		"\"baudcade_garbage\":5,\"baudcade_garbage_late\":2,\"baudcade_opponent\":3}");
	assert_string_equal(read_line(line, &message), "");
	assert_memory_equal(&message.extras, &question.extras, sizeof(question.extras));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_piece_has_its_centre_where_the_specification_says),
		cmocka_unit_test(a_hold_is_inferred_from_the_piece),
		cmocka_unit_test(a_move_is_possible_only_if_buttons_can_make_it),
		cmocka_unit_test(a_seat_makes_a_t_spin_triple_by_way_of_the_hold),
		cmocka_unit_test(messages_are_read_as_other_programs_write_them),
		cmocka_unit_test(a_bad_message_is_named_with_its_cause),
		cmocka_unit_test(our_bot_answers_a_frontend_that_shows_no_preview),
		cmocka_unit_test(
			our_bot_begins_each_game_afresh_but_not_each_time_that_garbage_rises),
		cmocka_unit_test(a_bot_is_told_of_waiting_garbage_and_of_its_opponent),
	};
	return tbp_json_load() ? cmocka_run_group_tests(tests, NULL, NULL) : 1;
}
