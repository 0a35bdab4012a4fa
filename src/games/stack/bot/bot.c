#include "bot.h"

#include "../frames.h"
#include "../handling.h"

/* It thinks once in a frame's time, about so many positions. */
#define SLICE_MS 17
#define SLICE_POSITIONS 500

/* The top rungs search far longer, in smaller slices, so that no key press waits long for one. */
#define SHORT_SLICE_MS 2
#define SHORT_SLICE_POSITIONS 250

/* It makes up for slow pieces with quick ones, but only for so many. */
#define PIECES_BEHIND_MAX 4

#define TAPS_PER_PIECE 6

/*
 * Under rules that run in frames it taps at most 30 times a second. Without a lock delay, tapping
 * is the whole game, and most rungs keep to the 15 of a very good player.
 */
#define TAP_FRAMES_MIN 2
#define TAP_FRAMES_MIN_UNDELAYED 4

void stack_bot_start(void *memory, int rung, uint32_t seed) {
	struct stack_bot *bot = memory;
	bot->rung = *ladder_rung(rung);
	bot->on_trial = NULL;
	bot->phase = BOT_LOOKING;
	bot->pieces = 0;
	bot->drop_at = bot->rung.piece_ms;
	search_init(&bot->advice.search, seed);
	struct rng *rng = &bot->advice.search.noise;
	if (bot->rung.off_day > 0) {
		uint32_t noise = rng_below(rng, bot->rung.off_day);
		bot->rung.skill.noise += rng_below(rng, 100) < bot->rung.good_days ? 0 : noise;
	}
}

struct slice {
	int ms, positions;
};

static bool thinks_long(const struct search_skill *skill) {
	return skill->network != NULL || skill->guesses;
}

static struct slice slice_for(const struct search_skill *skill) {
	return thinks_long(skill) ? (struct slice){SHORT_SLICE_MS, SHORT_SLICE_POSITIONS}
				  : (struct slice){SLICE_MS, SLICE_POSITIONS};
}

/* About how long it takes to think and then to steer. */
static int32_t busy_ms(const struct ladder_rung *rung, const struct search_skill *skill) {
	struct slice slice = slice_for(skill);
	int nodes = MIN(skill->width, DEPTH_POSITIONS_MAX / NODE_POSITIONS);
	int slices = 1 + (skill->depth - 1) * nodes / (slice.positions / NODE_POSITIONS);
	return slices * slice.ms + TAPS_PER_PIECE * rung->tap_ms;
}

/* Whether the piece would land before there was time to steer it through the air. */
static bool falls_too_fast(const struct stack *game, int32_t ms) {
	int gap = piece_bottom(&game->piece) - bitboard_height(&game->well.bitboard);
	return stack_rules_of(game)->lock_delay_ms > 0 && !stack_goal_of(game)->weightless &&
	       ms * US_PER_MS / stack_row_us(game) > MAX(gap, PIECE_CELLS);
}

static int tap_frames(const struct ladder_rung *rung, const struct rules *rules) {
	int frames = rung->tap_ms * US_PER_MS / rules->frames->frame_us;
	int undelayed = rung->tap_frames > 0 ? rung->tap_frames : TAP_FRAMES_MIN_UNDELAYED;
	return MAX(frames, rules->lock_delay_ms > 0 ? TAP_FRAMES_MIN : undelayed);
}

/* The timers are those that a player learns by heart. */
static struct pathfinder_limits limits_in_frames(const struct ladder_rung *rung,
						 const struct stack *game, int64_t now) {
	const struct rules *rules = stack_rules_of(game);
	struct falling falling = frames_falling_at(game, now);
	int frames = tap_frames(rung, rules);
	return (struct pathfinder_limits){
		.tucks = rung->tucks && rules_have(rules, WITH_FIRM_DROP),
		.progress = (int32_t)MAX(falling.progress, 0),
		.progress_a_tap = (int32_t)MIN(
			(int64_t)frames * game->speed.rows * rules->frames->frame_us, INT32_MAX),
		.row = game->speed.us,
		.rested = falling.rested,
		.rest_a_tap = (uint8_t)frames,
		.rest_max = (uint8_t)MAX(frames_to_lock(rules) - 1, 0),
	};
}

struct pathfinder_limits stack_bot_limits(const struct ladder_rung *rung, const struct stack *game,
					  int64_t now) {
	if (stack_rules_of(game)->frames != NULL) {
		return limits_in_frames(rung, game, now);
	}
	struct search_skill skill = ladder_skill(rung, game);
	return (struct pathfinder_limits){.tucks = rung->tucks,
					  .heavy = falls_too_fast(game, busy_ms(rung, &skill))};
}

static void look(struct stack_bot *bot, const struct game_scene *scene) {
	const struct game_player *player = &scene->players[scene->viewer];
	const struct stack *game = player->state;
	struct advice_request request = {ladder_skill(&bot->rung, game), bot->rung.holds};
	int32_t ms = busy_ms(&bot->rung, &request.skill);
	if (bot->on_trial != NULL) {
		request.skill.weights = bot->on_trial;
	}
	if (stack_rules_of(game)->frames == NULL) {
		bot->limits = stack_bot_limits(&bot->rung, game, scene->now);
	} else if (!request.skill.guesses) {
		/* The piece does not wait, so the search must fit in one slice. */
		request.skill.width = MIN(request.skill.width, SLICE_POSITIONS / NODE_POSITIONS);
	}
	request.limits = bot->limits;
	request.locks_by = MAX(bot->drop_at, scene->now + ms);
	if (player->target < scene->count && player->target != scene->viewer) {
		request.opponent = scene->players[player->target].state;
	}
	advice_request(&bot->advice, game, &request);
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
	if (bot->phase == BOT_SINKING && stack_can_move(game, 0, -1)) {
		button = STACK_DOWN;
	} else if (game->piece.kind == bot->target.kind) {
		button = pathfinder_next_button(&bot->advice.pathfinder, &game->well.bitboard,
						game->piece, bot->limits, &bot->target);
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
		int64_t last = frames_by(rules->frames, now) + tap_frames(&bot->rung, rules) - 1;
		*held = BIT(button == STACK_DOWN ? STACK_DROP : button);
		bot->rest_ms = frames_time(rules->frames, last) - now;
		return now;
	}
	*held = BIT(button);
	bot->phase = button == STACK_DOWN ? BOT_SINKING : BOT_STEERING;
	bot->rest_ms = button == STACK_DOWN ? SLICE_MS : bot->rung.tap_ms;
	return now;
}

static void notice_lock(struct stack_bot *bot, const struct stack *game, int64_t now) {
	int64_t piece_ms = bot->rung.piece_ms;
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
		bot->limits = limits_in_frames(&bot->rung, game, scene->now);
	}
	if (bot->phase == BOT_LOOKING) {
		look(bot, scene);
		bot->phase = BOT_THINKING;
		if (thinks_long(&bot->advice.search.skill)) {
			return scene->now + SHORT_SLICE_MS;
		}
	}
	if (bot->phase == BOT_THINKING) {
		struct slice slice = slice_for(&bot->advice.search.skill);
		if (!advice_continue(&bot->advice, slice.positions)) {
			return scene->now + slice.ms;
		}
		bot->target = advice_move(&bot->advice);
		bot->phase = BOT_STEERING;
	}
	return steer(bot, game, scene->now, held);
}
