/* Fit, Dodge and Tanks: every layout and effect, and that nothing covers what is being read. */
#include "baudcade/games/list.h"
#include "support/fit_table.h"
#include "support/gallery.h"
#include "support/match_fixture.h"
#include "support/picture.h"
#include "support/test.h"

#define LONGEST_NAME "WWWWWWWWWW"
#define ENDING_MS 1500

static const char *const names[] = {"fit", "dodge", "tanks"};
static struct draw_list list;

/* How a match is looked at. Players past its seats are copies of them. */
struct view {
	int players;
	int later; /* milliseconds after the match's clock, which stops at its end */
	uint8_t first_to;
	bool calm;
	enum palette palette;
};

static const struct draw_list *draw(const struct match_fixture *fixture, struct view view) {
	struct game_scene scene;
	match_scene(&fixture->match, 0, &scene);
	for (int i = 0; i < MAX(view.players, scene.count); i++) {
		scene.players[i] = scene.players[i % scene.count];
		scene.players[i].name = LONGEST_NAME;
		scene.players[i].wins = (uint8_t)(i % 2 + 1);
	}
	scene.count = (uint8_t)MAX(view.players, scene.count);
	scene.first_to = MAX(view.first_to, 1);
	scene.now += view.later;
	scene.running = view.later < ENDING_MS;
	draw_begin(&list, view.palette);
	list.calm = view.calm;
	fixture->match.config.game->draw(&list, &scene);
	assert_false(list.overflowed);
	return &list;
}

static void shoot(const struct match_fixture *fixture, struct view view, const char *name,
		  int number) {
	gallery_frame(draw(fixture, view), "%s-%02d", name, number);
	gallery_check_text(&list, name);
}

static int check_uncovered(const char *name) {
	return gallery_check_uncovered(&list, name);
}

/* Up to four share the board. More are a room, whose other seats draw() makes up. */
static struct match_fixture *start(const struct game *game, uint32_t seed, int players) {
	struct match_config config =
		match_fixture_config(game, seed, 9, players > 1 ? 7 : MATCH_FIXTURE_NOBODY);
	config.setup.opponent =
		players > GAME_SEATS_HERE_MAX ? OPPONENT_CPU : config.setup.opponent;
	return match_fixture_begin(&config);
}

TEST(nothing_covers_what_is_read_in_seeded_games) {
	for (uint32_t seed = 0; seed < 12; seed++) {
		const char *name = names[seed % 3];
		const struct game *game = game_find(name);
		bool shared = game->shared_world;
		int players = shared ? 2 : (int[]){1, 2, 4, 8}[seed / 3];
		struct match_fixture *fixture = start(game, seed, players);
		struct view view = {players, .first_to = (uint8_t)(1 + seed / 3 * 2)};
		int seen = 0;
		for (int frame = 0; frame < 300 && view.later < ENDING_MS; frame++) {
			draw(fixture, view);
			seen += check_uncovered(name);
			if (frame % 50 == 0 || view.later == 260) {
				gallery_check_text(&list, name);
			}
			match_fixture_wait(fixture, 130);
			view.later += fixture->match.over ? 130 : 0;
		}
		assert_true(seen > 100);
	}
}

static struct match_fixture *start_fit(int lines, bool perfect) {
	struct match_fixture *fixture =
		fit_table_start(COMMON_CLASSIC, 3, MATCH_FIXTURE_PERSON, MATCH_FIXTURE_NOBODY);
	struct fit *fit = match_fixture_state(fixture, 0);
	for (int y = 0; y < FIT_CLASSIC_SIZE; y++) {
		fit->grid.rows[y] = y >= 3 && y < 3 + lines ? fit_grid_full_row(&fit->grid) - 1
				    : perfect || y < 7      ? 0
							    : (uint16_t)(0x1e7 >> y % 3);
		for (int x = 0; x < FIT_CLASSIC_SIZE; x++) {
			fit->paint[y][x] = fit_shapes[(x / 3 + y / 2 * 5) % FIT_EMPTY].hue;
		}
	}
	fit->tray[fit->hand.slot] = 8; /* the upright bar of four */
	match_fixture_tap(fixture, 0, FIT_PLACE);
	fit->hand.corner = (struct point){0, 3};
	return fixture;
}

TEST(fit_rewards_grow_with_the_feat_and_calm_has_less) {
	int last = 0;
	shoot(start_fit(2, false), (struct view){0}, "fit_clears", 0);
	for (int feat = 1; feat <= 5; feat++) {
		struct match_fixture *fixture = start_fit(MIN(feat, 4), feat == 5);
		match_fixture_tap(fixture, 0, FIT_PLACE);
		shoot(fixture, (struct view){.later = 250}, "fit_clears", feat);
		check_uncovered("fit");
		int calm = draw(fixture, (struct view){.later = 500, .calm = true})->count;
		int still = draw(fixture, (struct view){.later = ENDING_MS})->count;
		int full = draw(fixture, (struct view){.later = 500})->count;
		assert_true(full - still > last && calm < full);
		last = full - still;
	}
}

static int count_cells(void) {
	int cells = 0;
	for (int i = 0; i < list.count; i++) {
		cells += list.commands[i].kind == DRAW_CELL && list.commands[i].width == 30;
	}
	return cells;
}

TEST(fit_leaves_the_last_grid_to_be_looked_at) {
	struct match_fixture *fixture = fit_table_start(COMMON_CLASSIC, 4, 1, MATCH_FIXTURE_NOBODY);
	match_fixture_wait(fixture, 3600000);
	const struct fit *fit = match_fixture_state(fixture, 0);
	int filled = 0;
	for (int y = 0; y < FIT_CLASSIC_SIZE; y++) {
		filled += __builtin_popcount(fit->grid.rows[y]);
	}
	shoot(fixture, (struct view){.later = ENDING_MS}, "fit", 9);
	assert_true(fixture->match.over && list.lifetime == TIME_NEVER);
	assert_int_equal(count_cells(), filled);
	assert_int_not_equal(check_uncovered("fit"), 0);
}

TEST(a_replica_of_fit_has_the_same_colours) {
	const struct game *game = game_find("fit");
	struct match_fixture *fixture = fit_table_start(COMMON_CLASSIC, 4, 9, MATCH_FIXTURE_NOBODY);
	const struct fit *fit = match_fixture_state(fixture, 0);
	struct fit replica = *fit;
	while (fit->moves < 30) {
		assert_false(fixture->match.over);
		match_fixture_wait(fixture, 20);
		match_fixture_reflect(game, fit, &replica, fixture->match.now);
		for (int i = 0; i < FIT_CLASSIC_SIZE * FIT_CLASSIC_SIZE; i++) {
			int x = i % FIT_CLASSIC_SIZE, y = i / FIT_CLASSIC_SIZE;
			assert_true((fit->grid.rows[y] & BIT(x)) == 0 ||
				    fit->paint[y][x] == replica.paint[y][x]);
		}
	}
}

TEST(fit_and_dodge_for_one_two_and_a_room) {
	for (int i = 0; i < 2; i++) {
		const struct game *game = game_find(names[i]);
		struct match_fixture *fixture =
			match_fixture_start(game, 2, 9, MATCH_FIXTURE_NOBODY);
		match_fixture_wait(fixture, 14000);
		shoot(fixture, (struct view){0}, names[i], 0);
		shoot(fixture, (struct view){.calm = true, .palette = PALETTE_COLOUR_BLIND},
		      names[i], 1);
		for (int players = 2; players <= GAME_PLAYERS_MAX; players *= 2) {
			fixture = start(game, 2, players);
			match_fixture_wait(fixture, 18000);
			shoot(fixture, (struct view){players, .first_to = 3}, names[i], players);
		}
	}
}

TEST(the_scenes_of_fit) {
	for (uint32_t i = 1; i < 4; i++) {
		struct match_fixture *fixture = start_fit(1, false);
		((struct fit *)match_fixture_state(fixture, 0))->tally.score = 10 * i;
		match_fixture_wait(fixture, 31000 * i);
		shoot(fixture, (struct view){0}, "fit_scenes", (int)i);
	}
}

TEST(the_console_s_verdict_hides_neither_fit_s_grid_nor_dodge_s_figures) {
	static const char *const modes[] = {"fit:solo", "fit:cpu", "dodge:solo"};
	for (int i = 0; i < (int)ARRAY_LENGTH(modes); i++) {
		struct console_fixture *fixture = console_fixture_create();
		console_fixture_play(fixture, modes[i]);
		console_fixture_set(fixture, "fit.rules", "classic");
		console_fixture_start(fixture);
		gallery_shot(fixture, "endings-%d-countdown", i);
		while (!text_equal(console_fixture_value(fixture, "over"), "true")) {
			assert_true(fixture->now < CONSOLE_FIXTURE_EPOCH + 600000);
			console_fixture_wait(fixture, 200);
		}
		console_fixture_wait(fixture, 700);
		gallery_shot(fixture, "endings-%d-over", i);
		list = *console_fixture_draw(fixture);
		assert_true(picture_shows(&list, i < 2 ? "TIME UP" : "GAME OVER"));
		assert_true(i == 2 || check_uncovered(modes[i]) > 0);
		console_fixture_destroy(fixture);
	}
}

TEST(covers_keep_to_their_squares) {
	draw_begin(&list, PALETTE_STANDARD);
	for (int i = 0; i < 3; i++) {
		struct area square = area_at(100 + 160 * i, 180, GAME_COVER_SIZE, GAME_COVER_SIZE);
		int first = list.count;
		game_find(names[i])->draw_cover(&list, square.left, square.top);
		for (int command = first; command < list.count; command++) {
			assert_true(area_holds(square, area_of(&list.commands[command])));
		}
	}
	gallery_frame(&list, "tanks_previews-covers");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(nothing_covers_what_is_read_in_seeded_games),
		cmocka_unit_test(fit_rewards_grow_with_the_feat_and_calm_has_less),
		cmocka_unit_test(fit_leaves_the_last_grid_to_be_looked_at),
		cmocka_unit_test(a_replica_of_fit_has_the_same_colours),
		cmocka_unit_test(fit_and_dodge_for_one_two_and_a_room),
		cmocka_unit_test(the_scenes_of_fit),
		cmocka_unit_test(
			the_console_s_verdict_hides_neither_fit_s_grid_nor_dodge_s_figures),
		cmocka_unit_test(covers_keep_to_their_squares),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
