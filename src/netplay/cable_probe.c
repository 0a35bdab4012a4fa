#include "baudcade/netplay/cable_probe.h"
#include "baudcade/link/link.h"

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

/* Returns false if the port has gone. */
static bool call(struct link *link, const struct cable_probe *probe) {
	int64_t now = probe->now();
	for (int64_t end = now + probe->listen_ms; now < end && !is_answered(link);
	     now = probe->now()) {
		link_tick(link, now);
		line_taken(&link->line,
			   (size_t)probe->write(probe->fd, link->line.output, link->line.size));
		int64_t due = link_deadline(link);
		uint8_t bytes[READ_SIZE];
		int size = probe->read(probe->fd, bytes, sizeof(bytes),
				       (int)CLAMP(due - now, 1, end - now));
		if (size < 0) {
			return false;
		}
		link_receive(link, probe->now(), bytes, (size_t)size);
	}
	return true;
}

struct cable_answer cable_probe_run(const struct cable_probe *probe) {
	struct link link = {.calling = true, .classic_only = probe->classic_only};
	link_init(&link, &(struct link_host){NULL, ignore_event, ignore_message, ignore_frame},
		  probe->session);
	link_restart(&link, probe->baud);
	if (!call(&link, probe)) {
		return (struct cable_answer){ANSWER_PORT_GONE};
	}
	if (link.peer != 0 || (link.classic_only && link.counts[READ_GREETING] > 0)) {
		return (struct cable_answer){ANSWER_CONSOLE};
	}
	if (link.counts[READ_FRAME] > 0 || link.bytes_received == 0) {
		return (struct cable_answer){link.bytes_received > 0 ? ANSWER_CLASSIC
								     : ANSWER_NONE};
	}
	enum link_fault fault = diagnosis_fault(&link.diagnosis, link.now);
	fault = fault != FAULT_NONE ? fault : FAULT_NOISE;
	return (struct cable_answer){fault == FAULT_ECHO ? ANSWER_ECHO : ANSWER_FAULT,
				     diagnosis_problem(fault), diagnosis_remedy(fault)};
}
