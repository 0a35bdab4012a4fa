/* The match config and its text. */
#include "baudcade/games/list.h"
#include "support/match_fixture.h"
#include "support/test.h"

static struct match_config parse(const char *text) {
	struct match_config config;
	struct config_problem problem;
	if (!match_config_parse(&config, text, &problem)) {
		fail_msg("line %d: %s", problem.line, problem.cause);
	}
	return config;
}

static const char *text_of(const struct match_config *config) {
	static char buffer[MATCH_CONFIG_TEXT_SIZE];
	struct text text = TEXT_IN(buffer);
	match_config_write(config, &text);
	assert_false(text.cut);
	return buffer;
}

static int32_t parameter(const struct match_config *config, int seat, const char *name) {
	struct game_setup setup;
	match_config_setup(config, seat, &setup);
	for (int i = 0; i < config->game->parameter_count; i++) {
		if (text_equal(config->game->parameters[i].setting.name, name)) {
			return setup.parameters[i];
		}
	}
	fail_msg("there is no %s", name);
	return 0;
}

static int32_t any_value(struct rng *rng, const struct setting *setting) {
	int32_t value = setting->initial;
	for (uint32_t steps = rng_below(rng, 9); steps > 0; steps--) {
		value = setting_step(setting, value, 1);
	}
	return value;
}

static struct match_config any_config(struct rng *rng, const struct game *game, int mode) {
	struct match_config config;
	match_config_init(&config, game, mode);
	config.setup.seed = rng_below(rng, UINT32_MAX);
	config.setup.rules = game->rules != NULL ? (uint8_t)any_value(rng, game->rules) : 0;
	for (int i = 0; i < game->parameter_count; i++) {
		config.setup.parameters[i] =
			game_parameter_under(game, config.setup.rules, i).initial;
	}
	config.first_to = (uint8_t)(2 + rng_below(rng, 2));
	bool lan = config.setup.opponent == OPPONENT_LAN;
	while (config.seat_count < (lan ? game_seating(game, config.setup.rules).players_max
					: match_config_least_seats(&config))) {
		int32_t handling[GAME_PARAMETERS_MAX];
		for (int i = 0; i < game->parameter_count; i++) {
			handling[i] = any_value(rng, &game->parameters[i].setting);
		}
		int rung = (int)rng_below(rng, GAME_RUNGS + 1);
		match_config_add_seat(&config, rung > 0 ? SEAT_BOT : SEAT_PERSON, rung, "ÅSA B",
				      handling);
	}
	config.practice = config.seat_count == 1;
	config.viewer = (uint8_t)rng_below(rng, config.seat_count);
	return config;
}

static void check_same(const struct match_config *a, const struct match_config *b) {
	assert_ptr_equal(a->game, b->game);
	assert_int_equal(a->practice, b->practice);
	assert_int_equal(a->practice * a->checkpoint_ms, b->practice * b->checkpoint_ms);
	assert_int_equal(a->first_to, b->first_to);
	assert_int_equal(a->viewer, b->viewer);
	assert_int_equal(a->seat_count, b->seat_count);
	for (int i = 0; i < a->seat_count; i++) {
		struct game_setup ours;
		struct game_setup theirs;
		match_config_setup(a, i, &ours);
		match_config_setup(b, i, &theirs);
		assert_int_equal(ours.seed, theirs.seed);
		assert_int_equal(ours.goal, theirs.goal);
		assert_int_equal(ours.opponent, theirs.opponent);
		assert_int_equal(ours.rules, theirs.rules);
		assert_memory_equal(ours.parameters, theirs.parameters, sizeof(ours.parameters));
		assert_string_equal(ours.position, theirs.position);
		assert_int_equal(a->seats[i].kind, b->seats[i].kind);
		assert_int_equal(a->seats[i].rung, b->seats[i].rung);
		assert_string_equal(a->seats[i].name, b->seats[i].name);
	}
}

TEST(every_mode_of_every_game_comes_back_from_its_text) {
	struct rng rng;
	rng_init(&rng, 1, 0);
	for (int i = 0; games[i] != NULL; i++) {
		for (int turn = 0; turn < 10 * game_mode_count(games[i]); turn++) {
			struct match_config config = any_config(&rng, games[i], turn / 10);
			struct match_config parsed = parse(text_of(&config));
			check_same(&config, &parsed);
		}
	}
}

TEST(a_set_line_holds_for_every_seat_that_has_none_of_its_own) {
	struct match_config config = parse("game stack\nmode lan\nseat 1 person\nseat 2 bot\n"
					   "seat 3 person\nset 2 handling.das_ms 70\n"
					   "set handling.das_ms 50\n");
	assert_int_equal(parameter(&config, 0, "handling.das_ms"), 50);
	assert_int_equal(parameter(&config, 1, "handling.das_ms"), 70);
	assert_int_equal(parameter(&config, 2, "handling.das_ms"), 50);
}

static uint32_t checksum_after_a_hold(const struct match_config *config, int seat) {
	struct match_fixture *fixture = match_fixture_begin(config);
	match_press(&fixture->match, seat, game_find_button(config->game, "left"), true);
	match_fixture_wait(fixture, 60);
	match_fixture_tap(fixture, seat, game_find_button(config->game, "drop"));
	return match_checksum(&fixture->match, seat);
}

TEST(one_seats_handling_is_not_anothers) {
	struct match_config usual = parse("game stack\nmode local\nseat 1 person\nseat 2 person\n");
	struct match_config quick = parse("game stack\nmode local\nset handling.das_ms 20\n");
	match_config_add_seat(&quick, SEAT_PERSON, 0, "ANN", quick.setup.parameters);
	match_config_add_seat(&quick, SEAT_PERSON, 0, "BOB", NULL);
	quick = parse(text_of(&quick));
	assert_int_not_equal(checksum_after_a_hold(&quick, 0), checksum_after_a_hold(&usual, 0));
	assert_int_equal(parameter(&quick, 1, "handling.das_ms"),
			 parameter(&usual, 1, "handling.das_ms"));
	assert_int_not_equal(checksum_after_a_hold(&quick, 1), checksum_after_a_hold(&quick, 0));
}

static void check_key(const char *text, const char *expected) {
	char key[64];
	struct text written = TEXT_IN(key);
	struct match_config config = parse(text);
	config = parse(text_of(&config));
	match_config_key(&config, &written);
	assert_string_equal(key, expected);
}

TEST(score_tables_keep_their_released_keys_and_a_race_has_its_own) {
	check_key("game stack\nmode sprint\nrules classic\n", "stack-sprint-classic");
	check_key("game stack\nmode cpu\n", "stack-cpu-modern");
	check_key("game fit\n", "fit-solo-classic");
	check_key("game fit\nrules arcade\nset fit.minutes 3\n", "fit-solo-arcade-3");
	check_key("game tanks\nmode cable\n", "tanks-cable-classic");
	check_key("game stack\nopponent lan\nmode sprint\n", "stack-sprint-lan-modern");
}

TEST(a_wrong_config_is_named_with_its_cause) {
	static const char *const cases[][2] = {
		{"game stack\n10 +drop\n", "only a replay has such a line"},
		{"game stack\nopponent cat\n", "the opponent cannot be \"cat\""},
		{"game stack\nversion 0\n", "this needs version 0"},
		{"game stack\nfirst_to 100\n", "the wins cannot be"},
		{"game stack\nseat 1 bot\nbot 1 7\n", "the level cannot be"},
		{"game stack\nseat 1 bot\nset 2 handling.das_ms 1\n", "the seat cannot be \"2\""},
		{"game stack\nseat 1 bot\nset 1 stack.level 1\nset 1 stack.level 2\n", "set twice"},
		{"game stack\nmode cpu\npractice\n", "practice is for one player"},
		{"game tanks\nmode versus\nopponent none\n", "cannot be played from 1 seats"},
	};
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		struct match_config config;
		struct config_problem problem;
		assert_false(match_config_parse(&config, cases[i][0], &problem));
		assert_contains(problem.cause, cases[i][1]);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_mode_of_every_game_comes_back_from_its_text),
		cmocka_unit_test(a_set_line_holds_for_every_seat_that_has_none_of_its_own),
		cmocka_unit_test(one_seats_handling_is_not_anothers),
		cmocka_unit_test(score_tables_keep_their_released_keys_and_a_race_has_its_own),
		cmocka_unit_test(a_wrong_config_is_named_with_its_cause),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
