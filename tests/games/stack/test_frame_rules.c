/* Retro and Master, the rule sets that run in frames, against the figures of docs/stack-rules.md.
 */
#include "../../../src/games/stack/engine.h"
#include "../../../src/games/stack/figures.h"
#include "../../../src/games/stack/frames.h"
#include "../../../src/games/stack/grade.h"
#include "support/stack_table.h"
#include "support/test.h"

#define GAME table_game(0)
#define QUAD_AT_5 "row JJJJJ.JJJJ\nrow JJJJJ.JJJJ\nrow JJJJJ.JJJJ\nrow JJJJJ.JJJJ\n"
#define FLOOR "row .JJJJJJJJJ\n"

static void run_frames(int count) {
	const struct frame_rules *rules = stack_rules_of(GAME)->frames;
	match_advance(&table, frames_time(rules, frames_by(rules, table.now) + count - 1));
}

/* The first piece has appeared, and no other frame has run. */
static void begin(enum rule_set rules, int level, const char *position) {
	table_open_at(rules, level, position);
	run_frames(1);
}

static void tap(const char *buttons) {
	table_play(buttons);
	run_frames(1);
}

/* How many frames it is until a value changes. */
#define FRAMES_UNTIL_CHANGE(field) frames_until_change(&(field), sizeof(field))

static int frames_until_change(const void *field, size_t size) {
	uint64_t before = 0;
	memcpy(&before, field, size);
	int frames = 0;
	for (; memcmp(&before, field, size) == 0 && frames < 5000; frames++) {
		run_frames(1);
	}
	return frames;
}

static void await_phase(enum stack_phase phase) {
	while (GAME->phase != phase) {
		assert_false(GAME->over);
		run_frames(1);
	}
}

static const char *figure(enum figure_kind kind) {
	static struct figure shown;
	shown = stack_figure(GAME, table.now, kind);
	return shown.value;
}

/* Rotates a new piece clockwise through states that are drawn from the top left of its box. */
static void assert_states(enum rule_set rules, char letter, int left, int top, const char *states) {
	struct piece piece = piece_new(stack_rules[rules].rotation_system, piece_kind_of(letter));
	const char *next = states;
	for (int turn = 0; turn <= ORIENTATIONS; turn++) {
		struct bitboard drawn = {0};
		struct bitboard cells = {0};
		for (int x = left, y = top; *next != ' ' && *next != '\0'; next++) {
			drawn.columns[x] |= *next == '#' ? ROW_BIT(y) : 0;
			y -= *next == '/';
			x = *next == '/' ? left : x + 1;
		}
		next = *next == ' ' ? next + 1 : states;
		piece_add_to(&piece, &cells);
		assert_memory_equal(&cells, &drawn, sizeof(cells));
		assert_true(piece_rotate(&piece, &(struct bitboard){0}, ROTATE_CW));
	}
}

TEST(retro_has_nintendos_states) {
	assert_states(RULES_RETRO, 'T', 4, 20, ".../###/.#. .#./##./.#. .#./###/... .#./.##/.#.");
	assert_states(RULES_RETRO, 'J', 4, 20, ".../###/..# .#./.#./##. #../###/... .##/.#./.#.");
	assert_states(RULES_RETRO, 'L', 4, 20, ".../###/#.. ##./.#./.#. ..#/###/... .#./.#./.##");
	assert_states(RULES_RETRO, 'S', 4, 20, ".../.##/##. .#./.##/..#");
	assert_states(RULES_RETRO, 'Z', 4, 20, ".../##./.## ..#/.##/.#.");
	assert_states(RULES_RETRO, 'O', 4, 20, ".../##./##.");
	assert_states(RULES_RETRO, 'I', 3, 21, "..../..../####/.... ..#./..#./..#./..#.");
}

TEST(a_frame_lasts_as_long_as_on_the_original) {
	assert_int_equal(frames_by(stack_rules[RULES_RETRO].frames, 10000000), 600988);
	assert_int_equal(frames_by(stack_rules[RULES_MASTER].frames, 10000000), 600000);
}

TEST(retro_gravity_follows_the_table_after_the_first_piece_has_waited) {
	static const int low[] = {48, 43, 38, 33, 28, 23, 18, 13, 8, 6};
	for (int level = 0; level <= 29; level++) {
		begin(RULES_RETRO, level, "");
		assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->piece.y), 97);
		int frames = level < 10   ? low[level]
			     : level < 19 ? 5 - (level - 10) / 3
					  : 2 - level / 29;
		assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->piece.y), frames);
		await_phase(PHASE_SPAWN);
		await_phase(PHASE_FALL);
		assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->piece.y), frames);
	}
}

TEST(retro_soft_drop_ends_the_wait_scores_and_needs_a_new_press_for_each_piece) {
	begin(RULES_RETRO, 9, "queue OO");
	tap("down");
	assert_int_equal(GAME->tally.score, 1);
	assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->piece.y), 6);
	tap("+down");
	assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->piece.y), 2);
	await_phase(PHASE_SPAWN);
	assert_int_equal(GAME->tally.score, 17);
	await_phase(PHASE_FALL);
	assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->piece.y), 6);
}

TEST(a_press_shorter_than_a_frame_counts_once) {
	for (int rules = RULES_RETRO; rules <= RULES_MASTER; rules++) {
		begin(rules, 0, "queue T");
		struct piece before = GAME->piece;
		table_play("left cw 4 left cw 500");
		assert_int_equal(GAME->piece.x, before.x - 1);
		assert_int_equal(GAME->piece.orientation, 1);
	}
}

TEST(das_is_the_rules_own_whatever_the_players) {
	for (int rules = RULES_RETRO; rules <= RULES_MASTER; rules++) {
		begin(rules, 0, "queue O");
		stack_adjust(GAME, STACK_PARAMETER_DAS, 20);
		table_play("+left");
		assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->piece.x), 1);
		assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->piece.x), 16);
		assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->piece.x), rules == RULES_RETRO ? 6 : 1);
		table_play("+right");
		assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->piece.x), 1);
		assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->piece.x), 16);
	}
}

TEST(a_direction_held_through_a_countdown_is_charged) {
	table_open_by(RULES_RETRO, "queue O");
	table_play("+left");
	match_apply(&table,
		    &(struct match_event){MATCH_CHARGE, .value = STACK_LEFT, .held_ms = 900});
	assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->piece.x), 2);
	assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->piece.x), 6);
}

TEST(under_retro_a_blocked_tap_charges_das_and_the_delay_keeps_it) {
	begin(RULES_RETRO, 0, "queue OO");
	for (int i = 0; i < 6; i++) {
		tap("left");
	}
	table_play("+down");
	await_phase(PHASE_SPAWN);
	table_play("-down +right");
	await_phase(PHASE_FALL);
	assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->piece.x), 1);
	assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->piece.x), 6);
}

TEST(under_retro_das_does_not_charge_in_the_delay) {
	begin(RULES_RETRO, 0, "queue OO");
	table_play("+down");
	await_phase(PHASE_SPAWN);
	table_play("-down +right");
	await_phase(PHASE_FALL);
	assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->piece.x), 16);
}

static void open_on_tower(enum rule_set rules, const char *queue, int height) {
	begin(rules, 0, queue);
	for (int y = 0; y < height; y++) {
		well_raise(&GAME->well, BIT(4));
	}
}

TEST(retros_entry_delay_grows_with_the_height_of_the_lock) {
	static const int frames[] = {10, 10, 12, 12, 12, 12, 14, 14, 14, 14,
				     16, 16, 16, 16, 18, 18, 18, 18, 18};
	for (int height = 0; height < (int)ARRAY_LENGTH(frames); height++) {
		open_on_tower(RULES_RETRO, "queue OO", height);
		table_play("+down");
		await_phase(PHASE_SPAWN);
		assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->phase), frames[height]);
	}
}

TEST(retro_ends_when_a_piece_locks_overlapping_and_not_when_it_appears) {
	open_on_tower(RULES_RETRO, "queue OOO", 20);
	run_frames(96);
	assert_false(GAME->over);
	run_frames(1);
	assert_true(GAME->over);

	open_on_tower(RULES_RETRO, "queue OOO", 20);
	tap("right");
	table_play("+down");
	await_phase(PHASE_SPAWN);
	assert_int_equal(piece_bottom(&GAME->last.piece), 0);
}

TEST(retro_scores_by_the_level_after_the_clear) {
	static const uint32_t points[] = {40, 100, 300, 1200};
	for (int rows = 1; rows <= QUAD_ROWS; rows++) {
		begin(RULES_RETRO, 9, "queue I");
		for (int y = 0; y < rows; y++) {
			well_raise(&GAME->well, ROW_FULL & ~BIT(5));
		}
		GAME->tally.lines = 99;
		tap("cw");
		await_phase(PHASE_CLEAR);
		assert_int_equal(GAME->tally.score, points[rows - 1] * 11);
		assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->phase), 18);
		assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->phase), 10);
	}
}

TEST(retros_first_rise_depends_on_the_starting_level) {
	static const uint32_t rises[][2] = {{0, 10},   {5, 60},   {9, 100},  {10, 100}, {15, 100},
					    {16, 110}, {18, 130}, {19, 140}, {29, 240}};
	const struct levels *levels = stack_rules[RULES_RETRO].levels;
	for (size_t i = 0; i < ARRAY_LENGTH(rises); i++) {
		uint32_t first = rises[i][0];
		assert_int_equal(levels->after_clear(first, 0, 1, rises[i][1] - 1), first);
		assert_int_equal(levels->after_clear(first, 0, 1, rises[i][1] + 9), first + 1);
		assert_int_equal(levels->after_clear(first, 0, 1, rises[i][1] + 10), first + 2);
	}
}

TEST(retro_shows_the_quad_rate_and_the_drought) {
	begin(RULES_RETRO, 19, "queue IOOI\n" QUAD_AT_5 FLOOR);
	GAME->tally.lines = 6;
	tap("cw");
	for (const char *drought = "120"; *drought != '\0'; drought++) {
		await_phase(PHASE_SPAWN);
		await_phase(PHASE_FALL);
		assert_int_equal(figure(FIGURE_DROUGHT)[0], *drought);
	}
	assert_string_equal(figure(FIGURE_QUAD_RATE), "40%");
}

TEST(a_retro_match_has_no_garbage_and_goes_to_the_higher_score) {
	struct match_config config = table_config(STACK_LOCAL, "queue I\n" QUAD_AT_5 FLOOR);
	config.seat_count = 2;
	config.setup.rules = RULES_RETRO;
	config.setup.parameters[STACK_PARAMETER_LEVEL] = 18;
	table_start(&config);
	assert_memory_equal(GAME->next, table_game(1)->next, PREVIEW_MAX);
	table_play("cw 5000");
	assert_int_equal(GAME->tally.score, 1200 * 19);
	assert_int_equal(table_game(1)->garbage.count, 0);
	engine_end(&(struct move){GAME, table.now, &(struct game_effects){0}}, false);
	table_play("left 600000");
	assert_true(match_duration(&table, 0) < match_duration(&table, 1));
	assert_int_equal(match_result(&table, 0), RESULT_WIN);
}

/* Of 100,000 pieces, how many are among the `recent` before them. */
static int count_repeats(enum rule_set rules, int recent) {
	struct randomizer randomizer = {0};
	rng_init(&randomizer.rng, 1, 0);
	uint32_t history = UINT32_MAX;
	int repeats = 0;
	for (int i = 0; i < 100000; i++) {
		enum piece_kind kind = stack_rules[rules].randomizer(&randomizer);
		assert_in_range(kind, 0, PIECE_KINDS - 1);
		bool repeat = false;
		for (int back = 0; back < recent; back++) {
			repeat |= (history >> 4 * back & 15) == kind;
		}
		repeats += repeat;
		history = history << 4 | kind;
	}
	return repeats;
}

TEST(the_randomizers_repeat_as_seldom_as_they_should) {
	/* 2/8 x 1/7; and a little under (4/7)^4, since a history may hold a piece twice. */
	assert_in_range(count_repeats(RULES_RETRO, 1), 3400, 3750);
	assert_in_range(count_repeats(RULES_MASTER, 4), 8800, 10000);
}

TEST(master_never_starts_with_s_z_or_o_and_seldom_goes_on_with_z) {
	uint32_t firsts = 0;
	int second_z = 0;
	for (uint32_t seed = 0; seed < 1000; seed++) {
		struct randomizer randomizer = {0};
		rng_init(&randomizer.rng, seed, 0);
		firsts |= BIT(randomizer_history(&randomizer));
		second_z += randomizer_history(&randomizer) == PIECE_Z;
	}
	assert_int_equal(firsts, BIT(PIECE_I) | BIT(PIECE_T) | BIT(PIECE_J) | BIT(PIECE_L));
	assert_in_range(second_z, 0, 12);
}

TEST(master_has_arikas_states) {
	assert_states(RULES_MASTER, 'T', 3, 20, ".../###/.#. .#./##./.#. .../.#./### .#./.##/.#.");
	assert_states(RULES_MASTER, 'J', 3, 20, ".../###/..# .#./.#./##. .../#../### .##/.#./.#.");
	assert_states(RULES_MASTER, 'L', 3, 20, ".../###/#.. ##./.#./.#. .../..#/### .#./.#./.##");
	assert_states(RULES_MASTER, 'S', 3, 20, ".../.##/##. #../##./.#.");
	assert_states(RULES_MASTER, 'Z', 3, 20, ".../##./.## ..#/.##/.#.");
	assert_states(RULES_MASTER, 'I', 3, 20, "..../####/..../.... ..#./..#./..#./..#.");
	assert_states(RULES_MASTER, 'O', 3, 20, "..../.##./.##./....");
}

#define REFUSED 9

/* How far a clockwise rotation kicks a new piece, given blocked cells as digits of x and y - 17. */
static int kick(int system, enum piece_kind kind, const char *blocked) {
	struct bitboard bitboard = {0};
	for (; *blocked != '\0'; blocked += 2) {
		bitboard.columns[blocked[0] - '0'] |= ROW_BIT(blocked[1] - '0' + 17);
	}
	struct piece piece = piece_new(system, kind);
	assert_true(piece_fits(&piece, &bitboard, 0, 0));
	return piece_rotate(&piece, &bitboard, ROTATE_CW) ? piece.x - piece_new(system, kind).x
							  : REFUSED;
}

TEST(master_kicks_right_then_left_but_not_from_the_centre_column) {
	assert_int_equal(kick(ROTATION_ARS, PIECE_L, "33"), 1);
	assert_int_equal(kick(ROTATION_ARS, PIECE_L, "3341"), 1);
	assert_int_equal(kick(ROTATION_ARS, PIECE_J, "31"), 1);
	assert_int_equal(kick(ROTATION_ARS, PIECE_Z, "53"), 1);
	assert_int_equal(kick(ROTATION_ARS, PIECE_Z, "5363"), -1);
	assert_int_equal(kick(ROTATION_ARS, PIECE_L, "41"), REFUSED);
	assert_int_equal(kick(ROTATION_ARS, PIECE_J, "43"), REFUSED);
	assert_int_equal(kick(ROTATION_ARS, PIECE_T, "43"), REFUSED);
	assert_int_equal(kick(ROTATION_ARS, PIECE_I, "51"), REFUSED);
	assert_int_equal(kick(ROTATION_NRS, PIECE_L, "43"), REFUSED);
}

TEST(masters_delays_are_30_frames_to_lock_41_to_clear_and_30_to_enter) {
	begin(RULES_MASTER, 0, "queue IO\n" QUAD_AT_5 FLOOR);
	tap("cw drop");
	assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->phase), 30);
	assert_int_equal(GAME->level, 4);
	assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->phase), 41);
	assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->phase), 30);
	assert_int_equal(GAME->level, 5);
}

TEST(a_replica_shows_the_piece_through_the_clear_delay) {
	static struct stack replica;
	begin(RULES_MASTER, 0, "queue IO\n" QUAD_AT_5 FLOOR);
	stack_game.start(&replica, &table.config.setup, true);
	for (int locked = 0; locked < 2; locked++) {
		tap(locked ? "down" : "cw drop");
		struct record motion = {.kind = RECORD_MOTION};
		assert_true(stack_game.emit(GAME, &motion));
		stack_game.receive(&replica, table.now, &motion);
	}
	assert_int_equal(GAME->phase, PHASE_CLEAR);
	assert_int_equal(replica.piece.kind, PIECE_I);
}

TEST(under_master_only_a_lower_row_restarts_the_lock_delay) {
	for (int steps_down = 0; steps_down < 2; steps_down++) {
		begin(RULES_MASTER, 500, "queue O\nrow ....JJJ...");
		run_frames(10);
		tap(steps_down ? "left" : "right");
		tap(steps_down ? "left" : "cw");
		assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->phase), steps_down ? 30 : 18);
	}
}

TEST(under_master_a_held_rotation_and_direction_apply_to_the_new_piece) {
	begin(RULES_MASTER, 0, "queue OTT");
	tap("drop down");
	table_play("+ccw +left");
	await_phase(PHASE_FALL);
	assert_int_equal(GAME->piece.orientation, ROTATE_CCW);
	assert_int_equal(GAME->piece.x, 3);
	run_frames(2);
	assert_int_equal(GAME->piece.x, 1);
	tap("-ccw drop down");
	tap("cw");
	await_phase(PHASE_FALL);
	assert_int_equal(GAME->piece.orientation, 0);
}

TEST(master_ends_when_a_new_piece_overlaps_unless_a_held_rotation_frees_it) {
	for (int rotates = 0; rotates < 2; rotates++) {
		table_open_by(RULES_MASTER, "queue I");
		well_fill(&GAME->well, 3, 19, PIECE_J);
		tap(rotates ? "+cw" : "");
		assert_int_equal(GAME->over, !rotates);
	}
}

TEST(at_20g_a_piece_is_on_the_stack_before_a_shift_counts) {
	table_open_at(RULES_MASTER, 500, "queue O\nrow JJJJ..JJJ.");
	table_play("+left 400");
	assert_contains(table_summary(), "[[4,0],[4,1],[5,0],[5,1]]");
}

TEST(masters_gravity_follows_the_table) {
	char steps[] = "0 4 30 6 35 8 40 10 50 12 60 16 70 32 80 48 90 64 100 80 120 96 140 112 "
		       "160 128 170 144 200 4 220 32 230 64 233 96 236 128 239 160 243 192 247 224 "
		       "251 256 300 512 330 768 360 1024 400 1280 420 1024 450 768 500 5120";
	int64_t level = 0;
	int64_t gravity = 4;
	for (char *rest = steps; text_to_number(text_next_word(&rest), 0, 999, &level);) {
		assert_int_equal(stack_rules[RULES_MASTER].gravity(MAX(level - 1, 0)).rows,
				 gravity);
		assert_true(text_to_number(text_next_word(&rest), 0, 5120, &gravity));
		table_open_by(RULES_MASTER, "queue O");
		engine_set_level(GAME, (uint32_t)level, 0);
		int frames = (int)MAX(INT64_C(15) * 256 / gravity, 1);
		run_frames(frames);
		assert_int_equal(18 - piece_bottom(&GAME->piece), MIN(frames * gravity / 256, 18));
	}
}

TEST(masters_level_stops_at_the_end_of_a_section_and_the_ghost_goes_at_100) {
	static const uint32_t levels[][2] = {{0, 1},     {98, 99},   {99, 99},  {100, 101},
					     {899, 899}, {997, 998}, {998, 998}};
	for (size_t i = 0; i < ARRAY_LENGTH(levels); i++) {
		begin(RULES_MASTER, 0, "");
		engine_set_level(GAME, levels[i][0], 0);
		assert_int_equal(stack_shows_ghost(GAME), levels[i][0] < 100);
		tap("drop down");
		await_phase(PHASE_FALL);
		assert_int_equal(GAME->level, levels[i][1]);
	}
}

TEST(master_scores_by_level_down_rows_combo_and_bravo) {
	begin(RULES_MASTER, 100,
	      "queue OO\nrow JJJJ..JJJJ\nrow JJJJ..JJJJ\nrow JJJJ..JJJJ\nrow JJJJ..JJJJ");
	table_play("+down");
	assert_int_equal(FRAMES_UNTIL_CHANGE(GAME->phase), 18);
	assert_int_equal(GAME->award.points, (26 + 18) * 2 * 3);
	table_play("-down");
	await_phase(PHASE_FALL);
	tap("drop down");
	assert_int_equal(GAME->award.points, (27 + 1) * 2 * 5 * 4);

	struct chain chain = GAME->chain;
	struct clear single = {.rows = 1};
	rules_score(stack_rules_of(GAME), &chain, &single);
	assert_int_equal(single.points, 5);
	rules_score(stack_rules_of(GAME), &chain, &(struct clear){0});
	rules_score(stack_rules_of(GAME), &chain, &single);
	assert_int_equal(single.points, 1);
}

TEST(each_grade_starts_at_its_score) {
	static const uint32_t hundreds[] = {4,   8,   14,  20,  35,  55,  80,   120, 160,
					    220, 300, 400, 520, 660, 820, 1000, 1200};
	char before[8] = "9";
	for (int i = 0; i < (int)ARRAY_LENGTH(hundreds); i++) {
		assert_string_equal(grade_name(hundreds[i] * 100 - 1, 0), before);
		assert_int_equal(grade_next_score(hundreds[i] * 100 - 1), hundreds[i] * 100);
		TEXT_SET(before, "%s%d", i < 8 ? "" : "S", i < 8 ? 8 - i : i - 7);
		assert_string_equal(grade_name(hundreds[i] * 100, 0), before);
	}
	assert_string_equal(grade_name(SCORE_MAX, 2), "S9");
}

TEST(gm_needs_each_checkpoint_in_time) {
	static const uint32_t needs[][3] = {
		{300, 12000, 255000}, {500, 40000, 450000}, {999, 126000, 810000}};
	for (size_t i = 0; i < ARRAY_LENGTH(needs); i++) {
		uint32_t level = needs[i][0];
		uint32_t score = needs[i][1];
		assert_int_equal(grade_checkpoints_passed(level - 1, level, score, needs[i][2]), 1);
		assert_int_equal(grade_checkpoints_passed(level - 1, level, score - 1, 0), 0);
		assert_int_equal(grade_checkpoints_passed(level - 1, level, score, needs[i][2] + 1),
				 0);
		assert_int_equal(grade_checkpoints_passed(level, level + 1, score, 0), 0);
	}
}

TEST(level_999_completes_a_game_but_not_a_match) {
	for (int seats = 1; seats <= 2; seats++) {
		struct match_config config = table_config(seats == 1 ? STACK_MARATHON : STACK_LOCAL,
							  "queue I\n" QUAD_AT_5 FLOOR);
		config.seat_count = (uint8_t)seats;
		config.setup.rules = RULES_MASTER;
		table_start(&config);
		engine_set_level(GAME, 998, 0);
		GAME->tally = (struct tally){.score = 120000, .checkpoints = 2};
		table_play("+cw 2000");
		assert_contains(table_summary(), "\"level\":999");
		assert_contains(table_summary(), "\"grade\":\"GM\"");
		assert_int_equal(GAME->over && GAME->reached_goal, seats == 1);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(retro_has_nintendos_states),
		cmocka_unit_test(a_frame_lasts_as_long_as_on_the_original),
		cmocka_unit_test(retro_gravity_follows_the_table_after_the_first_piece_has_waited),
		cmocka_unit_test(
			retro_soft_drop_ends_the_wait_scores_and_needs_a_new_press_for_each_piece),
		cmocka_unit_test(a_press_shorter_than_a_frame_counts_once),
		cmocka_unit_test(das_is_the_rules_own_whatever_the_players),
		cmocka_unit_test(a_direction_held_through_a_countdown_is_charged),
		cmocka_unit_test(under_retro_a_blocked_tap_charges_das_and_the_delay_keeps_it),
		cmocka_unit_test(under_retro_das_does_not_charge_in_the_delay),
		cmocka_unit_test(retros_entry_delay_grows_with_the_height_of_the_lock),
		cmocka_unit_test(retro_ends_when_a_piece_locks_overlapping_and_not_when_it_appears),
		cmocka_unit_test(retro_scores_by_the_level_after_the_clear),
		cmocka_unit_test(retros_first_rise_depends_on_the_starting_level),
		cmocka_unit_test(retro_shows_the_quad_rate_and_the_drought),
		cmocka_unit_test(a_retro_match_has_no_garbage_and_goes_to_the_higher_score),
		cmocka_unit_test(the_randomizers_repeat_as_seldom_as_they_should),
		cmocka_unit_test(master_never_starts_with_s_z_or_o_and_seldom_goes_on_with_z),
		cmocka_unit_test(master_has_arikas_states),
		cmocka_unit_test(master_kicks_right_then_left_but_not_from_the_centre_column),
		cmocka_unit_test(masters_delays_are_30_frames_to_lock_41_to_clear_and_30_to_enter),
		cmocka_unit_test(a_replica_shows_the_piece_through_the_clear_delay),
		cmocka_unit_test(under_master_only_a_lower_row_restarts_the_lock_delay),
		cmocka_unit_test(under_master_a_held_rotation_and_direction_apply_to_the_new_piece),
		cmocka_unit_test(
			master_ends_when_a_new_piece_overlaps_unless_a_held_rotation_frees_it),
		cmocka_unit_test(at_20g_a_piece_is_on_the_stack_before_a_shift_counts),
		cmocka_unit_test(masters_gravity_follows_the_table),
		cmocka_unit_test(
			masters_level_stops_at_the_end_of_a_section_and_the_ghost_goes_at_100),
		cmocka_unit_test(master_scores_by_level_down_rows_combo_and_bravo),
		cmocka_unit_test(each_grade_starts_at_its_score),
		cmocka_unit_test(gm_needs_each_checkpoint_in_time),
		cmocka_unit_test(level_999_completes_a_game_but_not_a_match),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
