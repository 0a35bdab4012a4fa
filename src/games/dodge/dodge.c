/* Dodge, as the console sees it. Each call is passed on to the rule set that is being played. */
#include <inttypes.h>

#include "arcade.h"
#include "bot.h"
#include "classic.h"
#include "dodge_course.inc"
#include "draw.h"
#include "sounds.h"
#include "strip.h"

struct state {
	union {
		struct dodge classic;
		struct arcade arcade;
	};
	uint8_t rules;
};

static const struct game rule_sets[] = {
	[COMMON_CLASSIC] =
		{
			.start = dodge_start,
			.input = dodge_input,
			.deadline = dodge_deadline,
			.step = dodge_step,
			.emit = dodge_emit,
			.status = dodge_status,
			.checksum = dodge_checksum,
			.stats = dodge_stats,
			.summarise = dodge_summarise,
			.draw = dodge_draw_classic,
			.bot.act = dodge_bot_act_classic,
		},
	[COMMON_ARCADE] =
		{
			.start = arcade_start,
			.input = arcade_input,
			.deadline = arcade_deadline,
			.step = arcade_step,
			.status = arcade_status,
			.checksum = arcade_checksum,
			.stats = arcade_stats,
			.summarise = arcade_summarise,
			.draw = dodge_draw_arcade,
			.bot.act = dodge_bot_act_arcade,
		},
};

static const struct game *rules_of(const void *state) {
	return &rule_sets[((const struct state *)state)->rules];
}

static void start(void *state, const struct game_setup *setup, bool replica) {
	((struct state *)state)->rules = setup->rules;
	rules_of(state)->start(state, setup, replica);
}

static void input(void *state, int64_t now, int player, int button, bool pressed,
		  struct game_effects *effects) {
	rules_of(state)->input(state, now, player, button, pressed, effects);
}

static int64_t deadline(const void *state) {
	return rules_of(state)->deadline(state);
}

static void step(void *state, int64_t now, struct game_effects *effects) {
	rules_of(state)->step(state, now, effects);
}

/* A shared world has no records. Nor has it replicas, and only it can be left. */
static bool emit(const void *state, struct record *record) {
	return rules_of(state)->emit != NULL && rules_of(state)->emit(state, record);
}

static struct game_status status(const void *state, int player) {
	return rules_of(state)->status(state, player);
}

static uint32_t checksum(const void *state) {
	return rules_of(state)->checksum(state);
}

static int stats(const void *state, int player, int64_t ms, struct game_stat *list) {
	return rules_of(state)->stats(state, player, ms, list);
}

static void summarise(const struct game_scene *scene, struct text *json) {
	rules_of(scene->players[0].state)->summarise(scene, json);
}

static void draw(struct draw_list *list, const struct game_scene *scene) {
	rules_of(scene->players[0].state)->draw(list, scene);
	draw_rect(list, 0, STRIP_HEIGHT, SCREEN_WIDTH, FONT_HEIGHT, COLOUR_BACKGROUND);
}

static int64_t act(void *bot, const struct game_scene *scene, uint32_t *held) {
	return rules_of(scene->players[0].state)->bot.act(bot, scene, held);
}

static const char *misfit(const struct game_setup *setup) {
	bool ignored = setup->rules == COMMON_CLASSIC && setup->position[0] != '\0';
	return ignored ? "a road needs the line \"rules arcade\"" : NULL;
}

static void describe_goal(const void *memory, struct text *text) {
	const struct state *state = memory;
	if (state->rules == COMMON_CLASSIC) {
		text_add(text, "None. Only Arcade rules have a finish line.");
	} else if (state->arcade.road.length == 0) {
		text_add(text, "Drive as far as you can.");
	} else {
		text_add(text, "A star each for the finish, no crash, and %" PRIu32 " coins.",
			 arcade_coins_for_star(&state->arcade));
	}
}

static const char *const instructions[] = {
	"Each press moves you one lane. Steer round walls and",
	"vans, and jump cones and rollers. There is always a way.",
	"",
	"Jumps and last-moment swerves raise your boost: more",
	"points and more speed. Coins win back lost lives.",
	"Steer into a rival to shove. The last one left wins.",
	"",
	"Classic rules have three lanes, no coins and no jump.",
	NULL,
};

static const struct game_button buttons[DODGE_BUTTONS] = {
	COMMON_LEFT_AND_RIGHT,
	{"jump",
	 "Jump",
	 {"Space Up", "W Space", "Up Enter"},
	 BIT(PAD_SOUTH) | BIT(PAD_EAST),
	 .five = BIT(PAD_SOUTH) | BIT(PAD_UP),
	 .idle_rules = BIT(COMMON_CLASSIC)},
};

static const uint32_t medals[][GAME_MEDALS] = {
	[COMMON_CLASSIC] = {30, 80, 200},
	[COMMON_ARCADE] = {2500, 10000, 30000},
};

static const struct game_goal goals[] = {
	[DODGE_ENDLESS] = {"solo", "One player", "Drive as far as you can, for points.", BEST_SCORE,
			   RANK_BY_SURVIVAL, BIT(DODGE_SPEED) | BIT(DODGE_CLASSIC_LIVES),
			   .medals_by_rules = medals},
	[DODGE_TOUR] = {"tour", "Tour", "Race your own ghost to each finish line.", BEST_TIME,
			RANK_BY_SCORE, .kind = GOAL_PUZZLE, .ghost = true},
};

static const char *const speed_names[] = {"slow", "normal", "fast", NULL};

static void narrow_classic_lives(int rules, struct setting *setting) {
	setting->max = rules == COMMON_CLASSIC ? setting->max : setting->min;
}

static const struct game_parameter parameters[] = {
	[DODGE_SPEED] = {{"dodge.speed", "Speed",
			  "How fast the road starts. Each has its own records.",
			  .choices = speed_names, .initial = DODGE_NORMAL},
			 .absent = DODGE_NORMAL,
			 .own_records = true},
	[DODGE_CLASSIC_LIVES] = {{"dodge.classic_lives", "Lives",
				  "Crashes until you are out. Each has its own records.", 1,
				  ARCADE_LIVES, 1, .initial = 1},
				 .absent = 1,
				 .narrow = narrow_classic_lives,
				 .of_goal = true,
				 .own_records = true},
};

static const char *const lives_names[] = {"-2", "-1", "even", "+1", "+2", "+3", "+4", NULL};

static const struct game_handicap handicaps[] = {
	[DODGE_LIVES] = {{"lives", "Lives", "More lives than usual, or fewer.",
			  .choices = lives_names, .initial = DODGE_EVEN_LIVES},
			 .ahead = -1,
			 .behind = 1},
};

static const struct setting rules =
	COMMON_RULES("dodge", "Arcade has one road for all, with lives, jumps and coins.");

static const struct game_seating seating[] = {
	[COMMON_CLASSIC] = {GAME_PLAYERS_MAX, GAME_SEATS_HERE_MAX, false},
	[COMMON_ARCADE] = {ARCADE_CARS_MAX, ARCADE_CARS_MAX, true},
};

static const struct game_course tour = {
	.folder = "roads",
	.packs = packs,
	.pack_count = ARRAY_LENGTH(packs),
	.noun = "stage",
	.in_order = true,
	.stars = true,
	.real_time = true,
	.compact = true,
	.describe_goal = describe_goal,
};

const struct game dodge_game = {
	.name = "dodge",
	.title = "Dodge",
	.blurb = "Swerve, jump and shove. No brakes, and it only gets faster.",
	.hue = HUE_ORANGE,
	.instructions = instructions,
	.version = 2,
	.buttons = buttons,
	.button_count = ARRAY_LENGTH(buttons),
	.goals = goals,
	.goal_count = ARRAY_LENGTH(goals),
	.players_max = GAME_PLAYERS_MAX,
	.seating = seating,
	.handicaps = handicaps,
	.handicap_count = ARRAY_LENGTH(handicaps),
	.parameters = parameters,
	.parameter_count = ARRAY_LENGTH(parameters),
	.rules = &rules,
	.course = &tour,
	.sounds = dodge_sounds,
	.sound_count = DODGE_SOUNDS,
	.tunes = &dodge_tunes,
	.checkpoint_ms = 1000,
	.state_size = sizeof(struct state),
	.check_position = road_check,
	.misfit = misfit,
	.start = start,
	.input = input,
	.deadline = deadline,
	.step = step,
	.leave = arcade_leave,
	.emit = emit,
	.receive = dodge_receive,
	.status = status,
	.checksum = checksum,
	.stats = stats,
	.summarise = summarise,
	.draw = draw,
	.draw_cover = strip_draw_cover,
	.bot = {sizeof(struct dodge_bot), dodge_bot_start, act, dodge_bot_manner},
};
