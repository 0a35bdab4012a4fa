/* What the screens show, and how seldom they ask to be drawn. */
#include "support/picture.h"
#include "support/stack_table.h"
#include "support/test.h"

#define QUAD_READY                                                                            \
	"queue ITOLJSZ\nrow JJJLL.OOZZ\nrow TTTSL.OOSS\nrow #####.####\nrow #####.####\nrow " \
	".#########\n"

static struct draw_list list;
static struct game_scene scene;

static void redraw(void) {
	draw_begin(&list, PALETTE_STANDARD);
	stack_game.draw(&list, &scene);
	assert_false(list.overflowed);
}

static void draw(void) {
	match_scene(&table, 0, &scene);
	redraw();
}

static int count_cells(enum cell_style style) {
	int count = 0;
	for (int i = 0; i < list.count; i++) {
		count += list.commands[i].kind == DRAW_CELL && list.commands[i].style == style;
	}
	return count;
}

static void play_bots(int mode, enum rule_set rules, const char *levels, int64_t ms) {
	struct match_config config = table_config_bots(mode, levels, 3);
	config.setup.rules = (uint8_t)rules;
	table_start(&config);
	match_advance(&table, ms);
	draw();
}

static void assert_shows(const char *const *words) {
	for (; *words != NULL; words++) {
		if (!picture_shows(&list, *words)) {
			fail_msg("\"%s\" is not on the screen", *words);
		}
	}
}

#define ASSERT_SHOWS(...) assert_shows((const char *const[]){__VA_ARGS__, NULL})

TEST(a_solo_game_shows_every_figure) {
	play_bots(STACK_MARATHON, RULES_MODERN, "4", 41230);
	picture_save(&list, "stack-marathon");
	ASSERT_SHOWS("SCORE", "ROWS", "LEVEL", "PIECES", "0:41", "/s", "NEXT", "HOLD");
}

TEST(each_mode_shows_its_goal) {
	play_bots(STACK_SPRINT, RULES_MODERN, "3", 0);
	ASSERT_SHOWS("SPRINT", "ROWS LEFT", "40");
	play_bots(STACK_ULTRA, RULES_MODERN, "3", 1500);
	ASSERT_SHOWS("ULTRA", "1:58.5");
	play_bots(STACK_DIG, RULES_CLASSIC, "3", 300);
	picture_save(&list, "stack-dig-classic");
	ASSERT_SHOWS("ROWS TO DIG", "18");
}

TEST(classic_has_no_ghost_no_hold_and_one_preview) {
	play_bots(STACK_MARATHON, RULES_CLASSIC, "1", 0);
	assert_int_equal(count_cells(CELL_GHOST), 0);
	assert_int_equal(count_cells(CELL_SOLID), 2 * PIECE_CELLS);
	assert_false(picture_shows(&list, "HOLD"));
	play_bots(STACK_MARATHON, RULES_MODERN, "1", 0);
	assert_int_equal(count_cells(CELL_GHOST), PIECE_CELLS);
	assert_int_equal(count_cells(CELL_SOLID), 6 * PIECE_CELLS);
}

TEST(a_clear_is_named_for_a_while) {
	table_open(QUAD_READY);
	table_play("10 cw drop 50");
	draw();
	picture_save(&list, "stack-quad");
	ASSERT_SHOWS("QUAD", "+800");
	table_play("2000");
	draw();
	assert_false(picture_shows(&list, "+800"));
}

TEST(a_pause_hides_every_cell) {
	play_bots(STACK_LAN, RULES_MODERN, "333", 9000);
	scene.hidden = true;
	scene.running = false;
	redraw();
	assert_int_equal(count_cells(CELL_SOLID) + count_cells(CELL_BRIGHT) +
				 count_cells(CELL_DARK) + count_cells(CELL_GHOST),
			 0);
	assert_true(list.lifetime == TIME_NEVER);
}

TEST(quiet_play_asks_for_a_frame_at_each_tick_of_its_clock) {
	table_open("");
	table_play("230");
	draw();
	assert_int_equal(list.lifetime, 770);
	play_bots(STACK_SPRINT, RULES_MODERN, "1", 30);
	assert_int_equal(list.lifetime, 70);
}

/* A frame that is asked for too late would leave a stale picture on the screen. */
TEST(nothing_changes_before_the_frame_that_is_asked_for) {
	static struct canvas before;
	table_open(QUAD_READY);
	table_play("10 <3 cw drop down");
	while (table.now < 1500) {
		draw();
		before = *picture_paint(&list);
		int64_t due = MIN(table.now + list.lifetime, match_deadline(&table));
		match_advance(&table, due - 1);
		draw();
		assert_memory_equal(picture_paint(&list)->pixels, before.pixels,
				    sizeof(before.pixels));
		match_advance(&table, due);
	}
}

TEST(the_try_out_keeps_to_the_left) {
	table_open(QUAD_READY);
	table_play("hold down 200");
	match_scene(&table, 0, &scene);
	scene.compact = true;
	redraw();
	picture_save(&list, "stack-compact");
	for (int i = 0; i < list.count; i++) {
		assert_true(list.commands[i].x + list.commands[i].width <= 280);
	}
}

static bool has_rect(int x, int y, int width, int height) {
	for (int i = 0; i < list.count; i++) {
		const struct draw_command *command = &list.commands[i];
		if (command->x == x && command->y == y && command->width == width &&
		    command->height == height) {
			return true;
		}
	}
	return false;
}

TEST(two_players_have_the_layout_of_the_original) {
	play_bots(STACK_CPU, RULES_MODERN, "44", 21100);
	scene.first_to = 3;
	scene.players[0].wins = 2;
	redraw();
	picture_save(&list, "stack-duel");
	assert_true(has_rect(60, 40, 200, 400));
	assert_true(has_rect(380, 40, 200, 400));
	ASSERT_SHOWS("NEXT", "SENT", "ROWS", "LV 2", "0:21");
	scene.running = false;
	redraw();
	ASSERT_SHOWS("CPU A", "CPU B", "MATCH", "POINT");
	play_bots(STACK_LOCAL, RULES_MODERN, "42", 24000);
	picture_save(&list, "stack-local");
	play_bots(STACK_CABLE, RULES_CLASSIC, "33", 12000);
	picture_save(&list, "stack-classic");
}

TEST(the_clock_and_the_level_stop_at_the_end_while_effects_run_on) {
	struct match_config config = table_config_bots(STACK_CPU, "11", 1);
	table_start(&config);
	table_play("19500");
	while (!table_game(0)->over) {
		table_play("drop");
	}
	table_play("19501");
	match_scene(&table, 0, &scene);
	scene.now += 1400;
	scene.running = true;
	redraw();
	ASSERT_SHOWS("0:19", "LV 1");
	assert_true(list.lifetime == TIME_NEVER);
}

TEST(one_of_two_players_is_marked_out_only_until_the_verdict) {
	play_bots(STACK_CABLE, RULES_MODERN, "33", 9000);
	scene.players[0].out = true;
	redraw();
	picture_save(&list, "stack-undecided");
	ASSERT_SHOWS("OUT");
	scene.players[0].place = 2;
	scene.players[1].place = 1;
	redraw();
	assert_false(picture_shows(&list, "OUT") || picture_shows(&list, "2ND") ||
		     picture_shows(&list, "1ST"));
}

static void race(int goal, const char *levels, int64_t ms) {
	struct match_config config = table_config_bots(STACK_LAN, levels, 3);
	config.setup.goal = (uint8_t)goal;
	table_start(&config);
	match_advance(&table, ms);
	draw();
}

TEST(a_race_shows_progress_and_no_attack) {
	race(STACK_SPRINT, "43", 20000);
	picture_save(&list, "stack-race-sprint");
	char progress[16];
	for (int seat = 0; seat < 2; seat++) {
		TEXT_SET(progress, "%u/40", (unsigned)table_game(seat)->tally.lines);
		ASSERT_SHOWS(progress, "0:20.0");
		assert_true(table_game(seat)->tally.attack > 0);
		assert_int_equal(well_garbage_rows(&table_game(seat)->well), 0);
	}
	assert_false(picture_shows(&list, "SENT"));
	race(STACK_ULTRA, "43", 20000);
	picture_save(&list, "stack-race-ultra");
	ASSERT_SHOWS("SCORE", "1:40.0");
	race(STACK_DIG, "43215", 6000);
	picture_save(&list, "stack-race-dig");
	ASSERT_SHOWS("DUG", "/18");
	assert_false(picture_shows(&list, GLYPH_RIGHT));
}

TEST(a_replica_knows_how_far_a_race_has_come) {
	static struct stack replica;
	race(STACK_DIG, "44", 0);
	stack_game.start(&replica, &table.config.setup, true);
	while (table_game(0)->tally.lines < 10) {
		match_advance(&table, match_deadline(&table));
	}
	struct record view = {.kind = RECORD_VIEW};
	assert_true(stack_game.emit(table_game(0), &view));
	stack_game.receive(&replica, table.now, &view);
	assert_in_range(replica.dig_left, 1, 17);
	assert_int_equal(replica.dig_left, table_game(0)->dig_left);
	assert_int_equal(replica.level, 1);
}

TEST(a_crowd_shows_names_targets_and_places) {
	play_bots(STACK_LAN, RULES_MODERN, "4321", 20000);
	picture_save(&list, "stack-crowd-4");
	play_bots(STACK_LAN, RULES_MODERN, "432123", 20000);
	picture_save(&list, "stack-crowd-6");
	play_bots(STACK_LAN, RULES_MODERN, "43211234", 10000);
	scene.players[1].name = "BARTHOLOME";
	scene.players[4].name = "PLAYER 5";
	scene.players[7].name = "PLAYER 8";
	scene.players[1].target = 0;
	scene.players[2].target = 7;
	scene.players[3].out = true;
	scene.players[3].place = 8;
	redraw();
	picture_save(&list, "stack-crowd-8");
	ASSERT_SHOWS("BARTHO", "CPU C", "PLAY 5", GLYPH_RIGHT "YOU", GLYPH_RIGHT "PLA 8", "8TH",
		     "KO", "LEFT");
}

TEST(one_who_only_watches_is_nobodys_target) {
	play_bots(STACK_LAN, RULES_MODERN, "111", 0);
	scene.players[0].remote = true;
	scene.players[1].target = 0;
	redraw();
	ASSERT_SHOWS(GLYPH_RIGHT "CPU A");
	assert_false(picture_shows(&list, "YOU"));
}

TEST(eight_full_wells_fit_the_display_list) {
	play_bots(STACK_LAN, RULES_MODERN, "11111111", 0);
	for (int seat = 0; seat < GAME_PLAYERS_MAX; seat++) {
		for (int y = 0; y < WELL_HEIGHT; y++) {
			well_raise(&table_game(seat)->well, ROW_FULL);
		}
		table_game(seat)->piece.kind = PIECE_NONE;
		garbage_add(&table_game(seat)->garbage, 200, 0);
	}
	draw();
	assert_true(count_cells(CELL_SOLID) > GAME_PLAYERS_MAX * WELL_SHOWN * WELL_WIDTH);
}

TEST(the_cover_stays_in_its_square) {
	draw_begin(&list, PALETTE_STANDARD);
	stack_game.draw_cover(&list, 0, 0);
	picture_save(&list, "stack-cover");
	for (int i = 0; i < list.count; i++) {
		assert_true(list.commands[i].x + list.commands[i].width <= GAME_COVER_SIZE);
		assert_true(list.commands[i].y + list.commands[i].height <= GAME_COVER_SIZE);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_solo_game_shows_every_figure),
		cmocka_unit_test(each_mode_shows_its_goal),
		cmocka_unit_test(classic_has_no_ghost_no_hold_and_one_preview),
		cmocka_unit_test(a_clear_is_named_for_a_while),
		cmocka_unit_test(a_pause_hides_every_cell),
		cmocka_unit_test(quiet_play_asks_for_a_frame_at_each_tick_of_its_clock),
		cmocka_unit_test(nothing_changes_before_the_frame_that_is_asked_for),
		cmocka_unit_test(the_try_out_keeps_to_the_left),
		cmocka_unit_test(two_players_have_the_layout_of_the_original),
		cmocka_unit_test(the_clock_and_the_level_stop_at_the_end_while_effects_run_on),
		cmocka_unit_test(one_of_two_players_is_marked_out_only_until_the_verdict),
		cmocka_unit_test(a_race_shows_progress_and_no_attack),
		cmocka_unit_test(a_replica_knows_how_far_a_race_has_come),
		cmocka_unit_test(a_crowd_shows_names_targets_and_places),
		cmocka_unit_test(one_who_only_watches_is_nobodys_target),
		cmocka_unit_test(eight_full_wells_fit_the_display_list),
		cmocka_unit_test(the_cover_stays_in_its_square),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
