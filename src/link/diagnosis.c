#include "baudcade/link/diagnosis.h"

#include <string.h>

#define MEMORY_MS 3000

/* Noise seldom stays printable for this long, and a wrong baud rate makes no spaces. */
#define SENTENCE_LENGTH 20

/* More than a pulled plug leaves behind. */
#define NOISE_PIECES 3
#define NOISE_BYTES (2 * WIRE_PACKET_MAX)

#define GREETINGS_UNANSWERED 4

/* How a terminal echoes the first two bytes of a greeting. */
#define ECHOED_GREETING "\xff^@"

static const struct {
	const char *problem, *remedy;
} words[FAULT_KINDS] = {
	[FAULT_NOISE] = {"Wrong baud rate, or a login prompt",
			 "Set the same baud rate at both ends, and turn off any serial console "
			 "on the other board."},
	[FAULT_LOGIN] = {"A login prompt is at the other end",
			 "On that board, take the port's console= out of the kernel command "
			 "line and stop its serial-getty."},
	[FAULT_ECHO] = {"This board hears its own echo",
			"TX is joined to RX. Cross the wires: each board's TX goes to the other's "
			"RX, and ground to ground."},
	[FAULT_ONE_WAY] = {"The other board cannot hear this one",
			   "Check the wire from this board's TX to the other's RX."},
	[FAULT_VERSION] = {"The other board has another version",
			   "Install the same version of baudcade on both, or set Protocol to "
			   "classic on both."},
};

static bool has_just_seen(const struct diagnosis *diagnosis, const char *string) {
	size_t length = strlen(string);
	return memcmp(diagnosis->recent + sizeof(diagnosis->recent) - length, string, length) == 0;
}

void diagnosis_take_byte(struct diagnosis *diagnosis, uint8_t byte) {
	memmove(diagnosis->recent, diagnosis->recent + 1, sizeof(diagnosis->recent) - 1);
	diagnosis->recent[sizeof(diagnosis->recent) - 1] = (char)byte;
	diagnosis->bytes++;
	bool printable = byte >= ' ' && byte <= '~';
	diagnosis->printable = printable ? diagnosis->printable + 1 : 0;
	diagnosis->spaced = printable && (diagnosis->spaced || byte == ' ');

	bool sentence = diagnosis->printable >= SENTENCE_LENGTH && diagnosis->spaced;
	if (sentence || has_just_seen(diagnosis, ECHOED_GREETING) ||
	    has_just_seen(diagnosis, "login:")) {
		/* Our greetings make a login prompt change its baud rate, so this is never undone
		 * by mere noise or silence. */
		diagnosis->fault = FAULT_LOGIN;
		diagnosis->until = TIME_NEVER;
	}
}

static void take_sense(struct diagnosis *diagnosis, int64_t now, enum reading_kind kind) {
	diagnosis->bytes = 0;
	diagnosis->rubbish = 0;
	diagnosis->greetings = kind == READ_GREETING ? diagnosis->greetings + 1 : 0;
	if (diagnosis->greetings >= GREETINGS_UNANSWERED) {
		diagnosis_set(diagnosis, now, FAULT_ONE_WAY);
	} else if (kind != READ_GREETING || diagnosis->fault <= FAULT_LOGIN) {
		diagnosis->fault = FAULT_NONE;
	}
}

void diagnosis_take_reading(struct diagnosis *diagnosis, int64_t now, enum reading_kind kind) {
	if (kind != READ_BAD_FRAME && kind != READ_BAD_MESSAGE) {
		take_sense(diagnosis, now, kind);
		return;
	}
	bool noisy = ++diagnosis->rubbish >= NOISE_PIECES || diagnosis->bytes >= NOISE_BYTES;
	if (noisy && diagnosis->fault != FAULT_LOGIN) {
		diagnosis_set(diagnosis, now, FAULT_NOISE);
	}
}

void diagnosis_set(struct diagnosis *diagnosis, int64_t now, enum link_fault fault) {
	diagnosis->fault = fault;
	diagnosis->until = now + MEMORY_MS;
}

enum link_fault diagnosis_fault(const struct diagnosis *diagnosis, int64_t now) {
	return now < diagnosis->until ? diagnosis->fault : FAULT_NONE;
}

const char *diagnosis_problem(enum link_fault fault) {
	return words[fault].problem;
}

const char *diagnosis_remedy(enum link_fault fault) {
	return words[fault].remedy;
}
