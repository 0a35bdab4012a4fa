/* A mirror follows a game from the packed well alone, from view and motion alone, or from all. */
#include "baudcade/link/wire.h"
#include "support/stack_table.h"
#include "support/test.h"

#define GAME table_game(0)

static struct stack mirror;

static void start_mirror(void) {
	mirror = (struct stack){0};
	stack_game.start(&mirror, &table.plan.setup, true);
}

static struct record emit(enum record_kind kind) {
	struct record record = {.kind = (uint8_t)kind};
	assert_true(stack_game.emit(GAME, &record));
	return record;
}

static void receive(struct record record) {
	stack_game.receive(&mirror, table.now, &record);
}

static int count_wrong_colours(int rows) {
	int wrong = 0;
	for (int y = 0; y < rows; y++) {
		assert_int_equal(pile_row(&mirror.well.pile, y), pile_row(&GAME->well.pile, y));
		for (int x = 0; x < WELL_WIDTH; x++) {
			wrong += pile_blocks(&GAME->well.pile, x, y) &&
				 mirror.well.colours[y][x] != GAME->well.colours[y][x];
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
	start_mirror();
	struct record record = emit(RECORD_CLASSIC);
	record.bytes[WIRE_WELL_SIZE - 1] = 3;
	receive(record);
	receive(emit(RECORD_CLASSIC));
	assert_memory_equal(&mirror.well.pile, &GAME->well.pile, sizeof(struct pile));
	assert_int_equal(mirror.tally.pieces, 2);
	assert_int_equal(stack_game.status(&mirror, 0).score, 3);
}

/* Runs the match until the first seat has locked a piece, passing its motion on until then. */
static bool follow_to_lock(void) {
	uint32_t pieces = GAME->tally.pieces;
	while (GAME->tally.pieces == pieces && !table.over) {
		receive(emit(RECORD_MOTION));
		assert_memory_equal(&mirror.piece, &GAME->piece, offsetof(struct piece, movement));
		assert_int_equal(mirror.hold, GAME->hold);
		assert_int_equal(garbage_ready(&mirror.garbage, TIME_NEVER),
				 garbage_ready(&GAME->garbage, TIME_NEVER));
		match_advance(&table, match_deadline(&table));
	}
	return GAME->tally.pieces != pieces;
}

static void start_match(void) {
	struct match_plan plan = table_plan_bots(STACK_LAN, "34", 2);
	table_start(&plan);
	start_mirror();
	receive(emit(RECORD_VIEW));
}

TEST(view_and_motion_alone_follow_a_whole_match) {
	start_match();
	while (follow_to_lock()) {
		receive(emit(RECORD_VIEW));
		assert_int_equal(count_wrong_colours(WELL_SHOWN + 2), 0);
		assert_memory_equal(&mirror.well.pile, &GAME->well.pile, sizeof(struct pile));
		assert_memory_equal(&mirror.tally, &GAME->tally, offsetof(struct tally, quads));
	}
	assert_true(mirror.tally.pieces > 20);
}

TEST(a_well_that_comes_before_its_colours_does_not_flicker) {
	start_match();
	int raised = 0;
	while (follow_to_lock()) {
		receive(emit(RECORD_CLASSIC));
		assert_int_equal(count_wrong_colours(WIRE_WELL_ROWS), 0);
		if (piece_bottom(&GAME->last.piece) < WIRE_WELL_ROWS) {
			assert_int_equal(mirror.piece.kind, PIECE_NONE);
		}
		receive(emit(RECORD_VIEW));
		raised += GAME->last.rows_raised;
	}
	assert_true(raised > 8 && mirror.tally.lines > 4);
}

TEST(a_repeated_well_and_a_late_motion_change_nothing) {
	table_open("queue TO");
	start_mirror();
	struct record late = emit(RECORD_MOTION);
	table_play("drop");
	receive(emit(RECORD_VIEW));
	uint32_t checksum = stack_game.checksum(&mirror);
	receive(late);
	receive(emit(RECORD_CLASSIC));
	assert_int_equal(stack_game.checksum(&mirror), checksum);
	assert_int_equal(mirror.piece.kind, PIECE_O);
}

TEST(the_fullest_well_fits_a_view_and_a_short_one_is_ignored) {
	table_open_tower("", "#########.", WELL_HEIGHT);
	start_mirror();
	struct record whole = emit(RECORD_VIEW);
	struct record cut = whole;
	for (cut.size = 0; cut.size < whole.size; cut.size++) {
		receive(cut);
		assert_int_equal(pile_height(&mirror.well.pile), 0);
	}
	receive(whole);
	assert_memory_equal(&mirror.well.pile, &GAME->well.pile, sizeof(struct pile));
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
