#include <stdlib.h>

#include "baudcade/saves/profiles.h"
#include "support/files.h"
#include "support/played.h"
#include "support/test.h"

#define DAS "handling.das_ms"
#define TURN "stack.keys.cw"
#define SPRINT "stack-sprint-modern"

struct board {
	struct settings settings;
	struct scores scores;
	struct profiles profiles;
};

static struct files files;
static struct storage storage;
static struct board *board;
static struct profiles *profiles;

/* A console starts, perhaps with one value from the settings file or the command line. */
static struct board *boot_with(enum settings_layer layer, const char *name, const char *value) {
	struct board *new = calloc(1, sizeof(*new));
	char problem[SETTING_PROBLEM_SIZE];
	struct text text = TEXT_IN(problem);
	settings_init(&new->settings);
	assert_true(name == NULL || settings_apply(&new->settings, layer, name, value, &text));
	scores_init(&new->scores, &storage, 1);
	profiles_init(&new->profiles, &new->settings, &new->scores);
	return new;
}

static void reboot_with(enum settings_layer layer, const char *name, const char *value) {
	free(board);
	board = boot_with(layer, name, value);
	profiles = &board->profiles;
}

static void reboot(void) {
	reboot_with(LAYER_FILE, NULL, NULL);
}

static int begin(void **state) {
	(void)state;
	storage = files_storage(&files);
	reboot();
	return 0;
}

static int end(void **state) {
	(void)state;
	free(board);
	board = NULL;
	files_finish(&files);
	return 0;
}

static void choose(const char *player, const char *name, const char *value) {
	assert_true(
		profiles_choose(profiles, player, settings_find(&board->settings, name), value));
}

static const char *in_force(const char *name) {
	return settings_text(&board->settings, settings_find(&board->settings, name));
}

static int das_of(const char *player) {
	int32_t parameters[GAME_PARAMETERS_MAX] = {0};
	profiles_handling(profiles, player, games[0], parameters);
	return parameters[settings_find(&board->settings, DAS) -
			  settings_option(&board->settings, games[0], 0)];
}

static int usual_das(void) {
	return board->settings.entries[settings_find(&board->settings, DAS)].setting.initial;
}

static const char *listed(void) {
	static char names[PROFILES_MAX * NAME_SIZE];
	struct text text = TEXT_IN(names);
	for (int i = 0; i < profiles->count; i++) {
		text_add(&text, "%s%s", i > 0 ? "," : "", profiles->list[i].name);
	}
	return names;
}

static uint32_t best_of(const char *player) {
	const struct score *best = leaderboard_own_best(&board->scores.board, SPRINT, player);
	return best != NULL ? best->ms : 0;
}

TEST(the_name_settings_and_scores_become_the_first_players) {
	choose("PLAYER", "console.name", "mum");
	choose("MUM", DAS, "80");
	played_sprint(&storage, "ZOE", 90000);
	played_sprint(&storage, "BOB", 80000);
	played_duel(&storage, "PLAYER%201", true, "PLAYER%202", "person");
	played_game(&storage, "player=BOT%%203 seat=bot");
	reboot();
	assert_string_equal(listed(), "MUM,BOB,ZOE");
	assert_string_equal(profiles->current, "MUM");
	assert_int_equal(das_of("MUM"), 80);
	assert_int_equal(best_of("ZOE"), 90000);
}

TEST(starting_writes_nothing) {
	assert_int_equal(files.count, 0);
}

TEST(a_beginner_never_inherits_handling) {
	reboot_with(LAYER_FILE, DAS, "50");
	assert_true(profiles_add(profiles, "KID"));
	assert_int_equal(das_of("KID"), usual_das());
	assert_int_equal(das_of(PROFILE_GUEST), usual_das());
	profiles_switch(profiles, "KID");
	assert_int_equal(strtol(in_force(DAS), NULL, 10), usual_das());
	assert_string_equal(in_force("console.name"), "KID");
	assert_int_equal(das_of("PLAYER"), 50);
	choose("KID", DAS, "300");
	choose("PLAYER", DAS, "60");
	assert_string_equal(in_force(DAS), "300");

	reboot_with(LAYER_FILE, DAS, "50");
	assert_string_equal(profiles->current, "KID");
	assert_string_equal(in_force(DAS), "300");
	profiles_switch(profiles, "PLAYER");
	assert_string_equal(in_force(DAS), "60");
}

TEST(the_files_keys_are_everyones_and_chosen_keys_one_players) {
	reboot_with(LAYER_FILE, TURN, "Q");
	choose("PLAYER", TURN, "W");
	profiles_add(profiles, "KID");
	profiles_switch(profiles, "KID");
	assert_string_equal(in_force(TURN), "Q");
	choose("KID", TURN, "e");
	reboot_with(LAYER_FILE, TURN, "Q");
	assert_string_equal(in_force(TURN), "E");
	profiles_switch(profiles, "PLAYER");
	assert_string_equal(in_force(TURN), "W");
}

TEST(the_command_line_holds_for_all_and_is_not_remembered) {
	reboot_with(LAYER_COMMAND_LINE, DAS, "70");
	assert_true(profiles_seat(profiles, 0, "ANN"));
	assert_true(profiles_seat(profiles, 1, "BOB"));
	assert_string_equal(profiles_for_seat(profiles, 0), "ANN");
	assert_string_equal(profiles_for_seat(profiles, 1), "BOB");
	assert_null(profiles_for_seat(profiles, 2));
	assert_int_equal(das_of("ANN"), 70);
	assert_int_equal(das_of("BOB"), 70);
	reboot();
	assert_string_equal(listed(), "PLAYER,ANN,BOB");
	assert_string_equal(profiles->current, "PLAYER");
	assert_int_equal(das_of("ANN"), usual_das());
}

TEST(a_guest_leaves_nothing_behind) {
	profiles_switch(profiles, PROFILE_GUEST);
	choose(PROFILE_GUEST, DAS, "40");
	assert_int_equal(das_of(PROFILE_GUEST), 40);
	profiles_switch(profiles, "PLAYER");
	assert_int_equal(das_of(PROFILE_GUEST), usual_das());
	assert_int_equal(das_of("PLAYER"), usual_das());
	assert_false(profiles_add(profiles, PROFILE_GUEST));
	assert_null(strstr(files_find(&files, "players")->bytes, PROFILE_GUEST));
}

TEST(a_rename_takes_everything_along) {
	played_sprint(&storage, "ANN", 70000);
	reboot();
	const struct profile before = profiles_look(profiles, "ANN");
	choose("ANN", DAS, "90");
	profiles_switch(profiles, "ANN");
	profiles_rename(profiles, profiles->list[1].name, "ANNA B");
	for (int boot = 0; boot < 2; boot++, reboot()) {
		assert_string_equal(listed(), "PLAYER,ANNA B");
		assert_string_equal(in_force("console.name"), "ANNA B");
		assert_string_equal(in_force(DAS), "90");
		assert_int_equal(best_of("ANNA B"), 70000);
		assert_int_equal(profiles->list[1].face, before.face);
		assert_int_equal(profiles->list[1].hue, before.hue);
	}
	profiles_add(profiles, "ANN");
	assert_int_equal(best_of("ANN"), 0);
	assert_int_equal(das_of("ANN"), usual_das());
}

TEST(the_first_player_is_renamed_while_another_plays) {
	choose("PLAYER", DAS, "55");
	profiles_add(profiles, "KID");
	profiles_switch(profiles, "KID");
	profiles_rename(profiles, "PLAYER", "DAD");
	for (int boot = 0; boot < 2; boot++, reboot()) {
		assert_string_equal(listed(), "DAD,KID");
		assert_string_equal(in_force("console.name"), "KID");
		assert_int_equal(das_of("DAD"), 55);
		assert_int_equal(das_of("KID"), usual_das());
	}
}

TEST(two_names_become_one_player) {
	played_sprint(&storage, "PLAYER", 60000);
	played_sprint(&storage, "ANN", 70000);
	played_sprint(&storage, "ANNN", 50000);
	reboot();
	choose("PLAYER", DAS, "55");
	profiles_rename(profiles, "PLAYER", "ANN");
	profiles_rename(profiles, "ANNN", "ANN");
	for (int boot = 0; boot < 2; boot++, reboot()) {
		assert_string_equal(listed(), "ANN");
		assert_int_equal(das_of("ANN"), 55);
		assert_int_equal(best_of("ANN"), 50000);
	}
}

TEST(a_removed_player_stays_away_and_their_games_stay) {
	played_sprint(&storage, "BOB", 70000);
	reboot();
	choose("BOB", DAS, "90");
	profiles_switch(profiles, "BOB");
	profiles_remove(profiles, profiles->current);
	for (int boot = 0; boot < 2; boot++, reboot()) {
		assert_string_equal(listed(), "PLAYER");
		assert_string_equal(profiles->current, "PLAYER");
		profiles_remove(profiles, "PLAYER");
		assert_string_equal(listed(), "PLAYER");
	}
	profiles_add(profiles, "BOB");
	assert_int_equal(das_of("BOB"), usual_das());
	assert_int_equal(best_of("BOB"), 70000);
}

TEST(whoever_takes_a_removed_first_players_name_has_their_own_handling) {
	choose("PLAYER", "console.name", "ACE");
	choose("ACE", DAS, "30");
	profiles_add(profiles, "KID");
	choose("KID", DAS, "250");
	profiles_remove(profiles, "ACE");
	reboot();
	assert_string_equal(listed(), "KID");
	profiles_rename(profiles, "KID", "ACE");
	for (int boot = 0; boot < 2; boot++, reboot()) {
		assert_string_equal(listed(), "ACE");
		assert_string_equal(in_force(DAS), "250");
	}
}

TEST(two_consoles_keep_each_others_players) {
	profiles_add(profiles, "ANN");
	struct board *other = boot_with(LAYER_FILE, NULL, NULL);
	profiles_add(&other->profiles, "BOB");
	profiles_set_look(&other->profiles, &(struct profile){"BOB", 3, HUE_PINK});
	profiles_choose(&other->profiles, "ANN", settings_find(&other->settings, TURN), "Q");
	choose("ANN", DAS, "90");
	profiles_add(profiles, "BOB");
	profiles_rename(profiles, "ANN", "CAT");
	free(other);
	reboot();
	assert_string_equal(listed(), "PLAYER,BOB,CAT");
	assert_int_equal(profiles->list[1].face, 3);
	profiles_switch(profiles, "CAT");
	assert_string_equal(in_force(DAS), "90");
	assert_string_equal(in_force(TURN), "Q");
}

TEST(names_from_the_scores_make_way_up_to_the_limit) {
	char name[NAME_SIZE];
	for (int i = 0; i < 2 * PROFILES_MAX; i++) {
		TEXT_SET(name, "OLD%d", i);
		played_sprint(&storage, name, 60000 - i);
	}
	reboot();
	assert_int_equal(profiles->count, PROFILES_MAX);
	for (int i = 1; i <= PROFILES_MAX; i++) {
		TEXT_SET(name, "NEW%d", i);
		assert_int_equal(profiles_add(profiles, name), i < PROFILES_MAX);
		assert_int_equal(profiles_find(profiles, name) != NULL, i < PROFILES_MAX);
	}
}

TEST(the_stored_format_opens) {
	static const char sample[] = "baudcade-players 1\n"
				     "ZO\xc3\x8b B: listed yes\n"
				     "ZO\xc3\x8b B: face owl\n"
				     "ZO\xc3\x8b B: colour teal\n"
				     "ZO\xc3\x8b B: handling.das_ms 110\n"
				     "ZO\xc3\x8b B: stack.keys.cw Up V\n"
				     "ZO\xc3\x8b B: chess.keys.castle C\n"
				     "PLAYER: listed no\n"
				     "playing ZO\xc3\x8b B\n"
				     "checksum fb1c49a0\n";
	files_write(&files, "players", sample, strlen(sample));
	reboot();
	assert_null(files_find(&files, "players.aside"));
	assert_string_equal(listed(), "ZO\xc3\x8b B");
	assert_string_equal(profile_faces[profiles->list[0].face], "owl");
	assert_int_equal(profiles->list[0].hue, HUE_TEAL);
	assert_string_equal(in_force(DAS), "110");
	assert_string_equal(in_force(TURN), "Up V");
}

TEST(a_beginners_best_and_wins_outlast_an_experts_evening) {
	played_sprint(&storage, "KID", 300000);
	played_duel(&storage, "KID", true, "PARITY", "bot");
	played_duel(&storage, "KID", false, "ECHO", "bot");
	played_duel(&storage, "KID", true, "MODEM", "person");
	played_game(&storage, "game=stack mode=cpu handicaps=yes player=KID seat=person result=win "
			      "player.2=OVERRUN seat.2=bot");
	for (int i = 0; i < 200; i++) {
		played_sprint(&storage, i % 10 == 0 ? "KID" : "ACE",
			      i % 10 == 0 ? 290000 - i : 40000 - i);
		played_duel(&storage, "ACE", true, "PARITY", "bot");
	}
	for (int i = 0; i < SCORES_RECENT_PEOPLE + 1; i++) {
		played_game(&storage, "player=ACE seat=person");
	}
	reboot();
	const struct leaderboard *scores = &board->scores.board;
	assert_int_equal(best_of("KID"), 290000 - 190);
	assert_int_equal(leaderboard_beaten(scores, games[0], "KID"), BIT(GAME_RUNG(2)));
	assert_int_equal(leaderboard_beaten(scores, games[1], "KID"), 0);
	assert_int_equal(scores->count, SCORES_RECENT_PEOPLE + SCORES_BEST + 3);
}

#define BOARD_TEST(name) cmocka_unit_test_setup_teardown(name, begin, end)

int main(void) {
	const struct CMUnitTest tests[] = {
		BOARD_TEST(the_name_settings_and_scores_become_the_first_players),
		BOARD_TEST(starting_writes_nothing),
		BOARD_TEST(a_beginner_never_inherits_handling),
		BOARD_TEST(the_files_keys_are_everyones_and_chosen_keys_one_players),
		BOARD_TEST(the_command_line_holds_for_all_and_is_not_remembered),
		BOARD_TEST(a_guest_leaves_nothing_behind),
		BOARD_TEST(a_rename_takes_everything_along),
		BOARD_TEST(the_first_player_is_renamed_while_another_plays),
		BOARD_TEST(two_names_become_one_player),
		BOARD_TEST(a_removed_player_stays_away_and_their_games_stay),
		BOARD_TEST(whoever_takes_a_removed_first_players_name_has_their_own_handling),
		BOARD_TEST(two_consoles_keep_each_others_players),
		BOARD_TEST(names_from_the_scores_make_way_up_to_the_limit),
		BOARD_TEST(the_stored_format_opens),
		BOARD_TEST(a_beginners_best_and_wins_outlast_an_experts_evening),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
