/* Whatever is pressed, the console stays up, draws true pictures and keeps true replays. */
#include <stdlib.h>

#include "support/console_fixture.h"
#include "support/monkey.h"
#include "support/picture.h"
#include "support/test.h"

static int check_replays(struct console_fixture *fixture) {
	int count = 0;
	for (int i = 0; i < fixture->files.count; i++) {
		if (strstr(fixture->files.entries[i].name, ".replay") != NULL) {
			struct console_fixture *watcher =
				console_fixture_replay(fixture->files.entries[i].bytes);
			assert_string_equal(watcher->complaint, "");
			console_fixture_destroy(watcher);
			count++;
		}
	}
	return count;
}

TEST(random_keys_break_nothing) {
	static struct canvas canvas;
	int replays = 0;
	for (uint32_t seed = 0; seed < 8; seed++) {
		struct console_fixture *fixture = console_fixture_create();
		console_fixture_start(fixture);
		struct rng rng;
		rng_init(&rng, seed, 0);
		for (int i = 0; i < 2500; i++) {
			fixture->now = monkey_act(fixture->console, &rng, fixture->now);
			const struct draw_list *list = console_fixture_draw(fixture);
			if (i % 100 == 0) {
				picture_check_frame(&canvas, list);
			}
		}
		assert_int_equal(console_exit(fixture->console), CONSOLE_RUNNING);
		assert_string_equal(fixture->complaint, "");
		replays += check_replays(fixture);
		console_fixture_destroy(fixture);
	}
	assert_true(replays > 10);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(random_keys_break_nothing),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
