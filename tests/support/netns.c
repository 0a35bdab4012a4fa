#include "support/netns.h"

#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "support/test.h"

#define COMMAND_SIZE 1024
#define SYSTEM_PATH "PATH=$PATH:/usr/sbin:/sbin; set -e; "

/* The bridge's, and then the boards'. */
static int spaces[1 + NETNS_BOARDS_MAX];

static bool write_file(const char *path, const char *contents) {
	int fd = open(path, O_WRONLY | O_CLOEXEC);
	bool good = fd >= 0 && write(fd, contents, strlen(contents)) > 0;
	close(fd);
	return good;
}

/* Anyone may be root in a user namespace, where the system has them. */
static bool become_root(void) {
	char users[32];
	char groups[32];
	TEXT_SET(users, "0 %u 1", geteuid());
	TEXT_SET(groups, "0 %u 1", getegid());
	return unshare(CLONE_NEWUSER) == 0 && write_file("/proc/self/uid_map", users) &&
	       write_file("/proc/self/setgroups", "deny") &&
	       write_file("/proc/self/gid_map", groups);
}

static void keep_space(int index) {
	if (spaces[index] != 0) {
		close(spaces[index]);
	}
	/* Left open for children: ip is told of a namespace by its descriptor. */
	spaces[index] = open("/proc/self/ns/net", O_RDONLY);
	assert_true(spaces[index] > 0);
}

bool netns_create(int boards) {
	assert_true(boards <= NETNS_BOARDS_MAX);
	bool alone = unshare(CLONE_NEWNET) == 0 || (become_root() && unshare(CLONE_NEWNET) == 0);
	if (!alone || system(SYSTEM_PATH "ip link add switch up type bridge; nft add table ip t; "
					 "ip link add probe type veth") != 0) {
		return false;
	}
	keep_space(0);
	for (int board = 1; board <= boards; board++) {
		assert_int_equal(unshare(CLONE_NEWNET), 0);
		keep_space(board);
		netns_run("ip link add lan type veth peer name port%d netns /proc/self/fd/%d; "
			  "ip address add 10.0.0.%d/24 dev lan; ip link set lan up; ip link set lo "
			  "up",
			  board, spaces[0], board);
		netns_enter(0);
		netns_run("ip link set port%d master switch up", board);
	}
	return true;
}

void netns_enter(int board) {
	assert_int_equal(setns(spaces[board], CLONE_NEWNET), 0);
}

void netns_run(const char *format, ...) {
	char command[COMMAND_SIZE];
	struct text text = TEXT_IN(command);
	text_add(&text, SYSTEM_PATH);
	va_list arguments;
	va_start(arguments, format);
	text_add_list(&text, format, arguments);
	va_end(arguments);
	if (system(command) != 0) {
		fail_msg("%s", command);
	}
}

void netns_lose(int percent) {
	netns_run("nft 'add table ip loss; add chain ip loss in { type filter hook input priority "
		  "0; }; "
		  "add rule ip loss in numgen random mod 100 < %d counter drop'",
		  percent);
}

static int64_t number_from(const char *command) {
	char line[COMMAND_SIZE];
	TEXT_SET(line, SYSTEM_PATH "%s", command);
	FILE *output = popen(line, "r");
	assert_non_null(output);
	assert_non_null(fgets(line, sizeof(line), output));
	assert_int_equal(pclose(output), 0);
	return strtoll(line, NULL, 10);
}

int64_t netns_lost(void) {
	return number_from("nft list table ip loss | sed -n 's/.* packets //p'");
}

int64_t netns_bytes(void) {
	return number_from("awk '$1 == \"lan:\" { print $2 + $10 }' /proc/net/dev");
}

int64_t netns_udp_sockets(void) {
	return number_from("tail -n +2 /proc/net/udp | wc -l");
}
