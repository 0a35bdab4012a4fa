#include "mister.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/file.h"
#include "baudcade/platform/loop.h"

static int restart(struct card *card) {
	card->buffer_ms = CARD_PERIOD_MS + card_slack_ms(card);
	card->mister.empty_at_us = 0;
	return 0;
}

/* Time that was lost is not made up: those samples would delay all later ones. */
static int wait_for_room(struct card *card) {
	int64_t empty_at_us = card->mister.empty_at_us;
	int64_t early_us = empty_at_us - card_slack_ms(card) * 1000 - loop_now_us();
	if (early_us > 0) {
		usleep((useconds_t)early_us);
	}
	return empty_at_us != 0 && loop_now_us() > empty_at_us ? -EPIPE : 0;
}

/* The driver takes all of a write, and so does a pipe, since a period is less than PIPE_BUF. */
static int write_period(struct card *card, const int16_t *frames) {
	size_t size = sizeof(*frames) * CARD_PERIOD_SAMPLES;
	struct pollfd room = {card->mister.fd, .events = POLLOUT};
	while (write(card->mister.fd, frames, size) < 0) {
		if (errno != EAGAIN) {
			return errno == EPIPE ? -ENODEV : -errno;
		}
		if (poll(&room, 1, CARD_STALL_MS) == 0) {
			return -ETIMEDOUT;
		}
	}
	if (card->mister.empty_at_us == 0) {
		card->mister.empty_at_us = loop_now_us();
	}
	card->mister.empty_at_us += CARD_PERIOD_MS * 1000;
	return 0;
}

static void close_device(struct card *card) {
	close(card->mister.fd);
}

int mister_open(struct card *card, const char *path) {
	static const struct card_driver driver = {wait_for_room, write_period, restart,
						  close_device};
	/* A slip in the setting must not write samples over a disk or into a document. */
	struct stat status;
	if (stat(path, &status) < 0) {
		return -errno;
	}
	if (!S_ISFIFO(status.st_mode) && strcmp(file_name(path), file_name(MISTER_DEVICE)) != 0) {
		return -EMEDIUMTYPE;
	}
	card->mister.fd = open(path, O_WRONLY | O_APPEND | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
	if (card->mister.fd < 0) {
		return -errno;
	}
	card->driver = &driver;
	TEXT_SET(card->name, "%s", path);
	return restart(card);
}
