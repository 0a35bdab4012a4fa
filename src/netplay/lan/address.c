#include "baudcade/netplay/address.h"

#include <string.h>

#define LOOPBACK_MASK 0xff000000U
#define STALE_MS 1000

#define DIGITS "0123456789"
#define LABEL_CHARACTERS DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_"
#define LABEL_MAX 63

static bool parse_host(char *string, uint32_t *host) {
	*host = ADDRESS_LOOPBACK;
	if (text_equal(string, "localhost")) {
		return true;
	}
	for (int i = 0; i < ADDRESS_OCTETS; i++) {
		int64_t octet;
		if (string == NULL || !text_to_number(strsep(&string, "."), 0, UINT8_MAX, &octet)) {
			return false;
		}
		*host = *host << 8 | (uint32_t)octet;
	}
	return string == NULL;
}

/* Copies what comes before the colon, if there is one. */
static bool split_port(const char *string, char host[LAN_NAME_SIZE], uint16_t *port) {
	char copy[2 * LAN_NAME_SIZE];
	struct text text = TEXT_IN(copy);
	text_add(&text, "%s", string);
	char *rest = text_trim(copy);
	const char *first = strsep(&rest, ":");
	int64_t number = 0;
	bool good = !text.cut && strlen(first) < LAN_NAME_SIZE &&
		    (rest == NULL || text_to_number(rest, 1, UINT16_MAX, &number));
	text_set(host, LAN_NAME_SIZE, "%s", first);
	*port = (uint16_t)number;
	return good;
}

bool lan_parse_address(const char *string, struct lan_address *address) {
	char host[LAN_NAME_SIZE];
	return split_port(string, host, &address->port) && parse_host(host, &address->host);
}

bool lan_parse_name(const char *string, char name[LAN_NAME_SIZE], uint16_t *port) {
	if (!split_port(string, name, port)) {
		return false;
	}
	size_t length = strlen(name);
	if (length > 0 && name[length - 1] == '.') {
		name[length - 1] = '\0';
	}
	for (const char *label = name;; label += length + 1) {
		length = strspn(label, LABEL_CHARACTERS);
		if (length == 0 || length > LABEL_MAX || label[length] != '.') {
			return length <= LABEL_MAX && label[length] == '\0' &&
			       strspn(label, DIGITS) < length;
		}
	}
}

void lan_format_address(struct lan_address address, struct text *text) {
	for (int i = 0; i < ADDRESS_OCTETS; i++) {
		text_add(text, i > 0 ? ".%d" : "%d", address_octet(address.host, i));
	}
	if (address.port != 0) {
		text_add(text, ":%d", address.port);
	}
}

uint8_t address_octet(uint32_t host, int index) {
	return (uint8_t)(host >> 8 * (ADDRESS_OCTETS - 1 - index));
}

bool address_equal(struct lan_address a, struct lan_address b) {
	return a.host == b.host && a.port == b.port;
}

bool address_is_loopback(uint32_t host) {
	return ((host ^ ADDRESS_LOOPBACK) & LOOPBACK_MASK) == 0;
}

void address_book_refresh(struct address_book *book, const struct lan_transport *transport,
			  int64_t now) {
	book->count = transport->subnets(transport->context, book->subnets);
	book->read_at = now;
}

static bool is_listed(const struct address_book *book, uint32_t host) {
	for (int i = 0; i < book->count; i++) {
		if (((host ^ book->subnets[i].host) & book->subnets[i].mask) == 0) {
			return true;
		}
	}
	return address_is_loopback(host);
}

bool address_book_has(struct address_book *book, const struct lan_transport *transport, int64_t now,
		      uint32_t host) {
	if (!is_listed(book, host) && now - book->read_at >= STALE_MS) {
		address_book_refresh(book, transport, now);
	}
	return is_listed(book, host);
}

uint32_t address_book_own(const struct address_book *book) {
	for (int i = 0; i < book->count; i++) {
		if (!address_is_loopback(book->subnets[i].host)) {
			return book->subnets[i].host;
		}
	}
	return ADDRESS_LOOPBACK;
}
