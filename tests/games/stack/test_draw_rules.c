/* The rules of docs/art.md, over seeded games of Stack. */
#include "support/gallery.h"
#include "support/picture.h"
#include "support/stack_table.h"
#include "support/test.h"

#define FRAME_MS 37
#define GAME_MS 30000
#define FRAMES_A_PAINT 100
#define PERFECT "queue ITOLJSZ\nrow JJJLLOOZZ.\nrow TTTSLOOSS.\nrow IIIIZZTLL.\nrow JSSOOZZTL.\n"

static struct draw_list list;
static struct game_scene scene;

static void redraw(bool calm) {
	draw_begin(&list, PALETTE_STANDARD);
	list.calm = calm;
	stack_game.draw(&list, &scene);
	assert_false(list.overflowed);
}

static bool is_read(const struct draw_command *command) {
	return command->kind == DRAW_CELL && !command->decoration;
}

/* The stack, the piece, the ghost, the hold and the queue are the cells that are not ornament. */
static void assert_uncovered(const struct draw_list *drawn, bool someone_is_out) {
	for (int i = 0; i < drawn->count; i++) {
		const struct draw_command *cell = &drawn->commands[i];
		if (!is_read(cell)) {
			continue;
		}
		for (int later = i + 1; later < drawn->count; later++) {
			const struct draw_command *over = &drawn->commands[later];
			/* A stack that has lost gets cracks, and on a card a stamp. */
			bool dead =
				someone_is_out && (cell->colour == HUE_GREY || cell->width < 20);
			if (!is_read(over) && area_touches(area_of(cell), area_of(over)) &&
			    !(dead && draw_is_protected(drawn, area_of(over)))) {
				fail_msg("kind %d at %d,%d covers the cell at %d,%d", over->kind,
					 over->x, over->y, cell->x, cell->y);
			}
		}
	}
}

static void watch(int goal, enum rule_set rules, int mode, const char *levels, uint32_t seed) {
	static struct canvas canvas;
	struct match_config config = table_config_bots(mode, levels, seed);
	config.setup.goal = (uint8_t)goal;
	config.setup.rules = (uint8_t)rules;
	table_start(&config);
	for (int frame = 0; table.now < GAME_MS && !table.over; frame++) {
		match_advance(&table, table.now + FRAME_MS * MAX(config.seat_count / 2, 1));
		match_scene(&table, 0, &scene);
		scene.first_to = 3;
		bool out = false;
		for (int i = 0; i < scene.count; i++) {
			scene.players[i].name = "WWWWWWWWWW";
			scene.players[i].wins = (uint8_t)(2 - i % 3);
			out |= scene.players[i].out;
		}
		redraw(false);
		assert_uncovered(&list, out);
		if (frame % FRAMES_A_PAINT > FRAMES_A_PAINT - 8) {
			canvas_paint(&canvas, &list);
		}
		if (frame % FRAMES_A_PAINT == FRAMES_A_PAINT - 1) {
			picture_check_frame(&canvas, &list);
			gallery_check_text(&list, levels);
		}
	}
}

TEST(nothing_is_covered_in_solo_games) {
	for (int rules = 0; rules < RULE_SETS; rules++) {
		int goal = rules % STACK_VERSUS;
		watch(goal, (enum rule_set)rules, goal, "5", (uint32_t)rules);
	}
}

TEST(nothing_is_covered_in_matches) {
	watch(STACK_VERSUS, RULES_MODERN, STACK_CPU, "44", 1);
	watch(STACK_VERSUS, RULES_LEAGUE, STACK_LOCAL, "44", 2);
	watch(STACK_ULTRA, RULES_MODERN, STACK_CPU, "33", 3);
	watch(STACK_VERSUS, RULES_MODERN, STACK_LAN, "333", 4);
	watch(STACK_VERSUS, RULES_MODERN, STACK_LAN, "33322", 5);
	watch(STACK_DIG, RULES_MODERN, STACK_LAN, "222222", 6);
	watch(STACK_VERSUS, RULES_MODERN, STACK_LAN, "33222211", 7);
}

static void check_countdown(struct console_fixture *fixture) {
	int64_t ms = console_fixture_number(fixture, "ms");
	int beats = 0;
	for (; console_fixture_number(fixture, "ms") == ms; beats++) {
		assert_uncovered(console_fixture_draw(fixture), false);
		console_fixture_wait(fixture, 250);
	}
	assert_true(beats > 2);
}

TEST(the_countdown_covers_nothing_at_the_start_or_over_a_tall_stack) {
	static const char *const modes[] = {"stack:marathon", "stack:cpu", "stack:local"};
	for (size_t i = 0; i < ARRAY_LENGTH(modes); i++) {
		struct console_fixture *fixture = console_fixture_create();
		console_fixture_play(fixture, modes[i]);
		console_fixture_start(fixture);
		check_countdown(fixture);
		for (int piece = 0; piece < 7; piece++) {
			console_fixture_tap(fixture, KEY_SPACE);
		}
		console_fixture_tap(fixture, KEY_ESC);
		console_fixture_choose(fixture, "Resume");
		check_countdown(fixture);
		console_fixture_destroy(fixture);
	}
}

static void clear_perfectly(void) {
	table_open(PERFECT);
	table_play("10 cw right right right right drop");
	assert_true(table_game(0)->award.clear.perfect);
	match_scene(&table, 0, &scene);
}

static int count_backdrops(void) {
	const struct backdrop *first = list.commands[0].backdrop;
	for (int i = 0; i < list.count; i++) {
		if (list.commands[i].kind == DRAW_BACKDROP && list.commands[i].backdrop != first) {
			return 2;
		}
	}
	return 1;
}

TEST(a_perfect_clear_takes_the_screen_and_gives_it_back_unless_calm) {
	static struct canvas canvas;
	clear_perfectly();
	int mixed = 0;
	for (; scene.now < 2200; scene.now += 2 * FRAME_MS) {
		redraw(true);
		assert_int_equal(count_backdrops(), 1);
		redraw(false);
		mixed += count_backdrops() - 1;
		assert_uncovered(&list, false);
		picture_check_frame(&canvas, &list);
	}
	assert_true(mixed > 4);
	assert_int_equal(count_backdrops(), 1);
	assert_true(list.lifetime > 10 * FRAME_MS);
}

TEST(cleared_cells_fly_out_in_their_own_colours) {
	table_open("queue I\nrow ZZZ....ZZZ\nrow .#########\n");
	table_play("10 drop 150");
	match_scene(&table, 0, &scene);
	redraw(false);
	uint32_t hues = 0;
	for (int i = 0; i < list.count; i++) {
		if (list.commands[i].kind == DRAW_CELL && list.commands[i].decoration) {
			hues |= BIT(list.commands[i].colour);
		}
	}
	assert_int_equal(hues, BIT(HUE_RED) | BIT(HUE_CYAN));
}

TEST(a_lost_stack_goes_grey_keeps_every_cell_and_then_sleeps) {
	table_open("");
	while (!table_game(0)->over) {
		table_play("drop");
	}
	match_scene(&table, 0, &scene);
	scene.running = true;
	scene.now += 1400;
	redraw(false);
	int grey = 0;
	for (int i = 0; i < list.count; i++) {
		grey += is_read(&list.commands[i]) && list.commands[i].colour == HUE_GREY;
	}
	for (int x = 0; x < WELL_WIDTH; x++) {
		grey -= rows_count(table_game(0)->well.bitboard.columns[x] &
				   ROWS_BELOW(WELL_SHOWN + 2));
	}
	assert_int_equal(grey, 0);
	assert_true(list.lifetime == TIME_NEVER);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(nothing_is_covered_in_solo_games),
		cmocka_unit_test(nothing_is_covered_in_matches),
		cmocka_unit_test(the_countdown_covers_nothing_at_the_start_or_over_a_tall_stack),
		cmocka_unit_test(a_perfect_clear_takes_the_screen_and_gives_it_back_unless_calm),
		cmocka_unit_test(cleared_cells_fly_out_in_their_own_colours),
		cmocka_unit_test(a_lost_stack_goes_grey_keeps_every_cell_and_then_sleeps),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
