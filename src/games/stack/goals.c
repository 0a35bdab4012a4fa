/* The table of goals: what the console says of each, and what it means to the engine. */
#include "state.h"

const struct game_goal stack_goals[STACK_GOALS] = {
	[STACK_MARATHON] = {"marathon", "Marathon", "Endless, and faster every ten rows.",
			    BEST_SCORE, RANK_BY_SCORE, BIT(STACK_PARAMETER_LEVEL),
			    .medals = {20000, 100000, 400000}},
	[STACK_SPRINT] = {"sprint", "Sprint", "Clear 40 rows as fast as you can.", BEST_TIME,
			  RANK_BY_TIME, 0, .medals = {180000, 100000, 55000}},
	[STACK_ULTRA] = {"ultra", "Ultra", "Score all you can in two minutes.", BEST_SCORE,
			 RANK_BY_SCORE, 0, .medals = {5000, 15000, 40000}},
	[STACK_DIG] = {"dig", "Dig", "Dig down through 18 rows of garbage.", BEST_TIME,
		       RANK_BY_TIME, 0, .medals = {180000, 90000, 45000}},
	[STACK_VERSUS] = {"versus", "Versus", "Send garbage, and be the last one left.", BEST_NONE,
			  RANK_BY_SURVIVAL, 0},
};

const struct goal stack_goal_terms[STACK_GOALS] = {
	[STACK_MARATHON] = {"MARATHON", .rows_a_level = 10},
	[STACK_SPRINT] = {"SPRINT", .rows = 40, .rows_a_level = 10, .steady = true},
	[STACK_ULTRA] = {"ULTRA", .time_ms = 120000, .rows_a_level = 10},
	[STACK_DIG] = {"DIG", .dig_rows = 18, .rows_a_level = 10, .steady = true},
	[STACK_VERSUS] = {"VERSUS", .ms_a_level = 20000, .attacks = true},
};

bool stack_goal_is_reached(const struct stack *game, int64_t ms) {
	const struct goal *goal = stack_goal_of(game);
	return (goal->rows > 0 && game->tally.lines >= goal->rows) ||
	       (goal->dig_rows > 0 && game->dig_left == 0) ||
	       (goal->time_ms > 0 && ms >= goal->time_ms);
}

uint32_t stack_level_at(const struct stack *game, int64_t ms) {
	const struct goal *goal = stack_goal_of(game);
	if (game->levelling != LEVELS_BY_GOAL) {
		return game->level;
	}
	return game->first_level +
	       (goal->rows_a_level > 0 ? game->tally.lines / goal->rows_a_level : 0) +
	       (goal->ms_a_level > 0 ? (uint32_t)(ms / goal->ms_a_level) : 0);
}
