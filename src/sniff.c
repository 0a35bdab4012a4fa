#include "sniff.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "baudcade/link/transcript.h"
#include "baudcade/platform/file.h"
#include "baudcade/platform/log.h"
#include "baudcade/platform/loop.h"
#include "baudcade/platform/signals.h"
#include "platform/serial/uart.h"

#define READ_SIZE 4096

struct sniffer {
	const char *path;
	int fd;
	bool live; /* a port, whose bytes have times. A capture's have none, and never stall. */
	int64_t start;
	int64_t now;
	int error;
	struct transcript transcript;
};

static void print_line(void *context, const char *line) {
	const struct sniffer *sniffer = context;
	if (sniffer->live) {
		printf("%4" PRId64 ".%03" PRId64 "  ", sniffer->now / 1000, sniffer->now % 1000);
	}
	puts(line);
}

/* Waits for bytes, a stall or a signal, and deals with it. Returns false when it is time to end. */
static bool take_turn(struct sniffer *sniffer, int signals) {
	struct reader *reader = &sniffer->transcript.reader;
	int64_t due = sniffer->live ? reader_deadline(reader) : TIME_NEVER;
	struct pollfd fds[] = {{sniffer->fd, POLLIN, 0}, {signals, POLLIN, 0}};
	int ready = poll(fds, ARRAY_LENGTH(fds),
			 due == TIME_NEVER ? -1 : (int)MAX(due - sniffer->now, 0));
	sniffer->now = sniffer->live ? loop_now_ms() - sniffer->start : 0;
	if (ready == 0) {
		reader_flush(reader);
	}
	if (fds[0].revents == 0 || fds[1].revents != 0) {
		return fds[1].revents == 0;
	}
	uint8_t bytes[READ_SIZE];
	ssize_t size = read(sniffer->fd, bytes, sizeof(bytes));
	/* A pseudo-terminal whose other end has closed says EIO. */
	if (size < 0 && !(sniffer->live && errno == EIO)) {
		sniffer->error = errno != EAGAIN ? errno : 0;
		return sniffer->error == 0;
	}
	for (ssize_t i = 0; i < size; i++) {
		reader_take(reader, sniffer->now, bytes[i]);
	}
	return size > 0;
}

static int follow(struct sniffer *sniffer) {
	transcript_init(&sniffer->transcript, print_line, sniffer);
	/* So that Ctrl+C still gives the totals. */
	int signals = signals_open((const int[]){SIGINT, SIGTERM, 0});
	while (fflush(stdout) == 0 && take_turn(sniffer, signals)) {
	}
	close(signals);
	transcript_finish(&sniffer->transcript);
	if (sniffer->error != 0) {
		log_error("cannot read %s: %s", sniffer->path, strerror(sniffer->error));
	}
	return sniffer->error == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int follow_port(const char *path, uint32_t baud) {
	struct uart uart;
	struct cable_port port;
	if (!uart_open(&uart, path, baud, &port)) {
		log_error("%s: %s. %s", path, port.problem, port.remedy);
		return EXIT_FAILURE;
	}
	log_info("listening on %s, at %" PRIu32 " baud", port.name, baud);
	int status = follow(&(struct sniffer){path, uart.fd, .live = true, .start = loop_now_ms()});
	uart_close(&uart);
	return status;
}

int sniff_run(const char *path, uint32_t baud) {
	if (strcmp(path, "-") == 0) {
		return follow(&(struct sniffer){"standard input", .fd = STDIN_FILENO});
	}
	struct stat status;
	if (stat(path, &status) == 0 && S_ISCHR(status.st_mode)) {
		return follow_port(path, baud);
	}
	int fd = file_open(path, INT64_MAX);
	if (fd < 0) {
		log_error("%s: %s; name a serial port or a capture of one", path, strerror(errno));
		return EXIT_FAILURE;
	}
	int result = follow(&(struct sniffer){path, .fd = fd});
	close(fd);
	return result;
}
