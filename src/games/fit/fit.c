/* Fit, as the console sees it. */
#include <inttypes.h>

#include "bot.h"
#include "deal.h"
#include "draw.h"
#include "hand.h"
#include "position.h"
#include "records.h"
#include "rules.h"
#include "sounds.h"

#include "fit_course.inc"

static const char *const instructions[] = {
	"Place the three shapes of each tray, in any order.",
	"A full row or column clears. Leave room for the rest!",
	"",
	"Clear several lines at once for a combo, or again within",
	"two shapes for a streak. In a battle they send stones.",
	"Let your meter stay full, and all its stones fall.",
	"",
	"Five buttons? Hold a shape against an edge for the next.",
	"Classic rules have a clock, and a tray below the grid.",
	NULL,
};

static const struct game_button buttons[FIT_BUTTONS] = {
	COMMON_DIRECTIONS,
	COMMON_ACTION("place", "Place"),
	{"swap",
	 "Next shape",
	 {"C RightShift", "C G", "Slash RightShift"},
	 .pad = BIT(PAD_EAST) | BIT(PAD_L) | BIT(PAD_R)},
};

static const uint32_t medals[][GAME_MEDALS] = {
	[COMMON_CLASSIC] = {10, 25, 60},
	[COMMON_ARCADE] = {1000, 4000, 12000},
};

static const struct game_goal goals[FIT_GOALS] = {
	[FIT_GOAL_SOLO] = {"solo", "One player", "Score all you can before you run out of room.",
			   BEST_SCORE, RANK_BY_SCORE, BIT(FIT_PARAMETER_MINUTES),
			   .medals_by_rules = medals},
	[FIT_GOAL_BATTLE] = {"battle", "Battle", "Clear lines to send stones.", BEST_NONE,
			     .ranking = RANK_BY_SURVIVAL},
	[FIT_GOAL_PUZZLE] = {"puzzle", "Puzzle", "Clear the gems with few shapes, for three stars.",
			     BEST_TIME, RANK_BY_TIME, .kind = GOAL_PUZZLE},
};

static const struct setting rule_choice =
	COMMON_RULES("fit", "Arcade has streaks and battles; Classic races a clock.");

/* Classic has a clock of its own. */
static void narrow_minutes(int rules, struct setting *setting) {
	setting->max = rules == COMMON_CLASSIC ? 0 : setting->max;
}

static const char *const switches[] = {"off", "on", NULL};

static const struct game_parameter parameters[FIT_PARAMETERS] = {
	[FIT_PARAMETER_MINUTES] = {{"fit.minutes", "Time limit",
				    "For Arcade rules. With 0 there is no clock.", .max = 10,
				    .step = 1, .unit = "min"},
				   .narrow = narrow_minutes,
				   .of_goal = true,
				   .own_records = true},
	[FIT_PARAMETER_ENCORES] = {{"fit.play_on", "Play on",
				    "One who is out may take a fresh grid.", .choices = switches,
				    .initial = 1},
				   .hidden = true},
};

static const struct game_handicap handicaps[FIT_HANDICAPS] = {
	[FIT_HANDICAP_ATTACK] = {{"attack", "Stones sent", "How many this player's clears send.",
				  .min = 0, .max = 300, .step = 25, .unit = "%", .initial = 100},
				 .ahead = -25,
				 .behind = 50},
};

static const struct game_course course = {
	.folder = "fit-puzzles",
	.packs = packs,
	.pack_count = ARRAY_LENGTH(packs),
	.noun = "puzzle",
	.stars = true,
};

static struct game_status status(const void *state, int player) {
	const struct fit *fit = state;
	(void)player;
	bool hurry = fit->timed && fit->time_up - fit->tick_due < FIT_HURRY_SECONDS * INT64_C(1000);
	bool solved = fit->ending == FIT_SOLVED;
	int crowding = 100 * (fit_grid_count(&fit->grid) + fit->stones) /
		       (fit->grid.size * fit->grid.size);
	return (struct game_status){
		.over = fit->ending != FIT_PLAYING || fit->encore,
		.reached_goal = solved,
		.score = fit->tally.score,
		.tension = (uint8_t)(hurry ? 100 : MIN(crowding, 100)),
		.progress =
			(uint8_t)(fit->terms.arcade ? 100 * (fit_level(fit) - 1) / (FIT_LEVELS - 1)
						    : 0),
		.stars = (uint8_t)(solved ? fit_stars(fit, fit->tally.shapes) : 0),
	};
}

static int stats(const void *state, int player, int64_t ms, struct game_stat *list) {
	const struct fit *fit = state;
	int count = 0;
	(void)player;
	list[count++] = common_stat("Score", fit->tally.score);
	list[count++] = common_stat_time("Time", ms);
	list[count++] = common_stat("Shapes placed", fit->tally.shapes);
	if (fit->terms.goal == FIT_GOAL_PUZZLE) {
		list[count++] = common_stat("Par", fit->terms.par);
	}
	if (fit->terms.arcade) {
		list[count++] = common_stat("Lines", fit->tally.lines);
		list[count++] = common_stat("Best streak", fit->tally.best_streak);
	}
	list[count++] = common_stat("Best clear", fit->tally.best_clear);
	if (fit->terms.goal == FIT_GOAL_BATTLE) {
		list[count++] = common_stat("Stones sent", fit->tally.stones_sent);
	}
	return count;
}

static void summarise(const struct game_scene *scene, struct text *json) {
	const struct game_player *player = common_player(scene, 0);
	const struct fit *fit = player->state;
	text_add(json, ",\"shapes\":%" PRIu32 ",\"clock_ms\":%d", fit->tally.shapes,
		 fit_clock_ms(fit, player->ms));
	if (fit->terms.arcade) {
		text_add(json, ",\"lines\":%" PRIu32 ",\"best_streak\":%d,\"stones_sent\":%" PRIu32,
			 fit->tally.lines, fit->tally.best_streak, fit->tally.stones_sent);
	}
	if (fit->terms.goal == FIT_GOAL_PUZZLE) {
		text_add(json, ",\"stars\":%d", status(fit, 0).stars);
	}
}

const struct game fit_game = {
	.name = "fit",
	.title = "Fit",
	.blurb = "Pack shapes into a grid: alone, in battles and in puzzles.",
	.hue = HUE_GREEN,
	.instructions = instructions,
	.version = 2,
	.buttons = buttons,
	.button_count = ARRAY_LENGTH(buttons),
	.goals = goals,
	.goal_count = ARRAY_LENGTH(goals),
	.versus_goal = FIT_GOAL_BATTLE,
	.players_max = GAME_PLAYERS_MAX,
	.handicaps = handicaps,
	.handicap_count = ARRAY_LENGTH(handicaps),
	.parameters = parameters,
	.parameter_count = ARRAY_LENGTH(parameters),
	.rules = &rule_choice,
	.course = &course,
	.sounds = fit_sounds,
	.sound_count = FIT_SOUNDS,
	.tunes = &fit_tunes,
	.own_ending = true,
	.plays_on = true,
	.cancelling_rules = BIT(COMMON_ARCADE),
	.racing_rules = BIT(COMMON_CLASSIC),
	.state_size = sizeof(struct fit),
	.check_position = fit_position_check,
	.start = fit_start,
	.input = fit_input,
	.charge = fit_hand_charge,
	.deadline = fit_deadline,
	.step = fit_step,
	.attack = fit_attack,
	.emit = fit_emit,
	.receive = fit_receive,
	.status = status,
	.checksum = fit_checksum,
	.stats = stats,
	.summarise = summarise,
	.draw = fit_draw,
	.draw_cover = fit_draw_cover,
	.bot = {sizeof(struct fit_bot), fit_bot_start, fit_bot_act, fit_bot_manner},
};
