/* What stands for the network in a build without ENet. */
#include "baudcade/platform/network.h"

#ifndef HAVE_ENET
struct network *network_create(struct loop *loop) {
	(void)loop;
	return NULL;
}

void network_destroy(struct network *network) {
	(void)network;
}

const struct lan_transport *network_transport(const struct network *network) {
	(void)network;
	return NULL;
}

bool network_exchange(struct network *network, struct lan *lan) {
	(void)network;
	(void)lan;
	return false;
}
#endif

void network_drain(struct network *network, struct lan *lan, int most_ms) {
	(void)network;
	(void)lan;
	(void)most_ms;
}
