/* What must hold for each row of the table of rule sets, the manual's example among them. */
#include "../../../src/games/stack/figures.h"
#include "../../../src/games/stack/finesse.h"
#include "baudcade/games/list.h"
#include "support/picture.h"
#include "support/stack_table.h"
#include "support/test.h"

#define GAME table_game(0)

static void start_bots(int rules, int mode, const char *levels, uint32_t seed) {
	struct match_config config = table_config_bots(mode, levels, seed);
	config.setup.rules = (uint8_t)rules;
	table_start(&config);
}

TEST(a_config_can_name_it_and_has_its_range_of_levels) {
	for (int rules = 0; rules < RULE_SETS; rules++) {
		const struct levels *levels = stack_rules[rules].levels;
		struct match_config config;
		struct config_problem problem;
		char text[128];
		TEXT_SET(text, "game stack\nrules %s\n", stack_rule_names[rules]);
		assert_true(match_config_parse(&config, text, &problem));
		assert_int_equal(config.setup.rules, rules);
		assert_int_equal(config.setup.parameters[STACK_PARAMETER_LEVEL], levels->lowest);
		for (int more = 0; more < 2; more++) {
			TEXT_SET(text, "game stack\nset stack.level %d\nrules %s\n",
				 levels->highest + more, stack_rule_names[rules]);
			assert_int_equal(match_config_parse(&config, text, &problem), more == 0);
		}
		assert_int_equal(problem.line, 2);
	}
}

TEST(the_console_is_told_what_the_row_says) {
	for (int rules = 0; rules < RULE_SETS; rules++) {
		assert_int_equal(stack_rules[rules].frames != NULL,
				 (stack_game.fixed_handling_rules & BIT(rules)) != 0);
		for (int button = 0; button < STACK_BUTTONS; button++) {
			table_open_by(rules, "queue TI");
			uint32_t before = match_checksum(&table, 0);
			table_play(stack_game.buttons[button].name);
			table_play("20");
			assert_int_equal(match_checksum(&table, 0) != before,
					 game_uses_button(&stack_game, rules, button));
		}
	}
}

static uint32_t mash(int rules, uint32_t seed, int64_t frame_ms) {
	const struct levels *levels = stack_rules[rules].levels;
	struct rng rng;
	rng_init(&rng, seed, 0);
	table_open_at(rules, (int)rng_below(&rng, levels->highest), "");
	for (int64_t time = 0; !table.over && time < 20000; time += rng_below(&rng, 150)) {
		while (table.now < time && !table.over) {
			match_advance(&table, MIN(table.now + frame_ms, time));
		}
		int button = (int)rng_below(&rng, STACK_BUTTONS);
		match_press(&table, 0, button, rng_below(&rng, 4) == 0);
		assert_true(match_deadline(&table) > table.now);
	}
	return match_checksum(&table, 0);
}

TEST(the_frame_rate_changes_nothing) {
	for (int rules = 0; rules < RULE_SETS; rules++) {
		for (uint32_t seed = 0; seed < 12; seed++) {
			uint32_t checksum = mash(rules, seed, 1);
			assert_int_equal(mash(rules, seed, 7), checksum);
			assert_int_equal(mash(rules, seed, 1000), checksum);
		}
	}
}

/* A press of a button that does nothing makes a frame run that would have been passed over. */
TEST(sleeping_through_frames_changes_nothing) {
	for (int rules = 0; rules < RULE_SETS; rules++) {
		if (game_uses_button(&stack_game, rules, STACK_HALF)) {
			continue;
		}
		int64_t ends[2];
		for (int woken = 0; woken < 2; woken++) {
			table_open_at(rules, stack_rules[rules].levels->highest / 3, "");
			while (!table.over) {
				table_play(woken ? "half" : "");
				match_advance(&table, table.now + 10);
			}
			ends[woken] = GAME->last.at;
		}
		assert_int_equal(ends[0], ends[1]);
	}
}

TEST(a_game_left_alone_sleeps_from_one_row_to_the_next) {
	for (int rules = 0; rules < RULE_SETS; rules++) {
		table_open_by(rules, "");
		int wakes = 0;
		for (; table.now < 10000; wakes++) {
			match_advance(&table, match_deadline(&table));
		}
		assert_in_range(wakes, 9, 14);
	}
}

TEST(the_computer_finishes_a_sprint_and_gravity_stays_as_it_was) {
	for (int rules = 0; rules < RULE_SETS; rules++) {
		start_bots(rules, STACK_SPRINT, "4", 1);
		int32_t row_us = stack_row_us(GAME);
		match_advance(&table, 300000);
		assert_true(GAME->reached_goal);
		assert_int_equal(stack_row_us(GAME), row_us);
		assert_int_equal(match_duration(&table, 0), GAME->last.at);
	}
}

TEST(a_strong_computer_beats_a_weak_one) {
	for (int rules = 0; rules < RULE_SETS; rules++) {
		start_bots(rules, STACK_CPU, "41", 2);
		match_advance(&table, 900000);
		assert_int_equal(match_result(&table, 0), RESULT_WIN);
	}
}

static void assert_same_figures(const struct stack *replica) {
	struct figure figures[FIGURES_MAX];
	int count = stack_figures(GAME, table.now, figures);
	for (int i = 0; i < count; i++) {
		assert_in_range(strlen(figures[i].label), 1, 9);
		if (figures[i].kind != FIGURE_QUADS) {
			assert_string_equal(stack_figure(replica, table.now, figures[i].kind).value,
					    figures[i].value);
		}
	}
}

TEST(it_is_drawn_and_another_console_shows_the_same_figures) {
	static struct draw_list list;
	static struct canvas canvas;
	static struct stack replica;
	for (int rules = 0; rules < RULE_SETS; rules++) {
		start_bots(rules, STACK_MARATHON, "4", 3);
		match_advance(&table, 45000);
		struct record view = {.kind = RECORD_VIEW};
		memset(&replica, 0, sizeof(replica));
		stack_game.start(&replica, &table.config.setup, true);
		assert_true(stack_game.emit(GAME, &view));
		stack_game.receive(&replica, table.now, &view);
		assert_same_figures(&replica);

		struct game_scene scene;
		match_scene(&table, 0, &scene);
		draw_begin(&list, PALETTE_STANDARD);
		stack_game.draw(&list, &scene);
		picture_check_frame(&canvas, &list);
	}
}

static struct piece after_press(struct piece piece, int press) {
	const struct bitboard empty = {0};
	if (press < 2) {
		piece_rotate(&piece, &empty, press == 0 ? ROTATE_CW : ROTATE_CCW);
	}
	for (int i = 0; i < (press < 2 ? 0 : press < 4 ? 1 : WELL_WIDTH); i++) {
		piece_shift(&piece, &empty, press % 2 == 0 ? -1 : 1, 0);
	}
	return piece;
}

static struct bitboard landed(struct piece piece) {
	struct bitboard cells = {0};
	piece_drop(&piece, &cells);
	piece_add_to(&piece, &cells);
	return cells;
}

/* Tries all sequences of up to four presses, shortest first, with the real kicks. */
static void check_finesse(struct piece start) {
	enum {
		PRESSES = 6,
		SEQUENCES = 1 + 6 + 36 + 216 + 1296
	};
	static struct piece pieces[SEQUENCES];
	static struct bitboard cells[SEQUENCES];
	static int lengths[SEQUENCES];
	for (int i = 0; i < SEQUENCES; i++) {
		int before = (i - 1) / PRESSES;
		pieces[i] = i == 0 ? start : after_press(pieces[before], (i - 1) % PRESSES);
		lengths[i] = i == 0 ? 0 : lengths[before] + 1;
		cells[i] = landed(pieces[i]);
		int first = 0;
		while (memcmp(&cells[first], &cells[i], sizeof(cells[i])) != 0) {
			first++;
		}
		assert_int_equal(finesse_fewest_presses(&pieces[i]), lengths[first]);
	}
}

TEST(the_fewest_presses_are_those_that_a_search_finds) {
	for (int rules = 0; rules < RULE_SETS; rules++) {
		for (int kind = 0; kind < PIECE_KINDS; kind++) {
			check_finesse(piece_new(stack_rules[rules].rotation_system, kind));
		}
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_config_can_name_it_and_has_its_range_of_levels),
		cmocka_unit_test(the_console_is_told_what_the_row_says),
		cmocka_unit_test(the_frame_rate_changes_nothing),
		cmocka_unit_test(sleeping_through_frames_changes_nothing),
		cmocka_unit_test(a_game_left_alone_sleeps_from_one_row_to_the_next),
		cmocka_unit_test(the_computer_finishes_a_sprint_and_gravity_stays_as_it_was),
		cmocka_unit_test(a_strong_computer_beats_a_weak_one),
		cmocka_unit_test(it_is_drawn_and_another_console_shows_the_same_figures),
		cmocka_unit_test(the_fewest_presses_are_those_that_a_search_finds),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
