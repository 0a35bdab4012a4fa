/* Master's grades, 9 to 1 and S1 to S9 by points alone, and GM for passing three checkpoints. */
#ifndef GAMES_STACK_GRADE_H
#define GAMES_STACK_GRADE_H

#include <stdint.h>

#define GRADE_CHECKPOINTS 3

/* How many checkpoints are passed by a clear that takes the level from `before` to `after`. */
int grade_checkpoints_passed(uint32_t before, uint32_t after, uint32_t score, int64_t ms);

const char *grade_name(uint32_t score, int checkpoints);

/* The score at which the next grade starts, or 0 if points alone earn no more. */
uint32_t grade_next_score(uint32_t score);

#endif
