/* Tanks, as the console sees it. */
#include <inttypes.h>
#include <string.h>

#include "bot.h"
#include "draw.h"
#include "generator.h"
#include "mazes.h"
#include "rules.h"
#include "siege.h"
#include "tanks_course.inc"

_Static_assert(sizeof(struct tanks) <= GAME_STATE_SIZE_MAX, "the state is too large");

static const char *const instructions[] = {
	"Hunt the other tanks: a hit scores 100. Tap a direction",
	"to drive one tile, or hold it to go on.",
	"",
	"Three shells come back one by one. They break brick,",
	"cross water and stop other shells. Bushes hide you.",
	"Crates give powers, and powers add up.",
	"",
	"In the campaign, keep the enemy from your base.",
	"Classic rules have two tanks, one shell each and walls.",
	NULL,
};

static const struct game_button buttons[TANKS_BUTTONS] = {
	COMMON_DIRECTIONS,
	COMMON_ACTION("fire", "Fire"),
};

static const struct game_goal goals[] = {
	[TANKS_GOAL_VERSUS] = {"versus", "Versus", "Hunt each other through a maze.", BEST_NONE,
			       RANK_BY_SCORE},
	[TANKS_GOAL_COOP] = {"coop", "Campaign", "Defend the base, alone or with up to three more.",
			     BEST_SCORE, RANK_TOGETHER, .kind = GOAL_PUZZLE},
};

static const struct setting rules =
	COMMON_RULES("tanks", "Arcade adds terrain, crates, three shells and a clock.");

static const struct game_seating seating[] = {
	[TANKS_CLASSIC] = {2, 2, true},
	[TANKS_ARCADE] = {TANKS_PLAYERS_MAX, TANKS_PLAYERS_MAX, true},
};

static const char *const off_and_on[] = {"off", "on", NULL};

static const struct game_parameter parameters[] = {
	[TANKS_PARAMETER_TURN_FIRST] = {{"tanks.turn_first", "Turn first",
					 "A shot waits for a turn that was pressed before it.",
					 .choices = off_and_on, .initial = 1},
					.hidden = true},
};

static const struct game_handicap handicaps[] = {
	[TANKS_HANDICAP_ARMOUR] = {{"armour", "Armour", "Hits that the tank survives in each life.",
				    .max = 3, .step = 1},
				   .behind = 1},
};

static void describe_goal(const void *state, struct text *text) {
	(void)state;
	text_add(text, "a star each for a win, a whole base and few losses");
}

static const struct game_course campaign = {
	.folder = "stages",
	.packs = packs,
	.pack_count = ARRAY_LENGTH(packs),
	.noun = "stage",
	.in_order = true,
	.stars = true,
	.real_time = true,
	.describe_goal = describe_goal,
};

static const struct game_stages mazes = {
	.noun = "maze",
	.folder = "mazes",
	.built_in = tanks_mazes,
	.count = TANKS_MAZES,
	.draw = tanks_draw_stage,
};

static const char *misfit(const struct game_setup *setup) {
	struct maze maze;
	generator_load(&maze, setup->position, 0);
	if (setup->goal == TANKS_GOAL_COOP) {
		return maze.gate_count > 0 ? NULL
					   : "mode coop needs a base (@), a gate (V) and a wave";
	}
	return maze.gate_count > 0 ? "a maze with a base needs the line \"mode coop\"" : NULL;
}

/* A config with no rows has the first maze, so in co-op that gives way to the first stage. */
static void start(void *state, const struct game_setup *setup, bool replica) {
	bool coop = setup->goal == TANKS_GOAL_COOP;
	struct maze maze;
	(void)replica;
	generator_load(&maze, setup->position, setup->seed);
	if (coop != (maze.gate_count > 0)) {
		maze_read(&maze,
			  coop ? strstr(packs[0].lessons[0], "wave ") : tanks_mazes[0].position);
	}
	tanks_start(state, setup, &maze);
}

static struct game_status status(const void *state, int player) {
	const struct tanks *tanks = state;
	const struct siege *siege = &tanks->siege;
	struct game_status status = {.over = tanks->over, .score = tanks->tanks[player].score};
	if (tanks->rule_set == TANKS_COOP) {
		status.reached_goal = siege_is_won(tanks);
		status.stars = (uint8_t)siege_stars(tanks);
		status.tension = (uint8_t)(100 - 100 * siege->base / TANKS_BASE_STRENGTH);
		status.progress = (uint8_t)(100 * siege->beaten / siege->total);
	} else {
		status.tension =
			(uint8_t)MIN(100 * tanks_leading_score(tanks) / tanks->target, 100);
	}
	return status;
}

static int stats(const void *state, int player, int64_t ms, struct game_stat *list) {
	const struct tanks *tanks = state;
	const struct tank *tank = &tanks->tanks[player];
	int count = 0;
	list[count++] = common_stat("Score", tank->score);
	list[count++] = common_stat("Shots", tank->shots);
	list[count++] = common_stat("On target, %", 100 * tank->hits / MAX(tank->shots, 1));
	list[count++] = common_stat("Tanks lost", tank->losses);
	if (tanks_rules(tanks)->crate_ms > 0) {
		list[count++] = common_stat("Crates", tank->crates);
	}
	list[count++] = common_stat("Tiles driven", tank->steps);
	list[count++] = common_stat_time("Time", ms);
	return count;
}

static void summarise(const struct game_scene *scene, struct text *json) {
	const struct tanks *tanks = scene->players[scene->viewer].state;
	const struct tank *tank = &tanks->tanks[scene->viewer];
	uint32_t best = 0;
	for (int i = 0; i < tanks->players; i++) {
		best = MAX(best,
			   tanks_are_rivals(tanks, scene->viewer, i) ? tanks->tanks[i].score : 0);
	}
	text_add(json, ",\"tile\":[%d,%d],\"shots\":%" PRIu32 ",\"opponent_score\":%" PRIu32,
		 tank->to.x, tank->to.y, tank->shots, best);
	if (tanks->rule_set == TANKS_COOP) {
		text_add(json, ",\"base\":%d,\"enemies_left\":%d", tanks->siege.base,
			 tanks->siege.total - tanks->siege.beaten);
	}
}

const struct game tanks_game = {
	.name = "tanks",
	.title = "Tanks",
	.blurb = "Up to four tanks in a maze, as rivals or as a team.",
	.hue = HUE_YELLOW,
	.instructions = instructions,
	.version = 2,
	.buttons = buttons,
	.button_count = ARRAY_LENGTH(buttons),
	.goals = goals,
	.goal_count = ARRAY_LENGTH(goals),
	.versus_goal = TANKS_GOAL_VERSUS,
	.players_max = TANKS_PLAYERS_MAX,
	.parameters = parameters,
	.parameter_count = ARRAY_LENGTH(parameters),
	.handicaps = handicaps,
	.handicap_count = ARRAY_LENGTH(handicaps),
	.rules = &rules,
	.seating = seating,
	.course = &campaign,
	.stages = &mazes,
	.sounds = tanks_sounds,
	.sound_count = TANKS_SOUNDS,
	.tunes = &tanks_tunes,
	.shared_world = true,
	.checkpoint_ms = 1000,
	.state_size = sizeof(struct tanks),
	.check_position = maze_check,
	.misfit = misfit,
	.start = start,
	.input = tanks_input,
	.leave = tanks_leave,
	.deadline = tanks_deadline,
	.step = tanks_step,
	.status = status,
	.checksum = tanks_checksum,
	.stats = stats,
	.summarise = summarise,
	.draw = tanks_draw,
	.draw_cover = tanks_draw_cover,
	.bot = {sizeof(struct tanks_bot), tanks_bot_start, tanks_bot_act, tanks_bot_manner},
};
