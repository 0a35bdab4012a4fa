/* The cable screen with no baudcade to play: what it says is wrong, and the choice of a port. */
#include "baudcade/netplay/cable.h"
#include "support/cable_pair.h"
#include "support/test.h"

static struct cable_pair *alone(const char *mode) {
	struct cable_pair *pair = cable_pair_create(1);
	console_fixture_play(pair->fixtures[0], mode);
	cable_pair_start(pair, 0);
	return pair;
}

static void say(struct cable_pair *pair, const char *bytes, size_t size) {
	fake_wire_put(&pair->wires[1], pair->now, (const uint8_t *)bytes, size);
	cable_pair_wait(pair, 400);
}

static void assert_named(struct cable_pair *pair, const char *problem, const char *remedy,
			 const char *picture) {
	cable_pair_await_text(pair, 0, problem, 3000);
	assert_true(console_fixture_shows(pair->fixtures[0], remedy));
	console_fixture_save(pair->fixtures[0], picture);
}

TEST(with_no_peer_it_greets_twice_a_second_and_enter_starts_nothing) {
	struct cable_pair *pair = alone("stack:cable");
	cable_pair_wait(pair, 4900);
	assert_int_equal(pair->wires[0].bytes_sent, 10 * WIRE_GREETING_SIZE);
	assert_named(pair, "Looking for the other board", "Join TX to RX", "cable-looking");
	for (int i = 0; i < 10; i++) {
		cable_pair_tap(pair, 0, KEY_ENTER);
	}
	assert_int_equal(console_ui(pair->fixtures[0]->console)->runner->phase, RUNNER_IDLE);
	assert_string_equal(settings_text(&pair->fixtures[0]->settings, SETTING_LINK_PORT), "auto");
	cable_pair_destroy(pair);
}

static void echo(void *context, uint8_t byte) {
	struct cable_pair *pair = context;
	fake_wire_put(&pair->wires[1], pair->now, &byte, 1);
}

TEST(our_own_echo_is_named_and_never_played) {
	struct cable_pair *pair = cable_pair_create(1);
	pair->wires[0].tap = echo;
	pair->wires[0].context = pair;
	pair->fixtures[0]->options.bot_rung = GAME_RUNG(5);
	console_fixture_play(pair->fixtures[0], "stack:cable");
	cable_pair_start(pair, 0);
	cable_pair_wait(pair, 10000);
	assert_named(pair, "hears its own echo", "Cross the wires", "cable-echo");
	assert_false(console_fixture_shows(pair->fixtures[0], "classic match"));
	cable_pair_destroy(pair);
}

TEST(a_login_prompt_is_named_even_after_it_has_changed_its_baud_rate) {
	static const char *const signs[] = {"\r\nraspberrypi login: ", "\xff^@\xff^@\xff^@",
					    "[    0.000000] Booting Linux on physical CPU 0x0\r\n"};
	for (size_t i = 0; i < ARRAY_LENGTH(signs); i++) {
		struct cable_pair *pair = alone("stack:cable");
		say(pair, signs[i], strlen(signs[i]));
		for (int j = 0; j < 20; j++) {
			say(pair, "\xe0\x80\x1c\xfc", 4);
		}
		assert_named(pair, "A login prompt is at the other end", "console=", "cable-login");
		cable_pair_start(pair, 1);
		cable_pair_await_text(pair, 0, "Ready", 2000);
		cable_pair_destroy(pair);
	}
}

/* The byte that a UART at `to` baud reads from each start bit that it sees. */
static size_t resample(const uint8_t *bytes, size_t size, int64_t from, int64_t to, char *heard) {
	size_t count = 0;
	int64_t end = (int64_t)size * 10 * to * 2;
	for (int64_t time = 0; time < end;) {
		uint32_t bits = 0;
		for (int i = 0; i < 9; i++) {
			int64_t bit = (time + (2 * i + 1) * from) / (2 * to);
			uint32_t frame =
				bit / 10 < (int64_t)size ? 0x200U | bytes[bit / 10] << 1 : 0x3ff;
			bits |= (frame >> bit % 10 & 1) << i;
		}
		bool started = (bits & 1) == 0;
		if (started) {
			heard[count++] = (char)(bits >> 1);
		}
		time += started ? 19 * from : from;
	}
	return count;
}

TEST(a_wrong_baud_rate_is_named_and_then_forgotten) {
	static const int rates[] = {9600, 19200, 38400, 57600, 230400, 460800};
	for (size_t i = 0; i < ARRAY_LENGTH(rates); i++) {
		struct cable_pair *pair = alone("stack:cable");
		char heard[128];
		size_t size = resample(wire_greeting, WIRE_GREETING_SIZE, rates[i], 115200, heard);
		for (int j = 0; j < 5; j++) {
			say(pair, heard, size);
		}
		assert_named(pair, "Wrong baud rate", "Set the same baud rate", "cable-baud");
		cable_pair_await_text(pair, 0, "Looking for the other board", 4000);
		cable_pair_destroy(pair);
	}
}

/* What the released version, with protocol 1, sends in answer to a greeting. */
static const char released_answer[] =
	"\xff\x00\xff\x00\xff\x00\xc0\x80\x9c\x84\x8c\x86\xae\x87\x8c"
	"\xb8\xac\xb3\x8a\x80\x80\x80\x80\x80\x8a\xb1\x8e\xba\x98\x80\xfe";

static void take_hello(void *hello, const struct reading *reading) {
	if (reading->kind == READ_MESSAGE) {
		*(struct message *)hello = *reading->message;
	}
}

static void read_byte(void *reader, uint8_t byte) {
	reader_take(reader, 0, byte);
}

TEST(the_released_version_is_named_and_gets_a_hello_that_it_can_read) {
	struct cable_pair *pair = cable_pair_create(1);
	struct message hello = {.kind = MESSAGE_KINDS};
	struct reader reader;
	reader_init(&reader, take_hello, &hello);
	pair->wires[0].tap = read_byte;
	pair->wires[0].context = &reader;
	pair->fixtures[0]->options.bot_rung = GAME_RUNG(3);
	console_fixture_play(pair->fixtures[0], "stack:cable");
	cable_pair_start(pair, 0);
	for (int i = 0; i < 25; i++) {
		say(pair, released_answer, sizeof(released_answer) - 1);
	}
	assert_named(pair, "another version", "Install the same version", "cable-version");
	assert_contains(pair->fixtures[0]->complaint, "another version");

	/* It drops a hello of fewer bytes unread, and names any protocol but its own. */
	uint8_t bytes[MESSAGE_SIZE_MAX];
	assert_int_equal(hello.kind, MESSAGE_HELLO);
	assert_int_equal(message_encode(&hello, bytes), 14);
	assert_int_not_equal(bytes[1], 1);
	cable_pair_destroy(pair);
}

TEST(one_broken_wire_is_named_at_the_end_that_hears) {
	struct cable_pair *pair = cable_pair_create(1);
	pair->wires[0].pulled = true;
	cable_pair_play(pair, "stack:cable", 0, 0);
	assert_named(pair, "cannot hear this one", "this board's TX", "cable-one-way");
	cable_pair_destroy(pair);
}

TEST(set_to_classic_it_does_not_blame_a_wire_for_its_own_silence) {
	struct cable_pair *pair = cable_pair_create(1);
	console_fixture_set(pair->fixtures[0], "link.protocol", "classic");
	cable_pair_play(pair, "stack:cable", 0, 0);
	assert_named(pair, "A baudcade is calling", "Set Protocol to auto", "cable-deaf");
	cable_pair_destroy(pair);
}

TEST(a_port_that_failed_is_explained) {
	struct cable_pair *pair = alone("stack:cable");
	cable_set_port(
		console_cable(pair->fixtures[0]->console),
		&(struct cable_port){PORT_FAILED, "ttyUSB0", "ttyUSB0 is busy", "Close it."});
	assert_named(pair, "ttyUSB0 is busy", "Close it.", "cable-busy");
	cable_pair_wait(pair, 2000);
	assert_int_equal(pair->wires[0].bytes_sent, 0);
	cable_pair_destroy(pair);
}

TEST(a_port_is_picked_once_and_remembered_by_its_stable_name) {
	static const struct cable_choice choices[] = {
		{"/dev/serial/by-id/usb-FTDI_FT232R-if00-port0", "ttyUSB0", "FT232R USB UART"},
		{"/dev/ttyS0", "ttyS0", "Kernel console"},
	};
	struct cable_pair *pair = alone("stack:cable");
	struct console_fixture *fixture = pair->fixtures[0];
	cable_set_port(console_cable(fixture->console),
		       &(struct cable_port){.state = PORT_UNCHOSEN});
	assert_named(pair, "Which port", "Choose Port", "cable-unchosen");
	assert_false(console_cable(fixture->console)->wants_choices);
	cable_pair_choose(pair, 0, "Port");
	assert_true(console_cable(fixture->console)->wants_choices);
	cable_set_choices(console_cable(fixture->console), choices, ARRAY_LENGTH(choices));
	assert_named(pair, "ttyUSB0", "FT232R USB UART", "cable-ports");
	cable_pair_choose(pair, 0, "ttyUSB0");
	console_fixture_reset_settings(fixture);
	cable_pair_start(pair, 0);
	assert_string_equal(settings_text(&fixture->settings, SETTING_LINK_PORT), choices[0].path);
	cable_pair_destroy(pair);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(with_no_peer_it_greets_twice_a_second_and_enter_starts_nothing),
		cmocka_unit_test(our_own_echo_is_named_and_never_played),
		cmocka_unit_test(a_login_prompt_is_named_even_after_it_has_changed_its_baud_rate),
		cmocka_unit_test(a_wrong_baud_rate_is_named_and_then_forgotten),
		cmocka_unit_test(the_released_version_is_named_and_gets_a_hello_that_it_can_read),
		cmocka_unit_test(one_broken_wire_is_named_at_the_end_that_hears),
		cmocka_unit_test(set_to_classic_it_does_not_blame_a_wire_for_its_own_silence),
		cmocka_unit_test(a_port_that_failed_is_explained),
		cmocka_unit_test(a_port_is_picked_once_and_remembered_by_its_stable_name),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
