/* IPv4 addresses, and which of them are on this board's own subnets. */
#ifndef BAUDCADE_NETPLAY_ADDRESS_H
#define BAUDCADE_NETPLAY_ADDRESS_H

#include "baudcade/netplay/lan_transport.h"

#define ADDRESS_OCTETS 4
#define ADDRESS_LOOPBACK 0x7f000001U
#define ADDRESS_TEXT_SIZE sizeof("255.255.255.255:65535")

struct address_book {
	int64_t read_at;
	int count; /* or LAN_SUBNETS_UNKNOWN */
	struct lan_subnet subnets[LAN_SUBNETS_MAX];
};

/* Reads "192.168.1.20" or "localhost", and after a colon perhaps a port. Without one it is 0. */
bool lan_parse_address(const char *string, struct lan_address *address);
void lan_format_address(struct lan_address address, struct text *text);

/* The same for a host name such as "pi.local". One that ends in a number is a mistyped address. */
bool lan_parse_name(const char *string, char name[LAN_NAME_SIZE], uint16_t *port);

/* Counted from the left. */
uint8_t address_octet(uint32_t host, int index);
bool address_equal(struct lan_address a, struct lan_address b);
bool address_is_loopback(uint32_t host);

void address_book_refresh(struct address_book *book, const struct lan_transport *transport,
			  int64_t now);

/* A lead may have been plugged in, so a miss refreshes the book, once a second at most. */
bool address_book_has(struct address_book *book, const struct lan_transport *transport, int64_t now,
		      uint32_t host);

/* The address to tell other players: loopback only if there is no other. */
uint32_t address_book_own(const struct address_book *book);

#endif
