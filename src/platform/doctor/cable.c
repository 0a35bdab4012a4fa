/* Calls down the cable as the cable screen does, and tells who answers: a jumper is an echo. */
#include <poll.h>
#include <unistd.h>

#include "baudcade/link/link.h"
#include "remedies.h"

#define READ_SIZE 256

/* The link's own counters say all that is needed. */
static void ignore_event(void *context, enum link_event event) {
	(void)context, (void)event;
}

static void ignore_message(void *context, const struct message *message) {
	(void)context, (void)message;
}

static void ignore_frame(void *context, const uint8_t well[WIRE_WELL_SIZE]) {
	(void)context, (void)well;
}

/* Noise may yet turn out to be a login prompt. A hello gets no answer, so no session begins. */
static bool is_answered(const struct link *link) {
	enum link_fault fault = diagnosis_fault(&link->diagnosis, link->now);
	return link->peer != 0 || link->counts[READ_FRAME] > 0 ||
	       (fault != FAULT_NONE && fault != FAULT_NOISE);
}

/* Greets and reads at least once, however busy the board. Returns false if the port has gone. */
static bool call(struct link *link, int fd, int listen_ms) {
	int64_t now = loop_now_ms();
	for (int64_t end = now + listen_ms; now < end && !is_answered(link); now = loop_now_ms()) {
		link_tick(link, now);
		ssize_t size = write(fd, link->line.output, link->line.size);
		line_taken(&link->line, (size_t)MAX(size, 0));

		int64_t due = link_deadline(link);
		struct pollfd port = {fd, .events = POLLIN};
		poll(&port, 1, (int)CLAMP(due - now, 1, end - now));
		if ((port.revents & (POLLHUP | POLLERR)) != 0) {
			return false;
		}
		uint8_t bytes[READ_SIZE];
		size = port.revents != 0 ? read(fd, bytes, sizeof(bytes)) : 0;
		link_receive(link, loop_now_ms(), bytes, (size_t)MAX(size, 0));
	}
	return true;
}

static void report_silence(const struct patient *patient, const struct port_target *target,
			   struct report *report) {
	if (patient->classic_only) {
		report_add(report, TOPIC_CABLE, VERDICT_NOTE,
			   "Not tested, as link.protocol is classic");
		report_advise(report, "For the loopback test, set it to auto.");
		return;
	}
	/* A DE10-Nano's port counts as on the header only under Intel's image. */
	const char *pins = !target->on_header                     ? "TX to RX"
			   : board_is_raspberry_pi(patient->root) ? "pin 8 to pin 10"
								  : "IO1 to IO0";
	report_add(report, TOPIC_CABLE, VERDICT_NOTE, "Nothing answers");
	report_advise(report, "Is baudcade running at the other end, with each TX wired to the "
			      "other's RX?");
	report_advise(report,
		      "To test this end alone, take the cable off, join %s with one jumper and "
		      "check again. If nothing answers even then, %s does not lead to those pins.",
		      pins, target->name);
}

void check_cable(const struct patient *patient, const struct port_target *target, int fd,
		 struct report *report) {
	struct link link = {.calling = true, .classic_only = patient->classic_only};
	/* Any session number will do that is not the peer's, nor that of the game we may be in. */
	link_init(&link, &(struct link_host){NULL, ignore_event, ignore_message, ignore_frame},
		  (uint32_t)loop_now_us(), cable_rules());
	link_restart(&link, patient->baud);
	bool present = call(&link, fd, patient->listen_ms);

	enum link_fault fault = diagnosis_fault(&link.diagnosis, link.now);
	if (!present) {
		report_add(report, TOPIC_CABLE, VERDICT_FAULT,
			   "The port went away during the test");
		report_advise(report, "Plug the adapter back in, and check again.");
	} else if (link.peer != 0 || (link.classic_only && link.counts[READ_GREETING] > 0)) {
		report_add(report, TOPIC_CABLE, VERDICT_GOOD,
			   "Another baudcade is at the other end");
	} else if (link.counts[READ_FRAME] > 0) {
		report_add(report, TOPIC_CABLE, VERDICT_GOOD, "Classic frames are arriving");
	} else if (fault == FAULT_ECHO) {
		report_add(report, TOPIC_CABLE, VERDICT_GOOD, "The loopback test passed");
		report_advise(report,
			      "Take the jumper off to play. If there is none, the cable is at "
			      "fault: %s",
			      diagnosis_remedy(fault));
	} else if (link.bytes_received > 0) {
		fault = fault != FAULT_NONE ? fault : FAULT_NOISE;
		report_add(report, TOPIC_CABLE, VERDICT_FAULT, "%s", diagnosis_problem(fault));
		report_advise(report, "%s", diagnosis_remedy(fault));
	} else {
		report_silence(patient, target, report);
	}
}
