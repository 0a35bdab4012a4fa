/* What the daemon tells systemd, against sd_notify(3) and sd_watchdog_enabled(3). */
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/service.h"
#include "support/test.h"

/* Listens on an abstract address that the kernel picks, and names it in NOTIFY_SOCKET. */
static int listen_as_systemd(void) {
	int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK, 0);
	struct sockaddr_un address = {.sun_family = AF_UNIX};
	socklen_t size = sizeof(address);
	assert_int_equal(bind(fd, (struct sockaddr *)&address, sizeof(address.sun_family)), 0);
	assert_int_equal(getsockname(fd, (struct sockaddr *)&address, &size), 0);
	address.sun_path[0] = '@';
	setenv("NOTIFY_SOCKET", address.sun_path, 1);
	return fd;
}

static void expect_news(pid_t watched, const char *expected) {
	char word[32];
	TEXT_SET(word, "%d", watched);
	setenv("WATCHDOG_PID", word, 1);
	setenv("WATCHDOG_USEC", "30000000", 1);
	int fd = listen_as_systemd();

	struct loop loop;
	struct service service;
	assert_true(loop_init(&loop));
	assert_true(service_init(&service, &loop));
	service_ready(&service);
	service_finish(&service);
	loop_finish(&loop);

	char news[64];
	struct text text = TEXT_IN(news);
	for (ssize_t size; (size = recv(fd, word, sizeof(word), 0)) > 0;) {
		text_add(&text, "%.*s;", (int)size, word);
	}
	close(fd);
	assert_string_equal(news, expected);
}

TEST(its_own_watchdog_is_fed) {
	expect_news(getpid(), "READY=1;WATCHDOG=1;");
}

TEST(the_watchdog_of_another_process_is_left_alone) {
	expect_news(getpid() + 1, "READY=1;");
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(its_own_watchdog_is_fed),
		cmocka_unit_test(the_watchdog_of_another_process_is_left_alone),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
