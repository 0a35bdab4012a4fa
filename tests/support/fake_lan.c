#include "support/fake_lan.h"

#include <stdlib.h>

#include "support/bench.h"
#include "support/test.h"

#define LOOPBACK 0x7f000001U
#define LOOPBACK_MASK 0xff000000U
#define FIRST_FREE_PORT 33000
#define REPEAT_MS 30
#define LOOK_MS 20

enum parcel_kind {
	DATAGRAM,
	CONNECT,
	ACCEPT,
	PACKET,
	DISCONNECT
};

struct parcel {
	enum parcel_kind kind;
	struct station *from, *to;
	uint32_t number; /* of the connection */
	uint32_t word;
	struct lan_address source;
	int64_t due;
	bool reliable;
	uint32_t hosts;
	struct parcel *next;
	size_t size;
	uint8_t *bytes;
};

static bool is_lost(struct fake_lan *network) {
	return rng_below(&network->rng, 100) < network->loss_percent;
}

static void ship(struct parcel head, const uint8_t *bytes, size_t size, bool reliable) {
	struct fake_lan *network = head.from->network;
	head.due = network->now + FAKE_LAN_STEP_MS + network->delay_ms;
	head.reliable = reliable;
	while (is_lost(network)) {
		if (!reliable) {
			return;
		}
		head.due += REPEAT_MS;
	}
	if (head.kind != DATAGRAM) {
		head.due = head.from->held_to = MAX(head.due, head.from->held_to);
	}
	if (head.source.host == 0) {
		head.source = (struct lan_address){head.from->host, head.from->port};
	}
	struct parcel **end = &network->parcels;
	while (*end != NULL) {
		end = &(*end)->next;
	}
	*end = malloc(sizeof(head) + size);
	assert_non_null(*end);
	head.size = size;
	head.bytes = (uint8_t *)(*end + 1);
	**end = head;
	if (size > 0) {
		memcpy((*end)->bytes, bytes, size);
	}
}

static void ship_on(struct station *station, int connection, enum parcel_kind kind, uint32_t word) {
	ship((struct parcel){kind, station, station->connections[connection].other,
			     station->connections[connection].number, .word = word,
			     .hosts = station->connections[connection].hosts},
	     NULL, 0, true);
}

static bool is_at(const struct station *station, const struct station *from,
		  struct lan_address to) {
	uint32_t host = to.host == LOOPBACK ? from->host : to.host;
	return station->port == to.port &&
	       (host == station->host || host == (station->host | ~FAKE_LAN_MASK));
}

static struct station *find_station(struct station *from, struct lan_address to) {
	for (int i = 0; i < from->network->count; i++) {
		if (is_at(&from->network->stations[i], from, to)) {
			return &from->network->stations[i];
		}
	}
	return NULL;
}

static struct lan_address source_for(const struct station *from, struct lan_address to) {
	return (struct lan_address){to.host == LOOPBACK ? LOOPBACK : from->host, from->port};
}

static bool open_socket(void *context, uint16_t port, struct text *problem) {
	struct station *station = context;
	assert_int_equal(station->port, 0);
	port = port != 0 ? port
			 : (uint16_t)(FIRST_FREE_PORT + (station - station->network->stations));
	if (find_station(station, (struct lan_address){station->host, port}) != NULL) {
		text_add(problem, "Address already in use");
		return false;
	}
	station->port = port;
	return true;
}

static void disconnect(void *context, int connection, enum lan_reason reason) {
	struct station *station = context;
	if (station->connections[connection].other != NULL) {
		ship_on(station, connection, DISCONNECT, reason);
		station->connections[connection].other = NULL;
	}
}

static void close_socket(void *context) {
	struct station *station = context;
	assert_int_not_equal(station->port, 0);
	for (int i = 0; i < LAN_CONNECTIONS_MAX; i++) {
		disconnect(station, i, LAN_LEFT);
	}
	station->port = 0;
}

static int list_subnets(void *context, struct lan_subnet subnets[LAN_SUBNETS_MAX]) {
	struct station *station = context;
	subnets[0] = (struct lan_subnet){LOOPBACK, LOOPBACK_MASK};
	subnets[1] = (struct lan_subnet){station->host, FAKE_LAN_MASK};
	station->host_told = station->unplugged ? 0 : station->host;
	return station->unplugged ? 1 : 2;
}

static void post(void *context, struct lan_address to, const uint8_t *bytes, size_t size) {
	struct station *station = context;
	assert_int_not_equal(station->port, 0);
	station->posted++;
	for (int i = 0; i < station->network->count; i++) {
		struct station *other = &station->network->stations[i];
		if (is_at(other, station, to)) {
			ship((struct parcel){DATAGRAM, station, other,
					     .source = source_for(station, to)},
			     bytes, size, false);
		}
	}
}

static int add_connection(struct station *station, struct station *other, uint32_t number) {
	for (int i = 0; i < LAN_CONNECTIONS_MAX; i++) {
		if (station->connections[i].other == NULL) {
			station->connections[i].other = other;
			station->connections[i].number = number;
			station->connections[i].made = false;
			station->connections[i].hosts = station->host + other->host;
			return i;
		}
	}
	return -1;
}

static int connect_to(void *context, struct lan_address to, uint32_t version) {
	struct station *station = context;
	struct station *other = find_station(station, to);
	uint32_t number = ++station->network->connections_made;
	int connection = other != NULL ? add_connection(station, other, number) : -1;
	if (connection >= 0) {
		ship_on(station, connection, CONNECT, version);
	}
	return connection;
}

static void send_packet(void *context, int connection, const uint8_t *bytes, size_t size,
			bool reliable) {
	struct station *station = context;
	assert_int_not_equal(station->port, 0);
	struct station *other = station->connections[connection].other;
	if (other != NULL && station->connections[connection].made) {
		ship((struct parcel){PACKET, station, other,
				     .number = station->connections[connection].number,
				     .hosts = station->connections[connection].hosts},
		     bytes, size, reliable);
	}
}

static bool is_settled(void *context) {
	struct station *station = context;
	return station->held_to <= station->network->now;
}

static uint64_t draw_secret(void *context) {
	const struct station *station = context;
	return ++station->network->secrets_drawn;
}

static int find_connection(const struct station *station, uint32_t number) {
	for (int i = 0; i < LAN_CONNECTIONS_MAX; i++) {
		if (station->connections[i].other != NULL &&
		    station->connections[i].number == number) {
			return i;
		}
	}
	return -1;
}

static void deliver(const struct parcel *parcel) {
	struct station *to = parcel->to;
	struct console *console = to->fixture->console;
	if (parcel->kind == DATAGRAM) {
		lan_datagram(console_lan(console), parcel->source, parcel->bytes, parcel->size);
		return;
	}
	int connection = find_connection(to, parcel->number);
	if (parcel->kind == CONNECT &&
	    lan_datagram(console_lan(console), parcel->source, (uint8_t[1]){0}, 1)) {
		connection = add_connection(to, parcel->from, parcel->number);
	}
	if (connection < 0) {
		return;
	}
	if (parcel->kind == CONNECT) {
		ship_on(to, connection, ACCEPT, 0);
	}
	if (parcel->kind == CONNECT || parcel->kind == ACCEPT) {
		to->connections[connection].made = true;
		lan_connected(console_lan(console), connection, parcel->word);
	} else if (parcel->kind == DISCONNECT) {
		to->connections[connection].other = NULL;
		lan_disconnected(console_lan(console), connection, parcel->word);
	} else {
		if (to->network->tap != NULL) {
			to->network->tap(parcel->from, to, parcel->bytes, parcel->size);
		}
		lan_received(console_lan(console), connection, parcel->bytes, parcel->size);
	}
}

static bool is_running(const struct station *station) {
	return station->fixture->console != NULL &&
	       console_exit(station->fixture->console) == CONSOLE_RUNNING;
}

static void run(struct station *station, const struct parcel *parcel, int64_t ms) {
	int64_t start = station->timed ? bench_cpu_ns() : 0;
	if (parcel != NULL) {
		deliver(parcel);
	}
	console_fixture_wait(station->fixture, ms);
	station->spent_ns += station->timed ? bench_cpu_ns() - start : 0;
}

static bool is_reachable(const struct station *station) {
	return !station->unplugged && !station->muted;
}

/* A connection is bound to the addresses that it was made between. */
static bool can_pass(const struct parcel *parcel) {
	return is_reachable(parcel->from) && is_reachable(parcel->to) &&
	       (parcel->kind == DATAGRAM || parcel->hosts == parcel->from->host + parcel->to->host);
}

/* As ENet does when a packet has gone unacknowledged for too long. */
static void time_out(const struct parcel *parcel) {
	struct station *from = parcel->from;
	for (struct parcel *other = from->network->parcels; other != NULL; other = other->next) {
		if (other->from == from && other->number == parcel->number) {
			other->hosts = 0;
		}
	}
	int connection = find_connection(from, parcel->number);
	if (connection >= 0 && is_running(from)) {
		from->connections[connection].other = NULL;
		lan_disconnected(console_lan(from->fixture->console), connection, LAN_VANISHED);
	}
}

static void carry(struct fake_lan *network) {
	for (struct parcel **place = &network->parcels; *place != NULL;) {
		struct parcel *parcel = *place;
		bool repeated = parcel->reliable && !can_pass(parcel) && parcel->from->port != 0;
		if (parcel->due + (repeated ? LAN_SILENCE_MS : 0) > network->now) {
			place = &parcel->next;
			continue;
		}
		*place = parcel->next;
		if (repeated) {
			time_out(parcel);
		} else if (can_pass(parcel) && parcel->to->port != 0 && is_running(parcel->to)) {
			run(parcel->to, parcel, 0);
		}
		free(parcel);
	}
}

static void tell_address(struct station *station) {
	uint32_t host = station->unplugged ? 0 : station->host;
	if (station->host_told != host && station->port != 0) {
		lan_subnets_changed(console_lan(station->fixture->console));
	}
}

struct fake_lan *fake_lan_create(uint32_t seed) {
	struct fake_lan *network = calloc(1, sizeof(*network));
	assert_non_null(network);
	rng_init(&network->rng, seed, 0);
	return network;
}

void fake_lan_destroy(struct fake_lan *network) {
	while (network->parcels != NULL) {
		struct parcel *parcel = network->parcels;
		network->parcels = parcel->next;
		free(parcel);
	}
	for (int i = 0; i < network->count; i++) {
		console_fixture_destroy(network->stations[i].fixture);
	}
	free(network);
}

struct station *fake_lan_add(struct fake_lan *network, const char *name) {
	assert_true(network->count < FAKE_LAN_STATIONS_MAX);
	struct station *station = &network->stations[network->count++];
	*station = (struct station){
		.network = network,
		.fixture = console_fixture_create(),
		.transport = {station, open_socket, close_socket, list_subnets, post, connect_to,
			      send_packet, disconnect, is_settled, .secret = draw_secret},
		.host = FAKE_LAN_SUBNET + (uint32_t)network->count,
	};
	station->fixture->network = &station->transport;
	console_fixture_set(station->fixture, "console.name", name);
	console_fixture_play(station->fixture, "stack:lan");
	return station;
}

void fake_lan_wait(struct fake_lan *network, int64_t ms) {
	for (int64_t end = network->now + ms; network->now < end;) {
		network->now += FAKE_LAN_STEP_MS;
		for (struct station *each = network->stations;
		     each < network->stations + network->count; each++) {
			if (is_running(each)) {
				tell_address(each);
				run(each, NULL, FAKE_LAN_STEP_MS);
			} else if (each->port != 0) {
				close_socket(each);
			}
		}
		carry(network);
	}
}

void fake_lan_await(struct station *station, const char *words, int64_t most_ms) {
	for (int64_t waited = 0; !console_fixture_shows(station->fixture, words);
	     waited += LOOK_MS) {
		if (waited >= most_ms) {
			console_fixture_save(station->fixture, "lan-failure");
			fail_msg("the screen does not show \"%s\"", words);
		}
		fake_lan_wait(station->network, LOOK_MS);
	}
}

struct station *fake_lan_start(struct fake_lan *network, const char *name, int host, int bot) {
	struct station *station = fake_lan_add(network, name);
	station->fixture->options.host = host;
	station->fixture->options.bot_rung = GAME_RUNG(bot);
	console_fixture_start(station->fixture);
	return station;
}

struct station *fake_lan_join(struct fake_lan *network, const char *name, const char *address) {
	struct station *station = fake_lan_add(network, name);
	station->fixture->options.join = address;
	console_fixture_start(station->fixture);
	return station;
}
