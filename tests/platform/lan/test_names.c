/* --join by host name. Every question is asked inside a LAN of network namespaces. */
#include <netinet/in.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <sys/mount.h>
#include <unistd.h>

#include "../../../src/platform/lan/resolver.h"
#include "baudcade/netplay/lan.h"
#include "baudcade/platform/loop.h"
#include "support/lan_party.h"
#include "support/test.h"

#define MDNS_GROUP 0xe00000fbU
#define BOARD(number) (0x0a000000U + (number))

/* clang-format off */
#define HEADER(answers) 0, 0, 0x84, 0, 0, 1, 0, answers, 0, 0, 0, 0
#define QUESTION 2, 'p', 'i', 5, 'l', 'o', 'c', 'a', 'l', 0, 0, 1, 0, 1
#define ALIAS 0xc0, 12, 0, 5, 0, 1, 0, 0, 0, 9, 0, 4, 1, 'x', 0xc0, 15
#define ADDRESS 0xc0, 12, 0, 1, 0, 1, 0, 0, 0, 9, 0, 4, 10, 0, 0, 1
/* clang-format on */

TEST(a_name_is_told_from_a_mistyped_address) {
	char name[LAN_NAME_SIZE];
	uint16_t port;
	assert_true(lan_parse_name(" Pi-2.local.:5000 ", name, &port));
	assert_string_equal(name, "Pi-2.local");
	assert_int_equal(port, 5000);
	assert_true(lan_parse_name("3b", name, &port));
	assert_int_equal(port, 0);
	static const char *const bad[] = {"",     ".",    "192.168.1.300", "192.168.1",  "a..b",
					  "pi:0", "pi:x", "two words",     "http://pi/", "::1"};
	for (size_t i = 0; i < ARRAY_LENGTH(bad); i++) {
		assert_false(lan_parse_name(bad[i], name, &port));
	}
}

TEST(an_answer_is_read_past_an_alias_and_not_past_its_end) {
	uint8_t answer[] = {HEADER(2), QUESTION, ALIAS, ADDRESS};
	assert_int_equal(resolver_read_answer(answer, sizeof(answer)), BOARD(1));
	for (size_t size = 0; size < sizeof(answer); size++) {
		assert_int_equal(resolver_read_answer(answer, size), 0);
	}
	answer[3] = 3; /* no such name */
	assert_int_equal(resolver_read_answer(answer, sizeof(answer)), 0);
}

static int join_mdns_group(void) {
	int fd = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
	struct sockaddr_in any = {AF_INET, htons(5353)};
	struct ip_mreq group = {{htonl(MDNS_GROUP)}, {htonl(BOARD(1))}};
	assert_int_equal(bind(fd, (struct sockaddr *)&any, sizeof(any)), 0);
	assert_int_equal(setsockopt(fd, IPPROTO_IP, IP_ADD_MEMBERSHIP, &group, sizeof(group)), 0);
	return fd;
}

static void answer_as_pi(int fd) {
	uint8_t query[512];
	uint8_t answer[] = {HEADER(1), QUESTION, ADDRESS};
	struct sockaddr_in from;
	socklen_t size = sizeof(from);
	assert_true(recvfrom(fd, query, sizeof(query), 0, (struct sockaddr *)&from, &size) > 0);
	assert_memory_equal(query + 12, ((uint8_t[]){QUESTION}), sizeof((uint8_t[]){QUESTION}));
	memcpy(answer, query, 2);
	sendto(fd, answer, sizeof(answer), 0, (struct sockaddr *)&from, size);
}

/* Avahi, nscd and systemd-resolved have sockets in /run, and would ask on the real network. */
static bool hide_name_services(void) {
	return unshare(CLONE_NEWNS) == 0 && mount("", "/", "", MS_REC | MS_PRIVATE, NULL) == 0 &&
	       mount("tmpfs", "/run", "tmpfs", 0, NULL) == 0;
}

TEST(a_name_that_is_not_found_is_explained_and_joined_once_it_is_there) {
	struct lan_party *party = lan_party_create(2);
	if (party == NULL) {
		skip();
	}
	assert_true(hide_name_services());
	struct process *guest = lan_party_start(party, 2, "--join pi.local");
	process_await_log(guest, "pi.local is not found");
	struct process *host = lan_party_start(party, 1, "--host 3");
	int fd = join_mdns_group();
	/* A guest that is too slow for one answer asks again. */
	int64_t end = loop_now_ms() + PROCESS_PATIENCE_MS;
	while (strstr(process_read(guest, "stderr"), "connected with 10.0.0.1") == NULL) {
		assert_true(loop_now_ms() < end);
		if (poll(&(struct pollfd){fd, .events = POLLIN}, 1, 10) > 0) {
			answer_as_pi(fd);
		}
	}
	close(fd);
	assert_int_equal(process_stop(guest, SIGTERM), 0);
	assert_int_equal(process_stop(host, SIGTERM), 0);
	lan_party_destroy(party);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_name_is_told_from_a_mistyped_address),
		cmocka_unit_test(an_answer_is_read_past_an_alias_and_not_past_its_end),
		cmocka_unit_test(a_name_that_is_not_found_is_explained_and_joined_once_it_is_there),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
