#include "baudcade/netplay/lan.h"

#include <string.h>

#include "baudcade/base/crc.h"

#define ANSWERS_PER_SECOND 200
#define CALL_AGAIN_MS 250
#define CALL_PATIENCE_MS 3000
#define LOOK_UP_AGAIN_MS 2000

static int64_t now(const struct lan *lan) {
	return netplay_now(lan->netplay);
}

static bool is_in_room(const struct lan *lan) {
	return lan->role == ROLE_GUEST || lan->role == ROLE_HOST;
}

static bool is_rejoining(const struct lan *lan) {
	return lan->role == ROLE_GUEST && lan->peers[LOBBY_HOST].state == PEER_CUT_OFF;
}

static bool is_searching(const struct lan *lan) {
	return lan->role == ROLE_BROWSING || lan->role == ROLE_CALLING || is_rejoining(lan);
}

static void send(void *context, int member, const struct message *message) {
	struct lan *lan = context;
	peer_send(&lan->peers[member], now(lan), message, lobby_count(&lan->lobby));
}

void lan_init(struct lan *lan, struct netplay *netplay, const struct lan_transport *transport) {
	lan->netplay = netplay;
	lan->transport = transport;
	lan->protocol = MESSAGE_PROTOCOL;
	lan->cut_off = now(lan) - RUNNER_ENDING_MS;
	lobby_init(&lan->lobby, netplay,
		   (struct lobby_transport){"lan", OPPONENT_LAN, .context = lan, send});
}

void lan_close(struct lan *lan) {
	if (lan->role != ROLE_CLOSED) {
		lobby_disconnect(&lan->lobby, NULL, NULL);
		lan->transport->close(lan->transport->context);
	}
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		lan->peers[i].state = PEER_NONE;
	}
	memset(lan->knocks, 0, sizeof(lan->knocks));
	lan->role = ROLE_CLOSED;
	lan->was_online = false;
	lan->search.count = 0;
	lan->trouble = (struct netplay_notice){0};
}

/* Shows what went wrong and what to do about it, and has the log keep both. */
static void report(struct lan *lan, const char *notice, const char *remedy) {
	lan->trouble = netplay_notice(notice, remedy);
	netplay_say(lan->netplay, NETPLAY_LOG, "LAN: %s. %s", notice, remedy);
}

static bool may_speak(struct lan *lan, uint32_t host) {
	return lan->netplay->settings.any_subnet ||
	       address_book_has(&lan->book, lan->transport, now(lan), host);
}

/* A guest: from the list of rooms into one of them, and back */

static const struct netplay_notice endings[LAN_REASONS] = {
	[LAN_VANISHED] = {"The host has vanished",
			  "It was silent for over 30 seconds. Check the network."},
	[LAN_LEFT] = {"The host has closed the room", "Join another, or host one yourself."},
	[LAN_FULL] = {"That room is full",
		      "It has eight players. Wait for a seat, or host a room."},
	[LAN_OTHER_VERSION] = {"That room runs another version",
			       "Install the same version of baudcade on every board."},
	[LAN_TOO_MUCH] = {"The connection was dropped",
			  "One end sent more than the limits allow. Try joining again."},
	[LAN_NONSENSE] = {"The connection was dropped",
			  "One end sent what no baudcade sends. Try joining again."},
	[LAN_LOCKED] = {"That room is locked", "Ask its host to unlock it, or host a room."},
	[LAN_REMOVED] = {"The host has removed you", "Join another room, or host one yourself."},
	[LAN_TOO_LATE] = {"Your seat is no longer held",
			  "This board was cut off for too long. Join the room again."},
};

/* Answers to any earlier search no longer count. */
static void begin_search(struct lan *lan, enum lan_role role) {
	lan->role = role;
	lan->ask_due = now(lan);
	lan->search.transport = lan->transport;
	lan->search.protocol = lan->protocol;
	lan->search.port = lan->netplay->settings.lan_port;
	lan->search.number = crc_number(lan->search.number, lan->netplay->session);
	lan->search.rounds = 0;
	lan->search.count = 0;
	lan->name[0] = '\0';
}

static void open_and_browse(struct lan *lan) {
	char remedy[sizeof(lan->trouble.remedy)];
	struct text problem = TEXT_IN(remedy);
	if (lan->role != ROLE_CLOSED ||
	    lan->transport->open(lan->transport->context, 0, &problem)) {
		begin_search(lan, ROLE_BROWSING);
		return;
	}
	text_add(&problem, ". Check that this board may use IPv4, and come back to this screen.");
	report(lan, "The network cannot be used", remedy);
}

void lan_browse(struct lan *lan) {
	if (lan->role == ROLE_HOST) {
		lan_close(lan);
	}
	lobby_disconnect(&lan->lobby, NULL, NULL);
	peer_end(&lan->peers[LOBBY_HOST], LAN_LEFT);
	lan->trouble = (struct netplay_notice){0};
	lan->picks_room = netplay_is_unattended(lan->netplay);
	open_and_browse(lan);
}

void lan_call(struct lan *lan, struct lan_address address) {
	begin_search(lan, ROLE_CALLING);
	address.port = address.port != 0 ? address.port : lan->search.port;
	lan->room = (struct room){.address = address};
	lan->called = now(lan);
	lan->trouble = (struct netplay_notice){0};
}

void lan_call_named(struct lan *lan, const char *string) {
	struct lan_address address = {0};
	char name[LAN_NAME_SIZE];
	lan->picks_room = false;
	if (lan_parse_address(string, &address)) {
		lan_call(lan, address);
	} else if (lan_parse_name(string, name, &address.port)) {
		lan_call(lan, (struct lan_address){.port = address.port});
		TEXT_SET(lan->name, "%s", name);
	}
}

/* The host may be a board that is still starting, so the search goes on. */
void lan_name_found(struct lan *lan, uint32_t host) {
	if (lan->role != ROLE_CALLING || lan->name[0] == '\0') {
		return;
	}
	if (host != 0) {
		lan_call(lan, (struct lan_address){host, lan->room.address.port});
	} else if (lan->trouble.notice[0] == '\0') {
		static const char ending[] = " is not found yet";
		char notice[sizeof(lan->trouble.notice)];
		TEXT_SET(notice, "%.*s%s", (int)(sizeof(notice) - sizeof(ending)), lan->name,
			 ending);
		report(lan, notice,
		       "Check the name and the network, or join by the address that the host's "
		       "room shows.");
	}
}

enum lan_reason lan_obstacle(const struct lan *lan, const struct room *room) {
	return room->answer.protocol != lan->protocol ? LAN_OTHER_VERSION
	       : room->answer.locked                  ? LAN_LOCKED
	       : room->answer.full                    ? LAN_FULL
						      : LAN_REASONS;
}

static void give_up(struct lan *lan, enum lan_reason reason) {
	report(lan, endings[reason].notice, endings[reason].remedy);
	begin_search(lan, ROLE_BROWSING);
}

static void connect(struct lan *lan, struct room room) {
	if (lan_obstacle(lan, &room) != LAN_REASONS) {
		give_up(lan, lan_obstacle(lan, &room));
		return;
	}
	int connection =
		lan->transport->connect(lan->transport->context, room.address, lan->protocol);
	if (connection >= 0) {
		lan->role = ROLE_CONNECTING;
		lan->room = room;
		lan->trouble = (struct netplay_notice){0};
		peer_begin(&lan->peers[LOBBY_HOST], lan->transport,
			   lan->transport->secret(lan->transport->context), LOBBY_MEMBERS_MAX,
			   now(lan));
		peer_attach(&lan->peers[LOBBY_HOST], connection, now(lan));
	}
}

/* The room is known by its number, since its address may have changed. */
static void reconnect(struct lan *lan) {
	for (int i = 0; i < lan->search.count && is_rejoining(lan); i++) {
		const struct room *room = &lan->search.rooms[i];
		/* Another room in its place will say that our seat is gone. */
		if (room->answer.room != lan->room.answer.room &&
		    !address_equal(room->address, lan->room.address)) {
			continue;
		}
		int connection = lan->transport->connect(lan->transport->context, room->address,
							 lan->protocol);
		if (connection >= 0) {
			lan->room.address = room->address;
			peer_attach(&lan->peers[LOBBY_HOST], connection, now(lan));
		}
	}
}

/* A table of results stays up, unless the player has done with it and asked for a rematch. */
static void leave_room(struct lan *lan, const char *notice) {
	enum runner_phase phase = lan->netplay->runner->phase;
	bool decided = phase == RUNNER_OVER || (phase != RUNNER_IDLE && lan->lobby.rival_forfeited);
	bool reading = decided && lan->lobby.state != LOBBY_REMATCH;
	lobby_disconnect(&lan->lobby, reading ? notice : NULL, NULL);
	if (!reading) {
		lobby_leave(&lan->lobby);
	}
	if (phase == RUNNER_RUNNING || phase == RUNNER_PAUSED) {
		lan->cut_off = now(lan);
	}
}

static void lose_host(struct lan *lan, enum lan_reason reason) {
	if (lan->role == ROLE_CONNECTING && reason == LAN_VANISHED) {
		lan_call(lan, lan->room.address);
		return;
	}
	/* After the last of --matches, whoever exits first has done nothing wrong. */
	bool expected = netplay_is_closing(lan->netplay);
	bool cut_off = reason == LAN_VANISHED || reason == LAN_TOO_LATE;
	bool in_lobby = lan->lobby.state == LOBBY_WAITING || lan->lobby.state == LOBBY_READY;
	if (lan->role == ROLE_GUEST) {
		leave_room(lan, endings[reason].notice);
	}
	lan->picks_room &= reason != LAN_REMOVED;
	if (expected) {
		begin_search(lan, ROLE_BROWSING);
	} else if (cut_off && in_lobby) {
		lan_call(lan, lan->room.address);
	} else {
		give_up(lan, reason);
	}
}

static void call_again(struct lan *lan) {
	bool allowed = may_speak(lan, lan->room.address.host);
	if (allowed) {
		search_ask(&lan->search, lan->room.address);
	}
	if (lan->trouble.notice[0] != '\0' || now(lan) - lan->called < CALL_PATIENCE_MS) {
		return;
	}
	if (lan->picks_room) {
		begin_search(lan, ROLE_BROWSING);
		return;
	}
	char notice[sizeof(lan->trouble.notice)];
	struct text text = TEXT_IN(notice);
	lan_format_address(lan->room.address, &text);
	text_add(&text, allowed ? " does not answer yet" : " is on another network");
	report(lan, notice,
	       allowed ? "Open a room there, or check the address and firewall."
		       : "Connect to that network, or set lan.peers to any on both boards.");
}

static void pick_room(struct lan *lan) {
	for (int i = 0; i < lan->search.count; i++) {
		if (lan_obstacle(lan, &lan->search.rooms[i]) == LAN_REASONS) {
			lan_call(lan, lan->search.rooms[i].address);
			return;
		}
	}
}

static void tick_search(struct lan *lan) {
	if (lan->role == ROLE_CALLING && lan->search.count > 0) {
		connect(lan, lan->search.rooms[0]);
	} else if (lan->role == ROLE_BROWSING && lan->picks_room &&
		   lan->lobby.state == LOBBY_AWAY && !netplay_is_closing(lan->netplay)) {
		pick_room(lan);
	}
	reconnect(lan);
	if (!is_searching(lan) || now(lan) < lan->ask_due) {
		return;
	}
	if (lan->role == ROLE_BROWSING) {
		lan->ask_due = now(lan) + SEARCH_ROUND_MS;
		address_book_refresh(&lan->book, lan->transport, now(lan));
		search_round(&lan->search, &lan->book, now(lan));
	} else if (is_rejoining(lan)) {
		lan->ask_due = now(lan) + CALL_AGAIN_MS;
		search_follow(&lan->search, &lan->book, lan->room.address,
			      may_speak(lan, lan->room.address.host));
	} else if (lan->name[0] != '\0') {
		lan->ask_due = now(lan) + LOOK_UP_AGAIN_MS;
		address_book_refresh(&lan->book, lan->transport, now(lan));
		lan->transport->look_up(lan->transport->context, lan->name);
	} else {
		lan->ask_due = now(lan) + CALL_AGAIN_MS;
		call_again(lan);
	}
}

/* A host: its port, answers to those who look for it, and who is let in */

static bool take_port(struct lan *lan) {
	int first = lan->netplay->settings.lan_port;
	char cause[48];
	for (int port = first; port < first + SEARCH_PORTS; port++) {
		struct text problem = TEXT_IN(cause);
		if (lan->transport->open(lan->transport->context, (uint16_t)port, &problem)) {
			lan->room.address = (struct lan_address){.port = (uint16_t)port};
			return true;
		}
	}
	char remedy[sizeof(lan->trouble.remedy)];
	TEXT_SET(remedy, "UDP ports %d to %d: %s. Close a room, or change lan.port.", first,
		 first + SEARCH_PORTS - 1, cause);
	report(lan, "A room cannot be opened", remedy);
	return false;
}

void lan_host(struct lan *lan, const struct match_config *config, int quorum) {
	lan_close(lan);
	if (!take_port(lan)) {
		open_and_browse(lan);
		return;
	}
	lan->role = ROLE_HOST;
	lan->other_version = lan->locked = false;
	lan->doubt_until = now(lan);
	address_book_refresh(&lan->book, lan->transport, now(lan));
	lobby_connect(&lan->lobby, LOBBY_HOSTING, quorum);
	lobby_enter(&lan->lobby, config);
}

/* Such a board never knocks, so its question is all that the host hears of it. */
static void name_other_version(struct lan *lan, uint32_t host) {
	char address[ADDRESS_TEXT_SIZE];
	struct text text = TEXT_IN(address);
	lan_format_address((struct lan_address){.host = host}, &text);
	lan->other_version = true;
	netplay_say(lan->netplay, NETPLAY_NOTICE, "%s runs another version, and cannot join.",
		    address);
	netplay_say(lan->netplay, NETPLAY_LOG, "LAN: %s runs another version. %s", address,
		    endings[LAN_OTHER_VERSION].remedy);
}

static void answer(struct lan *lan, struct lan_address to, const struct discovery *question) {
	if (!rate_limit_spend(&lan->answers, now(lan), 1, ANSWERS_PER_SECOND)) {
		return;
	}
	if (question->protocol != lan->protocol && !lan->other_version) {
		name_other_version(lan, to.host);
	}
	struct discovery room = {
		.kind = DISCOVERY_ANSWER,
		.search = question->search,
		.protocol = lan->protocol,
		.room = lan->netplay->session,
		.players = (uint8_t)lobby_count(&lan->lobby),
		.playing = lobby_is_playing(&lan->lobby),
		.full = lobby_vacancy(&lan->lobby) < 0,
		.locked = lan->locked,
	};
	TEXT_SET(room.name, "%s", lan->lobby.members[LOBBY_HOST].name);
	uint8_t bytes[DISCOVERY_SIZE];
	discovery_encode(&room, bytes);
	lan->transport->post(lan->transport->context, to, bytes, sizeof(bytes));
}

/* When any of the others was last heard, or TIME_NEVER if there are none. */
static int64_t last_heard(const struct lan *lan) {
	int64_t last = TIME_NEVER;
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		const struct peer *peer = &lan->peers[i];
		if (peer->state != PEER_NONE && (last == TIME_NEVER || peer->heard > last)) {
			last = peer->heard;
		}
	}
	return last;
}

/* Nobody can be heard, so for all that this console can tell the fault is its own. */
static bool is_isolated(const struct lan *lan) {
	return is_in_room(lan) && last_heard(lan) <= now(lan) - LAN_GAP_MS;
}

static void turn_away(struct lan *lan, int connection, enum lan_reason reason) {
	lan->knocks[connection] = 0;
	lan->transport->disconnect(lan->transport->context, connection, reason);
}

static int find_holder(const struct lan *lan, uint64_t key) {
	int member = LOBBY_MEMBERS_MAX - 1;
	while (member >= 0 && (key == 0 || lan->peers[member].state == PEER_NONE ||
			       lan->peers[member].key != key)) {
		member--;
	}
	return member;
}

/* Takes a connection's first message. Returns the member that it speaks for, or -1. */
static int admit(struct lan *lan, int connection, const struct message *join) {
	bool again = join->join.again != 0;
	int member = again         ? find_holder(lan, peer_key_in(join))
		     : lan->locked ? -1
				   : lobby_vacancy(&lan->lobby);
	if (member < 0) {
		turn_away(lan, connection,
			  again         ? LAN_TOO_LATE
			  : lan->locked ? LAN_LOCKED
					: LAN_FULL);
		return -1;
	}
	if (last_heard(lan) <= now(lan) - LAN_DROP_OUT_MS) {
		lan->doubt_until = now(lan) + LAN_HOLD_MS - LAN_DROP_OUT_MS;
	}
	struct peer *peer = &lan->peers[member];
	if (!again) {
		peer_begin(peer, lan->transport, peer_key_in(join), 1, now(lan));
		lobby_admit(&lan->lobby, member);
	}
	lan->knocks[connection] = 0;
	peer_attach(peer, connection, now(lan));
	peer_greet(peer, now(lan), again);
	return member;
}

static const char *guest_name(const struct lan *lan, int member) {
	const char *name = lan->lobby.members[member].name;
	return name[0] != '\0' ? name : "A guest";
}

static void lose_guest(struct lan *lan, int member, enum lan_reason reason) {
	static const char *const faults[LAN_REASONS] = {
		[LAN_VANISHED] = "has stopped answering",
		[LAN_TOO_MUCH] = "sent more than the limits allow",
		[LAN_NONSENSE] = "sent what no baudcade sends",
	};
	if (faults[reason] != NULL) {
		netplay_say(lan->netplay, NETPLAY_LOG, "LAN: %s %s, and is out",
			    guest_name(lan, member), faults[reason]);
	}
	lobby_remove(&lan->lobby, member, faults[reason] != NULL, lan->peers[member].heard);
}

/* Both: between the platform's transport and the lobby */

/* This member is gone for good. */
static void lose(struct lan *lan, int member, enum lan_reason reason) {
	peer_end(&lan->peers[member], reason);
	if (lan->role == ROLE_HOST) {
		lose_guest(lan, member, reason);
	} else {
		lose_host(lan, reason);
	}
}

/* The connection has gone silent. The seat is held, and a guest looks for its room again. */
static void drop(struct lan *lan, int member) {
	if (!is_in_room(lan)) {
		lose(lan, member, LAN_VANISHED);
		return;
	}
	peer_detach(&lan->peers[member], LAN_VANISHED);
	if (lan->role == ROLE_HOST) {
		netplay_say(lan->netplay, NETPLAY_LOG, "LAN: %s is cut off; the seat is held",
			    guest_name(lan, member));
		lobby_set_cut_off(&lan->lobby, member, true);
	} else {
		netplay_say(lan->netplay, NETPLAY_LOG, "LAN: cut off from the host; calling again");
		begin_search(lan, ROLE_GUEST);
	}
}

/*
 * Only a host that still hears someone else knows that it is the guest who has vanished. Otherwise
 * the match has no result, except that a console whose own lead is out has left it.
 */
static void stop_waiting(struct lan *lan, int member) {
	if (lobby_is_stalled(&lan->lobby)) {
		lobby_concede(&lan->lobby);
	}
	if (lan->role == ROLE_HOST && (is_isolated(lan) || now(lan) < lan->doubt_until)) {
		lobby_annul(&lan->lobby, member);
	}
	lose(lan, member, LAN_VANISHED);
}

void lan_lock(struct lan *lan, bool locked) {
	lan->locked = locked;
}

void lan_remove(struct lan *lan, int member) {
	if (lan->role == ROLE_HOST && lan->peers[member].state != PEER_NONE) {
		lose(lan, member, LAN_REMOVED);
	}
}

bool lan_datagram(struct lan *lan, struct lan_address from, const uint8_t *bytes, size_t size) {
	if (!may_speak(lan, from.host)) {
		return false;
	}
	struct room room = {from, .heard = now(lan)};
	if (!discovery_decode(&room.answer, bytes, size)) {
		/* A guest that has just been turned away still has a farewell to acknowledge. */
		return lan->role == ROLE_HOST || address_equal(from, lan->room.address);
	}
	if (room.answer.kind == DISCOVERY_QUESTION && lan->role == ROLE_HOST) {
		answer(lan, from, &room.answer);
	} else if (room.answer.kind == DISCOVERY_ANSWER && is_searching(lan) &&
		   room.answer.search == lan->search.number) {
		/* Connecting waits for the next tick: the transport is in the middle of reading. */
		search_hear(&lan->search, &room);
	}
	return false;
}

static int find_member(const struct lan *lan, int connection) {
	int member = LOBBY_MEMBERS_MAX - 1;
	while (member >= 0 && !peer_is_on(&lan->peers[member], connection)) {
		member--;
	}
	return member;
}

void lan_connected(struct lan *lan, int connection, uint32_t protocol) {
	int member = find_member(lan, connection);
	if (lan->role == ROLE_HOST && protocol == lan->protocol) {
		lan->knocks[connection] = now(lan) + LAN_SILENCE_MS;
	} else if (lan->role == ROLE_HOST || member < 0) {
		turn_away(lan, connection, lan->role == ROLE_HOST ? LAN_OTHER_VERSION : LAN_LEFT);
	} else {
		peer_greet(&lan->peers[member], now(lan), lan->role == ROLE_GUEST);
	}
}

static bool take(struct lan *lan, int member, const struct message *message) {
	struct peer *peer = &lan->peers[member];
	if (peer->state != PEER_GREETING) {
		bool good = peer_take(peer, message);
		if (good && message->kind != MESSAGE_ACK) {
			lobby_receive(&lan->lobby, member, message);
		}
		return good;
	}
	if (message->kind != MESSAGE_JOIN || !peer_resume(peer, now(lan), message)) {
		return false;
	}
	if (lan->role == ROLE_CONNECTING) {
		lan->role = ROLE_GUEST;
		lobby_connect(&lan->lobby, LOBBY_GUEST, 0);
		lobby_enter(&lan->lobby, NULL);
	}
	if (lan->role == ROLE_HOST && message->join.again != 0) {
		netplay_say(lan->netplay, NETPLAY_LOG, "LAN: %s is back", guest_name(lan, member));
		lobby_set_cut_off(&lan->lobby, member, false);
	}
	return true;
}

static int answer_knock(struct lan *lan, int connection, const uint8_t *bytes, size_t size) {
	struct message join;
	bool fits = size <= LAN_PACKET_MAX;
	if (fits && packet_next(&bytes, &size, &join) == PACKET_MESSAGE &&
	    join.kind == MESSAGE_JOIN) {
		return admit(lan, connection, &join);
	}
	turn_away(lan, connection, fits ? LAN_NONSENSE : LAN_TOO_MUCH);
	return -1;
}

void lan_received(struct lan *lan, int connection, const uint8_t *bytes, size_t size) {
	int member = find_member(lan, connection);
	if (member < 0 && lan->knocks[connection] != 0) {
		member = answer_knock(lan, connection, bytes, size);
	}
	if (member < 0) {
		return;
	}
	if (!peer_hear(&lan->peers[member], now(lan), size)) {
		lose(lan, member, LAN_TOO_MUCH);
		return;
	}
	struct message message;
	enum packet_step step;
	do {
		step = packet_next(&bytes, &size, &message);
	} while (step == PACKET_MESSAGE && take(lan, member, &message));
	if (step != PACKET_END) {
		lose(lan, member, LAN_NONSENSE);
	}
}

void lan_disconnected(struct lan *lan, int connection, uint32_t reason) {
	int member = find_member(lan, connection);
	lan->knocks[connection] = 0;
	if (member >= 0 && reason == LAN_VANISHED) {
		drop(lan, member);
	} else if (member >= 0) {
		lose(lan, member, reason < LAN_REASONS ? reason : LAN_LEFT);
	}
}

void lan_subnets_changed(struct lan *lan) {
	address_book_refresh(&lan->book, lan->transport, now(lan));
	/* The first round asks on every port, and the new subnets have not had it. */
	lan->search.rounds = 0;
	lan->ask_due = now(lan);
}

static void report_isolation(struct lan *lan) {
	bool online = !address_is_loopback(address_book_own(&lan->book));
	lan->was_online = is_in_room(lan) && (lan->was_online || online);
	lan->lobby.unplugged = lan->was_online && !online;
	if (!is_isolated(lan)) {
		lobby_stall(&lan->lobby, NULL, NULL);
		return;
	}
	lobby_stall(&lan->lobby,
		    lan->role == ROLE_HOST ? "Nobody else can be heard"
					   : "The host cannot be heard",
		    "Check the network. Your seat is held for 30 seconds.");
}

void lan_tick(struct lan *lan) {
	if (is_in_room(lan) && lan->lobby.state == LOBBY_AWAY) {
		lan_browse(lan);
	}
	if (lan->role == ROLE_CLOSED) {
		return;
	}
	report_isolation(lan);
	lobby_tick(&lan->lobby);
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		if (peer_is_lost(&lan->peers[i], now(lan))) {
			stop_waiting(lan, i);
		} else if (!peer_tick(&lan->peers[i], now(lan))) {
			drop(lan, i);
		}
	}
	for (int i = 0; i < LAN_CONNECTIONS_MAX; i++) {
		if (lan->knocks[i] != 0 && now(lan) >= lan->knocks[i]) {
			turn_away(lan, i, LAN_VANISHED);
		}
	}
	tick_search(lan);
}

int64_t lan_deadline(const struct lan *lan) {
	if (lan->role == ROLE_CLOSED) {
		return TIME_NEVER;
	}
	int64_t due = is_searching(lan) ? lan->ask_due : TIME_NEVER;
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		due = time_sooner(due, peer_deadline(&lan->peers[i], now(lan)));
	}
	for (int i = 0; i < LAN_CONNECTIONS_MAX; i++) {
		due = time_sooner(due, lan->knocks[i] != 0 ? lan->knocks[i] : TIME_NEVER);
	}
	return time_sooner(due, lobby_deadline(&lan->lobby));
}

void lan_flush(struct lan *lan) {
	for (int i = 0; i < LOBBY_MEMBERS_MAX && is_in_room(lan); i++) {
		peer_tick(&lan->peers[i], now(lan));
	}
}

bool lan_awaits_return(const struct lan *lan) {
	for (int i = 0; i < LOBBY_MEMBERS_MAX && is_in_room(lan); i++) {
		const struct peer *peer = &lan->peers[i];
		if (peer->state != PEER_NONE && !peer_is_heard(peer, now(lan)) &&
		    peer->backlog_size > 0) {
			return true;
		}
	}
	return false;
}

bool lan_is_settled(const struct lan *lan) {
	for (int i = 0; i < LOBBY_MEMBERS_MAX && is_in_room(lan); i++) {
		if (peer_has_unsent(&lan->peers[i])) {
			return false;
		}
	}
	return !is_in_room(lan) ||
	       (!lan_awaits_return(lan) && lan->transport->is_settled(lan->transport->context));
}
