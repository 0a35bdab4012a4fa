/* Whole consoles on a made-up clock, and a LAN that loses packets but keeps ENet's promises. */
#ifndef TESTS_SUPPORT_ETHER_H
#define TESTS_SUPPORT_ETHER_H

#include "baudcade/base/rng.h"
#include "baudcade/console/lan.h"
#include "support/rig.h"

#define ETHER_STATIONS_MAX 10
#define ETHER_STEP_MS 4
#define ETHER_SUBNET 0x0a000000U /* 10.0.0.0/24 */
#define ETHER_MASK 0xffffff00U

struct parcel;

struct station {
	struct ether *ether;
	struct rig *rig;
	struct lan_transport transport;
	uint32_t host; /* 10.0.0.1 for the first, and so on. Stations may share one */
	bool unplugged;
	bool timed; /* add the processor time that its console takes to `spent_ns` */
	int64_t spent_ns;

	uint16_t port; /* 0 while its socket is closed */
	struct {
		struct station *other; /* NULL if free */
		uint32_t number;
		bool made;
	} connections[LAN_CONNECTIONS_MAX];
	int posted;      /* bare datagrams */
	int64_t held_to; /* a lost packet holds back those behind it until then */
};

struct ether {
	uint32_t loss_percent;
	/* Sees each packet of a connection as it arrives. May be NULL. */
	void (*tap)(struct station *from, struct station *to, const uint8_t *bytes, size_t size);

	int count;
	struct station stations[ETHER_STATIONS_MAX];
	int64_t now;
	struct rng rng;
	uint32_t connections_made;
	struct parcel *parcels; /* in the order sent */
};

struct ether *ether_create(uint32_t seed);
void ether_destroy(struct ether *ether);

/* A console with this player's name, as for --play stack:lan. The caller starts its rig. */
struct station *ether_add(struct ether *ether, const char *name);

/* The same, started: with --host and --bot where they are not 0, or with --join. */
struct station *ether_start(struct ether *ether, const char *name, int host, int bot);
struct station *ether_join(struct ether *ether, const char *name, const char *address);

/* Moves every started console's clock on, and carries what they send. */
void ether_wait(struct ether *ether, int64_t ms);

/* Waits until the station's screen has these words. Fails the test if that takes longer. */
void ether_await(struct station *station, const char *words, int64_t most_ms);

#endif
