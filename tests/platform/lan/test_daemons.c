/* Real daemons and real sockets, in network namespaces. The test's own are on the last board. */
#include <netinet/in.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "baudcade/base/rng.h"
#include "baudcade/netplay/discovery.h"
#include "baudcade/netplay/lan.h"
#include "baudcade/platform/loop.h"
#include "support/emulator.h"
#include "support/lan_party.h"
#include "support/test.h"

#ifdef HAVE_ENET
#include <enet/enet.h>

#define PORT 47115
#define BOARD(number) (0x0a000000U + (number))
#define FOREIGN 0x0a090909U
#define ASK_AGAIN_MS 20

static struct lan_party *party;

static void begin(int boards) {
	party = lan_party_create(boards);
	if (party == NULL) {
		skip();
	}
}

static struct process *open_room(int board, const char *arguments) {
	struct process *host = lan_party_start(party, board, arguments);
	process_await_log(host, "the room is open");
	return host;
}

static struct sockaddr_in address_of(uint32_t host, uint16_t port) {
	return (struct sockaddr_in){AF_INET, htons(port), .sin_addr = {htonl(host)}};
}

static int open_socket(uint32_t host, uint16_t port) {
	netns_enter(party->count);
	int fd = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
	struct sockaddr_in address = address_of(host, port);
	assert_int_equal(bind(fd, (struct sockaddr *)&address, sizeof(address)), 0);
	return fd;
}

static void post(int fd, struct sockaddr_in to, struct discovery discovery, size_t size) {
	uint8_t bytes[2 * ENET_PROTOCOL_MAXIMUM_MTU] = {0};
	discovery_encode(&discovery, bytes);
	assert_int_equal(sendto(fd, bytes, size, 0, (struct sockaddr *)&to, sizeof(to)), size);
}

static void post_question(int fd, uint32_t search, size_t size) {
	post(fd, address_of(BOARD(1), PORT),
	     (struct discovery){DISCOVERY_QUESTION, .search = search}, size);
}

/* Whatever comes must be of the one size that questions have. */
static bool hear(int fd, int wait_ms, struct discovery *discovery, struct sockaddr_in *from) {
	if (poll(&(struct pollfd){fd, .events = POLLIN}, 1, wait_ms) != 1) {
		return false;
	}
	uint8_t bytes[LAN_PACKET_MAX];
	socklen_t length = sizeof(*from);
	assert_int_equal(recvfrom(fd, bytes, sizeof(bytes), 0, (struct sockaddr *)from, &length),
			 DISCOVERY_SIZE);
	assert_true(discovery_decode(discovery, bytes, DISCOVERY_SIZE));
	return true;
}

/* Asks board 1 until its room has so many players, and is playing or not. */
static struct discovery await_room(int fd, int players, bool playing) {
	int64_t deadline = loop_now_ms() + PROCESS_PATIENCE_MS;
	struct discovery answer = {0};
	while (answer.players != players || answer.playing != playing) {
		assert_true(loop_now_ms() < deadline);
		post_question(fd, 0, DISCOVERY_SIZE);
		poll(NULL, 0, ASK_AGAIN_MS);
		while (hear(fd, 0, &answer, &(struct sockaddr_in){0})) {
			assert_int_equal(answer.search, 0);
		}
	}
	return answer;
}

TEST(no_socket_is_open_outside_the_lan_screen) {
	begin(1);
	static struct emulator terminal;
	emulator_init(&terminal, 80, 30);
	party->daemons[0].terminal = &terminal.pty;
	struct process *daemon = lan_party_start(party, 1, "--display terminal");
	emulator_await(&terminal, "Replays");
	assert_int_equal(netns_udp_sockets(), 0);
	process_stop(daemon, SIGKILL);

	lan_party_start(party, 1, "--display terminal --play stack:lan");
	emulator_await(&terminal, "Host a room");
	assert_int_equal(netns_udp_sockets(), 1);
	emulator_type(&terminal, "\033");
	emulator_await(&terminal, "Marathon");
	assert_int_equal(netns_udp_sockets(), 0);
	lan_party_destroy(party);
	emulator_finish(&terminal);
}

TEST(only_a_whole_question_from_our_own_subnet_is_answered) {
	begin(2);
	netns_enter(1);
	netns_run("ip route add default via 10.0.0.2");
	struct process *host = open_room(1, "--host 2");
	netns_enter(2);
	netns_run("ip address add 10.9.9.9/32 dev lan");
	int near = open_socket(BOARD(2), 0);
	int far = open_socket(FOREIGN, 0);
	/* A new interface takes a moment to carry anything. */
	await_room(near, 1, false);
	post_question(far, 1, DISCOVERY_SIZE);
	static const size_t sizes[] = {0, 1, DISCOVERY_SIZE - 1, DISCOVERY_SIZE + 1, 5000};
	for (size_t i = 0; i < ARRAY_LENGTH(sizes); i++) {
		post_question(near, 1, sizes[i]);
	}
	/* Datagrams are read in order, so those before this one have had their chance. */
	assert_string_equal(await_room(near, 1, false).name, "P1");
	assert_false(hear(far, 0, &(struct discovery){0}, &(struct sockaddr_in){0}));

	assert_int_equal(process_stop(host, SIGTERM), 0);
	open_room(1, "--host 2 --set lan.peers=any");
	await_room(far, 1, false);
	close(near);
	close(far);
	lan_party_destroy(party);
}

TEST(a_room_outlasts_noise) {
	begin(2);
	struct process *host = open_room(1, "--host 2");
	int noisy = open_socket(BOARD(2), 0);
	int fd = open_socket(BOARD(2), 0);
	struct sockaddr_in to = address_of(BOARD(1), PORT);
	struct rng rng;
	rng_init(&rng, 1, 0);
	for (int i = 1; i <= 2000; i++) {
		/* ENet's header for a newcomer, and then small numbers, which pass for commands. */
		uint8_t bytes[128] = {i % 2 == 0 ? 0x8f : 0x0f, 0xff};
		for (size_t at = 2; at < sizeof(bytes); at++) {
			bytes[at] = rng_below(&rng, 2) == 0 ? 0 : (uint8_t)rng_below(&rng, 16);
		}
		size_t size = rng_below(&rng, sizeof(bytes));
		sendto(noisy, bytes, size, 0, (struct sockaddr *)&to, sizeof(to));
		if (i % 100 == 0) {
			await_room(fd, 1, false);
		}
	}
	assert_int_equal(process_stop(host, SIGTERM), 0);
	close(noisy);
	close(fd);
	lan_party_destroy(party);
}

TEST(consoles_share_a_machine_that_has_only_loopback) {
	begin(2);
	netns_enter(1);
	netns_run("ip link delete lan");
	struct process *first = open_room(1, "--host 3");
	struct process *second = &party->daemons[1];
	process_start(second, "--host 3");
	process_await_log(second, "UDP port 47116");
	struct process guest;
	process_init(&guest);
	process_start(&guest, "--play stack:lan --bot 1");
	process_await_log(&guest, "connected with 127.0.0.1:4711");
	assert_int_equal(process_stop(&guest, SIGTERM), 0);
	process_start(&guest, "--join localhost:47116");
	process_await_log(&guest, "connected with 127.0.0.1:47116");
	assert_int_equal(process_stop(second, SIGTERM), 0);
	process_await_log(&guest, "The host has closed the room");
	assert_int_equal(process_stop(first, SIGTERM), 0);
	process_finish(&guest);
	lan_party_destroy(party);
}

/* Nobody presses a key, so the match lasts as long as it takes gravity to fill a well. */
TEST(a_full_room_a_killed_guest_and_a_killed_host_are_each_named) {
	begin(9);
	struct process *host = open_room(1, "--host 8");
	for (int board = 2; board <= 8; board++) {
		lan_party_start(party, board, "--join 10.0.0.1");
	}
	int fd = open_socket(BOARD(9), 0);
	await_room(fd, 8, true);
	process_await_log(lan_party_start(party, 9, "--join 10.0.0.1"), "That room is full");

	process_stop(&party->daemons[1], SIGKILL);
	process_await_log(host, "P2 is cut off; the seat is held");
	/* Its name is not its key. */
	process_await_log(lan_party_start(party, 2, "--join 10.0.0.1"), "That room is full");
	process_stop(host, SIGKILL);
	for (int i = 2; i < 8; i++) {
		process_await_log(&party->daemons[i], "cut off from the host");
	}
	close(fd);
	lan_party_destroy(party);
}

TEST(a_guest_follows_a_host_whose_address_changes_and_wins_when_it_is_stopped) {
	begin(3);
	struct process *host = open_room(1, "--host 2");
	struct process *guest = lan_party_start(party, 2, "--join 10.0.0.1");
	int fd = open_socket(BOARD(3), 0);
	await_room(fd, 2, true);
	netns_enter(1);
	netns_run("ip address flush dev lan && ip address add 10.0.0.9/24 brd + dev lan");
	process_await_log(guest, "connected with 10.0.0.9");
	process_await_log(host, "P2 is back");
	assert_int_equal(process_stop(host, SIGTERM), 0);
	process_await_log(guest, "The host has closed the room");
	assert_int_equal(process_stop(guest, SIGTERM), 0);
	assert_string_equal(process_value(host, "result"), "loss");
	assert_string_equal(process_value(guest, "result"), "win");
	close(fd);
	lan_party_destroy(party);
}

TEST(a_room_of_another_version_is_named) {
	begin(2);
	int fd = open_socket(BOARD(2), PORT);
	struct process *guest = lan_party_start(party, 1, "--join 10.0.0.2");
	struct discovery discovery;
	struct sockaddr_in from;
	assert_true(hear(fd, PROCESS_PATIENCE_MS, &discovery, &from));
	discovery.kind = DISCOVERY_ANSWER;
	discovery.protocol++;
	post(fd, from, discovery, DISCOVERY_SIZE);
	process_await_log(guest, "That room runs another version");
	close(fd);
	lan_party_destroy(party);
}

/* Connects to board 1, sends one packet of zeros, and returns the reason for the end. */
static uint32_t visit(uint32_t version, size_t size) {
	static const uint8_t zeros[3 * LAN_PACKET_MAX];
	ENetHost *client = enet_host_create(NULL, 1, 1, 0, 0);
	enet_host_connect(client, &(ENetAddress){htonl(BOARD(1)), PORT}, 1, version);
	ENetEvent event = {0};
	int64_t deadline = loop_now_ms() + PROCESS_PATIENCE_MS;
	while (event.type != ENET_EVENT_TYPE_DISCONNECT) {
		assert_true(loop_now_ms() < deadline);
		/* ENet repeats nothing while it waits, so it must not wait long. */
		assert_true(enet_host_service(client, &event, ASK_AGAIN_MS) >= 0);
		if (event.type == ENET_EVENT_TYPE_CONNECT) {
			enet_host_broadcast(
				client, 0,
				enet_packet_create(zeros, size, ENET_PACKET_FLAG_RELIABLE));
		}
		enet_packet_destroy(event.packet);
	}
	enet_host_destroy(client);
	return event.data;
}

TEST(a_guest_of_another_version_or_past_a_limit_is_turned_away) {
	begin(2);
	struct process *host = open_room(1, "--host 8");
	int fd = open_socket(BOARD(2), 0);
	uint32_t version = await_room(fd, 1, false).protocol;
	assert_int_equal(visit(version + 1, 1), LAN_OTHER_VERSION);
	assert_int_equal(visit(version, LAN_PACKET_MAX + 1), LAN_TOO_MUCH);
	assert_int_equal(visit(version, 2), LAN_NONSENSE);
	/* Fragments never reach ENet, so their sender seems silent. */
	assert_int_equal(visit(version, 3 * LAN_PACKET_MAX), LAN_VANISHED);
	await_room(fd, 1, false);
	assert_int_equal(process_stop(host, SIGTERM), 0);
	close(fd);
	lan_party_destroy(party);
}

TEST(a_room_plays_the_goal_that_its_host_named) {
	static const char *const cases[][2] = {{"--host 2 --play stack:marathon", "marathon"},
					       {"--host 2 --play stack", "lan"}};
	for (size_t i = 0; i < ARRAY_LENGTH(cases); i++) {
		begin(2);
		struct process *host = open_room(1, cases[i][0]);
		lan_party_start(party, 2, "--join 10.0.0.1");
		int fd = open_socket(BOARD(2), 0);
		await_room(fd, 2, true);
		assert_int_equal(process_stop(host, SIGTERM), 0);
		assert_string_equal(process_value(host, "mode"), cases[i][1]);
		close(fd);
		lan_party_destroy(party);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(no_socket_is_open_outside_the_lan_screen),
		cmocka_unit_test(a_room_plays_the_goal_that_its_host_named),
		cmocka_unit_test(only_a_whole_question_from_our_own_subnet_is_answered),
		cmocka_unit_test(a_room_outlasts_noise),
		cmocka_unit_test(consoles_share_a_machine_that_has_only_loopback),
		cmocka_unit_test(a_full_room_a_killed_guest_and_a_killed_host_are_each_named),
		cmocka_unit_test(
			a_guest_follows_a_host_whose_address_changes_and_wins_when_it_is_stopped),
		cmocka_unit_test(a_room_of_another_version_is_named),
		cmocka_unit_test(a_guest_of_another_version_or_past_a_limit_is_turned_away),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
#else
int main(void) {
	return 77;
}
#endif
