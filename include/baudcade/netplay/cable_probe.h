/* Calls down the cable as the cable screen does, and tells who answers: a jumper is an echo. */
#ifndef BAUDCADE_NETPLAY_CABLE_PROBE_H
#define BAUDCADE_NETPLAY_CABLE_PROBE_H

#include "baudcade/link/link.h"

/* Long enough for the five greetings that show a peer which cannot hear us. */
#define CABLE_PROBE_MS (4 * LINK_GREETING_MS + LINK_GREETING_MS / 2)

struct cable_probe {
	int fd; /* for the two functions below */
	/* Each returns how many bytes it moved. Reading waits, and returns -1 if the port has gone.
	 */
	int (*write)(int fd, const uint8_t *bytes, size_t size);
	int (*read)(int fd, uint8_t *bytes, size_t size, int timeout_ms);
	int64_t (*now)(void);
	uint32_t session; /* any that is not the peer's, nor that of the game we may be in */
	uint32_t baud;
	bool classic_only;
	int listen_ms;
};

struct cable_answer {
	enum {
		ANSWER_NONE,
		ANSWER_PORT_GONE,
		ANSWER_CONSOLE,
		ANSWER_CLASSIC,
		ANSWER_ECHO,
		ANSWER_FAULT
	} kind;
	const char *problem, *remedy; /* of the last two */
};

/* Greets and reads at least once, however busy the board. */
struct cable_answer cable_probe_run(const struct cable_probe *probe);

#endif
