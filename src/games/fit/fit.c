/* Fit, as the console sees it. */
#include <inttypes.h>

#include "bot.h"
#include "draw.h"
#include "rules.h"
#include "sounds.h"

static const char *const instructions[] = {
	"Pick a shape from the tray and place it on the grid.",
	"It is green where it may go, and striped where not.",
	"To put it back, move it down off the grid.",
	"",
	"A full row or column clears, for 1 point and 10 seconds.",
	"The game ends when the clock does, or when nothing fits.",
	"",
	"Two players get the same shapes. The higher score wins.",
	NULL,
};

static const struct game_button buttons[FIT_BUTTONS] = {
	COMMON_DIRECTIONS,
	COMMON_ACTION("place", "Pick, place"),
	{"swap",
	 "Next shape",
	 {"C RightShift", "C G", "Slash RightShift"},
	 .pad = BIT(PAD_EAST) | BIT(PAD_L) | BIT(PAD_R)},
};

static const struct game_goal goals[] = {
	{"solo", "One player", "Clear lines to keep the clock alive.", BEST_SCORE, RANK_BY_SCORE, 0,
	 .medals = {10, 25, 60}},
};

static struct game_status status(const void *state, int player) {
	const struct fit *fit = state;
	int filled = 0;
	(void)player;
	for (int y = 0; y < FIT_SIZE; y++) {
		filled += __builtin_popcount(fit->grid.rows[y]);
	}
	bool hurry = fit->time_up - fit->tick_due < FIT_HURRY_SECONDS * INT64_C(1000);
	return (struct game_status){
		.over = fit->ending != FIT_PLAYING,
		.score = fit->score,
		.tension = (uint8_t)(hurry ? 100 : filled),
	};
}

static int stats(const void *state, int player, int64_t ms, struct game_stat *list) {
	const struct fit *fit = state;
	int count = 0;
	(void)player;
	list[count++] = common_stat("Score", fit->score);
	list[count++] = common_stat_time("Time", ms);
	list[count++] = common_stat("Shapes placed", fit->placed);
	list[count++] = common_stat("Best clear", fit->best_clear);
	return count;
}

static void summarise(const struct game_scene *scene, struct text *json) {
	const struct game_player *player = common_player(scene, 0);
	const struct fit *fit = player->state;
	text_add(json, ",\"shapes\":%" PRIu32 ",\"clock_ms\":%d", fit->placed,
		 fit_clock_ms(fit, player->ms));
}

const struct game fit_game = {
	.name = "fit",
	.title = "Fit",
	.blurb = "Pack shapes into a grid, against the clock.",
	.hue = HUE_GREEN,
	.instructions = instructions,
	.version = 1,
	.buttons = buttons,
	.button_count = ARRAY_LENGTH(buttons),
	.goals = goals,
	.goal_count = ARRAY_LENGTH(goals),
	.players_max = GAME_PLAYERS_MAX,
	.sounds = fit_sounds,
	.sound_count = FIT_SOUNDS,
	.tunes = &fit_tunes,
	.own_ending = true,
	.state_size = sizeof(struct fit),
	.start = fit_start,
	.input = fit_input,
	.charge = fit_charge,
	.deadline = fit_deadline,
	.step = fit_step,
	.emit = fit_emit,
	.receive = fit_receive,
	.status = status,
	.checksum = fit_checksum,
	.stats = stats,
	.summarise = summarise,
	.draw = fit_draw,
	.draw_cover = fit_draw_cover,
	.bot = {sizeof(struct fit_bot), fit_bot_start, fit_bot_act},
};
