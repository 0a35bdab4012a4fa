#include "remedies.h"

#include <string.h>

#include "baudcade/platform/file.h"

/* A remedy has no room for more. A Pi 4 has three, and a USB speaker makes four. */
#define SOUND_CARDS_LISTED 4

static bool model_has(const char *root, const char *words) {
	char model[FILE_VALUE_SIZE];
	return strstr(file_value(model, "%s/sys/firmware/devicetree/base/model", root), words) !=
	       NULL;
}

bool board_is_raspberry_pi(const char *root) {
	return model_has(root, "Raspberry Pi");
}

/* Our SD-card image has a read-only root and no login, so its boot files are edited elsewhere. */
static bool is_our_image(const char *root) {
	return file_exists(root, "usr/libexec/baudcade/play");
}

static bool has_systemd(const char *root) {
	return file_exists(root, "run/systemd/system");
}

static const char *boot_folder(const char *root) {
	return file_exists(root, "boot/firmware/config.txt") ? "/boot/firmware" : "/boot";
}

static void advise_setup(const char *root, struct report *report) {
	if (file_exists(root, "var/lib/baudcade-setup")) {
		report_advise(report, "Restart the board. If that is not enough, set up afresh:");
		report_advise(report, "  sudo baudcade-setup undo && sudo baudcade-setup enable");
	} else {
		report_advise(report, "Run this and restart. It also boots into the game:");
		report_advise(report, "  sudo baudcade-setup enable");
	}
}

void remedy_header_off(const char *root, struct report *report) {
	if (!board_is_raspberry_pi(root)) {
		report_advise(report,
			      "Use a system with Intel's bitstream, which leads ttyS1 there, or "
			      "pick a USB serial adapter on the cable screen.");
	} else if (is_our_image(root)) {
		report_advise(report, "Put the card in a computer, and add to config.txt:");
		report_advise(report, "  enable_uart=1");
		report_advise(report, "  dtoverlay=baudcade-uart");
	} else {
		advise_setup(root, report);
		report_advise(report, "Or add to %s/config.txt and restart:", boot_folder(root));
		report_advise(report, "  %s",
			      model_has(root, "Raspberry Pi 5") ? "dtparam=uart0=on"
								: "enable_uart=1");
	}
}

void remedy_bluetooth(const char *root, struct report *report) {
	report_advise(report, "Set link.port = auto, for the UART on pins 8 and 10.");
	if (is_our_image(root)) {
		report_advise(report, "Or put the card in a computer, and add to config.txt:");
		report_advise(report, "  dtoverlay=baudcade-uart");
	} else {
		report_advise(report, "Or do without Bluetooth: add to %s/config.txt and restart:",
			      boot_folder(root));
		report_advise(report, "  dtoverlay=disable-bt");
	}
}

static void advise_no_login(const char *root, const char *name, struct report *report) {
	if (has_systemd(root)) {
		report_advise(report, "End the login prompt, and then restart the board:");
		report_advise(report, "  sudo systemctl mask --now serial-getty@%s", name);
	} else {
		report_advise(report, "Put a # before %s's line in /etc/inittab, and restart.",
			      name);
	}
}

void remedy_port_in_use(const char *root, const struct port_target *target, struct report *report) {
	bool login = target->use == USE_LOGIN;
	if (is_our_image(root)) {
		report_advise(report,
			      "Put the card in a computer, and take %s=%s out of cmdline.txt.",
			      login ? "baudcade_shell" : "console", target->name);
	} else if (target->on_header && board_is_raspberry_pi(root)) {
		advise_setup(root, report);
		report_advise(report, "Or take every console= but tty1 out of %s/cmdline.txt.",
			      boot_folder(root));
		if (login) {
			advise_no_login(root, target->name, report);
		}
	} else if (login) {
		report_advise(report, "If you log in over it, pick another port instead.");
		advise_no_login(root, target->name, report);
	} else {
		report_advise(report,
			      "Its messages would spoil the match. Pick another port, or take "
			      "console=%s out of the kernel's command line in the boot loader.",
			      target->name);
	}
}

void remedy_game_running(const char *root, struct report *report) {
	report_advise(report, "Use Settings > Check this board in the game.");
	if (has_systemd(root)) {
		report_advise(report, "Or stop the game, and check again:");
		report_advise(report, "  sudo systemctl stop baudcade");
	}
}

void remedy_other_port(const char *root, const char *name, bool first, struct report *report) {
	bool has_shell = !is_our_image(root);
	if (first) {
		report_advise(report, "Pick one on a game's cable screen, or %s:",
			      has_shell ? "try it with" : "in settings.txt on the card");
	}
	report_advise(report, "  %s /dev/%s",
		      has_shell ? "baudcade doctor --link" : "port =", name);
}

void remedy_silence(const char *root, struct report *report) {
	report_advise(report,
		      "If you hear nothing, %s, or choose another with sound.device. A DVI monitor "
		      "has no sound.",
		      is_our_image(root) ? "turn up the television or speaker"
					 : "unmute it with alsamixer");
	remedy_list_sound_cards(root, report);
}

void remedy_list_sound_cards(const char *root, struct report *report) {
	for (int card = 0; card < SOUND_CARDS_LISTED; card++) {
		char id[FILE_VALUE_SIZE];
		if (file_value(id, "%s/proc/asound/card%d/id", root, card)[0] != '\0') {
			report_advise(report, "  sysdefault:%s", id);
		}
	}
}
