/* Between the shell's transport and the party, for a host and a guest alike. */
#include "baudcade/base/crc.h"
#include "baudcade/netplay/cable.h"
#include "baudcade/netplay/lan_parts.h"

#define PEERS_ANY 1

size_t lan_size(void) {
	return sizeof(struct lan);
}

static bool is_in_party(const struct lan *lan) {
	return lan->role == ROLE_GUEST || lan->role == ROLE_HOST;
}

static void send(struct console *console, int member, const struct message *message) {
	struct lan *lan = console->lan;
	peer_send(&lan->peers[member], console->now, message, party_count(&lan->party));
}

static void describe(const struct console *console, struct text *line) {
	const struct lan *lan = console->lan;
	struct lan_address address = lan->room.address;
	address.host = lan->role == ROLE_HOST ? address_book_own(&lan->book) : address.host;
	if (address.port == settings_number(console->settings, SETTING_LAN_PORT)) {
		address.port = 0;
	}
	text_add(line, "This room is at ");
	lan_format_address(address, line);
}

const struct party_transport lan_party_transport = {
	.title = "Room",
	.peer = "lan",
	.opponent = OPPONENT_LAN,
	.send = send,
	.leave = guest_browse,
	.describe = describe,
};

void lan_open(struct console *console) {
	struct lan *lan = console->lan;
	lan->transport = console->host.network;
	if (lan->transport == NULL) {
		const char *problem = "This build has no LAN play. Build it with libenet-dev.";
		console->host.complain(console->host.context, problem);
		console_notify(console, "%s", problem);
		console->ui.exit = console->options.game != NULL ? UI_FAILED : console->ui.exit;
		return;
	}
	lan->version = crc_number(cable_rules(), MESSAGE_PROTOCOL);
	lan->trouble = (struct party_notice){0};
	party_init(&lan->party, console, &lan_party_transport);
	screen_open(&console->ui, &rooms_screen);

	const struct console_options *options = &console->options;
	if (console->ui.starting && options->host > 0) {
		host_open(console, options->host);
		return;
	}
	guest_browse(console);
	if (console->ui.starting && options->join != NULL && lan->role == ROLE_BROWSING) {
		guest_call_named(console, options->join);
	}
}

void lan_close(struct console *console) {
	struct lan *lan = console->lan;
	if (is_in_party(lan)) {
		party_end(&lan->party, NULL, NULL);
	}
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		lan->peers[i].transport = NULL;
	}
	if (lan->role != ROLE_CLOSED) {
		lan->transport->close(lan->transport->context);
	}
	lan->role = ROLE_CLOSED;
	lan->search.count = 0;
}

void lan_complain(struct console *console, const char *notice, const char *remedy) {
	struct party_notice *trouble = &console->lan->trouble;
	TEXT_SET(trouble->notice, "%s", notice);
	TEXT_SET(trouble->remedy, "%s", remedy);
	char line[sizeof(*trouble) + sizeof("LAN: . ")];
	TEXT_SET(line, "LAN: %s. %s", notice, remedy);
	console->host.complain(console->host.context, line);
}

bool lan_may_speak(struct console *console, uint32_t host) {
	struct lan *lan = console->lan;
	return settings_number(console->settings, SETTING_LAN_PEERS) == PEERS_ANY ||
	       address_book_has(&lan->book, lan->transport, console->now, host);
}

void lan_lose(struct console *console, int member, enum lan_reason reason) {
	peer_end(&console->lan->peers[member], reason);
	if (console->lan->role == ROLE_HOST) {
		host_lose_guest(console, member, reason);
	} else {
		guest_lose_host(console, reason);
	}
}

bool lan_datagram(struct console *console, struct lan_address from, const uint8_t *bytes,
		  size_t size) {
	struct lan *lan = console->lan;
	if (!lan_may_speak(console, from.host)) {
		return false;
	}
	struct room room = {from, .heard = console->now};
	if (!discovery_decode(&room.answer, bytes, size)) {
		/* A guest that has just been turned away still has a farewell to acknowledge. */
		return lan->role == ROLE_HOST || address_equal(from, lan->room.address);
	}
	if (room.answer.kind == DISCOVERY_QUESTION && lan->role == ROLE_HOST) {
		host_answer(console, from, room.answer.search);
	} else if (room.answer.kind == DISCOVERY_ANSWER) {
		guest_hear_answer(console, &room);
	}
	return false;
}

static int find_member(const struct lan *lan, int connection) {
	int member = PARTY_MEMBERS_MAX - 1;
	while (member >= 0 && !peer_is_on(&lan->peers[member], connection)) {
		member--;
	}
	return member;
}

void lan_connected(struct console *console, int connection, uint32_t version) {
	struct lan *lan = console->lan;
	if (lan->role == ROLE_HOST) {
		host_admit(console, connection, version);
	} else if (find_member(lan, connection) < 0) {
		lan->transport->disconnect(lan->transport->context, connection, LAN_LEFT);
	}
}

void lan_received(struct console *console, int connection, const uint8_t *bytes, size_t size) {
	struct lan *lan = console->lan;
	int member = find_member(lan, connection);
	if (member < 0) {
		return;
	}
	if (!peer_hear(&lan->peers[member], console->now, size)) {
		lan_lose(console, member, LAN_TOO_MUCH);
		return;
	}
	if (lan->role == ROLE_CONNECTING) {
		guest_enter(console);
	}
	struct message message;
	enum packet_step step;
	while ((step = packet_next(&bytes, &size, &message)) == PACKET_MESSAGE) {
		party_receive(&lan->party, member, &message);
	}
	if (step == PACKET_BROKEN) {
		lan_lose(console, member, LAN_NONSENSE);
	}
}

void lan_disconnected(struct console *console, int connection, uint32_t reason) {
	int member = find_member(console->lan, connection);
	if (member >= 0) {
		lan_lose(console, member, reason < LAN_REASONS ? reason : LAN_LEFT);
	}
}

void lan_subnets_changed(struct console *console) {
	struct lan *lan = console->lan;
	address_book_refresh(&lan->book, lan->transport, console->now);
	/* The first round asks on every port, and the new subnets have not had it. */
	lan->search.rounds = 0;
	lan->ask_due = console->now;
}

void lan_tick(struct console *console) {
	struct lan *lan = console->lan;
	if (lan->role == ROLE_CLOSED) {
		return;
	}
	if (is_in_party(lan)) {
		party_tick(&lan->party);
	}
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		if (!peer_tick(&lan->peers[i], console->now)) {
			lan_lose(console, i, LAN_VANISHED);
		}
	}
	if (lan->role == ROLE_HOST) {
		host_tick(console);
	} else {
		guest_tick(console);
	}
}

int64_t lan_deadline(const struct console *console) {
	const struct lan *lan = console->lan;
	if (lan->role == ROLE_CLOSED) {
		return TIME_NEVER;
	}
	int64_t due = lan->role == ROLE_HOST ? host_deadline(lan) : guest_deadline(lan);
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		due = time_sooner(due, peer_deadline(&lan->peers[i]));
	}
	return due;
}

bool lan_is_settled(const struct console *console) {
	const struct lan *lan = console->lan;
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		if (peer_has_unsent(&lan->peers[i])) {
			return false;
		}
	}
	return !is_in_party(lan) || lan->transport->is_settled(lan->transport->context);
}
