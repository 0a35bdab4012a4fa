/* Tanks, as the console sees it. */
#include <inttypes.h>

#include "bot.h"
#include "draw.h"
#include "rules.h"
#include "sounds.h"

_Static_assert(sizeof(struct tanks) <= GAME_STATE_SIZE_MAX, "the state is too large");

static const char *const instructions[] = {
	"Hunt the other tank through the maze, and fire first.",
	"A hit scores 100. The first to 500 wins.",
	"",
	"Tap a direction to drive one tile, or hold it to go on.",
	"You have one bullet in the air at a time, so a long miss",
	"leaves you unarmed until it meets a wall.",
	"",
	"A tank that is hit comes back behind a shield, which",
	"lasts for a moment or until it fires.",
	NULL,
};

static const struct game_button buttons[TANKS_BUTTONS] = {
	COMMON_DIRECTIONS,
	COMMON_ACTION("fire", "Fire"),
};

static const struct game_goal goals[] = {
	{"versus", "Versus", "Be the first to score 500.", BEST_NONE, RANK_BY_SCORE, 0},
};

static const struct game_stages mazes = {
	.noun = "maze",
	.folder = "mazes",
	.built_in = maze_built_in,
	.count = MAZE_BUILT_IN,
	.draw = tanks_draw_stage,
};

static struct game_status status(const void *state, int player) {
	const struct tanks *tanks = state;
	uint32_t leading = MAX(tanks->tanks[0].score, tanks->tanks[1].score);
	return (struct game_status){
		.over = tanks_over(tanks),
		.score = tanks->tanks[player].score,
		.tension = (uint8_t)(100 * leading / TANKS_WINNING_SCORE),
	};
}

static int stats(const void *state, int player, int64_t ms, struct game_stat *list) {
	const struct tank *tank = &((const struct tanks *)state)->tanks[player];
	uint32_t hits = tank->score / TANKS_HIT_SCORE;
	int count = 0;
	list[count++] = common_stat("Score", tank->score);
	list[count++] = common_stat("Shots", tank->shots);
	list[count++] = common_stat("On target, %", 100 * hits / MAX(tank->shots, 1));
	list[count++] = common_stat("Tiles driven", tank->steps);
	list[count++] = common_stat_time("Time", ms);
	return count;
}

static void summarise(const struct game_scene *scene, struct text *json) {
	const struct tanks *tanks = scene->players[scene->viewer].state;
	const struct tank *tank = &tanks->tanks[scene->viewer];
	text_add(json, ",\"tile\":[%d,%d],\"shots\":%" PRIu32 ",\"opponent_score\":%" PRIu32,
		 tank->to.x, tank->to.y, tank->shots, tanks->tanks[1 - scene->viewer].score);
}

const struct game tanks_game = {
	.name = "tanks",
	.title = "Tanks",
	.blurb = "Cyan against pink in a maze. One bullet each.",
	.hue = HUE_YELLOW,
	.instructions = instructions,
	.version = 1,
	.buttons = buttons,
	.button_count = ARRAY_LENGTH(buttons),
	.goals = goals,
	.goal_count = ARRAY_LENGTH(goals),
	.players_max = 2,
	.stages = &mazes,
	.sounds = tanks_sounds,
	.sound_count = TANKS_SOUNDS,
	.tunes = &tanks_tunes,
	.shared_world = true,
	.checkpoint_ms = 1000,
	.state_size = sizeof(struct tanks),
	.check_position = maze_check,
	.start = tanks_start,
	.input = tanks_input,
	.deadline = tanks_deadline,
	.step = tanks_step,
	.status = status,
	.checksum = tanks_checksum,
	.stats = stats,
	.summarise = summarise,
	.draw = tanks_draw,
	.draw_cover = tanks_draw_cover,
	.bot = {sizeof(struct tanks_bot), tanks_bot_start, tanks_bot_act},
};
