#include "rules.h"

#include "deal.h"
#include "hand.h"
#include "position.h"
#include "sounds.h"

#define SECOND_MS INT64_C(1000)
#define LINE_POINTS 10
#define PERFECT_POINTS 300
#define PERFECT_STONES 6
#define ROCKFALL_GUARD_MS 600 /* the hand has moved, and a press may be on its way */

/* The clock: Classic's, Arcade's time limit, or the fuse of a full meter. */

int fit_clock_ms(const struct fit *fit, int64_t now) {
	int64_t left = fit->time_up - (fit->ending == FIT_PLAYING ? now : fit->ended);
	return fit->timed ? (int)CLAMP(left, 0, FIT_SECONDS_MAX * SECOND_MS) : 0;
}

static void set_clock(struct fit *fit, int64_t now, int64_t ms) {
	fit->timed = true;
	fit->time_up = now + MIN(ms, FIT_SECONDS_MAX * SECOND_MS);
	fit->tick_due = fit->time_up - MIN(ms, FIT_HURRY_SECONDS * SECOND_MS);
}

/* Puzzles. */

int fit_gems_left(const struct fit *fit) {
	int gems = 0;
	for (struct point cell = FIT_BEFORE_FIRST; fit_grid_next(&fit->grid, &cell);) {
		gems += fit->paint[cell.y][cell.x] == FIT_GEM;
	}
	return gems;
}

int fit_stars(const struct fit *fit, uint32_t shapes) {
	uint32_t par = fit->terms.par;
	return shapes <= par ? GAME_STARS : shapes <= par + FIT_SLOTS ? GAME_STARS - 1 : 1;
}

static bool is_solved(const struct fit *fit) {
	return fit->terms.goal == FIT_GOAL_PUZZLE && !fit->encore &&
	       (fit->terms.gems > 0 ? fit_gems_left(fit) == 0 : fit->last.perfect);
}

/* The start and the end. */

static bool anything_fits(const struct fit *fit) {
	for (int slot = 0; slot < FIT_SLOTS; slot++) {
		if (fit_can_place(fit, slot)) {
			return true;
		}
	}
	return false;
}

static void finish(struct fit *fit, int64_t now, enum fit_ending ending,
		   struct game_effects *effects) {
	fit->ending = ending;
	fit->ended = now;
	fit->hand.lifted = false;
	effects->sounds |= BIT(ending == FIT_SOLVED ? FIT_SOUND_SOLVED : FIT_SOUND_END);
	effects->settled = true;
}

/* Classic has no battle, and a puzzle or a position is always Arcade's. */
void fit_start(void *state, const struct game_setup *setup, bool replica) {
	struct fit *fit = state;
	struct fit_terms *terms = &fit->terms;
	(void)replica;
	bool classic = setup->rules == COMMON_CLASSIC;
	terms->goal = classic && setup->goal == FIT_GOAL_BATTLE ? FIT_GOAL_SOLO : setup->goal;
	terms->arcade = !classic || terms->goal == FIT_GOAL_PUZZLE || setup->position[0] != '\0';
	terms->encores = setup->parameters[FIT_PARAMETER_ENCORES] != 0;
	terms->side_by_side = setup->opponent == OPPONENT_LOCAL;
	terms->seed = setup->seed;
	terms->attack_percent = (uint16_t)setup->seats[setup->seat].handicaps[FIT_HANDICAP_ATTACK];
	fit->grid.size = terms->arcade ? FIT_ARCADE_SIZE : FIT_CLASSIC_SIZE;
	fit->last.at = fit->refused_at = COMMON_LONG_AGO;
	rng_init(&fit->rng, setup->seed, 0);
	fit_position_read(fit, setup->position, &(struct game_problem){0});
	fit_deal(fit);
	fit_hand_start(fit);

	int minutes = setup->parameters[FIT_PARAMETER_MINUTES];
	if (!terms->arcade) {
		set_clock(fit, 0, FIT_START_SECONDS * SECOND_MS);
	} else if (terms->goal == FIT_GOAL_SOLO && minutes > 0) {
		set_clock(fit, 0, minutes * 60 * SECOND_MS);
	}
	fit->ending = anything_fits(fit) ? FIT_PLAYING : FIT_OUT_OF_ROOM;
}

static void start_encore(struct fit *fit, struct game_effects *effects) {
	fit->encore = true;
	fit->ending = FIT_PLAYING;
	fit->timed = false;
	fit->grid = (struct fit_grid){.size = fit->grid.size};
	fit->streak = fit->grace = fit->stones = 0;
	fit->last = (struct fit_move){.at = COMMON_LONG_AGO};
	fit_deal(fit);
	fit_hand_start(fit);
	effects->sounds |= BIT(FIT_SOUND_PICK);
	effects->settled = true;
}

/* The battle. */

void fit_attack(void *state, int64_t now, uint32_t stones, struct game_effects *effects) {
	struct fit *fit = state;
	if (fit->terms.goal != FIT_GOAL_BATTLE) {
		return;
	}
	fit->stones = (uint8_t)MIN(fit->stones + stones, FIT_STONES_MAX);
	effects->sounds |= BIT(FIT_SOUND_THREAT);
	if (fit->stones >= FIT_METER_FULL && !fit->timed) {
		set_clock(fit, now, FIT_FUSE_SECONDS * SECOND_MS);
	}
}

/*
 * A line is worth ever more as time goes by, so that no battle goes on for long. One who is out can
 * still throw one stone for each line.
 */
static int hundredths_earned(const struct fit *fit, int64_t now, int lines, int streak,
			     bool perfect) {
	int each = 1 + (int)MIN(now / FIT_ESCALATION_MS, FIT_METER_FULL);
	int bonus = 2 * (lines - 1) + MIN(streak, FIT_STREAK_MAX) - 1;
	int stones = fit->encore ? lines : lines * each + bonus + (perfect ? PERFECT_STONES : 0);
	return fit->stone_hundredths + stones * fit->terms.attack_percent;
}

int fit_line_stones(const struct fit *fit, int64_t now) {
	return MIN(hundredths_earned(fit, now, 1, fit->streak + 1, false) / 100, FIT_STONES_MAX);
}

/* Stones first cancel those that wait. */
static void send_stones(struct fit *fit, int lines, struct game_effects *effects) {
	int hundredths =
		hundredths_earned(fit, fit->last.at, lines, fit->streak, fit->last.perfect);
	int cancelled = MIN(hundredths / 100, fit->stones);
	fit->stone_hundredths = (uint8_t)(hundredths % 100);
	fit->stones = (uint8_t)(fit->stones - cancelled);
	fit->last.stones_sent = (uint8_t)MIN(hundredths / 100 - cancelled, FIT_STONES_MAX);
	effects->attack = fit->last.stones_sent;
}

/*
 * The fuse has burnt down, and all that waits lands at once, in the middle of a tray. So nobody
 * holds stones off by not moving, and nobody loses but to a grid that shows why.
 */
static void drop_all_stones(struct fit *fit, int64_t now, struct game_effects *effects) {
	fit->timed = false;
	fit->last = (struct fit_move){now, .landed.size = fit->grid.size};
	fit->moves++;
	fit_land_stones(fit, FIT_STONES_MAX);
	fit_hand_take(fit, fit->hand.slot);
	fit->hand.guard_until = now + ROCKFALL_GUARD_MS;
	effects->sounds |= BIT(FIT_SOUND_ROCKFALL);
	effects->settled = true;
	if (fit->stones > 0 || !anything_fits(fit)) {
		finish(fit, now, FIT_BURIED, effects);
	}
}

/* A move. */

static enum fit_sound sound_of_clear(const struct fit *fit, int lines) {
	if (fit->last.perfect) {
		return FIT_SOUND_PERFECT;
	}
	if (lines > 1) {
		return lines > 2 ? FIT_SOUND_TRIPLE : FIT_SOUND_DOUBLE;
	}
	return MIN(FIT_SOUND_CLEAR + MAX(fit->streak - 1, 0), FIT_SOUND_LONG_STREAK);
}

static void follow_streak(struct fit *fit, int lines) {
	if (lines > 0) {
		fit->streak = (uint8_t)MIN(fit->streak + 1, UINT8_MAX);
		fit->grace = FIT_GRACE;
	} else if (fit->grace > 0 && --fit->grace == 0) {
		fit->streak = 0;
	}
}

static int arcade_points(const struct fit *fit, int lines) {
	return fit_shape_cells(fit_chosen(fit)) +
	       LINE_POINTS * lines * lines * MIN(fit->streak, FIT_STREAK_MAX) +
	       (fit->last.perfect ? PERFECT_POINTS : 0);
}

static void add_to_tally(struct fit *fit, int lines) {
	struct fit_tally *tally = &fit->tally;
	uint32_t most = fit->terms.arcade ? FIT_ARCADE_SCORE_MAX : FIT_CLASSIC_SCORE_MAX;
	tally->score = MIN(tally->score + fit->last.points, most);
	tally->shapes++;
	tally->lines += (uint32_t)lines;
	tally->stones_sent += fit->last.stones_sent;
	tally->best_clear = (uint8_t)MAX(tally->best_clear, lines);
	tally->best_streak = MAX(tally->best_streak, fit->streak);
}

static void reward(struct fit *fit, int64_t now, struct game_effects *effects) {
	int lines = fit_lines_count(fit->last.cleared);
	if (fit->terms.arcade) {
		follow_streak(fit, lines);
	} else if (lines > 0 && fit->timed) {
		set_clock(fit, now, fit->time_up - now + SECOND_MS * FIT_LINE_SECONDS * lines);
	}
	if (lines > 0 && fit->terms.goal == FIT_GOAL_BATTLE) {
		send_stones(fit, lines, effects);
	}
	effects->sounds |= BIT(lines > 0 ? sound_of_clear(fit, lines) : FIT_SOUND_PLACE);
	if (!fit->encore) {
		fit->last.points =
			(uint16_t)(fit->terms.arcade ? arcade_points(fit, lines) : lines);
		add_to_tally(fit, lines);
	}
}

/* Stones land before the deal, so that they never spoil a tray. */
static void go_to_next_shape(struct fit *fit, struct game_effects *effects) {
	int slot = fit->hand.slot;
	int left = 0;
	fit->tray[slot] = FIT_EMPTY;
	for (int i = 0; i < FIT_SLOTS; i++) {
		left += fit->tray[i] != FIT_EMPTY;
	}
	if (left == 0) {
		int landed = fit_land_stones(fit, FIT_STONES_TO_A_TRAY);
		effects->sounds |= landed > 0 ? BIT(FIT_SOUND_STONES) : 0;
		fit_deal(fit);
		slot = 0;
	}
	fit_hand_take(fit, slot);
	if (fit->terms.goal == FIT_GOAL_BATTLE && fit->stones < FIT_METER_FULL) {
		fit->timed = false;
	}
}

static void place(struct fit *fit, int64_t now, struct game_effects *effects) {
	const struct fit_shape *shape = fit_chosen(fit);
	if (!fit_grid_takes(&fit->grid, shape, fit->hand.corner)) {
		fit->refused_at = now;
		effects->sounds |= BIT(FIT_SOUND_REFUSE);
		return;
	}
	int gems = fit_gems_left(fit);
	fit->last = (struct fit_move){now, .landed.size = fit->grid.size};
	fit_grid_place(&fit->last.landed, shape, fit->hand.corner);
	fit_paint(fit, &fit->last.landed, shape->hue);
	fit->last.cleared = fit_grid_place(&fit->grid, shape, fit->hand.corner);
	fit->last.perfect = fit_grid_count(&fit->grid) == 0;
	fit->moves++;
	reward(fit, now, effects);
	effects->sounds |= fit_gems_left(fit) < gems ? BIT(FIT_SOUND_GEM) : 0;
	effects->settled = true;

	go_to_next_shape(fit, effects);
	fit->hand.guard_until = fit->terms.arcade ? now + FIT_GUARD_MS : 0;
	if (is_solved(fit)) {
		finish(fit, now, FIT_SOLVED, effects);
	} else if (!anything_fits(fit)) {
		finish(fit, now, FIT_OUT_OF_ROOM, effects);
	}
}

void fit_input(void *state, int64_t now, int player, int button, bool pressed,
	       struct game_effects *effects) {
	struct fit *fit = state;
	(void)player;
	if (!pressed) {
		fit_hand_release(fit, button);
	} else if (fit->ending == FIT_PLAYING) {
		if (fit_hand_press(fit, now, button, effects)) {
			place(fit, now, effects);
		}
	} else if (button == FIT_PLACE && now >= fit->ended + FIT_ENCORE_DELAY_MS &&
		   fit->ending != FIT_SOLVED && fit->terms.encores) {
		start_encore(fit, effects);
	}
}

int64_t fit_deadline(const void *state) {
	const struct fit *fit = state;
	if (fit->ending != FIT_PLAYING) {
		return TIME_NEVER;
	}
	return time_sooner(fit->timed ? fit->tick_due : TIME_NEVER, fit_hand_deadline(fit));
}

void fit_step(void *state, int64_t now, struct game_effects *effects) {
	struct fit *fit = state;
	if (fit->timed && now >= fit->time_up && fit->terms.goal == FIT_GOAL_BATTLE) {
		drop_all_stones(fit, now, effects);
	} else if (fit->timed && now >= fit->time_up) {
		finish(fit, now, FIT_OUT_OF_TIME, effects);
	} else if (fit->timed && now >= fit->tick_due) {
		fit->tick_due += SECOND_MS;
		effects->sounds |= BIT(FIT_SOUND_TICK);
	} else {
		fit_hand_step(fit, now, effects);
	}
}

uint32_t fit_checksum(const void *state) {
	const struct fit *fit = state;
	const struct fit_hand *hand = &fit->hand;
	uint32_t crc = COMMON_CHECKSUM(0, fit->tray[0], fit->tray[1], fit->tray[2], hand->slot,
				       hand->lifted, hand->corner.x, hand->corner.y, fit->time_up,
				       fit->ending, fit->tally.score, fit->moves);
	for (int y = 0; y < fit->grid.size; y++) {
		crc = COMMON_CHECKSUM(crc, fit->grid.rows[y]);
	}
	return fit->terms.arcade ? COMMON_CHECKSUM(crc, fit->streak, fit->grace, fit->stones) : crc;
}
