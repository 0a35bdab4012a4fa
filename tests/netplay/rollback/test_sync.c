/* The sync test: every frame of every shared-world game is rewound and played again. */
#include <stdalign.h>

#include "baudcade/games/list.h"
#include "scrum.h"
#include "support/match_fixture.h"
#include "support/test.h"

#define SEEDS 4
#define FRAME_MS 17
#define FRAMES_MAX 100000
#define EVENTS_MAX 64

/* What the bots pressed in one frame. */
struct frame {
	const struct match *match;
	int count;
	int64_t times[EVENTS_MAX];
	struct match_event events[EVENTS_MAX];
};

static void note(void *context, const struct match_event *event) {
	struct frame *frame = context;
	assert_true(frame->count < EVENTS_MAX);
	frame->times[frame->count] = frame->match->now;
	frame->events[frame->count++] = *event;
}

/* The whole state is compared too, in case the checksum leaves something out. */
static void play_again(struct match *fork, const struct frame *frame, int64_t end) {
	const struct match *match = frame->match;
	for (int i = 0; i < frame->count; i++) {
		match_advance(fork, frame->times[i]);
		match_apply(fork, &frame->events[i]);
	}
	match_advance(fork, end);
	assert_int_equal(match_checksum(fork, 0), match_checksum(match, 0));
	assert_memory_equal(fork->seats[0].state, match->seats[0].state,
			    match->config.game->state_size);
	assert_int_equal(fork->now, match->now);
	assert_int_equal(fork->over, match->over);
}

/* A wrong guess is played first: it must leave no trace, in the match or anywhere else. */
static void check_frame(struct match *match) {
	static struct match forks[2];
	static alignas(max_align_t) unsigned char states[2][GAME_STATE_SIZE_MAX];
	struct frame frame = {match, .count = 0};
	int64_t end = match->now + FRAME_MS;
	match_fork(&forks[0], states[0], match);
	match_fork(&forks[1], states[1], match);
	match_apply(&forks[0], &(struct match_event){MATCH_PRESS, 1,
						     .value = (uint32_t)end %
							      match->config.game->button_count});
	match_advance(&forks[0], end + FRAME_MS);

	match->observer = (struct match_observer){&frame, .applied = note};
	match_advance(match, end);
	match->observer = (struct match_observer){0};
	play_again(&forks[1], &frame, end);
}

TEST(every_frame_of_every_shared_world_plays_the_same_a_second_time) {
	int tested = 0;
	for (int i = 0; games[i] != NULL; i++) {
		for (uint32_t seed = 0; seed < SEEDS && games[i]->shared_world; seed++, tested++) {
			struct match_config config = match_fixture_config(games[i], seed, 5, 3);
			const struct game_stages *stages = games[i]->stages;
			if (stages != NULL) {
				TEXT_SET(config.setup.position, "%s",
					 stages->built_in[seed % stages->count].position);
			}
			struct match *match = &match_fixture_begin(&config)->match;
			for (int frames = 0; !match->over; frames++) {
				assert_true(frames < FRAMES_MAX);
				check_frame(match);
			}
		}
	}
	assert_true(tested >= 2 * SEEDS);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_frame_of_every_shared_world_plays_the_same_a_second_time),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
