/*
 * The table of rule sets. A row is a rule set's constant, its name, its features, and then the
 * other fields of struct rules, which name parts in rules.c. The settings, the menus, the hints and
 * the bot all follow from it. Replays depend on each row, and consoles on their order.
 */
#ifndef GAMES_STACK_RULE_SETS_H
#define GAMES_STACK_RULE_SETS_H

enum rule_feature {
	WITH_HOLD = 1 << 0,
	WITH_HALF_TURN = 1 << 1,
	WITH_HARD_DROP = 1 << 2,
	WITH_FIRM_DROP = 1 << 3, /* Drop lands the piece without locking it */
	WITH_CANCELLING =
		1 << 4,         /* an attack cancels waiting garbage, and any clear holds it off */
	WITH_LOCK_OUT = 1 << 5, /* a piece that locks wholly above the well ends the game */
	IN_FRAMES = 1 << 6,     /* by its `frames`; otherwise in ms, by the player's handling */
	WON_ON_POINTS = 1 << 7, /* a match is a Marathon race, with no attacks */
};

/* clang-format off */
#define RULE_SET_TABLE(ROW) \
	ROW(RULES_CLASSIC, "classic", WITH_HARD_DROP | WITH_LOCK_OUT, \
	    .rotation_system = ROTATION_NO_KICKS, .randomizer = randomizer_uniform, .preview = 1, \
	    .levels = &levels_by_goal, .gravity = classic_gravity, \
	    .steep_gravity = guideline_gravity, .scoring = &one_a_row, \
	    .ragged_garbage = true, .garbage_at_once = WELL_HEIGHT, .ceiling = 18) \
	ROW(RULES_MODERN, "modern", \
	    WITH_HOLD | WITH_HALF_TURN | WITH_HARD_DROP | WITH_CANCELLING | WITH_LOCK_OUT, \
	    .rotation_system = ROTATION_SRS, .randomizer = randomizer_seven_bag, .preview = 5, \
	    .ghost = true, .levels = &levels_by_goal, .gravity = guideline_gravity, \
	    .steep_gravity = guideline_gravity, .lock_delay_ms = 500, .lock_resets = 15, \
	    .scoring = &guideline_scoring, \
	    .garbage_delay_ms = 500, .garbage_at_once = 8, .ceiling = WELL_HEIGHT) \
	ROW(RULES_LEAGUE, "league", WITH_HOLD | WITH_HALF_TURN | WITH_HARD_DROP | WITH_CANCELLING, \
	    .rotation_system = ROTATION_SRS_PLUS, .randomizer = randomizer_seven_bag, .preview = 5, \
	    .ghost = true, .levels = &levels_by_goal, .gravity = guideline_gravity, \
	    .margin_time = &league_margin_time, .lock_delay_ms = 500, .lock_resets = 15, \
	    .scoring = &league_scoring, \
	    .garbage_delay_ms = 333, .garbage_at_once = 8, .ceiling = WELL_HEIGHT) \
	ROW(RULES_RETRO, "retro", IN_FRAMES | WON_ON_POINTS, \
	    .rotation_system = ROTATION_NRS, .randomizer = randomizer_reroll, .preview = 1, \
	    .levels = &retro_levels, .gravity = retro_gravity, \
	    .frames = &retro_frames, .delays = RETRO_DELAYS, .scoring = &retro_scoring, \
	    .shows_drought = true, .garbage_at_once = 8, .ceiling = WELL_HEIGHT) \
	ROW(RULES_MASTER, "master", IN_FRAMES | WITH_FIRM_DROP, \
	    .rotation_system = ROTATION_ARS, .randomizer = randomizer_history, .preview = 1, \
	    .ghost = true, .ghost_until = 100, .levels = &master_levels, .gravity = master_gravity, \
	    .frames = &master_frames, .delays = MASTER_DELAYS, .lock_delay_ms = 500, \
	    .scoring = &master_scoring, .graded = true, \
	    .garbage_at_once = 8, .ceiling = WELL_HEIGHT)
/* clang-format on */

#endif
