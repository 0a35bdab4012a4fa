/* Whole consoles on a made-up clock, and a LAN that loses packets but keeps ENet's promises. */
#ifndef TESTS_SUPPORT_FAKE_LAN_H
#define TESTS_SUPPORT_FAKE_LAN_H

#include "baudcade/base/rng.h"
#include "baudcade/netplay/lan.h"
#include "baudcade/ui/ui.h"
#include "support/console_fixture.h"

#define FAKE_LAN_STATIONS_MAX 10
#define FAKE_LAN_STEP_MS 4
#define FAKE_LAN_SUBNET 0x0a000000U /* 10.0.0.0/24 */
#define FAKE_LAN_MASK 0xffffff00U

struct parcel;

struct station {
	struct fake_lan *network;
	struct console_fixture *fixture;
	struct lan_transport transport;
	uint32_t host;  /* 10.0.0.1 for the first, and so on. Stations may share one */
	bool unplugged; /* its link is down, and it knows */
	bool muted;     /* nothing gets in or out, as when Wi-Fi fades */
	bool timed;     /* add the processor time that its console takes to `spent_ns` */
	int64_t spent_ns;

	uint32_t host_told; /* its address as its console last heard, or 0 for none */
	uint16_t port;      /* 0 while its socket is closed */
	struct {
		struct station *other; /* NULL if free */
		uint32_t number;
		bool made;
		uint32_t hosts; /* the sum of both addresses when it was made */
	} connections[LAN_CONNECTIONS_MAX];
	int posted;      /* bare datagrams */
	int64_t held_to; /* a lost packet holds back those behind it until then */
};

struct fake_lan {
	uint32_t loss_percent;
	uint32_t delay_ms; /* added to every packet's journey */
	/* Sees each packet of a connection as it arrives. May be NULL. */
	void (*tap)(struct station *from, struct station *to, const uint8_t *bytes, size_t size);

	int count;
	struct station stations[FAKE_LAN_STATIONS_MAX];
	int64_t now;
	struct rng rng;
	uint32_t connections_made;
	uint64_t secrets_drawn;
	struct parcel *parcels; /* in the order sent */
};

struct fake_lan *fake_lan_create(uint32_t seed);
void fake_lan_destroy(struct fake_lan *network);

/* A console with this player's name, as for --play stack:lan. The caller starts its fixture. */
struct station *fake_lan_add(struct fake_lan *network, const char *name);

/* The same, started: with --host and --bot where they are not 0, or with --join. */
struct station *fake_lan_start(struct fake_lan *network, const char *name, int host, int bot);
struct station *fake_lan_join(struct fake_lan *network, const char *name, const char *address);

/* Moves every started console's clock on, and carries what they send. */
void fake_lan_wait(struct fake_lan *network, int64_t ms);

/* Waits until the station's screen has these words. Fails the test if that takes longer. */
void fake_lan_await(struct station *station, const char *words, int64_t most_ms);

#endif
