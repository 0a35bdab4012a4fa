#include "baudcade/netplay/search.h"

void search_ask(const struct search *search, struct lan_address address) {
	uint8_t bytes[DISCOVERY_SIZE];
	discovery_encode(&(struct discovery){DISCOVERY_QUESTION, search->number,
					     .protocol = search->protocol},
			 bytes);
	search->transport->post(search->transport->context, address, bytes, sizeof(bytes));
}

/*
 * Broadcasts are slow on Wi-Fi, and nearly every room has the first port. So after the first round
 * the other ports take turns.
 */
static void ask_subnet(const struct search *search, struct lan_subnet subnet) {
	uint32_t turn = 1 + search->rounds % (SEARCH_PORTS - 1);
	for (uint32_t i = 0; i < SEARCH_PORTS; i++) {
		if (i == 0 || i == turn || search->rounds == 0) {
			search_ask(search, (struct lan_address){subnet.host | ~subnet.mask,
								(uint16_t)(search->port + i)});
		}
	}
}

void search_round(struct search *search, const struct address_book *book, int64_t now) {
	int kept = 0;
	for (int i = 0; i < search->count; i++) {
		if (now - search->rooms[i].heard < SEARCH_FORGET_MS) {
			search_ask(search, search->rooms[i].address);
			search->rooms[kept++] = search->rooms[i];
		}
	}
	search->count = kept;
	for (int i = 0; i < SEARCH_PORTS; i++) {
		search_ask(search,
			   (struct lan_address){ADDRESS_LOOPBACK, (uint16_t)(search->port + i)});
	}
	for (int i = 0; i < book->count; i++) {
		if (!address_is_loopback(book->subnets[i].host)) {
			ask_subnet(search, book->subnets[i]);
		}
	}
	search->rounds++;
}

void search_follow(struct search *search, const struct address_book *book,
		   struct lan_address address, bool directly) {
	search->count = 0;
	if (directly) {
		search_ask(search, address);
	}
	for (int i = 0; i < book->count; i++) {
		struct lan_subnet subnet = book->subnets[i];
		if (!address_is_loopback(subnet.host)) {
			search_ask(search,
				   (struct lan_address){subnet.host | ~subnet.mask, address.port});
		}
	}
}

/* Returns its place in the list, or -1. */
static int find_room(const struct search *search, uint32_t room) {
	int index = search->count - 1;
	while (index >= 0 && search->rooms[index].answer.room != room) {
		index--;
	}
	return index;
}

void search_hear(struct search *search, const struct room *room) {
	int index = find_room(search, room->answer.room);
	if (index < 0 && search->count < SEARCH_ROOMS_MAX) {
		search->rooms[search->count++] = *room;
	} else if (index >= 0 && address_equal(search->rooms[index].address, room->address)) {
		/* A host with several addresses stays listed under the first that answered. */
		search->rooms[index] = *room;
	}
}
