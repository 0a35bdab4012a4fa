/* Stack, the falling-block game, as the console sees it. */
#include "baudcade/games/common.h"
#include "bot/bot.h"
#include "draw.h"
#include "engine.h"
#include "handling.h"
#include "position.h"
#include "records.h"
#include "report.h"

_Static_assert(sizeof(struct stack) <= GAME_STATE_SIZE_MAX, "the state must fit a seat");

static const char *const instructions[] = {
	"Slide and turn the falling pieces to fill whole rows.",
	"Full rows vanish. The game ends if the well fills up.",
	"",
	"Four rows at once are a quad. Turning a T into a tight",
	"gap is a T-spin. Both score most, and more in a row.",
	"",
	"In a match, your clears push garbage into the other",
	"well. The meter beside yours shows garbage on its way.",
	NULL,
};

static const struct game_button buttons[STACK_BUTTONS] = {
	[STACK_LEFT] = COMMON_LEFT_AND_RIGHT,
	[STACK_DOWN] = COMMON_DIRECTION("down", "Soft drop", "Down", "S", PAD_DOWN),
	[STACK_DROP] =
		{"drop", "Drop", {"Space", "Space", "Enter"}, BIT(PAD_UP), .deliberate = true},
	[STACK_CW] =
		{"cw", "Turn", {"Up X", "W G", "Up Dot"}, BIT(PAD_EAST), BIT(PAD_UP), .early = 2},
	[STACK_CCW] = {"ccw", "Turn back", {"Z", "F", "Comma"}, BIT(PAD_SOUTH), .early = 2},
	[STACK_HALF] = {"half",
			"Half turn",
			{"A", "E", "L"},
			BIT(PAD_NORTH),
			.early = 2,
			.idle_rules = BIT(RULES_CLASSIC)},
	[STACK_HOLD] = {"hold",
			"Hold",
			{"C LeftShift RightShift", "Q LeftShift", "Slash RightShift"},
			BIT(PAD_L) | BIT(PAD_R) | BIT(PAD_WEST),
			BIT(PAD_SOUTH),
			.early = 1,
			.idle_rules = BIT(RULES_CLASSIC)},
};

static const struct game_parameter parameters[STACK_PARAMETERS] = {
	[STACK_PARAMETER_DAS] = {{"handling.das_ms", "Repeat delay",
				  "How long a direction is held before it repeats.", .max = 1000,
				  .step = 5, .unit = "ms", .initial = 167},
				 .absent = 167,
				 .personal = true},
	[STACK_PARAMETER_ARR] = {{"handling.arr_ms", "Repeat time",
				  "The time for each further column; 0 goes to the wall.",
				  .max = 1000, .step = 1, .unit = "ms", .initial = 33},
				 .absent = 33,
				 .personal = true},
	[STACK_PARAMETER_SOFT_DROP] = {{"handling.soft_drop_ms", "Soft drop time",
					"The time for each row; 0 goes to the floor.", .max = 1000,
					.step = 5, .unit = "ms", .initial = 25},
				       .absent = 25,
				       .personal = true},
	[STACK_PARAMETER_DCD] = {{"handling.dcd_ms", "Repeat cut",
				  "Auto-repeat waits this long after a new piece or a rotation.",
				  .max = 1000, .step = 5, .unit = "ms"},
				 .personal = true},
	[STACK_PARAMETER_DROP_GUARD] = {{"handling.drop_guard_ms", "Drop guard",
					 "Hard drop is ignored this long after an automatic lock.",
					 .max = 1000, .step = 10, .unit = "ms", .initial = 100},
					.personal = true},
	[STACK_PARAMETER_LEVEL] = {{"stack.level", "Starting level",
				    "The level at which Marathon starts.", .min = 1, .max = 30,
				    .step = 1, .initial = 1},
				   .absent = 1},
};

static const struct setting rule_choice = {
	.name = "stack.rules",
	.label = "Rules",
	.help = "Modern has hold, kicks and spins; classic has none.",
	.choices = stack_rule_names,
	.initial = RULES_MODERN,
};

static bool check_position(const char *position, struct game_problem *problem) {
	return position_read(&(struct stack){0}, position, problem);
}

const struct game stack_game = {
	.name = "stack",
	.title = "Stack",
	.blurb = "Falling blocks, alone or head to head.",
	.hue = HUE_CYAN,
	.instructions = instructions,
	.version = 1,

	.buttons = buttons,
	.button_count = STACK_BUTTONS,
	.goals = stack_goals,
	.goal_count = STACK_GOALS,
	.versus_goal = STACK_VERSUS,
	.players_max = GAME_PLAYERS_MAX,
	.parameters = parameters,
	.parameter_count = STACK_PARAMETERS,
	.rules = &rule_choice,
	.classic = &(const struct game_classic){RULES_CLASSIC},
	.sounds = stack_sounds,
	.sound_count = STACK_SOUNDS,
	.tune = &stack_tune,

	.cancelling_rules = BIT(RULES_MODERN),
	.state_size = sizeof(struct stack),

	.check_position = check_position,
	.start = stack_start,
	.input = stack_input,
	.charge = stack_charge,
	.deadline = stack_deadline,
	.step = stack_step,
	.attack = stack_attack,
	.emit = stack_emit,
	.receive = stack_receive,
	.status = stack_status,
	.checksum = stack_checksum,
	.stats = stack_stats,
	.summarise = stack_summarise,
	.draw = stack_draw,
	.draw_cover = stack_draw_cover,
	.bot = {sizeof(struct stack_bot), stack_bot_start, stack_bot_act},
};
