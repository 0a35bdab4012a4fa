/*
 * A LAN of network namespaces on one bridge, made with ip and nft, and cut off from the machine's
 * own network. Board N has the address 10.0.0.N. Whatever goes wrong here fails the running test.
 */
#ifndef TESTS_SUPPORT_NETNS_H
#define TESTS_SUPPORT_NETNS_H

#include <stdbool.h>
#include <stdint.h>

#include "baudcade/base/util.h"

#define NETNS_BOARDS_MAX 9

/*
 * Moves this program, for good, to a new LAN with boards 1 to `boards`, and leaves it on the
 * bridge. Returns false if the system does not allow that: then nothing may be sent.
 */
bool netns_create(int boards);

/* Sockets and children made from now on are on this board. */
void netns_enter(int board);

/* Runs a shell command on the present board, whose interfaces are lo and lan. */
void netns_run(const char *format, ...) PRINTF_LIKE(1);

/* From now on the present board loses so many in a hundred of the packets that reach it. */
void netns_lose(int percent);

/* Of the present board: packets lost so far, bytes sent and received in Ethernet frames, sockets.
 */
int64_t netns_lost(void);
int64_t netns_bytes(void);
int64_t netns_udp_sockets(void);

#endif
