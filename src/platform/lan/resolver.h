/* Host names to IPv4 addresses. A search may take many seconds, so the event loop makes none. */
#ifndef PLATFORM_LAN_RESOLVER_H
#define PLATFORM_LAN_RESOLVER_H

#include <stddef.h>
#include <stdint.h>

/*
 * Asks the system and then, for a name in .local, the LAN itself, since few boards run Avahi. The
 * address is in the machine's own byte order, or 0.
 */
uint32_t resolver_find(const char *name);

/* The first address among the answers in a DNS message, or 0. The bytes may be anything. */
uint32_t resolver_read_answer(const uint8_t *bytes, size_t size);

#endif
