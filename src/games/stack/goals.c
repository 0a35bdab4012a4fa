/* The table of goals: what the console says of each, and its terms, as a mode file has them. */
#include "goals.h"

#include <string.h>

#include "engine.h"
#include "position.h"

/* Each row of quickening garbage takes this much less time than the last. */
#define QUICKEN_BY_ONE_IN 64
#define GARBAGE_MS_MIN 250

#define OFFERS(name) BIT(STACK_PARAMETER_##name)

const struct game_goal stack_goals[STACK_GOALS] = {
	[STACK_MARATHON] = {"marathon", "Marathon", "Score all you can, faster every ten rows.",
			    BEST_SCORE, RANK_BY_SCORE, OFFERS(LEVEL) | OFFERS(MARATHON_ROWS),
			    .medals = {20000, 100000, 400000}},
	[STACK_SPRINT] = {"sprint", "Sprint", "Clear the rows as fast as you can.", BEST_TIME,
			  RANK_BY_TIME, OFFERS(SPRINT_ROWS), .medals = {180000, 100000, 55000}},
	[STACK_ULTRA] = {"ultra", "Ultra", "Score all you can before the time is up.", BEST_SCORE,
			 RANK_BY_SCORE, OFFERS(ULTRA_MINUTES), .medals = {5000, 15000, 40000}},
	[STACK_DIG] = {"dig", "Dig", "Dig down through rows of garbage.", BEST_TIME, RANK_BY_TIME,
		       OFFERS(DIG_ROWS), .medals = {180000, 90000, 45000}},
	[STACK_SURVIVAL] = {"survival", "Survival", "Garbage rises ever faster. Hold out.",
			    BEST_ENDURANCE, RANK_BY_SURVIVAL, .medals = {90000, 150000, 240000}},
	[STACK_ZEN] = {"zen", "Zen", "It never gets faster, and nobody loses.", BEST_SCORE,
		       RANK_BY_TIME, OFFERS(SUGGEST)},
	[STACK_PUZZLE] = {"puzzle", "Puzzle", "A course of lessons, and your own mode files.",
			  BEST_TIME, RANK_BY_TIME, .kind = GOAL_PUZZLE},
	[STACK_TRAIN] = {"train", "Train", "Try anything, with undo and redo.", BEST_SCORE,
			 RANK_BY_TIME,
			 OFFERS(TRAIN_GRAVITY) | OFFERS(TRAIN_GARBAGE) | OFFERS(TRAIN_FINESSE),
			 GOAL_TRAINING},
	[STACK_VERSUS] = {"versus", "Versus", "Send garbage, and be the last one left.", BEST_NONE,
			  RANK_BY_SURVIVAL},
};

static const struct {
	const char *always;
	const char *raced; /* a goal that has no end needs one against an opponent */
} terms[STACK_GOALS] = {
	[STACK_MARATHON] = {"level rows 10"},
	[STACK_SPRINT] = {"goal rows 40\nlevel fixed"},
	[STACK_ULTRA] = {"goal time 2 min\nlevel rows 10"},
	[STACK_DIG] = {"goal dig 18\nlevel fixed"},
	[STACK_SURVIVAL] = {"garbage quickening 5 s\nlevel fixed"},
	[STACK_ZEN] = {"top sweep\nlevel fixed", "goal rows 20"},
	[STACK_PUZZLE] = {"goal perfect\nsupply queue\ngravity off\nlevel fixed"},
	[STACK_TRAIN] = {"gravity off\nlevel fixed", "goal rows 40"},
	[STACK_VERSUS] = {"level time 20 s"},
};

/* What each value of a parameter adds to the terms of a goal that offers it. */
static const char *const choices[STACK_PARAMETERS][5] = {
	[STACK_PARAMETER_MARATHON_ROWS] = {"", "goal rows 150"},
	[STACK_PARAMETER_SPRINT_ROWS] = {"goal rows 20", "", "goal rows 100"},
	[STACK_PARAMETER_ULTRA_MINUTES] = {"", "goal time 3 min", "goal time 5 min"},
	[STACK_PARAMETER_DIG_ROWS] = {"goal dig 10", "", "goal dig 100"},
	[STACK_PARAMETER_SUGGEST] = {"", "suggest on"},
	[STACK_PARAMETER_TRAIN_GRAVITY] = {"", "gravity on"},
	[STACK_PARAMETER_TRAIN_GARBAGE] = {"", "garbage every 10 s", "garbage every 5 s",
					   "garbage every 2 s", "garbage every 1 s"},
	[STACK_PARAMETER_TRAIN_FINESSE] = {"", "finesse strict"},
};

static bool has_targets(const struct goal *goal) {
	return (goal->rows | goal->dig_rows | goal->pieces | goal->attack | goal->combo |
		goal->perfect_clears | goal->clears) != 0;
}

static void add_clear_name(const struct goal *goal, struct text *text) {
	static const char *const spins[SPIN_KINDS] = {"", "mini ", "T-spin "};
	text_add(text, "%s%s", spins[goal->clear_spin], position_rows_names[goal->clear_rows]);
}

static void add_counted(struct text *text, const char *verb, int count, const char *noun) {
	if (count > 0) {
		text_add(text, "%s%s %d %s%s", text->length > 0 ? ", " : "", verb, count, noun,
			 count > 1 ? "s" : "");
	}
}

void goal_describe(const void *state, struct text *text) {
	const struct goal *goal = stack_goal_of(state);
	if (goal->clears > 0) {
		char name[sizeof(goal->label)];
		struct text clear = TEXT_IN(name);
		add_clear_name(goal, &clear);
		add_counted(text, "make", goal->clears, name);
	}
	add_counted(text, "make", goal->perfect_clears, "perfect clear");
	add_counted(text, "clear", goal->rows, "row");
	add_counted(text, "dig", goal->dig_rows, "row");
	add_counted(text, "send", goal->attack, "row");
	add_counted(text, "chain", goal->combo > 0 ? goal->combo + 1 : 0, "clear");
	add_counted(text, "place", goal->pieces, "piece");
	if (goal->time_ms > 0) {
		text_add(text, has_targets(goal) ? " in " : "play for ");
		text_add_time(text, goal->time_ms, 0);
	}
	if (text->length == 0) {
		text_add(text, "play on");
	}
}

/* A puzzle's plate has the first thing that it asks for. */
static void set_label(struct stack *game) {
	struct goal *goal = &game->terms;
	struct text label = TEXT_IN(goal->label);
	if (game->goal != STACK_PUZZLE) {
		text_add(&label, "%s", stack_goals[game->goal].title);
	} else if (goal->clears > 0) {
		add_clear_name(goal, &label);
	} else if (goal->perfect_clears > 0) {
		text_add(&label, "Perfect clear");
	} else {
		goal_describe(game, &label);
		goal->label[strcspn(goal->label, ",")] = '\0';
	}
	text_make_upper(goal->label);
}

static void read_terms(struct stack *game, const char *text) {
	if (text != NULL) {
		position_read(game, text, &(struct game_problem){0});
	}
}

void goal_start(struct stack *game, const struct game_setup *setup) {
	read_terms(game, terms[game->goal].always);
	if (setup->opponent != OPPONENT_NONE) {
		read_terms(game, terms[game->goal].raced);
	}
	for (int i = 0; i < STACK_PARAMETERS; i++) {
		if ((stack_goals[setup->goal].parameters & BIT(i)) != 0 && choices[i][0] != NULL) {
			read_terms(game, choices[i][setup->parameters[i]]);
		}
	}
	read_terms(game, setup->position);
	set_label(game);

	struct goal *goal = &game->terms;
	goal->attacks = game->goal == STACK_VERSUS;
	goal->queue_only &= game->randomizer.listed_count > 0;
	goal->supply =
		goal->queue_only ? game->randomizer.listed_count + (game->hold != PIECE_NONE) : 0;
	/* Under steep gravity the level rose in these two as well. */
	if (goal->steady && (game->goal == STACK_SPRINT || game->goal == STACK_DIG)) {
		goal->rows_a_level = 10;
	}
	game->dig_left = goal->dig_rows;
	game->progress.garbage_ms = goal->garbage_ms;
	game->progress.garbage_at = goal->garbage_ms > 0 ? goal->garbage_ms : TIME_NEVER;
}

static void note_splits(struct stack *game, int64_t now) {
	const struct goal *goal = stack_goal_of(game);
	uint32_t total = goal->dig_rows > 0 ? goal->dig_rows : goal->rows;
	uint32_t done = goal->dig_rows > 0 ? total - game->dig_left : game->tally.lines;
	uint32_t *splits = game->progress.splits;
	for (uint32_t i = 0; i < GAME_SPLITS && total > 0; i++) {
		if (splits[i] == 0 && done * GAME_SPLITS >= total * (i + 1)) {
			splits[i] = (uint32_t)MAX(now, 1);
		}
	}
}

void goal_settle(const struct move *move) {
	struct stack *game = move->game;
	const struct goal *goal = stack_goal_of(game);
	const struct clear *clear = &game->last.clear;
	game->progress.perfect_clears += clear->perfect;
	game->progress.clears += clear->rows == goal->clear_rows &&
				 (goal->clear_spin == SPIN_NONE || clear->spin == goal->clear_spin);
	if (game->goal == STACK_SPRINT || game->goal == STACK_DIG) {
		note_splits(game, move->now);
	}
	if (game->terms.sweeps && stack_in_danger(game)) {
		int rows = bitboard_height(&game->well.bitboard) - stack_room(game) / 3;
		well_remove_rows(&game->well, ROWS_BELOW(rows));
		stack_sound(move, STACK_SOUND_LEVEL_UP);
	}
}

bool goal_run_clock(const struct move *move) {
	struct stack *game = move->game;
	struct goal_progress *progress = &game->progress;
	if (game->terms.time_ms > 0 && move->now >= game->terms.time_ms) {
		engine_end(move, false);
		return true;
	}
	if (move->now < progress->garbage_at) {
		return false;
	}
	stack_attack(game, move->now, 1, move->effects);
	if (game->terms.garbage_quickens) {
		progress->garbage_ms -= progress->garbage_ms / QUICKEN_BY_ONE_IN;
		progress->garbage_ms = MAX(progress->garbage_ms, GARBAGE_MS_MIN);
	}
	progress->garbage_at += progress->garbage_ms;
	return true;
}

bool stack_goal_is_reached(const struct stack *game, int64_t ms) {
	const struct goal *goal = stack_goal_of(game);
	const struct tally *tally = &game->tally;
	if (!has_targets(goal)) {
		return goal->time_ms > 0 && ms >= goal->time_ms;
	}
	return tally->lines >= goal->rows && game->dig_left == 0 && tally->pieces >= goal->pieces &&
	       tally->attack >= goal->attack && tally->best_combo >= goal->combo &&
	       game->progress.perfect_clears >= goal->perfect_clears &&
	       game->progress.clears >= goal->clears;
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
