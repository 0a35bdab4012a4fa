/* A replica follows a game from the packed well alone, from view and motion alone, or from all. */
#include "baudcade/link/wire.h"
#include "support/stack_table.h"
#include "support/test.h"

#define GAME table_game(0)

static struct stack replica;

static void start_replica(void) {
	replica = (struct stack){0};
	stack_game.start(&replica, &table.config.setup, true);
}

static struct record emit(enum record_kind kind) {
	struct record record = {.kind = (uint8_t)kind};
	assert_true(stack_game.emit(GAME, &record));
	return record;
}

static void receive(struct record record) {
	stack_game.receive(&replica, table.now, &record);
}

static int count_wrong_colours(int rows) {
	int wrong = 0;
	for (int y = 0; y < rows; y++) {
		assert_int_equal(bitboard_row(&replica.well.bitboard, y),
				 bitboard_row(&GAME->well.bitboard, y));
		for (int x = 0; x < WELL_WIDTH; x++) {
			wrong += bitboard_blocks(&GAME->well.bitboard, x, y) &&
				 replica.well.colours[y][x] != GAME->well.colours[y][x];
		}
	}
	return wrong;
}

TEST(the_well_is_packed_as_the_classic_frame_has_it) {
	table_open_classic("queue I");
	table_play("drop");
	struct record record = emit(RECORD_CLASSIC);
	assert_int_equal(record.size, WIRE_WELL_SIZE);
	assert_memory_equal(record.bytes, ((uint8_t[WIRE_WELL_SIZE]){0x03, 0x18}), WIRE_WELL_SIZE);

	table_open_classic("queue I\nrow #........#\nrow ###....###");
	table_play("drop");
	assert_memory_equal(emit(RECORD_CLASSIC).bytes,
			    ((uint8_t[WIRE_WELL_SIZE]){0x10, 0x01, [36] = 1}), WIRE_WELL_SIZE);
}

TEST(wells_alone_give_the_cells_and_the_counts) {
	table_open_classic("queue I\nrow #..#.#...#\nrow #..#.#...#\nrow ###....###");
	start_replica();
	struct record record = emit(RECORD_CLASSIC);
	record.bytes[WIRE_WELL_SIZE - 1] = 3;
	receive(record);
	receive(emit(RECORD_CLASSIC));
	assert_memory_equal(&replica.well.bitboard, &GAME->well.bitboard, sizeof(struct bitboard));
	assert_int_equal(replica.tally.pieces, 2);
	assert_int_equal(stack_game.status(&replica, 0).score, 3);
}

/* Runs the match until the first seat has locked a piece, passing its motion on until then. */
static bool follow_to_lock(void) {
	uint32_t pieces = GAME->tally.pieces;
	while (GAME->tally.pieces == pieces && !table.over) {
		receive(emit(RECORD_MOTION));
		assert_memory_equal(&replica.piece, &GAME->piece, offsetof(struct piece, movement));
		assert_int_equal(replica.hold, GAME->hold);
		assert_int_equal(garbage_ready(&replica.garbage, TIME_NEVER),
				 garbage_ready(&GAME->garbage, TIME_NEVER));
		match_advance(&table, match_deadline(&table));
	}
	return GAME->tally.pieces != pieces;
}

static void start_match(void) {
	struct match_config config = table_config_bots(STACK_LAN, "34", 2);
	table_start(&config);
	start_replica();
	receive(emit(RECORD_VIEW));
}

TEST(view_and_motion_alone_follow_a_whole_match) {
	start_match();
	while (follow_to_lock()) {
		receive(emit(RECORD_VIEW));
		assert_int_equal(count_wrong_colours(WELL_SHOWN + 2), 0);
		assert_memory_equal(&replica.well.bitboard, &GAME->well.bitboard,
				    sizeof(struct bitboard));
		assert_memory_equal(&replica.tally, &GAME->tally, offsetof(struct tally, quads));
	}
	assert_true(replica.tally.pieces > 20);
}

TEST(a_well_that_comes_before_its_colours_does_not_flicker) {
	start_match();
	int raised = 0;
	while (follow_to_lock()) {
		receive(emit(RECORD_CLASSIC));
		assert_int_equal(count_wrong_colours(WIRE_WELL_ROWS), 0);
		if (piece_bottom(&GAME->last.piece) < WIRE_WELL_ROWS) {
			assert_int_equal(replica.piece.kind, PIECE_NONE);
		}
		receive(emit(RECORD_VIEW));
		raised += GAME->last.rows_raised;
	}
	assert_true(raised > 8 && replica.tally.lines > 4);
}

TEST(a_repeated_well_and_a_late_motion_change_nothing) {
	table_open("queue TO");
	start_replica();
	struct record late = emit(RECORD_MOTION);
	table_play("drop");
	receive(emit(RECORD_VIEW));
	uint32_t checksum = stack_game.checksum(&replica);
	receive(late);
	receive(emit(RECORD_CLASSIC));
	assert_int_equal(stack_game.checksum(&replica), checksum);
	assert_int_equal(replica.piece.kind, PIECE_O);
}

TEST(the_fullest_well_fits_a_view_and_a_short_one_is_ignored) {
	table_open_tower("", "#########.", WELL_HEIGHT);
	start_replica();
	struct record whole = emit(RECORD_VIEW);
	struct record cut = whole;
	for (cut.size = 0; cut.size < whole.size; cut.size++) {
		receive(cut);
		assert_int_equal(bitboard_height(&replica.well.bitboard), 0);
	}
	receive(whole);
	assert_memory_equal(&replica.well.bitboard, &GAME->well.bitboard, sizeof(struct bitboard));
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_well_is_packed_as_the_classic_frame_has_it),
		cmocka_unit_test(wells_alone_give_the_cells_and_the_counts),
		cmocka_unit_test(view_and_motion_alone_follow_a_whole_match),
		cmocka_unit_test(a_well_that_comes_before_its_colours_does_not_flicker),
		cmocka_unit_test(a_repeated_well_and_a_late_motion_change_nothing),
		cmocka_unit_test(the_fullest_well_fits_a_view_and_a_short_one_is_ignored),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
