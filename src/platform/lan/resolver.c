#include "resolver.h"

#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <resolv.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/* glibc brings its own with resolv.h. */
#undef MIN
#undef MAX

#include "baudcade/platform/loop.h"
#include "subnets.h"

#define MDNS_GROUP 0xe00000fbU /* 224.0.0.251 */
#define MDNS_PORT 5353
#define MDNS_PATIENCE_MS 1000

#define MESSAGE_SIZE 1500
#define IS_RESPONSE 0x8000
#define ERROR_CODE 0x000f

static unsigned read_16(const uint8_t *bytes) {
	return (unsigned)bytes[0] << 8 | bytes[1];
}

/* A question is a name, a type and a class. An answer goes on with a lifetime, a size and data. */
uint32_t resolver_read_answer(const uint8_t *bytes, size_t size) {
	if (size < NS_HFIXEDSZ ||
	    (read_16(bytes + 2) & (IS_RESPONSE | ERROR_CODE)) != IS_RESPONSE) {
		return 0;
	}
	unsigned questions = read_16(bytes + 4);
	unsigned entries = questions + read_16(bytes + 6);
	size_t at = NS_HFIXEDSZ;
	for (unsigned i = 0; i < entries && at < size; i++) {
		int name_size = dn_skipname(bytes + at, bytes + size);
		size_t fields = at + (size_t)MAX(name_size, 0);
		at = fields + (i < questions ? NS_QFIXEDSZ : NS_RRFIXEDSZ);
		if (name_size < 0 || at > size) {
			return 0;
		}
		size_t data_size = i < questions ? 0 : read_16(bytes + at - 2);
		if (read_16(bytes + fields) == ns_t_a && data_size == NS_INADDRSZ &&
		    at + data_size <= size) {
			return read_16(bytes + at) << 16 | read_16(bytes + at + 2);
		}
		at += data_size;
	}
	return 0;
}

#ifdef STATIC_RESOLVER

/* A static getaddrinfo() would load the board's own libraries, which are for another glibc. */
static uint32_t ask_system(const char *name) {
	uint8_t answer[MESSAGE_SIZE];
	/* The name servers may have come with the network, since the last time. */
	res_init();
	int size = res_search(name, ns_c_in, ns_t_a, answer, sizeof(answer));
	return resolver_read_answer(answer, (size_t)CLAMP(size, 0, MESSAGE_SIZE));
}

#else

static uint32_t ask_system(const char *name) {
	const struct addrinfo hints = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
	struct addrinfo *found;
	if (getaddrinfo(name, NULL, &hints, &found) != 0) {
		return 0;
	}
	uint32_t host = ntohl(((const struct sockaddr_in *)found->ai_addr)->sin_addr.s_addr);
	freeaddrinfo(found);
	return host;
}

#endif

/* On each subnet in turn, since a LAN without a router has no route for multicast. */
static void send_to_group(int fd, const uint8_t *query, size_t size) {
	const struct sockaddr_in group = {AF_INET, htons(MDNS_PORT),
					  .sin_addr = {htonl(MDNS_GROUP)}};
	struct lan_subnet subnets[LAN_SUBNETS_MAX];
	int count = subnets_list(subnets);
	for (int i = 0; i < count; i++) {
		struct in_addr own = {htonl(subnets[i].host)};
		if (setsockopt(fd, IPPROTO_IP, IP_MULTICAST_IF, &own, sizeof(own)) == 0) {
			sendto(fd, query, size, 0, (const struct sockaddr *)&group, sizeof(group));
		}
	}
}

/* A one-shot query of RFC 6762: the name's owner answers it as a name server would, with its ID. */
static uint32_t ask_neighbours(const char *name) {
	uint8_t query[NS_PACKETSZ];
	int size =
		res_mkquery(ns_o_query, name, ns_c_in, ns_t_a, NULL, 0, NULL, query, sizeof(query));
	int fd = size > 0 ? socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0) : -1;
	if (fd < 0) {
		return 0;
	}
	send_to_group(fd, query, (size_t)size);
	uint32_t host = 0;
	int64_t end = loop_now_ms() + MDNS_PATIENCE_MS;
	for (int64_t left = MDNS_PATIENCE_MS; host == 0 && left > 0; left = end - loop_now_ms()) {
		poll(&(struct pollfd){fd, .events = POLLIN}, 1, (int)left);
		uint8_t answer[MESSAGE_SIZE];
		ssize_t got = recv(fd, answer, sizeof(answer), 0);
		if (got >= NS_HFIXEDSZ && read_16(answer) == read_16(query)) {
			host = resolver_read_answer(answer, (size_t)got);
		}
	}
	close(fd);
	return host;
}

uint32_t resolver_find(const char *name) {
	uint32_t host = ask_system(name);
	const char *domain = strrchr(name, '.');
	bool is_local = domain != NULL && strcasecmp(domain, ".local") == 0;
	return host == 0 && is_local ? ask_neighbours(name) : host;
}
