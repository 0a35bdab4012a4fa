#include "baudcade/netplay/cable.h"

#include <inttypes.h>
#include <string.h>

#define GUEST 1
#define NOISY_MS 2000

/* How long a frame outside a match stands as an invitation. */
#define CLASSIC_INVITATION_MS 20000

/* How long the autopilot greets before it takes the peer for a classic one. */
#define AUTOPILOT_GREETS_MS 3000

static int64_t now(const struct cable *cable) {
	return netplay_now(cable->netplay);
}

static enum link_fault fault(const struct cable *cable) {
	return diagnosis_fault(&cable->link.diagnosis, now(cable));
}

/* The player is calling, and has been taken into neither the lobby nor a classic match. */
static bool wants_match(const struct cable *cable) {
	return cable->calling && cable->lobby.state == LOBBY_AWAY && !cable->classic.playing &&
	       !cable->classic.walked_out && !netplay_is_closing(cable->netplay);
}

static void send(void *context, int member, const struct message *message) {
	(void)member;
	struct cable *cable = context;
	link_send(&cable->link, now(cable), message);
}

static void on_message(void *context, const struct message *message) {
	struct cable *cable = context;
	lobby_receive(&cable->lobby, link_leads(&cable->link) ? GUEST : LOBBY_HOST, message);
}

static void on_event(void *context, enum link_event event) {
	struct cable *cable = context;
	switch (event) {
	case LINK_GREETED:
		cable->unanswered = cable->classic_until = now(cable);
		classic_greeted(&cable->classic);
		break;
	case LINK_BEGAN:
		lobby_connect(&cable->lobby, link_leads(&cable->link) ? LOBBY_HOSTING : LOBBY_GUEST,
			      0);
		if (link_leads(&cable->link)) {
			lobby_admit(&cable->lobby, GUEST);
		}
		break;
	case LINK_REPLACED:
		lobby_disconnect(&cable->lobby, "The other board has restarted",
				 "That ends a match. Start a new one.");
		break;
	case LINK_ENDED:
		if (cable->lobby.role == LOBBY_UNCONNECTED) {
			break;
		}
		lobby_disconnect(
			&cable->lobby, "The link has ended",
			"One end no longer speaks baudcade's own dialect. A classic match can "
			"still be played.");
		break;
	}
}

static void on_frame(void *context, const uint8_t well[WIRE_WELL_SIZE]) {
	struct cable *cable = context;
	cable->classic.gone_silent = false;
	if (wants_match(cable) && cable->classic.config.game->classic != NULL) {
		classic_start(&cable->classic, 0);
	}
	if (cable->classic.playing) {
		classic_frame(&cable->classic, well);
	} else {
		cable->classic_until = now(cable) + CLASSIC_INVITATION_MS;
	}
}

void cable_init(struct cable *cable, struct netplay *netplay) {
	cable->netplay = cable->classic.netplay = netplay;
	cable->classic.link = &cable->link;
	cable->classic_until = cable->noisy_until = now(cable);
	link_init(&cable->link, &(struct link_host){cable, on_event, on_message, on_frame},
		  netplay->session);
	link_restart(&cable->link, netplay->settings.baud);
	lobby_init(&cable->lobby, netplay,
		   (struct lobby_transport){"extended", OPPONENT_CABLE, .head_to_head = true, cable,
					    send});
}

static void steer_link(struct cable *cable) {
	cable->link.classic_only = cable->netplay->settings.classic_only;
	cable->link.calling =
		cable->calling && cable->port.state == PORT_OPEN && !cable->classic.playing;
}

void cable_call(struct cable *cable, const struct match_config *config) {
	cable->classic.config = *config;
	cable->calling = true;
	cable->unanswered = now(cable);
	steer_link(cable);
}

void cable_hang_up(struct cable *cable) {
	cable->calling = cable->classic.walked_out = false;
}

void cable_set_port(struct cable *cable, const struct cable_port *port) {
	cable->port = *port;
	cable->classic.port_open = port->state == PORT_OPEN;
	cable->unanswered = now(cable);
	link_restart(&cable->link, cable->netplay->settings.baud);
	steer_link(cable);
}

void cable_set_choices(struct cable *cable, const struct cable_choice *choices, int count) {
	cable->choice_count = count;
	memcpy(cable->choices, choices, (size_t)count * sizeof(*choices));
}

void cable_receive(struct cable *cable, const uint8_t *bytes, size_t size) {
	link_receive(&cable->link, now(cable), bytes, size);
}

bool cable_wants_read(const struct cable *cable) {
	return link_suspects_stall(&cable->link, now(cable));
}

size_t cable_output(const struct cable *cable, const uint8_t **bytes) {
	*bytes = cable->link.line.output;
	return cable->link.line.size;
}

void cable_sent(struct cable *cable, size_t size) {
	line_taken(&cable->link.line, size);
}

/* Our own frames, echoed, would be attacks. */
bool cable_can_play_classic(const struct cable *cable) {
	return cable->calling && cable->port.state == PORT_OPEN &&
	       cable->classic.config.game->classic != NULL && fault(cable) != FAULT_ECHO;
}

static int64_t autopilot_due(const struct cable *cable) {
	if (!wants_match(cable) || !netplay_is_unattended(cable->netplay) ||
	    cable->link.established || cable->classic.gone_silent ||
	    !cable_can_play_classic(cable)) {
		return TIME_NEVER;
	}
	return cable->unanswered + (cable->link.classic_only ? 0 : AUTOPILOT_GREETS_MS);
}

static void report_stall(struct cable *cable) {
	bool stalled = cable->link.established && cable->link.state != LINK_UP;
	if (stalled && cable->lobby.peer_has_quit) {
		lobby_disconnect(&cable->lobby, "The other player has quit",
				 "Their console was closed or switched off.");
		link_forget(&cable->link);
	} else if (stalled) {
		struct netplay_notice trouble = cable_trouble(cable);
		if (trouble.notice[0] == '\0') {
			trouble = netplay_notice("The other board cannot be heard",
						 "Check the cable. Play goes on when it is back.");
		}
		lobby_stall(&cable->lobby, trouble.notice, trouble.remedy);
	} else if (cable->stalled) {
		lobby_stall(&cable->lobby, NULL, NULL);
	}
	cable->stalled = stalled;
}

static void report_faults(struct cable *cable) {
	uint32_t damaged =
		cable->link.counts[READ_BAD_FRAME] + cable->link.counts[READ_BAD_MESSAGE];
	if (cable->damaged != damaged) {
		cable->damaged = damaged;
		cable->noisy_until = now(cable) + NOISY_MS;
	}
	if (fault(cable) == FAULT_VERSION && !cable->other_version) {
		netplay_say(cable->netplay, NETPLAY_LOG, "cable: %s. %s",
			    diagnosis_problem(FAULT_VERSION), diagnosis_remedy(FAULT_VERSION));
	}
	cable->other_version =
		fault(cable) == FAULT_VERSION || (cable->other_version && !cable->link.established);
}

void cable_tick(struct cable *cable) {
	if (cable->classic.playing) {
		cable->unanswered = now(cable);
		classic_tick(&cable->classic, cable_trouble(cable));
	} else if (cable->classic.walked_out) {
		cable_hang_up(cable);
	} else if (now(cable) >= autopilot_due(cable)) {
		classic_start(&cable->classic, 0);
	}
	lobby_tick(&cable->lobby);
	steer_link(cable);
	link_tick(&cable->link, now(cable));
	report_stall(cable);
	report_faults(cable);
}

static int64_t if_ahead(const struct cable *cable, int64_t time) {
	return time > now(cable) ? time : TIME_NEVER;
}

int64_t cable_deadline(const struct cable *cable) {
	/* The last bytes are written after the console has looked whether it may exit. */
	if (netplay_is_closing(cable->netplay) && cable_is_settled(cable) &&
	    cable->port.state == PORT_OPEN) {
		return now(cable) + 1;
	}
	int64_t due = time_sooner(link_deadline(&cable->link), lobby_deadline(&cable->lobby));
	due = time_sooner(due,
			  time_sooner(classic_deadline(&cable->classic), autopilot_due(cable)));
	due = time_sooner(due, if_ahead(cable, cable->link.diagnosis.until));
	return time_sooner(due, if_ahead(cable, cable->classic_until));
}

bool cable_flush(struct cable *cable, int64_t time) {
	const struct link *link = &cable->link;
	link_tick(&cable->link, time);
	return link->state != LINK_UP || (!stream_has_news(&link->stream) && link->line.size == 0 &&
					  link->line.packet_sent == link->line.packet_size);
}

bool cable_is_settled(const struct cable *cable) {
	return link_is_settled(&cable->link);
}

struct netplay_notice cable_trouble(const struct cable *cable) {
	switch (cable->port.state) {
	case PORT_OFF:
		return netplay_notice("The cable is switched off",
				      "Choose Port, and pick the one that the cable is on.");
	case PORT_UNCHOSEN:
		return netplay_notice("Which port is the cable on?",
				      "Choose Port, and pick it from the list. It is remembered.");
	case PORT_OPENING:
	case PORT_FAILED:
		return netplay_notice(cable->port.problem, cable->port.remedy);
	case PORT_OPEN:
		break;
	}
	/* Its greetings go unanswered because we are told not to answer. */
	if (fault(cable) == FAULT_ONE_WAY && cable->link.classic_only) {
		return netplay_notice("A baudcade is calling",
				      "Set Protocol to auto to meet it, or start a classic match.");
	}
	return netplay_notice(diagnosis_problem(fault(cable)), diagnosis_remedy(fault(cable)));
}

const struct game *cable_invitation(const struct cable *cable, struct text *line) {
	const struct member *member = lobby_waiting(&cable->lobby);
	if (cable->link.state == LINK_UP && member != NULL) {
		text_add(line, "%s is waiting on the cable for %s", member->name,
			 cable->lobby.config.game->title);
		return cable->lobby.config.game;
	}
	if (now(cable) < cable->classic_until && classic_game() != NULL) {
		text_add(line, "A classic board is playing %s on the cable", classic_game()->title);
		return classic_game();
	}
	return NULL;
}

void cable_summarise(const struct cable *cable, struct text *json) {
	const struct netplay_traffic *traffic = &cable->netplay->traffic;
	const char *present = cable->link.established ? "extended" : "none";
	text_add(json,
		 ",\"link\":{\"peer\":\"%s\",\"rows_sent\":%" PRIu32 ",\"rows_received\":%" PRIu32
		 ",\"frames_ok\":%" PRIu32 ",\"frames_bad\":%" PRIu32 "}",
		 traffic->peer != NULL ? traffic->peer : present, traffic->rows_sent,
		 traffic->rows_received, cable->link.counts[READ_FRAME],
		 cable->link.counts[READ_BAD_FRAME]);
}
