/* The Pi image has no shell, so its remedies may name only the menus and the files on the card. */
#include "support/fake_sysroot.h"
#include "support/test.h"

static const char *const cards[] = {"vc4hdmi0", "vc4hdmi1", "Headphones", "UACDemoV10"};

static void be_the_image(struct fake_sysroot *sysroot) {
	fake_sysroot_write(sysroot, "/usr/libexec/baudcade/play", "#!/bin/sh\n");
	for (size_t i = 0; i < ARRAY_LENGTH(cards); i++) {
		char path[32];
		TEXT_SET(path, "/proc/asound/card%zu/id", i);
		fake_sysroot_write(sysroot, path, "%s\n", cards[i]);
	}
}

static void expect_no_command(const char *remedy) {
	static const char *const commands[] = {"aplay", "alsamixer", "sudo", "baudcade ", "group"};
	for (size_t i = 0; i < ARRAY_LENGTH(commands); i++) {
		assert_null(strstr(remedy, commands[i]));
	}
}

FAKE_SYSROOT_TEST(sound_remedies_list_the_cards_and_name_no_command) {
#ifndef HAVE_ALSA
	skip();
#endif
	static const char *const cases[][2] = {
		{"null", "ok Sound: null opens"},
		{"gramophone", "FAULT Sound: gramophone"},
	};
	be_the_image(sysroot);
	sysroot->check.claim.sound = true;
	for (int faults = 0; faults < (int)ARRAY_LENGTH(cases); faults++) {
		TEXT_SET(sysroot->check.sound_device, "%s", cases[faults][0]);
		const char *remedy = fake_sysroot_expect(sysroot, faults, cases[faults][1]);
		expect_no_command(remedy);
		assert_contains(remedy, "\n  sysdefault:vc4hdmi0\n");
		assert_contains(remedy, "\n  sysdefault:UACDemoV10");
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		fake_sysroot_test(sound_remedies_list_the_cards_and_name_no_command),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
