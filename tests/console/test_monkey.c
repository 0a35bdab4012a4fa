/* Whatever is pressed, the console stays up, draws true pictures and keeps true replays. */
#include <stdlib.h>

#include "support/monkey.h"
#include "support/picture.h"
#include "support/rig.h"
#include "support/test.h"

static int check_replays(struct rig *rig) {
	int count = 0;
	for (int i = 0; i < rig->files.count; i++) {
		if (strstr(rig->files.entries[i].name, ".replay") != NULL) {
			struct rig *watcher = rig_replay(rig->files.entries[i].bytes);
			assert_string_equal(watcher->complaint, "");
			rig_destroy(watcher);
			count++;
		}
	}
	return count;
}

TEST(random_keys_break_nothing) {
	static struct canvas canvas;
	int replays = 0;
	for (uint32_t seed = 0; seed < 8; seed++) {
		struct rig *rig = rig_create();
		rig_start(rig);
		struct rng rng;
		rng_init(&rng, seed, 0);
		for (int i = 0; i < 2500; i++) {
			rig->now = monkey_act(rig->console, &rng, rig->now);
			const struct draw_list *list = rig_draw(rig);
			if (i % 100 == 0) {
				picture_check_frame(&canvas, list);
			}
		}
		assert_int_equal(console_exit(rig->console), CONSOLE_RUNNING);
		assert_string_equal(rig->complaint, "");
		replays += check_replays(rig);
		rig_destroy(rig);
	}
	assert_true(replays > 10);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(random_keys_break_nothing),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
