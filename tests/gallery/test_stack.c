/* Stack: its scenes, its clears, its matches and its end. */
#include "support/gallery.h"
#include "support/stack_table.h"
#include "support/test.h"

#define NINE "row JJJLLOOZZ.\nrow TTTSLOOSS.\nrow IIIIZZTLL.\nrow JSSOOZZTL.\n"
#define QUAD "queue IIOLJSZT\n" NINE "row .JJLLOOZZS\n"
#define PERFECT "queue ITOLJSZ\n" NINE
#define TWO_QUADS "queue IIOLJSZT\n" NINE NINE "row .JJLLOOZZS\n"
#define SPIN "queue TIOLJSZ\nrow JJJL......\nrow TTT...OOSS\nrow IIII.ZZLLL\nrow .JJLLOOZZS\n"
#define I_TO_THE_RIGHT "cw right right right right drop"

static struct draw_list list;
static struct game_scene scene;
static enum palette palette;
static bool calm;

static void look(void) {
	match_scene(&table, 0, &scene);
}

static const struct draw_list *drawn(void) {
	draw_begin(&list, palette);
	list.calm = calm;
	stack_game.draw(&list, &scene);
	return &list;
}

static void shoot(const char *name) {
	gallery_frame(drawn(), "%s", name);
	gallery_check_text(&list, name);
}

static void film(const char *name, int frames, int step_ms) {
	scene.running = true;
	for (int frame = 0; frame < frames; frame++, scene.now += step_ms) {
		gallery_frame(drawn(), "%s-%02d", name, frame);
	}
}

static void play(int mode, int goal, enum rule_set rules, const char *levels, int64_t ms) {
	struct match_config config = table_config_bots(mode, levels, 3);
	config.setup.goal = (uint8_t)goal;
	config.setup.rules = (uint8_t)rules;
	TEXT_SET(config.seats[0].name, "ADA");
	table_start(&config);
	match_advance(&table, ms);
	look();
}

TEST(scenes) {
	play(STACK_MARATHON, STACK_MARATHON, RULES_MODERN, "3", 21000);
	for (uint32_t level = 1; level <= 10; level++) {
		table_game(0)->level = table_game(0)->first_level = table_game(0)->award.level =
			level;
		gallery_frame(drawn(), "stack_scenes-%02u", (unsigned)level);
	}
}

TEST(goals_and_rule_sets) {
	play(STACK_SPRINT, STACK_SPRINT, RULES_MODERN, "3", 12000);
	shoot("stack_solo-sprint");
	play(STACK_DIG, STACK_DIG, RULES_CLASSIC, "3", 3000);
	shoot("stack_solo-dig");
	play(STACK_MARATHON, STACK_MARATHON, RULES_RETRO, "3", 40000);
	shoot("stack_solo-retro");
	play(STACK_MARATHON, STACK_MARATHON, RULES_MASTER, "3", 40000);
	shoot("stack_solo-master");
}

static void clear(const char *position, const char *script) {
	table_open(position);
	table_play(script);
	look();
}

TEST(clears) {
	clear(TWO_QUADS, "10 " I_TO_THE_RIGHT " 3000 " I_TO_THE_RIGHT);
	film("stack_quad", 4, 140);
	clear(SPIN, "10 cw 30 +down 40 -down cw drop");
	assert_int_equal(table_game(0)->award.clear.spin, SPIN_FULL);
	film("stack_spin", 4, 140);
	clear(PERFECT, "10 " I_TO_THE_RIGHT);
	assert_true(table_game(0)->award.clear.perfect);
	scene.now += 200;
	film("stack_perfect", 4, 500);
}

TEST(a_long_combo_into_a_new_level) {
	clear(QUAD, "10");
	table_game(0)->chain.combo = 7;
	table_game(0)->tally.lines = 8;
	table_play(I_TO_THE_RIGHT " 110");
	look();
	film("stack_level", 4, 100);
}

TEST(calm_and_colour_blind) {
	calm = true;
	palette = PALETTE_COLOUR_BLIND;
	clear(PERFECT, "10 " I_TO_THE_RIGHT " 200");
	shoot("stack_calm-perfect");
	play(STACK_CPU, STACK_VERSUS, RULES_MODERN, "44", 21100);
	shoot("stack_calm-duel");
	calm = false;
	palette = PALETTE_STANDARD;
}

TEST(game_over) {
	table_open(QUAD);
	while (!table_game(0)->over) {
		table_play(table_game(0)->tally.pieces % 3 == 0   ? "left left left drop"
			   : table_game(0)->tally.pieces % 3 == 1 ? "drop"
								  : "right right right drop");
	}
	look();
	scene.now += 100;
	film("stack_over", 4, 400);
}

/* Plays on until the first seat's attack both cancels some garbage and sends some. */
static void await_counter(void) {
	const struct last_award *award = &table_game(0)->award;
	while (!table.over &&
	       (award->cancelled == 0 || award->clear.attack < award->cancelled + 2)) {
		match_advance(&table, match_deadline(&table));
	}
	assert_false(table.over);
	look();
}

TEST(duels) {
	play(STACK_CPU, STACK_VERSUS, RULES_MODERN, "55", 0);
	await_counter();
	scene.first_to = 3;
	scene.players[0].wins = 2;
	scene.players[1].wins = 1;
	scene.now += 70;
	film("stack_attack", 4, 160);
	play(STACK_LOCAL, STACK_VERSUS, RULES_LEAGUE, "42", 24000);
	scene.first_to = 2;
	scene.players[1].wins = 1;
	scene.players[1].name = "BOB";
	garbage_add(&table_game(0)->garbage, 12, 0);
	shoot("stack_duel-local");
	play(STACK_CPU, STACK_SPRINT, RULES_MODERN, "43", 20000);
	shoot("stack_duel-sprint");
	play(STACK_CABLE, STACK_VERSUS, RULES_CLASSIC, "33", 12000);
	shoot("stack_duel-classic");
	play(STACK_CPU, STACK_VERSUS, RULES_MODERN, "51", 600000);
	shoot("stack_duel-over");
}

TEST(rooms) {
	static const char *const levels[] = {"432", "44321", "4432153", "54321534"};
	for (size_t i = 0; i < ARRAY_LENGTH(levels); i++) {
		play(STACK_LAN, STACK_VERSUS, RULES_MODERN, levels[i], 20000 + 9000 * (int64_t)i);
		gallery_frame(drawn(), "stack_room-%d", scene.count);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(scenes),
		cmocka_unit_test(goals_and_rule_sets),
		cmocka_unit_test(clears),
		cmocka_unit_test(a_long_combo_into_a_new_level),
		cmocka_unit_test(calm_and_colour_blind),
		cmocka_unit_test(game_over),
		cmocka_unit_test(duels),
		cmocka_unit_test(rooms),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
