#include "course.h"

#include "goals.h"
#include "stack_course.inc"

const struct game_course stack_course = {"modes", packs, ARRAY_LENGTH(packs), PIECE_LETTERS,
					 goal_describe};
