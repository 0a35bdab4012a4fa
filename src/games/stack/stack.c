/* Stack, the falling-block game, as the console sees it. */
#include <string.h>

#include "baudcade/base/crc.h"
#include "baudcade/games/common.h"
#include "bot/bot.h"
#include "coach.h"
#include "course.h"
#include "draw.h"
#include "engine.h"
#include "figures.h"
#include "fumen.h"
#include "grade.h"
#include "handling.h"
#include "position.h"
#include "records.h"

#define TENSION_MAX 100
#define LEVELS_TO_FULL_MUSIC 5

/* The console wants to know these as BIT()s of rule sets. */
#define IF_WITHOUT(constant, features, wanted) | (((features) & (wanted)) == 0 ? BIT(constant) : 0)
#define NO_DROP(constant, name, with, ...) \
	IF_WITHOUT(constant, with, WITH_HARD_DROP | WITH_FIRM_DROP)
#define NO_HALF_TURN(constant, name, with, ...) IF_WITHOUT(constant, with, WITH_HALF_TURN)
#define NO_HOLD(constant, name, with, ...) IF_WITHOUT(constant, with, WITH_HOLD)
#define CANCELLING(constant, name, with, ...) IF_WITHOUT(constant, ~(with), WITH_CANCELLING)
#define RACING(constant, name, with, ...) IF_WITHOUT(constant, ~(with), WON_ON_POINTS)
#define FRAMED(constant, name, with, ...) IF_WITHOUT(constant, ~(with), IN_FRAMES)
#define RULES_THAT(TEST) (0 RULE_SET_TABLE(TEST))

_Static_assert(RULE_SETS <= 8, "sets of rules are bytes");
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
	[STACK_DROP] = {"drop",
			"Drop",
			{"Space", "Space", "Enter"},
			BIT(PAD_UP),
			.deliberate = true,
			.idle_rules = RULES_THAT(NO_DROP)},
	[STACK_CW] =
		{"cw", "Turn", {"Up X", "W G", "Up Dot"}, BIT(PAD_EAST), BIT(PAD_UP), .early = 2},
	[STACK_CCW] = {"ccw", "Turn back", {"Z", "F", "Comma"}, BIT(PAD_SOUTH), .early = 2},
	[STACK_HALF] = {"half",
			"Half turn",
			{"A", "E", "L"},
			BIT(PAD_NORTH),
			.early = 2,
			.idle_rules = RULES_THAT(NO_HALF_TURN)},
	[STACK_HOLD] = {"hold",
			"Hold",
			{"C LeftShift RightShift", "Q LeftShift", "Slash RightShift"},
			BIT(PAD_L) | BIT(PAD_R) | BIT(PAD_WEST),
			BIT(PAD_SOUTH),
			.early = 1,
			.idle_rules = RULES_THAT(NO_HOLD)},
};

static void narrow_level(int rules, struct setting *setting) {
	const struct levels *levels = stack_rules[rules].levels;
	setting->initial = setting->min = levels->lowest;
	setting->max = levels->highest;
	setting->step = levels->step;
}

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *const gravities[] = {"steep", "standard", NULL};

static const struct game_parameter parameters[STACK_PARAMETERS] = {
	[STACK_PARAMETER_DAS] = {{"handling.das_ms", "DAS",
				  "Repeat delay: how long a direction is held till it repeats.",
				  .max = 1000, .step = 5, .unit = "ms", .initial = 167},
				 .absent = 167,
				 .personal = true},
	[STACK_PARAMETER_ARR] = {{"handling.arr_ms", "ARR",
				  "Repeat rate: the time for each column; 0 goes to the wall.",
				  .max = 1000, .step = 1, .unit = "ms", .initial = 33},
				 .absent = 33,
				 .personal = true},
	[STACK_PARAMETER_SOFT_DROP] = {{"handling.soft_drop_ms", "Soft drop",
					"The time for each row; 0 goes to the floor.", .max = 1000,
					.step = 5, .unit = "ms", .initial = 25},
				       .absent = 25,
				       .personal = true},
	[STACK_PARAMETER_DCD] = {{"handling.dcd_ms", "DCD",
				  "DAS cut delay: the wait after a new piece or a rotation.",
				  .max = 1000, .step = 5, .unit = "ms"},
				 .personal = true},
	[STACK_PARAMETER_DROP_GUARD] = {{"handling.drop_guard_ms", "Drop guard",
					 "Hard drop is ignored this long after an automatic lock.",
					 .max = 1000, .step = 10, .unit = "ms", .initial = 100},
					.personal = true},
	[STACK_PARAMETER_LEVEL] = {{"stack.level", "Starting level",
				    "The level at which Marathon starts.", .max = 900, .step = 1,
				    .initial = 1},
				   .absent = 1,
				   .narrow = narrow_level},
	[STACK_PARAMETER_MARATHON_ROWS] = {{"stack.marathon_rows", "Rows",
					    "Marathon goes on for ever, or ends at 150 rows.",
					    .choices = WORDS("endless", "150")},
					   .of_goal = true,
					   .own_records = true},
	[STACK_PARAMETER_SPRINT_ROWS] = {{"stack.sprint_rows", "Rows",
					  "The rows to clear in Sprint.",
					  .choices = WORDS("20", "40", "100"), .initial = 1},
					 .absent = 1,
					 .of_goal = true,
					 .own_records = true},
	[STACK_PARAMETER_ULTRA_MINUTES] = {{"stack.ultra_minutes", "Minutes",
					    "How long Ultra lasts.",
					    .choices = WORDS("2", "3", "5")},
					   .of_goal = true,
					   .own_records = true},
	[STACK_PARAMETER_DIG_ROWS] = {{"stack.dig_rows", "Rows", "The rows of garbage in Dig.",
				       .choices = WORDS("10", "18", "100"), .initial = 1},
				      .absent = 1,
				      .of_goal = true,
				      .own_records = true},
	[STACK_PARAMETER_SUGGEST] = {{"stack.suggest", "Suggestions",
				      "Zen shows a good place for each piece.",
				      .choices = WORDS("off", "on")},
				     .of_goal = true},
	[STACK_PARAMETER_TRAIN_GRAVITY] = {{"stack.train_gravity", "Gravity",
					    "Whether pieces fall by themselves in Train.",
					    .choices = WORDS("off", "on")},
					   .of_goal = true},
	[STACK_PARAMETER_TRAIN_GARBAGE] = {{"stack.train_garbage", "Garbage every",
					    "In Train, the time for each row of garbage.",
					    .choices = WORDS("never", "10s", "5s", "2s", "1s")},
					   .of_goal = true},
	[STACK_PARAMETER_TRAIN_FINESSE] = {{"stack.train_finesse", "Finesse",
					    "If strict, Train takes a piece back on a fault.",
					    .choices = WORDS("free", "strict")},
					   .of_goal = true},
	[STACK_PARAMETER_GRAVITY] = {{"stack.gravity", "Gravity",
				      "Steep rises under every goal, and as fast under Classic.",
				      .choices = gravities, .initial = GRAVITY_STANDARD},
				     .absent = GRAVITY_STEEP,
				     .hidden = true},
};

/* DAS, ARR, soft drop, DCD and the drop guard. */
static const struct game_preset presets[] = {
	{"relaxed", {267, 67, 50, 0, 150}},
	{"default", {167, 33, 25, 0, 100}},
	{"fast", {133, 17, 10, 0, 100}},
	{"instant", {100, 0, 0, 17, 100}},
};

static const struct setting rule_choice = {
	.name = "stack.rules",
	.label = "Rules",
	.help = "Modern has hold and spins; the rest follow famous games.",
	.choices = stack_rule_names,
	.initial = RULES_MODERN,
};

static struct game_status status(const void *state, int player) {
	(void)player;
	const struct stack *game = state;
	int calm = stack_room(game) / 2;
	int tension = (bitboard_height(&game->well.bitboard) - calm) * TENSION_MAX / (calm - 2);
	uint32_t levels_passed = MAX(game->level - 1, game->tally.lines / 10);
	struct game_status status = {
		.over = game->over,
		.reached_goal = game->reached_goal,
		.score = game->tally.score,
		.tension = (uint8_t)CLAMP(tension, 0, TENSION_MAX),
		.progress = (uint8_t)(MIN(levels_passed, LEVELS_TO_FULL_MUSIC) * TENSION_MAX /
				      LEVELS_TO_FULL_MUSIC),
	};
	memcpy(status.splits, game->progress.splits, sizeof(status.splits));
	return status;
}

static uint32_t checksum(const void *state) {
	const struct stack *game = state;
	const struct piece *piece = &game->piece;
	const struct tally *tally = &game->tally;
	uint32_t crc = COMMON_CHECKSUM(0, game->over, game->level, game->hold, game->hold_used);
	crc = COMMON_CHECKSUM(crc, piece->kind, piece->orientation, piece->x, piece->y);
	crc = COMMON_CHECKSUM(crc, tally->score, tally->lines, tally->pieces, tally->attack);
	crc = COMMON_CHECKSUM(crc, game->chain.combo, game->chain.back_to_back > 0, game->last.at,
			      game->dig_left, garbage_ready(&game->garbage, TIME_NEVER));
	for (int x = 0; x < WELL_WIDTH; x++) {
		crc = crc_number(crc, (int64_t)game->well.bitboard.columns[x]);
	}
	return crc_bytes(crc, game->next, sizeof(game->next));
}

static void add_rows(struct text *json, const char *key, const struct bitboard *bitboard) {
	text_add(json, ",\"%s\":[", key);
	for (int y = bitboard_height(bitboard) - 1; y >= 0; y--) {
		char cells[WELL_WIDTH + 1] = "";
		for (int x = 0; x < WELL_WIDTH; x++) {
			cells[x] = bitboard_blocks(bitboard, x, y) ? '#' : '.';
		}
		text_add(json, "\"%s\"%s", cells, y > 0 ? "," : "");
	}
	text_add(json, "]");
}

/* The cells are listed by x and then by y. */
static void add_piece(struct text *json, const struct piece *piece) {
	if (piece->kind == PIECE_NONE) {
		text_add(json, ",\"piece\":null");
		return;
	}
	struct bitboard cells = {0};
	piece_add_to(piece, &cells);
	text_add(json, ",\"piece\":{\"kind\":\"%c\",\"cells\":[", PIECE_LETTERS[piece->kind]);
	const char *separator = "";
	for (int x = 0; x < WELL_WIDTH; x++) {
		for (int y = 0; y < WELL_HEIGHT; y++) {
			if (bitboard_blocks(&cells, x, y)) {
				text_add(json, "%s[%d,%d]", separator, x, y);
				separator = ",";
			}
		}
	}
	text_add(json, "]}");
}

static void add_hold_and_next(struct text *json, const struct stack *game) {
	if (game->hold == PIECE_NONE) {
		text_add(json, ",\"hold\":null");
	} else {
		text_add(json, ",\"hold\":\"%c\"", PIECE_LETTERS[game->hold]);
	}
	text_add(json, ",\"next\":\"");
	for (int i = 0; i < stack_rules_of(game)->preview && game->next[i] != PIECE_NONE; i++) {
		text_add(json, "%c", PIECE_LETTERS[game->next[i]]);
	}
	text_add(json, "\"");
}

static void summarise(const struct game_scene *scene, struct text *json) {
	const struct stack *game = scene->players[scene->viewer].state;
	text_add(json, ",\"lines\":%u,\"pieces\":%u,\"attack\":%u,\"level\":%u",
		 (unsigned)game->tally.lines, (unsigned)game->tally.pieces,
		 (unsigned)game->tally.attack, (unsigned)game->level);
	text_add(json, ",\"last_clear\":\"%s%s\"", position_spin_names[game->last.clear.spin],
		 position_rows_names[game->last.clear.rows]);
	text_add(json, ",\"finesse_faults\":%u,\"keys\":%u", (unsigned)game->tally.finesse_faults,
		 (unsigned)game->tally.keys);
	if (stack_rules_of(game)->graded) {
		text_add(json, ",\"grade\":\"%s\"",
			 grade_name(game->tally.score, game->tally.checkpoints));
	}
	add_hold_and_next(json, game);
	add_piece(json, &game->piece);
	add_rows(json, "rows", &game->well.bitboard);

	const struct stack *opponent = scene->players[scene->viewer == 0].state;
	add_rows(json, "opponent_rows",
		 scene->count > 1 ? &opponent->well.bitboard : &(struct bitboard){0});
}

static bool check_position(const char *position, struct game_problem *problem) {
	return position_read(&(struct stack){0}, position, problem);
}

const struct game stack_game = {
	.name = "stack",
	.title = "Stack",
	.blurb = "Falling blocks, alone or head to head.",
	.hue = HUE_CYAN,
	.instructions = instructions,
	.version = 2,

	.buttons = buttons,
	.button_count = STACK_BUTTONS,
	.goals = stack_goals,
	.goal_count = STACK_GOALS,
	.versus_goal = STACK_VERSUS,
	.players_max = GAME_PLAYERS_MAX,
	.handicaps = stack_handicaps,
	.handicap_count = STACK_HANDICAPS,
	.parameters = parameters,
	.parameter_count = STACK_PARAMETERS,
	.presets = presets,
	.preset_count = ARRAY_LENGTH(presets),
	.fixed_handling_rules = RULES_THAT(FRAMED),
	.absent_rules = RULES_MODERN,
	.rules = &rule_choice,
	.classic = &(const struct game_classic){RULES_CLASSIC},
	.course = &stack_course,
	.sounds = stack_sounds,
	.sound_count = STACK_SOUNDS,
	.tunes = &stack_tunes,
	.notation = &stack_fumen,
	.coach = &stack_coach,

	.cancelling_rules = RULES_THAT(CANCELLING),
	.racing_rules = RULES_THAT(RACING),
	.state_size = sizeof(struct stack),

	.check_position = check_position,
	.start = stack_start,
	.input = stack_input,
	.charge = stack_charge,
	.adjust = stack_adjust,
	.deadline = stack_deadline,
	.step = stack_step,
	.attack = stack_attack,
	.emit = stack_emit,
	.receive = stack_receive,
	.status = status,
	.checksum = checksum,
	.stats = stack_stats,
	.summarise = summarise,
	.draw = stack_draw,
	.draw_cover = stack_draw_cover,
	.bot = {sizeof(struct stack_bot), stack_bot_start, stack_bot_act, ladder_manner},
};
