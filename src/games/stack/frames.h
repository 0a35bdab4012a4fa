/*
 * Buttons and timers under rules that run in frames. A press is kept for the next frame, however
 * short it was. Frames in which nothing can happen set no deadline, and are passed over afterwards.
 */
#ifndef GAMES_STACK_FRAMES_H
#define GAMES_STACK_FRAMES_H

#include "state.h"

void frames_input(struct stack *game, int64_t now, int button, bool pressed);
void frames_charge(struct stack *game, int ms);
int64_t frames_deadline(const struct stack *game);

/* Passes over the idle frames up to and including the millisecond `done`. */
void frames_skip(struct stack *game, int64_t done);

/* The piece's timers as frames_skip() would leave them. */
struct falling frames_falling_at(const struct stack *game, int64_t done);

/* Runs the frame that is due, once those before it have been passed over. */
void frames_run(const struct move *move);

/* When a frame runs. Frame 0 runs at 1 ms, so that it sees the keys that a countdown presses. */
int64_t frames_time(const struct frame_rules *rules, int64_t frame);

/* How many frames have run by the end of a millisecond. */
int64_t frames_by(const struct frame_rules *rules, int64_t ms);

/* The lock delay, in frames. */
int frames_to_lock(const struct rules *rules);

#endif
