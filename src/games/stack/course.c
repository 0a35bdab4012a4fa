#include "course.h"

#include "goals.h"
#include "stack_course.inc"

const struct game_course stack_course = {
	.folder = "modes",
	.packs = packs,
	.pack_count = ARRAY_LENGTH(packs),
	.noun = "lesson",
	.compact = true,
	.queue_letters = PIECE_LETTERS,
	.describe_goal = goal_describe,
};
