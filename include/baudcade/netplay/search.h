/* Looking for rooms: rounds of questions, and the list that their answers make. */
#ifndef BAUDCADE_NETPLAY_SEARCH_H
#define BAUDCADE_NETPLAY_SEARCH_H

#include "baudcade/netplay/address.h"
#include "baudcade/netplay/discovery.h"

/* Rooms that share a machine take the first free port of so many, from lan.port up. */
#define SEARCH_PORTS 8
#define SEARCH_ROOMS_MAX 24
#define SEARCH_ROUND_MS 1000
#define SEARCH_FORGET_MS 3500

struct room {
	struct lan_address address;
	struct discovery answer;
	int64_t heard;
};

/* Rooms keep the order in which they were found. */
struct search {
	const struct lan_transport *transport;
	uint32_t protocol;
	uint16_t port;
	uint32_t number;
	uint32_t rounds;
	int count;
	struct room rooms[SEARCH_ROOMS_MAX];
};

void search_ask(const struct search *search, struct lan_address address);

/* Forgets the rooms that have gone quiet, and asks all the subnets again. */
void search_round(struct search *search, const struct address_book *book, int64_t now);

/* Asks for a room that was at this address: there, if `directly`, and on its port in each subnet.
 */
void search_follow(struct search *search, const struct address_book *book,
		   struct lan_address address, bool directly);

/* Notes an answer to this search. When the list is full, a new room is left out. */
void search_hear(struct search *search, const struct room *room);

#endif
