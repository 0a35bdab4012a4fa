/* Joins the link's session with another baudcade to a party of two. */
#include <inttypes.h>

#include "baudcade/netplay/cable_parts.h"

#define GUEST 1

static void send(struct console *console, int member, const struct message *message) {
	(void)member;
	link_send(&console->cable->link, console->now, message);
}

void session_message(void *context, const struct message *message) {
	const struct console *console = context;
	struct cable *cable = console->cable;
	party_receive(&cable->party, link_leads(&cable->link) ? GUEST : PARTY_HOST, message);
}

/* The cable screen beneath would only open the lobby again. */
static void leave(struct console *console) {
	screen_close(&console->ui, &cable_screen);
}

static void describe(const struct console *console, struct text *line) {
	text_add(line, "On %s, at %" PRIu32 " baud", console->cable->port.name,
		 settings_baud(console->settings));
}

void session_init(struct console *console) {
	static const struct party_transport transport = {
		.title = "Cable",
		.peer = "extended",
		.opponent = OPPONENT_CABLE,
		.head_to_head = true,
		.send = send,
		.leave = leave,
		.list = counters_list,
		.describe = describe,
	};
	party_init(&console->cable->party, console, &transport);
}

static void begin(struct cable *cable) {
	cable->stalled = false;
	party_begin(&cable->party, link_leads(&cable->link), 0);
	if (link_leads(&cable->link)) {
		party_admit(&cable->party, GUEST);
	}
}

void session_event(void *context, enum link_event event) {
	struct console *console = context;
	struct cable *cable = console->cable;
	switch (event) {
	case LINK_GREETED:
		cable->unanswered = console->now;
		cable->stranger_until = console->now;
		classic_greeted(console);
		break;
	case LINK_BEGAN:
		begin(cable);
		break;
	case LINK_REPLACED:
		party_end(&cable->party, "The other board has restarted",
			  "That ends a match. Start a new one.");
		break;
	case LINK_ENDED:
		party_end(&cable->party, "The link has ended",
			  "One end no longer speaks baudcade's own dialect. A classic match can "
			  "still be played.");
		break;
	}
}

void session_tick(struct console *console) {
	struct cable *cable = console->cable;
	bool stalled = cable->link.established && cable->link.state != LINK_UP;
	struct trouble trouble = {0};
	if (stalled) {
		trouble = cable_trouble(console);
	}
	if (stalled && trouble.problem == NULL) {
		trouble = (struct trouble){"The other board cannot be heard",
					   "Check the cable. Play goes on when it is back."};
	}
	if (stalled || cable->stalled) {
		party_stall(&cable->party, trouble.problem, trouble.remedy);
	}
	cable->stalled = stalled;
}
