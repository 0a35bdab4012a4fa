/* Hosting a room: its port, answers to those who look for it, and who is let in. */
#include "baudcade/netplay/lan_parts.h"

#define ANSWERS_PER_SECOND 200

static bool take_port(struct console *console) {
	struct lan *lan = console->lan;
	int first = settings_number(console->settings, SETTING_LAN_PORT);
	char cause[48];
	for (int port = first; port < first + SEARCH_PORTS; port++) {
		struct text problem = TEXT_IN(cause);
		if (lan->transport->open(lan->transport->context, (uint16_t)port, &problem)) {
			lan->room.address.port = (uint16_t)port;
			return true;
		}
	}
	char remedy[sizeof(lan->trouble.remedy)];
	TEXT_SET(remedy, "UDP ports %d to %d: %s. Close a room, or change lan.port.", first,
		 first + SEARCH_PORTS - 1, cause);
	lan_complain(console, "A room cannot be opened", remedy);
	return false;
}

void host_open(struct console *console, int quorum) {
	struct lan *lan = console->lan;
	lan_close(console);
	lan->trouble = (struct party_notice){0};
	if (!take_port(console)) {
		guest_browse(console);
		return;
	}
	lan->role = ROLE_HOST;
	address_book_refresh(&lan->book, lan->transport, console->now);
	party_begin(&lan->party, true, quorum);
	party_enter(&lan->party);
}

/* A board that is on no network yet watches for its address, which the lobby shows. */
int64_t host_deadline(const struct lan *lan) {
	bool alone = address_is_loopback(address_book_own(&lan->book));
	return alone ? lan->book.read_at + SEARCH_ROUND_MS : TIME_NEVER;
}

void host_tick(struct console *console) {
	struct lan *lan = console->lan;
	if (console->now >= host_deadline(lan)) {
		address_book_refresh(&lan->book, lan->transport, console->now);
	}
}

void host_answer(struct console *console, struct lan_address to, uint32_t search) {
	struct lan *lan = console->lan;
	if (!budget_spend(&lan->answers, console->now, 1, ANSWERS_PER_SECOND)) {
		return;
	}
	struct discovery answer = {
		.kind = DISCOVERY_ANSWER,
		.search = search,
		.version = lan->version,
		.room = console->options.session,
		.players = (uint8_t)party_count(&lan->party),
		.playing = party_is_playing(&lan->party),
		.full = party_vacancy(&lan->party) < 0,
	};
	TEXT_SET(answer.name, "%s", lan->party.members[PARTY_HOST].name);
	uint8_t bytes[DISCOVERY_SIZE];
	discovery_encode(&answer, bytes);
	lan->transport->post(lan->transport->context, to, bytes, sizeof(bytes));
}

void host_admit(struct console *console, int connection, uint32_t version) {
	struct lan *lan = console->lan;
	int member = party_vacancy(&lan->party);
	if (version != lan->version || member < 0) {
		lan->transport->disconnect(lan->transport->context, connection,
					   version != lan->version ? LAN_OTHER_VERSION : LAN_FULL);
		return;
	}
	peer_begin(&lan->peers[member], lan->transport, connection, 1, console->now);
	party_admit(&lan->party, member);
}

void host_lose_guest(struct console *console, int member, enum lan_reason reason) {
	static const char *const faults[LAN_REASONS] = {
		[LAN_VANISHED] = "has stopped answering",
		[LAN_TOO_MUCH] = "sent more than the limits allow",
		[LAN_NONSENSE] = "sent what no baudcade sends",
	};
	struct party *party = &console->lan->party;
	if (faults[reason] != NULL) {
		char line[SCREEN_COLUMNS + MATCH_NAME_SIZE];
		const char *name = party->members[member].name;
		TEXT_SET(line, "LAN: %s %s, and is out", name[0] != '\0' ? name : "A guest",
			 faults[reason]);
		console->host.complain(console->host.context, line);
	}
	party_remove(party, member, faults[reason] != NULL);
}
