/*
 * The LAN's two questions that may block, each on a worker of its own. A name may take many
 * seconds. Even the list of our own addresses waits for a kernel lock, which Wi-Fi drivers hold for
 * long.
 */
#ifndef PLATFORM_LAN_LOOKUPS_H
#define PLATFORM_LAN_LOOKUPS_H

#include "baudcade/netplay/lan.h"
#include "baudcade/platform/loop.h"

struct lookups;

/* Starts no thread yet. Returns NULL if there is no memory. */
struct lookups *lookups_create(struct loop *loop);

/* Does not wait for a question that is stuck. NULL is allowed. */
void lookups_destroy(struct lookups *lookups);

/* As `subnets` and `look_up` of struct lan_transport. */
int lookups_subnets(struct lookups *lookups, struct lan_subnet subnets[LAN_SUBNETS_MAX]);
void lookups_name(struct lookups *lookups, const char *name);

/* While this is on, the kernel's word of a changed link or address has the subnets listed again. */
void lookups_follow_changes(struct lookups *lookups, bool on);

/* Tells the console what has been learnt. Returns false if that is nothing. */
bool lookups_deliver(struct lookups *lookups, struct lan *lan);

#endif
