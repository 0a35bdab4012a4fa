/*
 * What must hold of every game in the list, under each of its rule sets and with up to four seats.
 * A new game is tested here without another line.
 */
#include <string.h>

#include "baudcade/base/crc.h"
#include "baudcade/base/keys.h"
#include "baudcade/games/list.h"
#include "baudcade/ui/ui.h"
#include "support/console_fixture.h"
#include "support/devices.h"
#include "support/every_table.h"
#include "support/picture.h"

#define RANDOM_PRESSES 1500
#define PRESSES_A_FRAME 50
#define KEYBOARD_HALVES 2
#define DIRECTIONS_AND_ACTION (BIT(PAD_SOUTH + 1) - 1)

static struct match_fixture *start(const struct match_fixture_table *table, uint32_t seed,
				   int rung) {
	struct match_config config = match_fixture_table_config(table, seed, rung);
	return match_fixture_begin(&config);
}

static struct keys keys_of(const struct game_button *button, int player) {
	struct keys keys;
	assert_true(keys_parse(&keys, button->keys[player]));
	assert_true(keys.count > 0);
	return keys;
}

static void press_pad(struct console_fixture *fixture, int pad, const struct game_button *button,
		      bool pressed) {
	static const uint16_t codes[PAD_SELECT] = {
		BTN_DPAD_LEFT, BTN_DPAD_RIGHT, BTN_DPAD_UP, BTN_DPAD_DOWN, BTN_SOUTH,
		BTN_EAST,      BTN_WEST,       BTN_NORTH,   BTN_TL,        BTN_TR};
	struct input_report report = {fixture->now, (uint8_t)pad, EV_KEY,
				      codes[__builtin_ctz(button->pad)], pressed};
	console_input(fixture->console, &report);
	console_input(fixture->console, &(struct input_report){fixture->now, (uint8_t)pad, EV_SYN});
}

/* Two share the keyboard, and the rest have pads. */
static void press_at_random(struct console_fixture *fixture, struct rng *rng,
			    const struct game *game, int people) {
	const struct game_button *button = &game->buttons[rng_below(rng, game->button_count)];
	int person = (int)rng_below(rng, (uint32_t)people);
	bool pressed = rng_below(rng, 2) == 0;
	if (person < KEYBOARD_HALVES) {
		int keys = people == 1 ? KEYS_SOLO : KEYS_PLAYER_1 + person;
		console_fixture_key(fixture, keys_of(button, keys).codes[0], pressed);
	} else {
		press_pad(fixture, person, button, pressed);
	}
	console_fixture_wait(fixture, rng_below(rng, 4) == 0 ? 0 : rng_below(rng, 60));
}

static void play_at_random(const struct match_fixture_table *table, int mode) {
	const struct game *game = table->game;
	static struct canvas canvas;
	struct console_fixture *fixture = console_fixture_create();
	struct rng rng;
	fixture->options.game = game;
	fixture->options.mode = (uint8_t)mode;
	fixture->options.seed = 1 + (uint32_t)mode;
	if (table->seats > 2) {
		fixture->options.seats = table->seats;
	}
	if (game->rules != NULL) {
		console_fixture_set(fixture, game->rules->name, game->rules->choices[table->rules]);
	}
	rng_init(&rng, fixture->options.seed, 0);
	console_fixture_start(fixture);
	int people = game_mode(game, mode).opponent == OPPONENT_LOCAL ? table->seats : 1;
	for (int pad = KEYBOARD_HALVES; pad < people; pad++) {
		struct input_device device = devices_xbox_pad();
		console_plug(fixture->console, pad, &device);
	}
	const struct match *match = &console_ui(fixture->console)->runner->match;
	uint32_t seats_that_pressed = 0;
	bool over = false;
	for (int press = 0; press < RANDOM_PRESSES && !over; press++) {
		press_at_random(fixture, &rng, game, people);
		for (int seat = 0; seat < people; seat++) {
			seats_that_pressed |= match->seats[seat].held != 0 ? BIT(seat) : 0;
		}
		over = text_equal(console_fixture_value(fixture, "over"), "true");
		if (press % PRESSES_A_FRAME == 0 || over) {
			picture_check_frame(&canvas, console_fixture_draw(fixture));
		}
	}
	assert_int_equal(match->config.seat_count, table->seats);
	assert_int_equal(seats_that_pressed, BIT(people) - 1);
	assert_non_null(strstr(console_fixture_summary(fixture), game->name));
	assert_true(console_fixture_number(fixture, "ms") > 0);
	console_fixture_check_replay(fixture);
	assert_contains(fixture->files.recording.bytes, " +");
	console_fixture_destroy(fixture);
}

TEST_EACH_TABLE(random_play_paints_cleanly_and_replays_to_the_same_checksum) {
	for (int mode = 0; mode < game_mode_count(table->game); mode++) {
		enum game_opponent opponent = game_mode(table->game, mode).opponent;
		if (opponent == (table->seats > 1 ? OPPONENT_LOCAL : OPPONENT_NONE) ||
		    (opponent == OPPONENT_CPU && table->seats % 2 == 0)) {
			play_at_random(table, mode);
		}
	}
}

static uint32_t checksum_of_all(const struct match *match, uint32_t crc) {
	for (int i = 0; i < match->config.seat_count; i++) {
		crc = crc_number(crc_number(crc, match_checksum(match, i)), match_place(match, i));
	}
	return crc;
}

static uint32_t checksum_after_bots(const struct match_fixture_table *table, int frame_ms) {
	struct match_fixture *fixture = start(table, 3, GAME_RUNG(2));
	for (int64_t time = 0; time < 9000; time += frame_ms) {
		match_fixture_wait(fixture, frame_ms);
	}
	return checksum_of_all(&fixture->match, 0);
}

TEST_EACH_TABLE(the_frame_rate_changes_nothing) {
	assert_int_equal(checksum_after_bots(table, 1), checksum_after_bots(table, 3000));
}

static void press_any(struct match *match, struct rng *rng) {
	match_apply(match, &(struct match_event){
				   rng_below(rng, 2) == 0 ? MATCH_PRESS : MATCH_RELEASE,
				   (uint8_t)rng_below(rng, match->config.seat_count),
				   .value = rng_below(rng, match->config.game->button_count)});
	match_advance(match, match->now + rng_below(rng, 60));
}

/* GGPO's sync test: each step is saved, played some wrong way, loaded, and then played. */
static uint32_t checksum_of_every_step(const struct match_fixture_table *table, bool rolls_back) {
	struct match *match = &start(table, 5, MATCH_FIXTURE_PERSON)->match;
	void *snapshot = test_malloc(match_snapshot_size(match));
	struct rng right;
	struct rng wrong;
	rng_init(&right, 1, 0);
	rng_init(&wrong, 2, 0);
	uint32_t crc = 0;
	for (int step = 0; step < RANDOM_PRESSES; step++) {
		if (rolls_back) {
			match_save(match, snapshot);
			for (int i = 0; i < 8; i++) {
				press_any(match, &wrong);
			}
			match_load(match, snapshot);
		}
		press_any(match, &right);
		crc = checksum_of_all(match, crc);
	}
	test_free(snapshot);
	return crc_number(crc, match->now);
}

TEST_EACH_TABLE(rolling_back_at_every_step_changes_nothing) {
	assert_int_equal(checksum_of_every_step(table, true), checksum_of_every_step(table, false));
}

static void check_undo(struct match *match) {
	int64_t before = match_duration(match, 0);
	match_apply(match, &(struct match_event){.kind = MATCH_UNDO});
	assert_false(match->over);
	assert_false(match_status(match, 0).over);
	assert_in_range(match_duration(match, 0), before / 2, before);
}

TEST_EACH_TABLE(practice_undoes_a_little_of_the_run_and_even_its_end) {
	if (table->seats > 1) {
		return;
	}
	struct match_config config = match_fixture_table_config(table, 3, GAME_RUNG(3));
	config.practice = true;
	struct match *match = &match_fixture_begin(&config)->match;
	match_advance(match, 20000);
	check_undo(match);
	match->players[0].bot_due = TIME_NEVER;
	struct rng rng;
	rng_init(&rng, 1, 0);
	for (int step = 0; step < 100 * RANDOM_PRESSES && !match->over; step++) {
		press_any(match, &rng);
	}
	assert_true(match->over);
	check_undo(match);
}

static bool same_picture(const struct draw_list *list, struct canvas *canvas) {
	static uint8_t before[sizeof(canvas->pixels)];
	memcpy(before, canvas->pixels, sizeof(before));
	canvas_paint(canvas, list);
	return memcmp(before, canvas->pixels, sizeof(before)) == 0;
}

/* Else the console would sleep through a change. */
TEST_EACH_TABLE(a_picture_stays_the_same_for_as_long_as_it_says) {
	static struct canvas canvas;
	struct match_fixture *fixture = start(table, 3, GAME_RUNG(2));
	while (fixture->match.now < 15000 && !fixture->match.over) {
		const struct draw_list *list = match_fixture_draw(fixture);
		int64_t still =
			MIN(list->lifetime, match_deadline(&fixture->match) - fixture->match.now);
		assert_false(list->overflowed);
		if (still > 1) {
			canvas_paint(&canvas, list);
			match_fixture_wait(fixture, still - 1);
			assert_true(same_picture(match_fixture_draw(fixture), &canvas));
		}
		match_fixture_wait(fixture, 100);
	}
}

TEST_EACH_TABLE(a_paused_game_asks_for_no_frames_and_hides_something) {
	struct match_fixture *fixture = start(table, 3, GAME_RUNG(3));
	struct game_scene scene;
	match_fixture_wait(fixture, 5000);
	match_scene(&fixture->match, 0, &scene);
	int shown = match_fixture_draw_scene(table->game, &scene)->count;
	scene.running = false;
	scene.hidden = true;
	const struct draw_list *list = match_fixture_draw_scene(table->game, &scene);
	assert_true(list->lifetime == TIME_NEVER);
	assert_true(list->count < shown);
}

TEST(two_players_share_no_key_and_five_buttons_stay_within_five) {
	for (int i = 0; games[i] != NULL; i++) {
		bool taken[KEY_CNT] = {[KEY_BACKSPACE] = true, [KEY_R] = true, [KEY_TAB] = true};
		for (int turn = 0; turn < 2 * games[i]->button_count; turn++) {
			const struct game_button *button = &games[i]->buttons[turn / 2];
			struct keys keys = keys_of(button, KEYS_PLAYER_1 + turn % 2);
			for (int key = 0; key < keys.count; key++) {
				assert_false(taken[keys.codes[key]]);
				taken[keys.codes[key]] = true;
			}
			assert_int_not_equal(button->pad, 0);
			assert_int_equal(button->five & ~DIRECTIONS_AND_ACTION, 0);
		}
	}
}

static void assert_fits(const char *text, size_t most) {
	if (strlen(text) > most) {
		fail_msg("\"%s\" is longer than %zu characters", text, most);
	}
}

static void check_words(const struct game *game) {
	assert_fits(game->name, 8);
	assert_fits(game->title, 8);
	assert_fits(game->blurb, 60);
	for (int line = 0; game->instructions[line] != NULL; line++) {
		assert_true(line < 9);
		assert_fits(game->instructions[line], 56);
	}
	for (int i = 0; i < game->button_count; i++) {
		assert_fits(game->buttons[i].label, 12);
	}
	for (int i = 0; i < game_mode_count(game); i++) {
		assert_fits(game_mode(game, i).title, 20);
		assert_fits(game_mode(game, i).help, 60);
	}
	struct game_stat stats[GAME_STATS_MAX];
	const void *state = match_fixture_state(
		match_fixture_start(game, 1, MATCH_FIXTURE_PERSON, MATCH_FIXTURE_PERSON), 0);
	for (int count = game->stats(state, 0, 0, stats); count > 0; count--) {
		assert_fits(stats[count - 1].label, 16);
	}
}

TEST_EACH_TABLE(a_shared_world_has_at_most_four_seats_and_no_personal_option) {
	struct game_seating seating = game_seating(table->game, table->rules);
	assert_false(seating.shared_world && seating.players_max > GAME_SEATS_HERE_MAX);
	for (int option = 0; option < table->game->parameter_count; option++) {
		assert_false(seating.shared_world && table->game->parameters[option].personal);
	}
}

/* Else the tests here would pass by leaving a rule set or a seat out. */
TEST(the_tables_have_every_rule_set_and_four_seats_of_each_default) {
	for (int i = 0; games[i] != NULL; i++) {
		const struct setting *rules = games[i]->rules;
		uint32_t with_two = 0;
		uint32_t with_four = 0;
		for (struct match_fixture_table table = {0}; match_fixture_next_table(&table);) {
			uint32_t bit = table.game == games[i] ? BIT(table.rules) : 0;
			with_two |= table.seats == 2 ? bit : 0;
			with_four |= table.seats == 4 ? bit : 0;
		}
		assert_int_equal(with_two,
				 BIT(rules != NULL ? setting_count_choices(rules) : 1) - 1);
		assert_true((with_four & BIT(rules != NULL ? rules->initial : 0)) != 0);
	}
}

TEST(words_and_states_fit_the_room_that_the_console_has_for_them) {
	for (int i = 0; games[i] != NULL; i++) {
		check_words(games[i]);
		assert_true(games[i]->state_size <= GAME_STATE_SIZE_MAX);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		EACH_TABLE(random_play_paints_cleanly_and_replays_to_the_same_checksum),
		EACH_TABLE(the_frame_rate_changes_nothing),
		EACH_TABLE(rolling_back_at_every_step_changes_nothing),
		EACH_TABLE(practice_undoes_a_little_of_the_run_and_even_its_end),
		EACH_TABLE(a_picture_stays_the_same_for_as_long_as_it_says),
		EACH_TABLE(a_paused_game_asks_for_no_frames_and_hides_something),
		cmocka_unit_test(two_players_share_no_key_and_five_buttons_stay_within_five),
		EACH_TABLE(a_shared_world_has_at_most_four_seats_and_no_personal_option),
		cmocka_unit_test(the_tables_have_every_rule_set_and_four_seats_of_each_default),
		cmocka_unit_test(words_and_states_fit_the_room_that_the_console_has_for_them),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
