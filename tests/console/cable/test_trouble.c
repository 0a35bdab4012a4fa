/* The cable screen with no baudcade to play: what it says is wrong, and the choice of a port. */
#include "../../../src/console/cable/parts.h"
#include "support/couple.h"
#include "support/test.h"

static struct couple *alone(const char *mode) {
	struct couple *couple = couple_create(1);
	rig_play(couple->rigs[0], mode);
	couple_start(couple, 0);
	return couple;
}

static void say(struct couple *couple, const char *bytes, size_t size) {
	strand_put(&couple->strands[1], couple->now, (const uint8_t *)bytes, size);
	couple_wait(couple, 400);
}

static void assert_named(struct couple *couple, const char *problem, const char *remedy,
			 const char *picture) {
	couple_await_text(couple, 0, problem, 3000);
	assert_true(rig_shows(couple->rigs[0], remedy));
	rig_save(couple->rigs[0], picture);
}

TEST(with_no_peer_it_greets_twice_a_second_and_enter_starts_nothing) {
	struct couple *couple = alone("stack:cable");
	couple_wait(couple, 4900);
	assert_int_equal(couple->strands[0].bytes_sent, 10 * WIRE_GREETING_SIZE);
	assert_named(couple, "Looking for the other board", "Join TX to RX", "cable-looking");
	for (int i = 0; i < 10; i++) {
		couple_tap(couple, 0, KEY_ENTER);
	}
	assert_int_equal(couple->rigs[0]->console->play.phase, PLAY_IDLE);
	assert_string_equal(settings_text(&couple->rigs[0]->settings, SETTING_LINK_PORT), "auto");
	couple_destroy(couple);
}

static void echo(void *context, uint8_t byte) {
	struct couple *couple = context;
	strand_put(&couple->strands[1], couple->now, &byte, 1);
}

TEST(our_own_echo_is_named_and_never_played) {
	struct couple *couple = couple_create(1);
	couple->strands[0].tap = echo;
	couple->strands[0].context = couple;
	couple->rigs[0]->options.bot = 5;
	rig_play(couple->rigs[0], "stack:cable");
	couple_start(couple, 0);
	couple_wait(couple, 10000);
	assert_named(couple, "hears its own echo", "Cross the wires", "cable-echo");
	assert_false(rig_shows(couple->rigs[0], "classic match"));
	couple_destroy(couple);
}

TEST(a_login_prompt_is_named_even_after_it_has_changed_its_baud_rate) {
	static const char *const signs[] = {"\r\nraspberrypi login: ", "\xff^@\xff^@\xff^@",
					    "[    0.000000] Booting Linux on physical CPU 0x0\r\n"};
	for (size_t i = 0; i < ARRAY_LENGTH(signs); i++) {
		struct couple *couple = alone("stack:cable");
		say(couple, signs[i], strlen(signs[i]));
		for (int j = 0; j < 20; j++) {
			say(couple, "\xe0\x80\x1c\xfc", 4);
		}
		assert_named(couple, "A login prompt is at the other end",
			     "console=", "cable-login");
		couple_start(couple, 1);
		couple_await_text(couple, 0, "Ready", 2000);
		couple_destroy(couple);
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
		struct couple *couple = alone("stack:cable");
		char heard[128];
		size_t size = resample(wire_greeting, WIRE_GREETING_SIZE, rates[i], 115200, heard);
		for (int j = 0; j < 5; j++) {
			say(couple, heard, size);
		}
		assert_named(couple, "Wrong baud rate", "Set the same baud rate", "cable-baud");
		couple_await_text(couple, 0, "Looking for the other board", 4000);
		couple_destroy(couple);
	}
}

TEST(another_version_is_named_at_both_ends) {
	struct couple *couple = couple_create(1);
	couple_play(couple, "stack:cable", 3, 3);
	couple->rigs[1]->console->cable->link.rules++;
	couple_wait(couple, 10000);
	assert_named(couple, "another version", "Install the same version", "cable-version");
	assert_true(rig_shows(couple->rigs[1], "another version"));
	couple_destroy(couple);
}

TEST(one_broken_wire_is_named_at_the_end_that_hears) {
	struct couple *couple = couple_create(1);
	couple->strands[0].pulled = true;
	couple_play(couple, "stack:cable", 0, 0);
	assert_named(couple, "cannot hear this one", "this board's TX", "cable-one-way");
	couple_destroy(couple);
}

TEST(set_to_classic_it_does_not_blame_a_wire_for_its_own_silence) {
	struct couple *couple = couple_create(1);
	rig_set(couple->rigs[0], "link.protocol", "classic");
	couple_play(couple, "stack:cable", 0, 0);
	assert_named(couple, "A baudcade is calling", "Set Protocol to auto", "cable-deaf");
	couple_destroy(couple);
}

TEST(a_port_that_failed_is_explained) {
	struct couple *couple = alone("stack:cable");
	cable_set_port(
		couple->rigs[0]->console,
		&(struct cable_port){PORT_FAILED, "ttyUSB0", "ttyUSB0 is busy", "Close it."});
	assert_named(couple, "ttyUSB0 is busy", "Close it.", "cable-busy");
	couple_wait(couple, 2000);
	assert_int_equal(couple->strands[0].bytes_sent, 0);
	couple_destroy(couple);
}

TEST(a_port_is_picked_once_and_remembered_by_its_stable_name) {
	static const struct cable_choice choices[] = {
		{"/dev/serial/by-id/usb-FTDI_FT232R-if00-port0", "ttyUSB0", "FT232R USB UART"},
		{"/dev/ttyS0", "ttyS0", "Kernel console"},
	};
	struct couple *couple = alone("stack:cable");
	struct rig *rig = couple->rigs[0];
	cable_set_port(rig->console, &(struct cable_port){.state = PORT_UNCHOSEN});
	assert_named(couple, "Which port", "Choose Port", "cable-unchosen");
	assert_false(cable_wants_choices(rig->console));
	couple_choose(couple, 0, "Port");
	assert_true(cable_wants_choices(rig->console));
	cable_set_choices(rig->console, choices, ARRAY_LENGTH(choices));
	assert_named(couple, "ttyUSB0", "FT232R USB UART", "cable-ports");
	couple_choose(couple, 0, "ttyUSB0");
	rig_reset_settings(rig);
	couple_start(couple, 0);
	assert_string_equal(settings_text(&rig->settings, SETTING_LINK_PORT), choices[0].path);
	couple_destroy(couple);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(with_no_peer_it_greets_twice_a_second_and_enter_starts_nothing),
		cmocka_unit_test(our_own_echo_is_named_and_never_played),
		cmocka_unit_test(a_login_prompt_is_named_even_after_it_has_changed_its_baud_rate),
		cmocka_unit_test(a_wrong_baud_rate_is_named_and_then_forgotten),
		cmocka_unit_test(another_version_is_named_at_both_ends),
		cmocka_unit_test(one_broken_wire_is_named_at_the_end_that_hears),
		cmocka_unit_test(set_to_classic_it_does_not_blame_a_wire_for_its_own_silence),
		cmocka_unit_test(a_port_that_failed_is_explained),
		cmocka_unit_test(a_port_is_picked_once_and_remembered_by_its_stable_name),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
