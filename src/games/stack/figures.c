#include "figures.h"

#include "baudcade/games/common.h"
#include "grade.h"

#define MINUTE_MS 60000
#define TENTH_MS 100
#define HURRY_MS 10000

/* Players speak of a drought from this many pieces without an I. */
#define DROUGHT_LONG 13

static const struct {
	const char *live, *result;
} labels[FIGURE_KINDS] = {
	[FIGURE_SCORE] = {"SCORE", "Score"},
	[FIGURE_TIME] = {"TIME", "Time"},
	[FIGURE_ROWS] = {"ROWS", "Rows"},
	[FIGURE_DUG] = {"DUG", "Dug"},
	[FIGURE_LEVEL] = {"LEVEL", "Level"},
	[FIGURE_PIECES] = {"PIECES", "Pieces"},
	[FIGURE_QUADS] = {"QUADS", "Quads"},
	[FIGURE_SENT] = {"SENT", "Attack"},
	[FIGURE_BACK_TO_BACK] = {"B2B", "Back-to-back"},
	[FIGURE_APM] = {"APM", "Attack a minute"},
	[FIGURE_PPS] = {"PPS", "Pieces a second"},
	[FIGURE_KPP] = {"KPP", "Keys a piece"},
	[FIGURE_FAULTS] = {"FAULTS", "Finesse faults"},
	[FIGURE_QUAD_RATE] = {"QUAD RATE", "Rows by quads"},
	[FIGURE_DROUGHT] = {"DROUGHT", "Drought"},
	[FIGURE_GRADE] = {"GRADE", "Grade"},
	[FIGURE_NEXT_GRADE] = {"NEXT AT", "Next grade at"},
};

static bool is_timed(const struct stack *game) {
	/* Zen has a clock only when it is raced. */
	return stack_goals[game->goal].ranking == RANK_BY_TIME &&
	       (game->goal != STACK_ZEN || stack_goal_of(game)->rows > 0);
}

static void add_ratio(struct text *text, int64_t count, int64_t per) {
	int64_t hundredths = count * 100 / MAX(per, 1);
	text_add(text, "%u.%02u", (unsigned)(hundredths / 100), (unsigned)(hundredths % 100));
}

/* A rate over less than a second would only jump about. */
static void add_rate(struct text *text, int64_t count, int64_t unit_ms, int64_t ms) {
	add_ratio(text, count * unit_ms, MAX(ms, SECOND_MS));
}

/* "12/40", or with nothing to reach, "12". */
static void add_count(struct text *text, uint32_t count, uint32_t out_of) {
	if (out_of > 0) {
		text_add(text, "%u/%u", (unsigned)MIN(count, out_of), (unsigned)out_of);
	} else {
		text_add(text, "%u", (unsigned)count);
	}
}

static void add_clock(struct text *text, const struct stack *game, int64_t ms) {
	int64_t limit = stack_goal_of(game)->time_ms;
	bool tenths = is_timed(game) || limit > 0;
	int64_t shown = ms - ms % (tenths ? TENTH_MS : SECOND_MS);
	text_add_time(text, limit > 0 ? MAX(limit - shown, 0) : shown, tenths);
}

static void add_level(struct text *text, const struct stack *game, int64_t ms) {
	const struct levels *levels = stack_rules_of(game)->levels;
	uint32_t level = stack_level_at(game, ms);
	uint32_t section_end = (level / levels->step + 1) * levels->step;
	add_count(text, level, MIN(section_end, levels->last));
}

static uint32_t count_of(const struct stack *game, enum figure_kind kind) {
	const struct tally *tally = &game->tally;
	const uint32_t counts[FIGURE_KINDS] = {
		[FIGURE_SCORE] = tally->score,
		[FIGURE_PIECES] = tally->pieces,
		[FIGURE_QUADS] = tally->quads,
		[FIGURE_SENT] = tally->attack,
		[FIGURE_BACK_TO_BACK] = MAX(game->chain.back_to_back, 1) - 1,
		[FIGURE_FAULTS] = tally->finesse_faults,
		[FIGURE_DROUGHT] = tally->drought,
	};
	return counts[kind];
}

static void add_value(struct text *text, const struct stack *game, int64_t ms,
		      enum figure_kind kind) {
	const struct tally *tally = &game->tally;
	const struct goal *goal = stack_goal_of(game);
	switch (kind) {
	case FIGURE_TIME:
		add_clock(text, game, ms);
		break;
	case FIGURE_ROWS:
		add_count(text, tally->lines, goal->rows);
		break;
	case FIGURE_DUG:
		add_count(text, (uint32_t)(goal->dig_rows - game->dig_left), goal->dig_rows);
		break;
	case FIGURE_LEVEL:
		add_level(text, game, ms);
		break;
	case FIGURE_APM:
		add_rate(text, tally->attack, MINUTE_MS, ms);
		break;
	case FIGURE_PPS:
		add_rate(text, tally->pieces, SECOND_MS, ms);
		break;
	case FIGURE_KPP:
		add_ratio(text, tally->keys_placed, tally->pieces);
		break;
	case FIGURE_QUAD_RATE:
		text_add(text, "%u%%",
			 (unsigned)(UINT64_C(100) * QUAD_ROWS * tally->quads /
				    MAX(tally->lines, 1)));
		break;
	case FIGURE_GRADE:
		text_add(text, "%s", grade_name(tally->score, tally->checkpoints));
		break;
	case FIGURE_NEXT_GRADE:
		add_count(text, grade_next_score(tally->score), 0);
		break;
	default:
		add_count(text, count_of(game, kind), 0);
		break;
	}
}

struct figure stack_figure(const struct stack *game, int64_t ms, enum figure_kind kind) {
	struct figure figure = {kind, .label = labels[kind].live};
	struct text text = TEXT_IN(figure.value);
	add_value(&text, game, ms, kind);
	int64_t limit = stack_goal_of(game)->time_ms;
	figure.alarming = (kind == FIGURE_TIME && limit > 0 && ms >= limit - HURRY_MS) ||
			  (kind == FIGURE_DROUGHT && game->tally.drought >= DROUGHT_LONG);
	return figure;
}

int stack_figures(const struct stack *game, int64_t ms, struct figure figures[FIGURES_MAX]) {
	const struct rules *rules = stack_rules_of(game);
	const struct goal *goal = stack_goal_of(game);
	bool timed = is_timed(game);
	bool scored = !timed && !goal->attacks;
	bool graded = scored && rules->graded;
	bool steered = rules->frames == NULL; /* the pace is the player's, not the delays' */
	const struct {
		enum figure_kind kind;
		bool shown;
	} order[] = {
		{FIGURE_SENT, goal->attacks},
		{FIGURE_GRADE, graded},
		{FIGURE_LEVEL, graded},
		{FIGURE_SCORE, scored},
		{FIGURE_NEXT_GRADE, graded && grade_next_score(game->tally.score) > 0},
		{FIGURE_TIME, true},
		{FIGURE_DUG, goal->dig_rows > 0},
		{FIGURE_ROWS, goal->dig_rows == 0},
		{FIGURE_LEVEL, !graded && !timed},
		{FIGURE_BACK_TO_BACK, !timed && rules->margin_time != NULL},
		{FIGURE_QUAD_RATE, rules->shows_drought},
		{FIGURE_DROUGHT, rules->shows_drought},
		{FIGURE_APM, goal->attacks},
		{FIGURE_PPS, timed || steered},
		{FIGURE_KPP, timed},
		{FIGURE_FAULTS, timed},
		{FIGURE_QUADS, scored && !rules->shows_drought},
		{FIGURE_PIECES, true},
	};
	int count = 0;
	for (size_t i = 0; i < ARRAY_LENGTH(order) && count < FIGURES_MAX; i++) {
		if (order[i].shown) {
			figures[count++] = stack_figure(game, ms, order[i].kind);
		}
	}
	return count;
}

static struct game_stat stat_of(const struct stack *game, int64_t ms, enum figure_kind kind) {
	struct game_stat stat = {.label = labels[kind].result};
	struct text text = TEXT_IN(stat.value);
	add_value(&text, game, ms, kind);
	return stat;
}

int stack_stats(const void *state, int player, int64_t ms, struct game_stat *stats) {
	(void)player;
	const struct stack *game = state;
	const struct rules *rules = stack_rules_of(game);
	const struct tally *tally = &game->tally;
	bool attacks = stack_goal_of(game)->attacks;
	bool timed = is_timed(game);
	bool spins = rules_have_spins(rules);
	const struct {
		struct game_stat stat;
		bool shown;
	} order[] = {
		{stat_of(game, ms, FIGURE_GRADE), rules->graded && !timed},
		{stat_of(game, ms, attacks ? FIGURE_SENT : FIGURE_SCORE), true},
		{common_stat_time("Time", ms), !attacks},
		{common_stat("Level", game->level), !attacks && !timed},
		{common_stat("Rows", tally->lines), true},
		{stat_of(game, ms, FIGURE_PIECES), true},
		{stat_of(game, ms, FIGURE_PPS), true},
		{stat_of(game, ms, FIGURE_KPP), timed || attacks},
		{stat_of(game, ms, FIGURE_FAULTS), timed || attacks},
		{stat_of(game, ms, FIGURE_APM), !timed && (attacks || rules->frames == NULL)},
		{stat_of(game, ms, FIGURE_QUADS), true},
		{stat_of(game, ms, FIGURE_QUAD_RATE), rules->shows_drought},
		{common_stat("Longest drought", tally->longest_drought), rules->shows_drought},
		{common_stat(rules->margin_time != NULL ? "Spins" : "T-spins", tally->spins),
		 spins},
		{common_stat("Longest combo", tally->best_combo),
		 rules->scoring->add_bonuses != NULL},
	};
	int count = 0;
	for (size_t i = 0; i < ARRAY_LENGTH(order) && count < GAME_STATS_MAX; i++) {
		if (order[i].shown) {
			stats[count++] = order[i].stat;
		}
	}
	return count;
}
