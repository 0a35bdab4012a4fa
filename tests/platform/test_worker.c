#include <semaphore.h>

#include "baudcade/platform/worker.h"
#include "support/test.h"

#define JOBS 50

struct tally {
	struct loop loop;
	struct worker worker;
	pthread_t loop_thread;
	sem_t gate;
	int ran;
	int done;
};

struct task {
	struct worker_job job;
	struct tally *tally;
	int ran_as;
	int done_as;
	int repeats;
	bool ran_on_the_loop;
};

static void run_task(void *context) {
	struct task *task = context;
	sem_wait(&task->tally->gate);
	task->ran_as = task->tally->ran++;
	task->ran_on_the_loop = pthread_equal(pthread_self(), task->tally->loop_thread);
}

static void finish_task(void *context) {
	struct task *task = context;
	assert_true(pthread_equal(pthread_self(), task->tally->loop_thread));
	task->done_as = task->tally->done++;
	if (task->repeats-- > 0) {
		assert_true(worker_submit(&task->tally->worker, &task->job));
	}
}

static void set_up(struct tally *tally, unsigned passes) {
	*tally = (struct tally){.loop_thread = pthread_self()};
	sem_init(&tally->gate, 0, passes);
	assert_true(loop_init(&tally->loop));
	worker_init(&tally->worker, &tally->loop, "test");
}

static void submit(struct tally *tally, struct task *task, int repeats) {
	*task = (struct task){{run_task, finish_task, task}, tally, .repeats = repeats};
	assert_true(worker_submit(&tally->worker, &task->job));
}

TEST(jobs_run_in_order_while_the_loop_goes_on) {
	struct tally tally;
	struct task tasks[JOBS];
	set_up(&tally, 0);
	for (int i = 0; i < JOBS; i++) {
		submit(&tally, &tasks[i], 0);
	}
	struct loop_timer timer = {0};
	loop_set_timer(&tally.loop, &timer, loop_now_us() + 1000);
	loop_dispatch(&tally.loop);
	assert_int_equal(tally.done, 0);

	for (int i = 0; i < JOBS; i++) {
		sem_post(&tally.gate);
	}
	while (tally.done < JOBS) {
		loop_dispatch(&tally.loop);
	}
	for (int i = 0; i < JOBS; i++) {
		assert_int_equal(tasks[i].ran_as, i);
		assert_int_equal(tasks[i].done_as, i);
		assert_false(tasks[i].ran_on_the_loop);
	}
	worker_finish(&tally.worker);
	loop_finish(&tally.loop);
}

TEST(finishing_waits_for_jobs_that_submit_others) {
	struct tally tally;
	struct task task;
	set_up(&tally, JOBS);
	submit(&tally, &task, 3);
	worker_finish(&tally.worker);
	assert_int_equal(tally.done, 4);
	loop_finish(&tally.loop);
}

TEST(a_job_that_is_stuck_can_be_left_behind) {
	static struct tally tally;
	static struct task task;
	set_up(&tally, 1);
	submit(&tally, &task, 0);
	assert_true(worker_finish_within(&tally.worker, 60000));
	submit(&tally, &task, 0);
	assert_false(worker_finish_within(&tally.worker, 10));
	assert_int_equal(tally.done, 1);
	loop_finish(&tally.loop);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(jobs_run_in_order_while_the_loop_goes_on),
		cmocka_unit_test(finishing_waits_for_jobs_that_submit_others),
		cmocka_unit_test(a_job_that_is_stuck_can_be_left_behind),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
