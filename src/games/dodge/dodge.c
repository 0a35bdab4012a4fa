/* Dodge, as the console sees it. */
#include "bot.h"
#include "draw.h"
#include "rules.h"
#include "sounds.h"

static const char *const instructions[] = {
	"Steer between the obstacles for as long as you can.",
	"Each press moves you one lane. One touch ends the run.",
	"",
	"Every row that you pass scores 1 and speeds you up.",
	"There is always a gap, and always time to reach it.",
	"",
	"Two players drive the same course.",
	"The last one left wins.",
	NULL,
};

static const struct game_button buttons[DODGE_BUTTONS] = {COMMON_LEFT_AND_RIGHT};

static const struct game_goal goals[] = {
	{"solo", "One player", "Pass as many rows as you can.", BEST_SCORE, RANK_BY_SURVIVAL, 0,
	 .medals = {30, 80, 200}},
};

static struct game_status status(const void *state, int player) {
	const struct dodge *dodge = state;
	(void)player;
	return (struct game_status){
		.over = dodge->crashed,
		.score = dodge_score(dodge->row),
		.tension = (uint8_t)dodge_difficulty(dodge->row),
	};
}

static int stats(const void *state, int player, int64_t ms, struct game_stat *list) {
	const struct dodge *dodge = state;
	int count = 0;
	(void)player;
	list[count++] = common_stat("Rows passed", dodge_score(dodge->row));
	list[count++] = common_stat_time("Time", ms);
	list[count++] = common_stat("Stage", dodge_score(dodge->row) / DODGE_STAGE_ROWS + 1);
	list[count++] = common_stat("Lane changes", dodge->swerves);
	list[count++] = common_stat("Close calls", dodge->close_calls);
	return count;
}

static void summarise(const struct game_scene *scene, struct text *json) {
	const struct dodge *dodge = scene->players[scene->viewer].state;
	text_add(json, ",\"lane\":%d,\"period_ms\":%d", dodge->lane, dodge_period(dodge->row));
}

const struct game dodge_game = {
	.name = "dodge",
	.title = "Dodge",
	.blurb = "Three lanes, no brakes, and it only gets faster.",
	.hue = HUE_ORANGE,
	.instructions = instructions,
	.version = 1,
	.buttons = buttons,
	.button_count = ARRAY_LENGTH(buttons),
	.goals = goals,
	.goal_count = ARRAY_LENGTH(goals),
	.players_max = GAME_PLAYERS_MAX,
	.sounds = dodge_sounds,
	.sound_count = DODGE_SOUNDS,
	.tunes = &dodge_tunes,
	.checkpoint_ms = 1000,
	.state_size = sizeof(struct dodge),
	.start = dodge_start,
	.input = dodge_input,
	.deadline = dodge_deadline,
	.step = dodge_step,
	.emit = dodge_emit,
	.receive = dodge_receive,
	.status = status,
	.checksum = dodge_checksum,
	.stats = stats,
	.summarise = summarise,
	.draw = dodge_draw,
	.draw_cover = dodge_draw_cover,
	.bot = {sizeof(struct dodge_bot), dodge_bot_start, dodge_bot_act},
};
