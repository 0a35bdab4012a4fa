#include "card.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "alsa.h"
#include "baudcade/base/text.h"
#include "baudcade/platform/loop.h"
#include "mister.h"

#define GROWTH_MAX 6 /* periods */
/* One busy moment, such as the boot, should not delay every sound for ever. */
#define STEADY_MS (10 * 60 * 1000)

/* MiSTer also has an ALSA card, but it is a dummy. */
static const char *resolve(const char *device) {
	return text_equal(device, "auto") && access(MISTER_DEVICE, F_OK) == 0 ? MISTER_DEVICE
									      : device;
}

int card_open(struct card *card, const char *device) {
	if (card->growth > 0 && loop_now_ms() >= card->steady_at) {
		card->growth--;
		card->steady_at = loop_now_ms() + STEADY_MS;
	}
	device = resolve(device);
	card->is_television = false;
	return device[0] == '/' ? mister_open(card, device) : alsa_open(card, device);
}

void card_close(struct card *card) {
	if (card->driver != NULL) {
		card->driver->close(card);
		card->driver = NULL;
	}
}

/* MiSTer's FPGA never stops its HDMI sound, so there a television stays awake without us. */
bool card_may_be_television(struct card *card, const char *device) {
	return resolve(device)[0] != '/' && alsa_has_display_output(card);
}

void card_forget_choice(struct card *card) {
	card->alsa.proven = false;
}

int card_slack_ms(const struct card *card) {
	return (1 + card->growth) * CARD_PERIOD_MS;
}

static int recover(struct card *card) {
	card->underruns++;
	card->growth = MIN(card->growth + 1, GROWTH_MAX);
	card->steady_at = loop_now_ms() + STEADY_MS;
	return card->driver->restart(card);
}

int card_wait(struct card *card) {
	int error = card->driver->wait(card);
	return error == -EPIPE ? recover(card) : error;
}

int card_write(struct card *card, const int16_t frames[CARD_PERIOD_SAMPLES]) {
	int error = card->driver->write(card, frames);
	if (error == -EPIPE) {
		error = recover(card);
		error = error < 0 ? error : card->driver->write(card, frames);
	}
	return error;
}

bool card_coast(struct card *card) {
	return card->driver->coast != NULL && card->driver->coast(card);
}

const char *card_cause(int error) {
	switch (error) {
	case -ENOENT:
	case -ENODEV:
	case -ENXIO:
		return "no such sound device";
	case -EMEDIUMTYPE:
		return "it is neither MiSTer's sound device nor a pipe";
	case -ETIMEDOUT:
		return "it has stopped taking samples";
	case -ENOSYS:
		return "this build has no sound output but MiSTer's";
	default:
		return strerror(-error);
	}
}

const char *card_remedy(int error) {
	switch (error) {
	case -EBUSY:
		return "stop the program that is using it";
	case -EACCES:
	case -EPERM:
		return "add this user to the group audio";
	case -EMEDIUMTYPE:
		return "set sound.device to auto, or record to a file with --wav";
	case -ENOSYS:
		return "build with alsa-lib, or install the Debian package";
	default:
		return "plug in a sound card or a television, or set sound.device to auto or to "
		       "a name that the doctor lists";
	}
}
