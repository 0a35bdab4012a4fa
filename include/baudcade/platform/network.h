/* The LAN's socket, and connections over it by ENet. It is open only while the console asks. */
#ifndef BAUDCADE_PLATFORM_NETWORK_H
#define BAUDCADE_PLATFORM_NETWORK_H

#include "baudcade/netplay/lan.h"
#include "baudcade/platform/loop.h"

struct network;

/* Opens nothing yet. Returns NULL in a build without ENet. The others all accept NULL. */
struct network *network_create(struct loop *loop);
void network_destroy(struct network *network);

/* For the console's host; NULL if there is no network. */
const struct lan_transport *network_transport(const struct network *network);

/*
 * Sends what the console has queued, and hands it what has arrived. In every turn of the loop, call
 * console_advance() and then this, until it returns false: it had nothing to do, and made no system
 * call.
 */
bool network_exchange(struct network *network, struct lan *lan);

/*
 * On the way out: sends what is waiting, and blocks until it is acknowledged or `most_ms` is up.
 * The far end would throw away a packet that it read together with our disconnection.
 */
void network_drain(struct network *network, struct lan *lan, int most_ms);

#endif
