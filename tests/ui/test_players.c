/* Players, as people meet them: through the keys of a whole console. */
#include "baudcade/netplay/cable.h"
#include "baudcade/netplay/lan.h"
#include "baudcade/ui/play_screen.h"
#include "baudcade/ui/title_screen.h"
#include "support/cable_pair.h"
#include "support/console_test.h"
#include "support/devices.h"
#include "support/fake_lan.h"
#include "support/played.h"

#define DAS "handling.das_ms"

static struct ui *ui(void) {
	return console_ui(fixture->console);
}

/* Long enough for a push button's debouncing. */
static void push(int code) {
	console_fixture_key(fixture, code, true);
	console_fixture_wait(fixture, 40);
	console_fixture_key(fixture, code, false);
	console_fixture_wait(fixture, 40);
}

static void push_all(const int *codes) {
	while (*codes != 0) {
		push(*codes++);
	}
}
#define PUSH(...) push_all((const int[]){__VA_ARGS__, 0})

static void choose(const char *label) {
	struct menu menu;
	for (int i = 0; strstr(menu.items[screen_menu(ui(), &menu)].label, label) == NULL; i++) {
		assert_true(i < MENU_ITEMS_MAX);
		push(KEY_DOWN);
	}
	push(KEY_ENTER);
}

static void expect(const char *words) {
	if (!console_fixture_shows(fixture, words)) {
		fail_msg("the screen does not show \"%s\"", words);
	}
}

static void reboot(void) {
	console_fixture_reset_settings(fixture);
	console_fixture_start(fixture);
}

static void add_player(struct console_fixture *to, const char *name) {
	TEXT_SET(to->options.players[to->options.player_count], "%s", name);
	to->options.player_count++;
}

static int das_parameter(void) {
	return settings_find(&fixture->settings, DAS) -
	       settings_option(&fixture->settings, games[0], 0);
}

static int das_of(const char *name) {
	int32_t parameters[GAME_PARAMETERS_MAX];
	profiles_handling(ui()->profiles, name, games[0], parameters);
	return parameters[das_parameter()];
}

static void top_out(void) {
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS);
	while (ui()->runner->phase != RUNNER_OVER) {
		console_fixture_tap(fixture, KEY_SPACE);
	}
	console_fixture_wait(fixture, 2 * RUNNER_ENDING_MS);
}

TEST(with_several_players_it_is_still_three_presses_to_play) {
	add_player(fixture, "ANN");
	add_player(fixture, "BOB");
	console_fixture_start(fixture);
	fixture->options.player_count = 0;
	reboot();
	PUSH(KEY_ENTER, KEY_ENTER, KEY_ENTER);
	assert_ptr_equal(screen_top(ui()), &play_screen);
}

TEST(someone_who_plays_alone_is_not_asked_and_can_hand_a_game_over) {
	console_fixture_set(fixture, "console.name", "ann");
	console_fixture_play(fixture, "stack:marathon");
	console_fixture_start(fixture);
	top_out();
	expect("A new record");
	choose("Not ANN?");
	PUSH(KEY_LEFT, KEY_ENTER, KEY_B, KEY_O, KEY_ENTER);
	expect("Not BO?");
	assert_null(leaderboard_own_best(&ui()->scores->board, "stack-marathon-modern", "ANN"));
	assert_non_null(leaderboard_own_best(&ui()->scores->board, "stack-marathon-modern", "BO"));
	choose("Play again");
	assert_string_equal(ui()->runner->match.config.seats[0].name, "BO");
}

TEST(a_household_that_has_picked_nobody_is_asked_for_a_records_name) {
	const struct storage storage = files_storage(&fixture->files);
	played_sprint(&storage, "BOB", 90000);
	console_fixture_set(fixture, "console.name", "ann");
	console_fixture_play(fixture, "stack:marathon");
	console_fixture_start(fixture);
	top_out();
	expect("HIGH SCORE");
}

TEST(a_board_with_no_name_offers_the_one_that_was_typed_last) {
	console_fixture_play(fixture, "stack:marathon");
	console_fixture_start(fixture);
	top_out();
	PUSH(KEY_M, KEY_O, KEY_ENTER);
	assert_string_equal(scores_latest(ui()->scores)->name, "MO");
	reboot();
	top_out();
	expect("Number 2");
	push(KEY_ENTER);
	assert_string_equal(scores_latest(ui()->scores)->name, "MO");
}

TEST(the_player_option_plays_at_once_with_the_usual_handling) {
	char problem[SETTING_PROBLEM_SIZE];
	struct text text = TEXT_IN(problem);
	assert_true(settings_apply(&fixture->settings, LAYER_FILE, DAS, "40", &text));
	add_player(fixture, "KID");
	console_fixture_play(fixture, "stack:marathon");
	console_fixture_start(fixture);
	assert_ptr_equal(screen_top(ui()), &play_screen);
	assert_int_equal(ui()->runner->match.seats[0].parameters[das_parameter()],
			 games[0]->parameters[das_parameter()].setting.initial);
	top_out();
	expect("A new record");
	assert_contains(files_find(&fixture->files, "history")->bytes, " player=KID ");
}

static void chord(void) {
	console_fixture_key(fixture, KEY_LEFT, true);
	console_fixture_wait(fixture, 40);
	console_fixture_key(fixture, KEY_RIGHT, true);
	console_fixture_wait(fixture, 520);
	console_fixture_key(fixture, KEY_LEFT, false);
	console_fixture_key(fixture, KEY_RIGHT, false);
	console_fixture_wait(fixture, 40);
}

TEST(five_buttons_make_tune_follow_rename_and_remove_a_player) {
	const struct storage storage = files_storage(&fixture->files);
	console_fixture_start(fixture);
	struct input_device buttons = devices_push_button(KEY_ENTER);
	buttons.keys[KEY_LEFT] = buttons.keys[KEY_RIGHT] = true;
	buttons.keys[KEY_UP] = buttons.keys[KEY_DOWN] = true;
	console_plug(fixture->console, INPUT_DEVICE_HOST, &buttons);
	int usual = das_of("PLAYER");

	PUSH(KEY_UP, KEY_ENTER, KEY_LEFT, KEY_ENTER, KEY_UP, KEY_ENTER);
	expect("Play as A");
	int face = profiles_look(ui()->profiles, "A").face;
	choose("Face");
	choose("Handling");
	push(KEY_ENTER);
	chord();
	assert_string_equal(ui()->profiles->current, "PLAYER");
	assert_int_equal(das_of("PLAYER"), usual);
	int own = das_of("A");
	assert_int_not_equal(own, usual);

	played_sprint(&storage, "A", 83000);
	played_duel(&storage, "A", true, "ECHO", "bot");
	choose("Rename");
	PUSH(KEY_UP, KEY_ENTER);
	choose("Progress");
	PUSH(KEY_RIGHT, KEY_DOWN);
	expect("1:23.0");
	push(KEY_RIGHT);
	push(KEY_RIGHT);
	expect("ECHO");
	chord();
	choose("Play as B");
	assert_ptr_equal(screen_top(ui()), &title_screen);

	reboot();
	console_plug(fixture->console, INPUT_DEVICE_HOST, &buttons);
	assert_string_equal(ui()->profiles->current, "B");
	assert_int_equal(das_of("B"), own);
	assert_int_equal(profiles_look(ui()->profiles, "B").face, (face + 1) % PROFILE_FACES);
	PUSH(KEY_UP, KEY_ENTER, KEY_ENTER);
	choose("Remove");
	push(KEY_ENTER);
	assert_non_null(profiles_find(ui()->profiles, "B"));
	push(KEY_ENTER);
	choose("Yes, remove");
	assert_null(profiles_find(ui()->profiles, "B"));
	assert_string_equal(ui()->profiles->current, "PLAYER");
	expect("New player");
}

TEST(taking_another_players_name_asks_first) {
	add_player(fixture, "A");
	add_player(fixture, "B");
	console_fixture_start(fixture);
	PUSH(KEY_UP, KEY_ENTER, KEY_ENTER);
	choose("Rename");
	PUSH(KEY_B, KEY_ENTER);
	expect("MERGE?");
	assert_int_equal(ui()->profiles->count, 3);
	choose("Yes, merge");
	expect("Play as B");
	assert_int_equal(ui()->profiles->count, 2);
}

/* Or the next game would go into the records under a name that nobody has. */
TEST(a_seat_that_is_kept_follows_a_rename_and_a_removal) {
	add_player(fixture, "A");
	console_fixture_start(fixture);
	console_fixture_choose(fixture, "Stack");
	choose("Two to four");
	PUSH(KEY_ENTER, KEY_ENTER, KEY_A, KEY_ENTER);
	int seat = lineup_find(&ui()->lineup, "A");
	assert_true(seat >= 0);
	push(KEY_ESC);
	choose("Leave");
	PUSH(KEY_ESC, KEY_ESC, KEY_UP, KEY_ENTER, KEY_ENTER);
	choose("Rename");
	PUSH(KEY_B, KEY_ENTER);
	assert_string_equal(ui()->lineup.seats[seat].name, "B");
	choose("Remove");
	choose("Yes, remove");
	assert_contains(ui()->lineup.seats[seat].name, "PLAYER ");
}

TEST(a_guest_with_a_name_has_the_face_that_they_would_have_as_a_player) {
	console_fixture_start(fixture);
	struct profile guest = profiles_look(ui()->profiles, "JO");
	assert_true(guest.face < PROFILE_FACES);
	profiles_add(ui()->profiles, "JO");
	assert_int_equal(profile_pack(*profiles_find(ui()->profiles, "JO")), profile_pack(guest));
	assert_int_equal(profiles_look(ui()->profiles, "PLAYER 2").face, PROFILE_NO_FACE);
	assert_int_equal(profiles_look(ui()->profiles, PROFILE_GUEST).face, PROFILE_NO_FACE);
}

TEST(progress_waits_for_a_slow_disk_and_can_be_left) {
	console_fixture_start(fixture);
	fixture->files.slow = true;
	PUSH(KEY_UP, KEY_ENTER, KEY_ENTER);
	choose("Progress");
	PUSH(KEY_RIGHT, KEY_DOWN, KEY_ENTER);
	expect("Reading the history");
	push(KEY_ESC);
	choose("Progress");
	fixture->files.slow = false;
	push(KEY_RIGHT);
	expect("Finish a game");
}

TEST(the_pause_menu_changes_one_seats_handling) {
	add_player(fixture, "ANN");
	add_player(fixture, "BOB");
	console_fixture_play(fixture, "stack:local");
	console_fixture_start(fixture);
	console_fixture_wait(fixture, RUNNER_COUNTDOWN_MS + 100);
	const struct match *match = &ui()->runner->match;
	int usual = das_of("ANN");
	push(KEY_ESC);
	choose("Handling");
	PUSH(KEY_RIGHT, KEY_DOWN, KEY_RIGHT);
	assert_int_equal(match->seats[0].parameters[das_parameter()], usual);
	assert_int_equal(das_of("ANN"), usual);
	assert_true(das_of("BOB") > usual);
	assert_int_equal(match->seats[1].parameters[das_parameter()], das_of("BOB"));
}

/* The one at the other end sees the player's face, and plays against their handling. */
TEST(a_player_travels_over_the_cable) {
	struct cable_pair *pair = cable_pair_create(1);
	add_player(pair->fixtures[1], "KID");
	cable_pair_play(pair, "stack:cable", 0, 0);
	cable_pair_await_text(pair, 0, "KID", 5000);
	struct ui *there = console_ui(pair->fixtures[1]->console);
	profiles_add(there->profiles, "ZOE");
	profiles_set_look(there->profiles, &(struct profile){"ZOE", 5, HUE_TEAL});
	profiles_choose(there->profiles, "ZOE", settings_find(there->settings, DAS), "99");
	cable_pair_choose(pair, 1, "Your name");
	cable_pair_tap(pair, 1, KEY_RIGHT);
	cable_pair_tap(pair, 1, KEY_ENTER);
	cable_pair_await_text(pair, 0, "ZOE", 1000);
	struct ui *here = console_ui(pair->fixtures[0]->console);
	const struct lobby *lobby = &here->cable->lobby;
	assert_int_equal(profile_unpack(lobby->members[1 - lobby->self].look).face, 5);
	assert_int_equal(profile_unpack(lobby->members[1 - lobby->self].look).hue, HUE_TEAL);
	cable_pair_choose(pair, 0, "Ready");
	cable_pair_choose(pair, 1, "Ready");
	cable_pair_wait(pair, RUNNER_COUNTDOWN_MS + 1000);
	const struct match *match = &there->runner->match;
	assert_string_equal(match->config.seats[match->config.viewer].name, "ZOE");
	assert_int_equal(match->seats[match->config.viewer].parameters[das_parameter()], 99);
	cable_pair_destroy(pair);
}

TEST(a_player_travels_into_a_room) {
	struct fake_lan *network = fake_lan_create(1);
	struct station *host = fake_lan_start(network, "ADA", LOBBY_MEMBERS_MAX, 0);
	struct station *bob = fake_lan_join(network, "BOB", "10.0.0.1");
	struct station *cat = fake_lan_join(network, "CAT", "10.0.0.1");
	fake_lan_await(host, "3 of 8 players", 5000);
	fake_lan_await(bob, "Ready", 1000);
	struct ui *there = console_ui(bob->fixture->console);
	profiles_add(there->profiles, "ZOE");
	profiles_set_look(there->profiles, &(struct profile){"ZOE", 7, HUE_PINK});
	console_fixture_choose(bob->fixture, "Your name");
	console_fixture_tap(bob->fixture, KEY_RIGHT);
	console_fixture_tap(bob->fixture, KEY_ENTER);
	fake_lan_await(cat, "ZOE", 1000);
	const struct lobby *lobby = &console_ui(cat->fixture->console)->lan->lobby;
	assert_int_equal(profile_unpack(lobby->members[there->lan->lobby.self].look).face, 7);
	fake_lan_destroy(network);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		WITH_CONSOLE(with_several_players_it_is_still_three_presses_to_play),
		WITH_CONSOLE(someone_who_plays_alone_is_not_asked_and_can_hand_a_game_over),
		WITH_CONSOLE(a_household_that_has_picked_nobody_is_asked_for_a_records_name),
		WITH_CONSOLE(a_board_with_no_name_offers_the_one_that_was_typed_last),
		WITH_CONSOLE(the_player_option_plays_at_once_with_the_usual_handling),
		WITH_CONSOLE(five_buttons_make_tune_follow_rename_and_remove_a_player),
		WITH_CONSOLE(taking_another_players_name_asks_first),
		WITH_CONSOLE(a_seat_that_is_kept_follows_a_rename_and_a_removal),
		WITH_CONSOLE(a_guest_with_a_name_has_the_face_that_they_would_have_as_a_player),
		WITH_CONSOLE(progress_waits_for_a_slow_disk_and_can_be_left),
		WITH_CONSOLE(the_pause_menu_changes_one_seats_handling),
		WITH_CONSOLE(a_player_travels_over_the_cable),
		WITH_CONSOLE(a_player_travels_into_a_room),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
