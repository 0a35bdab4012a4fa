/* The doctor's check of what is at the other end of the cable. */
#include <poll.h>
#include <unistd.h>

#include "baudcade/netplay/cable_probe.h"
#include "remedies.h"

static int write_port(int fd, const uint8_t *bytes, size_t size) {
	ssize_t count = write(fd, bytes, size);
	return (int)MAX(count, 0);
}

static int read_port(int fd, uint8_t *bytes, size_t size, int timeout_ms) {
	struct pollfd port = {fd, .events = POLLIN};
	poll(&port, 1, timeout_ms);
	if ((port.revents & (POLLHUP | POLLERR)) != 0) {
		return -1;
	}
	ssize_t count = port.revents != 0 ? read(fd, bytes, size) : 0;
	return (int)MAX(count, 0);
}

static void report_silence(const struct check_context *check, const struct port_target *target,
			   struct report *report) {
	if (check->classic_only) {
		report_add(report, TOPIC_CABLE, VERDICT_NOTE,
			   "Not tested, as link.protocol is classic");
		report_advise(report, "For the loopback test, set it to auto.");
		return;
	}
	/* A DE10-Nano's port counts as on the header only under Intel's image. */
	const char *pins = !target->on_header                   ? "TX to RX"
			   : board_is_raspberry_pi(check->root) ? "pin 8 to pin 10"
								: "IO1 to IO0";
	report_add(report, TOPIC_CABLE, VERDICT_NOTE, "Nothing answers");
	report_advise(report, "Is baudcade running at the other end, with each TX wired to the "
			      "other's RX?");
	report_advise(report,
		      "To test this end alone, take the cable off, join %s with one jumper and "
		      "check again. If nothing answers even then, %s does not lead to those pins.",
		      pins, target->name);
}

void check_cable(const struct check_context *check, const struct port_target *target, int fd,
		 struct report *report) {
	struct cable_answer answer = cable_probe_run(&(struct cable_probe){
		fd, write_port, read_port, loop_now_ms, (uint32_t)loop_now_us(), check->baud,
		check->classic_only, check->listen_ms});
	if (answer.kind == ANSWER_PORT_GONE) {
		report_add(report, TOPIC_CABLE, VERDICT_FAULT,
			   "The port went away during the test");
		report_advise(report, "Plug the adapter back in, and check again.");
	} else if (answer.kind == ANSWER_CONSOLE) {
		report_add(report, TOPIC_CABLE, VERDICT_GOOD,
			   "Another baudcade is at the other end");
	} else if (answer.kind == ANSWER_CLASSIC) {
		report_add(report, TOPIC_CABLE, VERDICT_GOOD, "Classic frames are arriving");
	} else if (answer.kind == ANSWER_ECHO) {
		report_add(report, TOPIC_CABLE, VERDICT_GOOD, "The loopback test passed");
		report_advise(report,
			      "Take the jumper off to play. If there is none, the cable is at "
			      "fault: %s",
			      answer.remedy);
	} else if (answer.kind == ANSWER_FAULT) {
		report_add(report, TOPIC_CABLE, VERDICT_FAULT, "%s", answer.problem);
		report_advise(report, "%s", answer.remedy);
	} else {
		report_silence(check, target, report);
	}
}
