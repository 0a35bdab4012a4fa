#include "bot.h"

#include "../frames.h"
#include "../handling.h"

/* It thinks once in a frame's time, about so many positions. */
#define SLICE_MS 17
#define SLICE_POSITIONS 500

/* It makes up for slow pieces with quick ones, but only for so many. */
#define PIECES_BEHIND_MAX 4

/* Roughly: a node has two pieces to try, each in 34 places. */
#define NODES_PER_SLICE (SLICE_POSITIONS / 68)
#define TAPS_PER_PIECE 6
#define STREAM_NOISE 2

/* The last level that flusters it more than the one before. */
#define FLUSTER_LEVELS 18

/*
 * Under rules that run in frames it taps at most 30 times a second. Without a lock delay, tapping
 * is the whole game, and it keeps to the 15 of a very good player.
 */
#define TAP_FRAMES_MIN 2
#define TAP_FRAMES_MIN_UNDELAYED 4

/*
 * Even the best misjudge a little, or two of one level would mirror each other to a draw. The
 * lowest gets flustered too: a player that merely stays tidy would outlast every beginner.
 */
static const struct bot_level levels[GAME_BOT_LEVELS] = {
	/* Milliseconds a piece and a tap, then weights, depth, width and noise. */
	{2000, 170, .fluster = 12000, .fluster_in_frames = 3000,
	 .skill = {&weights_tidy, 1, 1, 700}},
	{1000, 100, .fluster_in_frames = 450, .tucks = true, .skill = {&weights_fierce, 2, 2, 500}},
	{667, 68, .fluster_in_frames = 250, .holds = true, .tucks = true,
	 .skill = {&weights_fierce, 2, 3, 300}},
	{500, 34, .fluster_in_frames = 90, .holds = true, .tucks = true,
	 .skill = {&weights_fierce, 4, 6, 120}},
	{320, 17, .holds = true, .tucks = true, .skill = {&weights_fierce, 6, 16, 80}},
};

void stack_bot_start(void *memory, int rung, uint32_t seed) {
	struct stack_bot *bot = memory;
	bot->level = levels[MIN((rung + 1) / 2, GAME_BOT_LEVELS) - 1];
	bot->phase = BOT_LOOKING;
	bot->pieces = 0;
	bot->drop_at = bot->level.piece_ms;
	rng_init(&bot->search.noise, seed, STREAM_NOISE);
}

/* Whether the piece would land before there was time to steer it through the air. */
static bool falls_too_fast(const struct stack_bot *bot, const struct stack *game) {
	int slices = 1 + (bot->level.skill.depth - 1) * bot->level.skill.width / NODES_PER_SLICE;
	int32_t busy_ms = slices * SLICE_MS + TAPS_PER_PIECE * bot->level.tap_ms;
	int gap = piece_bottom(&game->piece) - bitboard_height(&game->well.bitboard);
	return stack_rules_of(game)->lock_delay_ms > 0 &&
	       busy_ms * US_PER_MS / stack_row_us(game) > MAX(gap, PIECE_CELLS);
}

static int tap_frames(const struct stack_bot *bot, const struct rules *rules) {
	int frames = bot->level.tap_ms * US_PER_MS / rules->frames->frame_us;
	return MAX(frames, rules->lock_delay_ms > 0 ? TAP_FRAMES_MIN : TAP_FRAMES_MIN_UNDELAYED);
}

/* The timers are those that a player learns by heart. */
static struct pathfinder_limits limits_in_frames(const struct stack_bot *bot,
						 const struct stack *game, int64_t now) {
	const struct rules *rules = stack_rules_of(game);
	struct falling falling = frames_falling_at(game, now);
	int frames = tap_frames(bot, rules);
	return (struct pathfinder_limits){
		.tucks = bot->level.tucks && rules_have(rules, WITH_FIRM_DROP),
		.progress = (int32_t)MAX(falling.progress, 0),
		.progress_a_tap = (int32_t)MIN(
			(int64_t)frames * game->speed.rows * rules->frames->frame_us, INT32_MAX),
		.row = game->speed.us,
		.rested = falling.rested,
		.rest_a_tap = (uint8_t)frames,
		.rest_max = (uint8_t)MAX(frames_to_lock(rules) - 1, 0),
	};
}

static struct search_skill skill_for(const struct stack_bot *bot, const struct stack *game) {
	const struct rules *rules = stack_rules_of(game);
	struct search_skill skill = bot->level.skill;
	uint32_t risen = game->level / rules->levels->step - rules->levels->lowest;
	uint32_t fluster =
		rules->frames != NULL ? bot->level.fluster_in_frames : bot->level.fluster;
	skill.noise += fluster * MIN(risen, FLUSTER_LEVELS);
	if (rules->frames != NULL) {
		/* The piece does not wait, so the search must fit in one slice. */
		skill.width = MIN(skill.width, NODES_PER_SLICE);
	}
	if (!rules_have_spins(rules) && skill.weights == &weights_fierce) {
		bool even_scoring = rules->scoring->factor == NULL;
		bool slides = rules->lock_delay_ms > 0;
		skill.weights = even_scoring ? &weights_tidy
				: slides     ? &weights_mound
					     : &weights_quads;
	}
	return skill;
}

static void offer(struct stack_bot *bot, const struct bitboard *bitboard, struct piece piece,
		  enum piece_kind spare) {
	struct landings landings;
	pathfinder_landings(&bot->pathfinder, bitboard, piece, bot->limits, &landings);
	search_offer(&bot->search, &landings, spare);
}

/* The first `skipped` previews are left out of the queue. */
static struct sight see(const struct stack *game, int skipped) {
	struct sight sight = {
		.bitboard = game->well.bitboard,
		.chain = game->chain,
		.rule_set = game->rule_set,
		.room = (uint8_t)stack_room(game),
		.waiting = (uint8_t)MIN(garbage_ready(&game->garbage, TIME_NEVER), WELL_HEIGHT),
	};
	for (int i = skipped; i < stack_rules_of(game)->preview && game->next[i] != PIECE_NONE;
	     i++) {
		sight.queue[sight.queue_length++] = game->next[i];
	}
	return sight;
}

static void look(struct stack_bot *bot, const struct stack *game) {
	const struct rules *rules = stack_rules_of(game);
	if (rules->frames == NULL) {
		bot->limits = (struct pathfinder_limits){.tucks = bot->level.tucks,
							 .heavy = falls_too_fast(bot, game)};
	}

	/* An empty hold offers the same choice as one with the next piece in it. */
	bool holds = rules->hold && bot->level.holds;
	bool borrows = holds && game->hold == PIECE_NONE;
	enum piece_kind spare = borrows ? game->next[0] : holds ? game->hold : PIECE_NONE;
	struct sight sight = see(game, borrows);
	search_begin(&bot->search, skill_for(bot, game), &sight);
	if (rules->frames != NULL && bot->limits.progress_a_tap > bot->limits.row) {
		bot->search.pathfinder = &bot->pathfinder;
		bot->search.limits = bot->limits;
	}
	offer(bot, &sight.bitboard, game->piece, spare);
	if (holds && !game->hold_used && spare != PIECE_NONE && spare != game->piece.kind) {
		struct piece other = piece_new(rules->rotation_system, spare);
		if (piece_enter(&other, &sight.bitboard)) {
			offer(bot, &sight.bitboard, other, game->piece.kind);
		}
	}
}

/* Without a hard drop it holds Down, after a firm drop if there is one, until the piece locks. */
static int64_t press_down(struct stack_bot *bot, const struct stack *game, int64_t now,
			  uint32_t *held) {
	bool firm = rules_have(stack_rules_of(game), WITH_FIRM_DROP);
	*held = BIT(STACK_DOWN) | (firm ? BIT(STACK_DROP) : 0);
	bot->phase = BOT_DROPPING;
	bot->rest_ms = 1;
	return now + 1;
}

static int64_t steer(struct stack_bot *bot, const struct stack *game, int64_t now, uint32_t *held) {
	const struct rules *rules = stack_rules_of(game);
	bool in_frames = rules->frames != NULL;
	int button = STACK_HOLD;
	if (game->piece.kind == bot->target.kind) {
		button = pathfinder_next_button(&bot->pathfinder, &game->well.bitboard, game->piece,
						bot->limits, &bot->target);
	}
	if (button == PATHFINDER_NONE) {
		bot->phase = BOT_LOOKING;
		return now + (in_frames ? 1 : SLICE_MS);
	}
	if (button == STACK_DROP && now < bot->drop_at) {
		return MIN(bot->drop_at, in_frames ? stack_deadline(game) : game->falling.lock_at);
	}
	if (button == STACK_DROP && !rules_have(rules, WITH_HARD_DROP)) {
		return press_down(bot, game, now, held);
	}
	if (in_frames) {
		int64_t last = frames_by(rules->frames, now) + tap_frames(bot, rules) - 1;
		*held = BIT(button == STACK_DOWN ? STACK_DROP : button);
		bot->rest_ms = frames_time(rules->frames, last) - now;
		return now;
	}
	*held = BIT(button);
	bot->rest_ms = button == STACK_DOWN ? SLICE_MS : bot->level.tap_ms;
	return now;
}

static void notice_lock(struct stack_bot *bot, const struct stack *game, int64_t now) {
	int64_t piece_ms = bot->level.piece_ms;
	int64_t due = bot->drop_at + piece_ms;
	bot->drop_at = CLAMP(due, now - PIECES_BEHIND_MAX * piece_ms, now + piece_ms);
	bot->pieces = game->tally.pieces;
	bot->phase = BOT_LOOKING;
}

/* A tap ends in the millisecond that it began, so that no handling setting can make it repeat. */
int64_t stack_bot_act(void *memory, const struct game_scene *scene, uint32_t *held) {
	struct stack_bot *bot = memory;
	const struct stack *game = scene->players[scene->viewer].state;
	if (game->tally.pieces != bot->pieces) {
		notice_lock(bot, game, scene->now);
	}
	if (bot->phase == BOT_DROPPING) {
		return stack_deadline(game);
	}
	if (*held != 0) {
		*held = 0;
		return scene->now + bot->rest_ms;
	}
	bool in_frames = stack_rules_of(game)->frames != NULL;
	if (game->phase != PHASE_FALL || (in_frames && !game->falling.entered)) {
		return MAX(stack_deadline(game), scene->now + 1);
	}
	if (in_frames) {
		bot->limits = limits_in_frames(bot, game, scene->now);
	}
	if (bot->phase == BOT_LOOKING) {
		look(bot, game);
		bot->phase = BOT_THINKING;
	}
	if (bot->phase == BOT_THINKING) {
		if (!search_continue(&bot->search, SLICE_POSITIONS)) {
			return scene->now + SLICE_MS;
		}
		bot->target = search_choice(&bot->search);
		bot->phase = BOT_STEERING;
	}
	return steer(bot, game, scene->now, held);
}
