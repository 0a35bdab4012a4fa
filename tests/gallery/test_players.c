/* The players, one's page, and their progress. */
#include "baudcade/base/rng.h"
#include "baudcade/ui/picker_screen.h"
#include "support/cable_pair.h"
#include "support/gallery.h"
#include "support/played.h"
#include "support/test.h"

static struct console_fixture *fixture;

static void press_and_shoot(int code, const char *name) {
	console_fixture_tap(fixture, code);
	console_fixture_wait(fixture, 2000);
	gallery_shot(fixture, "players-%s", name);
}

static void play_a_year(const struct storage *storage) {
	static const char *const opponents[][2] = {{"MUM", "person"},        {"PARITY", "bot"},
						   {"WWWWWWWWWW", "person"}, {"STOP%20BIT", "bot"},
						   {"KAI", "remote"},        {"ECHO", "bot"},
						   {"BEN", "person"},        {"BIT", "bot"}};
	struct rng rng;
	rng_init(&rng, 1, 0);
	for (uint32_t i = 0; i < 340; i++) {
		const char *const *opponent =
			opponents[rng_below(&rng, 1 + i % ARRAY_LENGTH(opponents))];
		if (i % 20 == 0) {
			played_game(storage,
				    "game=stack mode=marathon rules=modern rank=score player=ANN "
				    "ms=400000 score=%u",
				    9000 + 300 * i + rng_below(&rng, 40000));
		}
		played_duel(storage, "ANN", rng_below(&rng, 500) < 100 + i, opponent[0],
			    opponent[1]);
		played_game(storage,
			    "date=2030-%02u-%02uT18:00:00Z game=stack mode=sprint rules=modern "
			    "rank=time player=ANN ms=%u",
			    1 + i / 29, 1 + i % 28,
			    35000 + 6000000 / (40 + i) + rng_below(&rng, 22000));
	}
	played_sprint(storage, "MUM", 200000);
	played_sprint(storage, "BEN", 200000);
	played_sprint(storage, "WWWWWWWWWW", 200000);
	played_sprint(storage, "ZO\xc3\x8b", 200000);
}

TEST(a_household) {
	fixture = console_fixture_create();
	const struct storage storage = files_storage(&fixture->files);
	play_a_year(&storage);
	console_fixture_set(fixture, "console.name", "ANN");
	console_fixture_start(fixture);
	press_and_shoot(KEY_UP, "01-title");
	press_and_shoot(KEY_ENTER, "02-list");
	press_and_shoot(KEY_ENTER, "03-page");
	console_fixture_point(fixture, "Progress");
	press_and_shoot(KEY_ENTER, "04-totals");
	press_and_shoot(KEY_RIGHT, "05-sprints");
	press_and_shoot(KEY_ENTER, "06-latest");
	press_and_shoot(KEY_DOWN, "07-matches");
	console_fixture_tap(fixture, KEY_DOWN);
	console_fixture_tap(fixture, KEY_DOWN);
	press_and_shoot(KEY_DOWN, "08-no-clock");
	press_and_shoot(KEY_RIGHT, "09-medals");
	press_and_shoot(KEY_RIGHT, "10-head-to-head");
	console_fixture_tap(fixture, KEY_ESC);
	console_fixture_point(fixture, "Remove");
	press_and_shoot(KEY_ENTER, "11-remove");
	console_fixture_destroy(fixture);
}

TEST(a_newcomer) {
	fixture = console_fixture_create();
	const struct storage storage = files_storage(&fixture->files);
	played_sprint(&storage, "PLAYER", 171000);
	console_fixture_start(fixture);
	console_fixture_tap(fixture, KEY_UP);
	press_and_shoot(KEY_ENTER, "12-alone");
	console_fixture_tap(fixture, KEY_ENTER);
	console_fixture_choose(fixture, "Progress");
	press_and_shoot(KEY_RIGHT, "13-one-game");
	console_fixture_destroy(fixture);
}

TEST(on_the_cable) {
	struct cable_pair *pair = cable_pair_create(1);
	cable_pair_play(pair, "stack:cable", 0, 0);
	cable_pair_wait(pair, 3000);
	gallery_shot(pair->fixtures[0], "players-14-cable");
	cable_pair_destroy(pair);
}

TEST(faces) {
	static struct draw_list list;
	draw_begin(&list, PALETTE_STANDARD);
	for (int face = 0; face <= PROFILE_NO_FACE; face++) {
		picker_draw_face(&list, (struct point){72 + face % 5 * 124, 90 + face / 5 * 150}, 6,
				 (struct profile){"", (uint8_t)face,
						  (uint8_t)(HUE_RED + face % PROFILE_COLOURS)});
	}
	gallery_frame(&list, "players-15-faces");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_household),
		cmocka_unit_test(a_newcomer),
		cmocka_unit_test(on_the_cable),
		cmocka_unit_test(faces),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
