/* Real daemons on the boards of a LAN of namespaces: daemon 0 is on board 1, and so on. */
#ifndef TESTS_SUPPORT_LAN_PARTY_H
#define TESTS_SUPPORT_LAN_PARTY_H

#include "support/netns.h"
#include "support/process.h"

struct lan_party {
	int count;
	struct process daemons[NETNS_BOARDS_MAX];
};

/* Returns NULL if the build has no ENet, or the system no namespaces. Starts no daemon. */
struct lan_party *lan_party_create(int boards);
void lan_party_destroy(struct lan_party *party);

/* Moves to the board, and starts its daemon, which is called P1 on board 1, and so on. */
struct process *lan_party_start(struct lan_party *party, int board, const char *arguments);

#endif
