/* The lessons and puzzles, which the build takes from the text files in course/. */
#ifndef GAMES_STACK_COURSE_H
#define GAMES_STACK_COURSE_H

#include "baudcade/games/game.h"

extern const struct game_course stack_course;

#endif
