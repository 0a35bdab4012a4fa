/* The log, with a pipe that nobody reads as standard error. A wait for it would hang these. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/log.h"
#include "support/process.h"
#include "support/test.h"

#define LINES 5000

static void fill(int fd) {
	int flags = fcntl(fd, F_GETFL);
	fcntl(fd, F_SETFL, flags | O_NONBLOCK);
	while (write(fd, "\n", 1) == 1) {
	}
	fcntl(fd, F_SETFL, flags);
}

TEST(lines_wait_for_a_stalled_reader_and_those_without_room_are_counted) {
	int ends[2];
	int own = dup(STDERR_FILENO);
	assert_int_equal(pipe(ends), 0);
	fill(ends[1]);
	assert_true(log_start_thread());
	dup2(ends[1], STDERR_FILENO);
	for (int i = 0; i < LINES; i++) {
		log_info("line %d", i);
	}
	FILE *reader = fdopen(ends[0], "r");
	int kept = 0, lost = 0;
	for (char line[80]; lost == 0 && fgets(line, sizeof(line), reader) != NULL;) {
		int number = -1;
		kept += sscanf(line, "baudcade: line %d", &number) == 1 && number == kept;
		(void)sscanf(line, "baudcade: %d lines of this log were lost", &lost);
	}
	log_finish_thread();
	dup2(own, STDERR_FILENO);
	fclose(reader);
	assert_true(kept > 500);
	assert_int_equal(kept + lost, LINES);
}

TEST(the_program_plays_and_exits_although_its_log_has_stalled) {
	static struct process process;
	process_init(&process);
	char path[2 * PROCESS_PATH_SIZE];
	TEXT_SET(path, "%s/log", process.folder);
	assert_int_equal(mkfifo(path, 0600), 0);
	int fifo = open(path, O_RDWR);
	fill(fifo);
	char command[8 * PROCESS_PATH_SIZE];
	TEXT_SET(command,
		 "f='%s'; timeout -s KILL 60 \"$BAUDCADE\" --display none --link $f/missing "
		 "--config $f/baudcade.conf --state-dir $f/state --play stack --exit-after 0.5 "
		 "--summary >$f/summary 2>$f/log",
		 process.folder);
	assert_int_equal(system(command), 0);
	assert_contains(process_read(&process, "summary"), "\"game\":\"stack\"");
	close(fifo);
	process_finish(&process);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			lines_wait_for_a_stalled_reader_and_those_without_room_are_counted),
		cmocka_unit_test(the_program_plays_and_exits_although_its_log_has_stalled),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
