/* From the list of rooms into one of them, and back. */
#include "baudcade/base/crc.h"
#include "baudcade/netplay/lan_parts.h"

#define CALL_AGAIN_MS 250
#define CALL_PATIENCE_MS 3000
#define LOOK_UP_AGAIN_MS 2000

static const struct party_notice endings[LAN_REASONS] = {
	[LAN_VANISHED] = {"The host has vanished",
			  "It was silent for 4 seconds. Check the network."},
	[LAN_LEFT] = {"The host has closed the room", "Join another, or host one yourself."},
	[LAN_FULL] = {"That room is full",
		      "It has eight players. Wait for a seat, or host a room."},
	[LAN_OTHER_VERSION] = {"That room runs another version",
			       "Install the same version of baudcade on every board."},
	[LAN_TOO_MUCH] = {"The connection was dropped",
			  "One end sent more than the limits allow. Try joining again."},
	[LAN_NONSENSE] = {"The connection was dropped",
			  "One end sent what no baudcade sends. Try joining again."},
};

/* Answers to any earlier search no longer count. */
static void begin_search(struct console *console, enum lan_role role) {
	struct lan *lan = console->lan;
	lan->role = role;
	lan->ask_due = console->now;
	lan->search.transport = lan->transport;
	lan->search.port = (uint16_t)settings_number(console->settings, SETTING_LAN_PORT);
	lan->search.number = crc_number(lan->search.number, console->options.session);
	lan->search.rounds = 0;
	lan->search.count = 0;
	lan->name[0] = '\0';
}

static bool open_socket(struct console *console) {
	struct lan *lan = console->lan;
	char remedy[sizeof(lan->trouble.remedy)];
	struct text problem = TEXT_IN(remedy);
	if (lan->transport->open(lan->transport->context, 0, &problem)) {
		return true;
	}
	text_add(&problem, ". Check that this board may use IPv4, and come back to this screen.");
	lan_complain(console, "The network cannot be used", remedy);
	return false;
}

void guest_browse(struct console *console) {
	struct lan *lan = console->lan;
	if (lan->role == ROLE_HOST) {
		lan_close(console);
	} else if (lan->role == ROLE_GUEST) {
		party_end(&lan->party, NULL, NULL);
	}
	peer_end(&lan->peers[PARTY_HOST], LAN_LEFT);
	if (lan->role != ROLE_CLOSED || open_socket(console)) {
		begin_search(console, ROLE_BROWSING);
	}
}

void guest_call(struct console *console, struct lan_address address) {
	struct lan *lan = console->lan;
	begin_search(console, ROLE_CALLING);
	address.port = address.port != 0 ? address.port : lan->search.port;
	lan->room = (struct room){.address = address};
	lan->called = console->now;
	lan->trouble = (struct party_notice){0};
}

void guest_call_named(struct console *console, const char *string) {
	struct lan_address address = {0};
	char name[LAN_NAME_SIZE];
	if (lan_parse_address(string, &address)) {
		guest_call(console, address);
	} else if (lan_parse_name(string, name, &address.port)) {
		guest_call(console, (struct lan_address){.port = address.port});
		TEXT_SET(console->lan->name, "%s", name);
	}
}

/* The host may be a board that is still starting, so the search goes on. */
void lan_name_found(struct console *console, uint32_t host) {
	struct lan *lan = console->lan;
	if (lan->role != ROLE_CALLING || lan->name[0] == '\0') {
		return;
	}
	if (host != 0) {
		guest_call(console, (struct lan_address){host, lan->room.address.port});
	} else if (lan->trouble.notice[0] == '\0') {
		static const char ending[] = " is not found yet";
		char notice[sizeof(lan->trouble.notice)];
		TEXT_SET(notice, "%.*s%s", (int)(sizeof(notice) - sizeof(ending)), lan->name,
			 ending);
		lan_complain(
			console, notice,
			"Check the name and the network, or join by the address that the host's "
			"room shows.");
	}
}

enum lan_reason guest_obstacle(const struct lan *lan, const struct room *room) {
	return room->answer.version != lan->version ? LAN_OTHER_VERSION
	       : room->answer.full                  ? LAN_FULL
						    : LAN_REASONS;
}

static void give_up(struct console *console, enum lan_reason reason) {
	lan_complain(console, endings[reason].notice, endings[reason].remedy);
	begin_search(console, ROLE_BROWSING);
}

/* Connecting waits for the next tick, since the transport is in the middle of reading. */
void guest_hear_answer(struct console *console, const struct room *room) {
	struct lan *lan = console->lan;
	if (room->answer.search != lan->search.number) {
		return;
	}
	if (lan->role == ROLE_BROWSING || lan->role == ROLE_CALLING) {
		search_hear(&lan->search, room);
	}
}

static void connect(struct console *console, struct room room) {
	struct lan *lan = console->lan;
	if (guest_obstacle(lan, &room) != LAN_REASONS) {
		give_up(console, guest_obstacle(lan, &room));
		return;
	}
	int connection =
		lan->transport->connect(lan->transport->context, room.address, lan->version);
	if (connection >= 0) {
		lan->role = ROLE_CONNECTING;
		lan->room = room;
		lan->trouble = (struct party_notice){0};
		peer_begin(&lan->peers[PARTY_HOST], lan->transport, connection, PARTY_MEMBERS_MAX,
			   console->now);
	}
}

void guest_enter(struct console *console) {
	struct lan *lan = console->lan;
	lan->role = ROLE_GUEST;
	party_begin(&lan->party, false, 0);
	party_enter(&lan->party);
}

/* A table of results stays up, unless the player has done with it and asked for a rematch. */
static void leave_party(struct console *console, const char *notice) {
	struct lan *lan = console->lan;
	enum runner_phase phase = console->runner.phase;
	bool reading = phase == RUNNER_OVER && !lan->party.ready;
	party_end(&lan->party, reading ? notice : NULL, NULL);
	if (!reading) {
		screen_close_above(&console->ui, &rooms_screen);
	}
	if (phase == RUNNER_RUNNING) {
		lan->deaf_until = console->now + RUNNER_ENDING_MS;
	}
}

void guest_lose_host(struct console *console, enum lan_reason reason) {
	struct lan *lan = console->lan;
	if (lan->role == ROLE_CONNECTING && reason == LAN_VANISHED) {
		guest_call(console, lan->room.address);
		return;
	}
	/* After the last of --matches, whoever exits first has done nothing wrong. */
	bool expected = autopilot_is_done(&console->runner.autopilot);
	if (lan->role == ROLE_GUEST) {
		leave_party(console, endings[reason].notice);
	}
	if (expected) {
		begin_search(console, ROLE_BROWSING);
	} else {
		give_up(console, reason);
	}
}

static bool picks_by_itself(const struct console *console) {
	return console->options.bot > 0 && console->options.join == NULL;
}

static void call_again(struct console *console) {
	struct lan *lan = console->lan;
	bool allowed = lan_may_speak(console, lan->room.address.host);
	if (allowed) {
		search_ask(&lan->search, lan->room.address);
	}
	if (lan->trouble.notice[0] != '\0' || console->now - lan->called < CALL_PATIENCE_MS) {
		return;
	}
	if (picks_by_itself(console)) {
		begin_search(console, ROLE_BROWSING);
		return;
	}
	char notice[sizeof(lan->trouble.notice)];
	struct text text = TEXT_IN(notice);
	lan_format_address(lan->room.address, &text);
	text_add(&text, allowed ? " does not answer yet" : " is on another network");
	lan_complain(console, notice,
		     allowed ? "Open a room there, or check the address and firewall."
			     : "Connect to that network, or set lan.peers to any on both boards.");
}

/* The computer, left to itself, joins the first room that would have it. */
static void follow_list(struct console *console) {
	struct lan *lan = console->lan;
	if (!picks_by_itself(console) || screen_top(&console->ui) != &rooms_screen ||
	    autopilot_is_done(&console->runner.autopilot)) {
		return;
	}
	for (int i = 0; i < lan->search.count; i++) {
		if (guest_obstacle(lan, &lan->search.rooms[i]) == LAN_REASONS) {
			guest_call(console, lan->search.rooms[i].address);
			return;
		}
	}
}

void guest_tick(struct console *console) {
	struct lan *lan = console->lan;
	if (lan->role == ROLE_CALLING && lan->search.count > 0) {
		connect(console, lan->search.rooms[0]);
	} else if (lan->role == ROLE_BROWSING) {
		follow_list(console);
	}
	if (lan->role == ROLE_CALLING && console->now >= lan->ask_due && lan->name[0] != '\0') {
		lan->ask_due = console->now + LOOK_UP_AGAIN_MS;
		address_book_refresh(&lan->book, lan->transport, console->now);
		lan->transport->look_up(lan->transport->context, lan->name);
	} else if (lan->role == ROLE_CALLING && console->now >= lan->ask_due) {
		lan->ask_due = console->now + CALL_AGAIN_MS;
		call_again(console);
	} else if (lan->role == ROLE_BROWSING && console->now >= lan->ask_due) {
		lan->ask_due = console->now + SEARCH_ROUND_MS;
		address_book_refresh(&lan->book, lan->transport, console->now);
		search_round(&lan->search, &lan->book, console->now);
	}
}

int64_t guest_deadline(const struct lan *lan) {
	return lan->role == ROLE_BROWSING || lan->role == ROLE_CALLING ? lan->ask_due : TIME_NEVER;
}
