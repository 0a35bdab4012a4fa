#include "support/ether.h"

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
	struct parcel *next;
	size_t size;
	uint8_t *bytes;
};

static bool is_lost(struct ether *ether) {
	return rng_below(&ether->rng, 100) < ether->loss_percent;
}

static void ship(struct parcel head, const uint8_t *bytes, size_t size, bool reliable) {
	struct ether *ether = head.from->ether;
	head.due = ether->now + ETHER_STEP_MS;
	while (is_lost(ether)) {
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
	struct parcel **end = &ether->parcels;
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
			     station->connections[connection].number, .word = word},
	     NULL, 0, true);
}

static bool is_at(const struct station *station, const struct station *from,
		  struct lan_address to) {
	uint32_t host = to.host == LOOPBACK ? from->host : to.host;
	return station->port == to.port &&
	       (host == station->host || host == (station->host | ~ETHER_MASK));
}

static struct station *find_station(struct station *from, struct lan_address to) {
	for (int i = 0; i < from->ether->count; i++) {
		if (is_at(&from->ether->stations[i], from, to)) {
			return &from->ether->stations[i];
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
			 : (uint16_t)(FIRST_FREE_PORT + (station - station->ether->stations));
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
	subnets[1] = (struct lan_subnet){station->host, ETHER_MASK};
	return station->unplugged ? 1 : 2;
}

static void post(void *context, struct lan_address to, const uint8_t *bytes, size_t size) {
	struct station *station = context;
	assert_int_not_equal(station->port, 0);
	station->posted++;
	for (int i = 0; i < station->ether->count; i++) {
		struct station *other = &station->ether->stations[i];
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
			return i;
		}
	}
	return -1;
}

static int connect_to(void *context, struct lan_address to, uint32_t version) {
	struct station *station = context;
	struct station *other = find_station(station, to);
	uint32_t number = ++station->ether->connections_made;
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
				     .number = station->connections[connection].number},
		     bytes, size, reliable);
	}
}

static bool is_settled(void *context) {
	struct station *station = context;
	return station->held_to <= station->ether->now;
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
	struct console *console = to->rig->console;
	if (parcel->kind == DATAGRAM) {
		lan_datagram(console, parcel->source, parcel->bytes, parcel->size);
		return;
	}
	int connection = find_connection(to, parcel->number);
	if (parcel->kind == CONNECT && lan_datagram(console, parcel->source, (uint8_t[1]){0}, 1)) {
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
		lan_connected(console, connection, parcel->word);
	} else if (parcel->kind == DISCONNECT) {
		to->connections[connection].other = NULL;
		lan_disconnected(console, connection, parcel->word);
	} else {
		if (to->ether->tap != NULL) {
			to->ether->tap(parcel->from, to, parcel->bytes, parcel->size);
		}
		lan_received(console, connection, parcel->bytes, parcel->size);
	}
}

static bool is_running(const struct station *station) {
	return station->rig->console != NULL &&
	       console_exit(station->rig->console) == CONSOLE_RUNNING;
}

static void run(struct station *station, const struct parcel *parcel, int64_t ms) {
	int64_t start = station->timed ? bench_cpu_ns() : 0;
	if (parcel != NULL) {
		deliver(parcel);
	}
	rig_wait(station->rig, ms);
	station->spent_ns += station->timed ? bench_cpu_ns() - start : 0;
}

static void carry(struct ether *ether) {
	for (struct parcel **place = &ether->parcels; *place != NULL;) {
		struct parcel *parcel = *place;
		if (parcel->due > ether->now) {
			place = &parcel->next;
			continue;
		}
		*place = parcel->next;
		if (!parcel->from->unplugged && !parcel->to->unplugged && parcel->to->port != 0 &&
		    is_running(parcel->to)) {
			run(parcel->to, parcel, 0);
		}
		free(parcel);
	}
}

struct ether *ether_create(uint32_t seed) {
	struct ether *ether = calloc(1, sizeof(*ether));
	assert_non_null(ether);
	rng_init(&ether->rng, seed, 0);
	return ether;
}

void ether_destroy(struct ether *ether) {
	while (ether->parcels != NULL) {
		struct parcel *parcel = ether->parcels;
		ether->parcels = parcel->next;
		free(parcel);
	}
	for (int i = 0; i < ether->count; i++) {
		rig_destroy(ether->stations[i].rig);
	}
	free(ether);
}

struct station *ether_add(struct ether *ether, const char *name) {
	assert_true(ether->count < ETHER_STATIONS_MAX);
	struct station *station = &ether->stations[ether->count++];
	*station = (struct station){
		.ether = ether,
		.rig = rig_create(),
		.transport = {station, open_socket, close_socket, list_subnets, post, connect_to,
			      send_packet, disconnect, is_settled},
		.host = ETHER_SUBNET + (uint32_t)ether->count,
	};
	station->rig->network = &station->transport;
	rig_set(station->rig, "console.name", name);
	rig_play(station->rig, "stack:lan");
	return station;
}

void ether_wait(struct ether *ether, int64_t ms) {
	for (int64_t end = ether->now + ms; ether->now < end;) {
		ether->now += ETHER_STEP_MS;
		for (struct station *each = ether->stations; each < ether->stations + ether->count;
		     each++) {
			if (is_running(each)) {
				run(each, NULL, ETHER_STEP_MS);
			} else if (each->port != 0) {
				close_socket(each);
			}
		}
		carry(ether);
	}
}

void ether_await(struct station *station, const char *words, int64_t most_ms) {
	for (int64_t waited = 0; !rig_shows(station->rig, words); waited += LOOK_MS) {
		if (waited >= most_ms) {
			rig_save(station->rig, "lan-failure");
			fail_msg("the screen does not show \"%s\"", words);
		}
		ether_wait(station->ether, LOOK_MS);
	}
}

struct station *ether_start(struct ether *ether, const char *name, int host, int bot) {
	struct station *station = ether_add(ether, name);
	station->rig->options.host = host;
	station->rig->options.bot = bot;
	rig_start(station->rig);
	return station;
}

struct station *ether_join(struct ether *ether, const char *name, const char *address) {
	struct station *station = ether_add(ether, name);
	station->rig->options.join = address;
	rig_start(station->rig);
	return station;
}
