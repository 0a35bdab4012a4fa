#include "road.h"

#include "baudcade/base/rng.h"

#define TOUR_LENGTH 40 /* of a stage that gives none */
#define TRAFFIC_MAX 5
#define GATES_TO_A_TRAFFIC 22 /* on the endless road */
#define GATES_TO_A_POWER_UP 12
#define ROLLER_DRIFT 2
#define ALL_HAZARDS (BIT(HAZARDS) - BIT(HAZARD_WALL))
#define ALL_POWER_UPS (BIT(PICKUPS) - BIT(PICKUP_SHIELD))

/* Each gate has a stream of the seed for its line, and the next one for the rest. */
#define STREAMS_A_GATE 2

const char *const road_scene_names[] = {"Meadows",  "Desert",   "Causeway", "Orchards",
					"Badlands", "Midnight", NULL};

/* Reading a description. */

enum line {
	LINE_LENGTH,
	LINE_SCENE,
	LINE_PACE,
	LINE_TRAFFIC,
	LINE_HAZARDS,
	LINE_POWER_UPS,
	LINES,
};

/* In the order of their enums. */
static const char *const hazard_names[] = {"walls", "vans", "cones", "rollers", NULL};
static const char *const power_up_names[] = {"none", "shield", "magnet", "ram", NULL};

static const struct setting lines[LINES] = {
	[LINE_LENGTH] = {"length", .min = 4, .max = 1000},
	[LINE_SCENE] = {"scene", .choices = road_scene_names},
	[LINE_PACE] = {"pace", .max = 250},
	[LINE_TRAFFIC] = {"traffic", .min = 1, .max = TRAFFIC_MAX},
	[LINE_HAZARDS] = {"hazards", .choices = hazard_names},
	[LINE_POWER_UPS] = {"power-ups", .choices = power_up_names},
};

static bool read_value(const struct setting *setting, const char *string, int32_t *value,
		       struct text *cause) {
	if (setting_parse(setting, string, value)) {
		return true;
	}
	text_add(cause, "%s cannot be \"%.16s\"; use ", setting->name, string);
	setting_format_allowed(setting, cause);
	return false;
}

/* Words with spaces or commas between them, as BIT()s. */
static bool read_list(const struct setting *setting, char *rest, int32_t *bits,
		      struct text *cause) {
	for (char *c = rest; *c != '\0'; c++) {
		*c = (char)(*c == ',' ? ' ' : *c);
	}
	*bits = 0;
	do {
		int32_t choice = 0;
		if (!read_value(setting, text_next_word(&rest), &choice, cause)) {
			return false;
		}
		*bits |= (int32_t)BIT(choice);
		rest = text_trim(rest);
	} while (rest[0] != '\0');
	return true;
}

static bool read_line(char *rest, int32_t values[LINES], uint32_t *seen, struct text *cause) {
	const char *keyword = text_next_word(&rest);
	for (int i = 0; i < LINES; i++) {
		if (!text_equal(keyword, lines[i].name)) {
			continue;
		}
		if ((*seen & BIT(i)) != 0) {
			text_add(cause, "there is a \"%s\" line already", lines[i].name);
			return false;
		}
		*seen |= BIT(i);
		return i >= LINE_HAZARDS
			       ? read_list(&lines[i], rest, &values[i], cause)
			       : read_value(&lines[i], text_trim(rest), &values[i], cause);
	}
	text_add(cause, "a road has no \"%.16s\"; use ", keyword);
	for (int i = 0; i < LINES; i++) {
		text_add_item(cause, i, LINES, lines[i].name);
	}
	return keyword[0] == '\0';
}

static bool read_position(struct road *road, const char *position, struct game_problem *problem) {
	int32_t values[LINES] = {[LINE_HAZARDS] = ALL_HAZARDS >> HAZARD_WALL,
				 [LINE_POWER_UPS] = ALL_POWER_UPS >> PICKUP_COIN};
	uint32_t seen = 0;
	char copy[GAME_POSITION_SIZE];
	TEXT_SET(copy, "%s", position);
	char *rest = copy;
	for (char *line; (line = text_next_line(&rest)) != NULL;) {
		struct text cause = TEXT_IN(problem->cause);
		problem->line++;
		if (!read_line(line, values, &seen, &cause)) {
			return false;
		}
	}
	*road = (struct road){
		.length = (uint16_t)values[LINE_LENGTH],
		.scene = (uint8_t)values[LINE_SCENE],
		.pace = (uint8_t)values[LINE_PACE],
		.traffic = (uint8_t)values[LINE_TRAFFIC],
		.hazards = (uint8_t)((uint32_t)values[LINE_HAZARDS] << HAZARD_WALL),
		.power_ups =
			(uint8_t)((uint32_t)values[LINE_POWER_UPS] << PICKUP_COIN & ALL_POWER_UPS),
	};
	return true;
}

bool road_check(const char *position, struct game_problem *problem) {
	return read_position(&(struct road){0}, position, problem);
}

void road_init(struct road *road, const struct game_setup *setup) {
	read_position(road, setup->position, &(struct game_problem){0});
	road->seed = setup->seed;
	road->cars = (uint8_t)MAX(setup->seat_count, 1);
	road->lanes = road->cars > 2 ? ROAD_LANES_MAX : ROAD_LANES_FEW;
	if (setup->goal == DODGE_TOUR && road->length == 0) {
		road->length = TOUR_LENGTH;
	}
}

/* Making a gate. */

static int between(struct rng *rng, int least, int most) {
	return least + (int)rng_below(rng, (uint32_t)(most - least + 1));
}

/* The number of any one of some BIT()s. */
static int any_of(struct rng *rng, uint32_t bits) {
	for (uint32_t skip = rng_below(rng, (uint32_t)__builtin_popcount(bits)); skip > 0; skip--) {
		bits &= bits - 1;
	}
	return __builtin_ctz(bits);
}

static int draw_line(const struct road *road, uint32_t number, int least, int most) {
	struct rng rng;
	rng_init(&rng, road->seed, number * STREAMS_A_GATE);
	return between(&rng, MAX(least, 0), MIN(most, road->lanes - 1));
}

/*
 * The line never moves by more than half the road. So that no gate need know those before it, even
 * ones choose freely, and an odd one chooses within reach of both of its neighbours.
 */
static int line_of(const struct road *road, uint32_t number) {
	if (number % 2 == 0) {
		return draw_line(road, number, 0, ROAD_LANES_MAX);
	}
	int before = draw_line(road, number - 1, 0, ROAD_LANES_MAX);
	int after = draw_line(road, number + 1, 0, ROAD_LANES_MAX);
	return draw_line(road, number, MAX(before, after) - road->lanes / 2,
			 MIN(before, after) + road->lanes / 2);
}

static bool is_passable(const struct road *road, const struct gate *gate) {
	uint32_t ways = 0, within_reach = 0;
	for (int lane = 0; lane < road->lanes; lane++) {
		ways |= hazard_is_tall(gate->hazards[lane]) ? 0 : BIT(lane);
	}
	for (int i = 0; i <= ROAD_REACH; i++) {
		within_reach |= ways << i | ways >> i;
	}
	return __builtin_popcount(ways) >= road->cars &&
	       (~within_reach & (BIT(road->lanes) - 1)) == 0;
}

/* Puts hazards in so many lanes off the line. One that would close the road is the `spare`. */
static void scatter(const struct road *road, struct gate *gate, struct rng *rng, int count,
		    uint32_t kinds, enum hazard spare) {
	uint32_t free = (BIT(road->lanes) - 1) & ~BIT(gate->line);
	for (; count > 0 && free != 0; count--) {
		int lane = any_of(rng, free);
		free &= ~BIT(lane);
		gate->hazards[lane] = (uint8_t)any_of(rng, kinds);
		if (!is_passable(road, gate)) {
			gate->hazards[lane] = (uint8_t)spare;
		}
	}
}

/* A van comes from a lane that it leaves open, and that no other van comes from. */
static void steer_vans(const struct road *road, struct gate *gate, struct rng *rng) {
	uint32_t left = 0;
	for (int lane = 0; lane < road->lanes; lane++) {
		int from = lane + 2 * between(rng, 0, 1) - 1;
		if (gate->hazards[lane] == HAZARD_VAN && from >= 0 && from < road->lanes &&
		    gate->hazards[from] == HAZARD_NONE && (left & BIT(from)) == 0) {
			gate->drifts[lane] = (int8_t)(lane - from);
			left |= BIT(from);
		}
	}
}

static uint32_t hazards_at(const struct road *road, uint32_t number) {
	static const uint8_t first_gates[HAZARDS] = {
		[HAZARD_CONES] = 4, [HAZARD_VAN] = 14, [HAZARD_ROLLER] = 28};
	uint32_t kinds = road->hazards;
	for (int i = HAZARD_WALL; i < HAZARDS && road->traffic == 0; i++) {
		kinds &= number < first_gates[i] ? ~BIT(i) : UINT32_MAX;
	}
	return kinds != 0 ? kinds : road->hazards;
}

static void place_hazards(const struct road *road, uint32_t number, struct gate *gate,
			  struct rng *rng) {
	uint32_t kinds = hazards_at(road, number);
	int traffic = road->traffic > 0 ? road->traffic
					: (int)MIN(2 + number / GATES_TO_A_TRAFFIC, TRAFFIC_MAX);
	/* On five lanes, from one or two in the lightest traffic to three or four. */
	int count = (road->lanes * (traffic + 1 + between(rng, 0, 3)) + 2) / 10;
	enum hazard spare = (kinds & BIT(HAZARD_CONES)) != 0 ? HAZARD_CONES : HAZARD_NONE;
	enum hazard kind = (enum hazard)any_of(rng, kinds);
	if (kind == HAZARD_CONES && between(rng, 0, 2) == 0) {
		/* Nothing but a jump gets through. */
		gate->hazards[gate->line] = HAZARD_CONES;
		count = road->lanes;
	}
	uint32_t mixed = BIT(kind) | (kind == HAZARD_CONES ? kinds & BIT(HAZARD_WALL) : 0);
	scatter(road, gate, rng, count, mixed, kind == HAZARD_VAN ? HAZARD_NONE : spare);
	steer_vans(road, gate, rng);
	int roll = between(rng, 0, 1) == 0 ? -ROLLER_DRIFT : ROLLER_DRIFT;
	for (int lane = 0; lane < road->lanes && kind == HAZARD_ROLLER; lane++) {
		gate->drifts[lane] = (int8_t)roll;
	}
}

struct gate road_gate(const struct road *road, uint32_t number) {
	struct gate gate = {.line = (uint8_t)line_of(road, number)};
	if (road->length > 0 && number >= road->length) {
		return gate;
	}
	struct rng rng;
	rng_init(&rng, road->seed, number * STREAMS_A_GATE + 1);
	place_hazards(road, number, &gate, &rng);

	gate.coins = (uint8_t)BIT(gate.line);
	int second = (gate.line + road->lanes / 2) % road->lanes;
	if (road->lanes > ROAD_LANES_FEW && !hazard_is_tall(gate.hazards[second])) {
		gate.coins |= (uint8_t)BIT(second);
	}
	/* It may lie in front of a hazard, but always beside the line, which is the way out. */
	if (road->power_ups != 0 && number % GATES_TO_A_POWER_UP == GATES_TO_A_POWER_UP / 2) {
		uint32_t beside =
			(BIT(gate.line) << 1 | BIT(gate.line) >> 1) & (BIT(road->lanes) - 1);
		gate.power_up = (uint8_t)any_of(&rng, road->power_ups);
		gate.power_up_lane = (uint8_t)any_of(&rng, beside);
	}
	return gate;
}

enum pickup road_pickup(const struct gate *gate, int rows_before, int lane) {
	if (rows_before == 1 && gate->power_up != PICKUP_NONE && lane == gate->power_up_lane) {
		return (enum pickup)gate->power_up;
	}
	bool has_coins = rows_before >= 1 && rows_before <= ROAD_COINS_A_GATE;
	return has_coins && (gate->coins & BIT(lane)) != 0 ? PICKUP_COIN : PICKUP_NONE;
}
