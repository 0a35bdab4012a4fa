#include "arcade.h"

#include <inttypes.h>
#include <stdlib.h>

#include "sounds.h"

#define GATE_POINTS 10
#define COIN_POINTS 10
#define STUNT_POINTS 30
#define SPIN_POINTS 50  /* for the shove that causes one */
#define LIFE_POINTS 500 /* for each that crosses the finish line */

#define STUNT_COINS 2
#define STOLEN_MAX 20U
#define BOOST_PERCENT 6 /* off the period, for each step above 1 */
#define DULL_GATES_MAX 4
#define KNOCK_OUT_HASTE 4 /* gates more on the ramp for each that a driver has to watch */
#define MAGNET_LANES 2
#define SAFE_ROWS (2 * ROAD_GATE_ROWS) /* after a crash: through the next gate */

const struct dodge_ramp arcade_ramp = {{560, 380, 250}, 110, 80};

/* At each speed, the time that its drivers need to notice a shove and steer back. */
static const int graces_ms[DODGE_SPEEDS] = {750, 500, 350};

/* One call into the rules. */
struct turn {
	struct arcade *arcade;
	int64_t now;
	struct game_effects *effects;
};

static bool is_running(const struct car *car) {
	return car->lives > 0;
}

int arcade_car_in(const struct arcade *arcade, int lane) {
	for (int i = 0; i < arcade->road.cars; i++) {
		if (is_running(&arcade->cars[i]) && arcade->cars[i].lane == lane) {
			return i;
		}
	}
	return -1;
}

uint32_t arcade_gates_watched(const struct arcade *arcade) {
	uint32_t gates = 0;
	for (int i = 0; i < arcade->road.cars; i++) {
		if (!is_running(&arcade->cars[i])) {
			gates +=
				road_gate_at(arcade->row) - road_gate_at(arcade->cars[i].crash_row);
		}
	}
	return gates;
}

static void sound(const struct turn *turn, const struct car *car, enum dodge_sound which) {
	turn->effects->sounds |= BIT(which);
	turn->effects->sounds_by[car - turn->arcade->cars] |= BIT(which);
}

static void tell(const struct turn *turn, struct car *car, enum news news, enum dodge_sound which) {
	car->news = (uint8_t)news;
	car->news_time = turn->now;
	sound(turn, car, which);
}

/* Rewards. */

static void score(struct car *car, uint32_t points) {
	car->score += points * car->boost;
}

/* Each life is dearer than the last, or a good driver would never be out. */
static void pay(const struct turn *turn, struct car *car, uint32_t coins) {
	car->purse += coins;
	if (car->purse < car->price) {
		return;
	}
	car->purse -= car->price;
	car->price += ARCADE_FIRST_PRICE;
	if (car->lives < car->full_lives) {
		car->lives++;
		tell(turn, car, NEWS_LIFE, DODGE_SOUND_LIFE);
	} else {
		car->shield = true;
		tell(turn, car, NEWS_SHIELD, DODGE_SOUND_POWER_UP);
	}
}

static void reward_stunt(const struct turn *turn, struct car *car, enum news news) {
	score(car, STUNT_POINTS);
	car->boost = (uint8_t)MIN(car->boost + 1, ARCADE_BOOST_MAX);
	car->dull_gates = 0;
	tell(turn, car, news,
	     car->boost == ARCADE_BOOST_MAX ? DODGE_SOUND_FULL_BOOST : DODGE_SOUND_CLOSE_CALL);
	pay(turn, car, STUNT_COINS);
}

static void lower_boost(struct car *car) {
	car->boost = (uint8_t)MAX(car->boost - 1, 1);
	car->dull_gates = 0;
}

static void take(const struct turn *turn, struct car *car, enum pickup pickup) {
	if (pickup == PICKUP_COIN) {
		car->coins++;
		car->coin_time = turn->now;
		score(car, COIN_POINTS);
		sound(turn, car, DODGE_SOUND_COIN);
		pay(turn, car, 1);
	} else if (pickup == PICKUP_SHIELD) {
		car->shield = true;
		tell(turn, car, NEWS_SHIELD, DODGE_SOUND_POWER_UP);
	} else if (pickup == PICKUP_MAGNET) {
		car->magnet_rows = ARCADE_MAGNET_ROWS;
		tell(turn, car, NEWS_MAGNET, DODGE_SOUND_POWER_UP);
	} else {
		car->ram_rows = ARCADE_RAM_ROWS;
		tell(turn, car, NEWS_RAM, DODGE_SOUND_POWER_UP);
	}
}

/* On the road, or not yet half a row into a jump: so one that clears a gate misses no coin. */
static bool is_low(const struct turn *turn, const struct car *car) {
	int64_t age = turn->now - car->jumped;
	return turn->now >= car->lands || (age >= 0 && age <= turn->arcade->period / 2);
}

/* The car that is on a pickup, or for a coin the nearest with a magnet; or NULL. */
static struct car *find_taker(const struct turn *turn, int lane, enum pickup pickup) {
	struct car *taker = NULL;
	for (int i = 0; i < turn->arcade->road.cars; i++) {
		struct car *car = &turn->arcade->cars[i];
		int away = abs(car->lane - lane);
		bool pulls = pickup == PICKUP_COIN && car->magnet_rows > 0 && away <= MAGNET_LANES;
		if (is_running(car) && (pulls || (away == 0 && is_low(turn, car))) &&
		    (taker == NULL || away < abs(taker->lane - lane))) {
			taker = car;
		}
	}
	return taker;
}

static void collect(const struct turn *turn) {
	struct arcade *arcade = turn->arcade;
	for (int lane = 0; lane < arcade->road.lanes; lane++) {
		enum pickup pickup = road_pickup(&arcade->gate, arcade_rows_to_gate(arcade), lane);
		bool there = pickup != PICKUP_NONE && (arcade->gone[0] & BIT(lane)) == 0;
		struct car *taker = there ? find_taker(turn, lane, pickup) : NULL;
		if (taker != NULL) {
			arcade->gone[0] |= (uint8_t)BIT(lane);
			take(turn, taker, pickup);
		}
	}
}

/* Collisions. */

/* No driver could have avoided it, so it costs coins and not a life. */
static void spin(const struct turn *turn, struct car *car) {
	struct car *shover = &turn->arcade->cars[car->shover];
	car->boost = 1;
	tell(turn, car, NEWS_SPUN, DODGE_SOUND_SPIN);
	if (is_running(shover) && !game_are_allies(car->team, shover->team)) {
		uint32_t stolen = MIN((car->purse + 1) / 2, STOLEN_MAX);
		car->purse -= stolen;
		score(shover, SPIN_POINTS);
		tell(turn, shover, NEWS_STOLE, DODGE_SOUND_COIN);
		pay(turn, shover, stolen);
	}
}

static void crash(const struct turn *turn, struct car *car) {
	car->lives--;
	car->crashes++;
	car->crashed = turn->now;
	car->crash_row = turn->arcade->row;
	car->boost = 1;
	car->magnet_rows = 0;
	car->safe_rows = SAFE_ROWS;
	tell(turn, car, NEWS_CRASH, is_running(car) ? DODGE_SOUND_HIT : DODGE_SOUND_CRASH);
}

/* A gate is harmless in the last quarter of its row, when only the car's tail is beside it. */
static bool would_hit(const struct turn *turn, const struct car *car, int lane) {
	const struct arcade *arcade = turn->arcade;
	enum hazard hazard = arcade->gate.hazards[lane];
	return arcade_rows_to_gate(arcade) == 0 && (arcade->gone[0] & BIT(lane)) == 0 &&
	       turn->now - arcade->stepped < arcade->period * 3 / 4 &&
	       (hazard_is_tall(hazard) || (hazard_is_low(hazard) && turn->now >= car->lands));
}

/* Returns whether the car has hit something in its lane. That is then gone, unless it wrecks the
 * car. */
static bool collide(const struct turn *turn, struct car *car) {
	if (!would_hit(turn, car, car->lane)) {
		return false;
	}
	if (car->ram_rows > 0) {
		score(car, STUNT_POINTS);
		tell(turn, car, NEWS_SMASH, DODGE_SOUND_SMASH);
	} else if (car->safe_rows > 0) {
		sound(turn, car, DODGE_SOUND_SMASH);
	} else if (turn->now < car->grace_ends) {
		spin(turn, car);
	} else if (car->shield) {
		car->shield = false;
		car->safe_rows = 1;
		tell(turn, car, NEWS_SAVED, DODGE_SOUND_SMASH);
	} else {
		crash(turn, car);
	}
	turn->arcade->gone[0] |= (uint8_t)(is_running(car) ? BIT(car->lane) : 0);
	return true;
}

/* Driving. */

static void move(const struct turn *turn, struct car *car, int lane) {
	car->last_lane = car->lane;
	car->lane = (uint8_t)lane;
	car->moved = turn->now;
}

/*
 * Cars in the way are all shoved one lane along. If the kerb leaves no room, two trade places.
 * Returns BIT() of each.
 */
static uint32_t shove(const struct turn *turn, int player, int way) {
	struct arcade *arcade = turn->arcade;
	int from = arcade->cars[player].lane, gap = from + way;
	uint32_t line = 0, next = 0;
	for (int index; (index = arcade_car_in(arcade, gap)) >= 0; gap += way) {
		next = line == 0 ? BIT(index) : next;
		line |= BIT(index);
	}
	bool trades = gap < 0 || gap >= arcade->road.lanes;
	uint32_t shoved = trades ? next : line;
	for (uint32_t left = shoved; left != 0; left &= left - 1) {
		struct car *other = &arcade->cars[__builtin_ctz(left)];
		move(turn, other, trades ? from : other->lane + way);
		other->shoved = turn->now;
		other->grace_ends = turn->now + graces_ms[arcade->speed];
		other->shover = (uint8_t)player;
	}
	return shoved;
}

/* Off the side of a hazard and back into its lane, as if it had just come from there. */
static void scrape(const struct turn *turn, struct car *car, int lane) {
	car->last_lane = (uint8_t)lane;
	car->moved = turn->now;
	lower_boost(car);
	tell(turn, car, NEWS_SCRAPE, DODGE_SOUND_SCRAPE);
}

static void steer(const struct turn *turn, int player, int way) {
	struct arcade *arcade = turn->arcade;
	struct car *car = &arcade->cars[player];
	int to = car->lane + way;
	if (to < 0 || to >= arcade->road.lanes) {
		return;
	}
	if (would_hit(turn, car, to) && car->ram_rows == 0) {
		scrape(turn, car, to);
		return;
	}
	uint32_t shoved = shove(turn, player, way);
	move(turn, car, to);
	if (shoved != 0) {
		car->shoves++;
		/* Or two who kept shoving each other could never crash. */
		car->grace_ends = COMMON_LONG_AGO;
	}
	sound(turn, car, shoved != 0 ? DODGE_SOUND_SHOVE : DODGE_SOUND_SWERVE);
	for (uint32_t moved = shoved | BIT(player); moved != 0; moved &= moved - 1) {
		collide(turn, &arcade->cars[__builtin_ctz(moved)]);
	}
	collect(turn);
}

/*
 * It lasts a row and a half. If a gate comes meanwhile, it lasts until that has gone by. A press on
 * the way down is kept for the landing, or a jump that was just too early could not be mended.
 */
static void jump(const struct turn *turn, struct car *car) {
	const struct arcade *arcade = turn->arcade;
	int64_t gate_time = arcade->stepped + (int64_t)arcade_rows_to_gate(arcade) * arcade->period;
	if (car->lands - turn->now > arcade->period * 3 / 4) {
		return;
	}
	car->jumped = MAX(turn->now, car->lands);
	car->lands = car->jumped + arcade->period * 3 / 2;
	if (gate_time < car->lands) {
		car->lands = MAX(car->lands, gate_time + arcade->period);
	}
	sound(turn, car, DODGE_SOUND_JUMP);
}

void arcade_input(void *state, int64_t now, int player, int button, bool pressed,
		  struct game_effects *effects) {
	struct turn turn = {state, now, effects};
	struct car *car = &turn.arcade->cars[player];
	if (dodge_bounces(&car->edges[button], now) || !pressed) {
		return;
	}
	if (button == DODGE_JUMP) {
		jump(&turn, car);
	} else {
		steer(&turn, player, button == DODGE_LEFT ? -1 : 1);
	}
}

/* The timer. */

/*
 * The road goes by the lowest boost, so that no driver is hurried by a better one. It gains speed
 * sooner once a driver is out, so that nobody watches for long.
 */
static int find_period(const struct arcade *arcade) {
	uint32_t gates = arcade->road.pace + road_gate_at(arcade->row) +
			 KNOCK_OUT_HASTE * arcade_gates_watched(arcade);
	int boost = ARCADE_BOOST_MAX;
	for (int i = 0; i < arcade->road.cars; i++) {
		if (is_running(&arcade->cars[i])) {
			boost = MIN(boost, arcade->cars[i].boost);
		}
	}
	int period = dodge_ramp_period(&arcade_ramp, arcade->speed, gates);
	return MAX(period * (100 - BOOST_PERCENT * (boost - 1)) / 100, arcade_ramp.fastest);
}

void arcade_start(void *state, const struct game_setup *setup, bool replica) {
	struct arcade *arcade = state;
	(void)replica;
	road_init(&arcade->road, setup);
	arcade->speed = (uint8_t)setup->parameters[DODGE_SPEED];
	arcade->gate = road_gate(&arcade->road, 0);
	for (int i = 0; i < arcade->road.cars; i++) {
		struct car *car = &arcade->cars[i];
		car->team = setup->seats[i].team;
		car->lives = car->full_lives = dodge_lives(&setup->seats[i], ARCADE_LIVES);
		/* In every second lane, evenly about the middle. */
		car->lane = car->last_lane =
			(uint8_t)(arcade->road.lanes / 2 - (arcade->road.cars - 1) + 2 * i);
		car->boost = 1;
		car->price = ARCADE_FIRST_PRICE;
		car->moved = car->shoved = car->jumped = car->lands = COMMON_LONG_AGO;
		car->crashed = car->coin_time = car->news_time = car->grace_ends = COMMON_LONG_AGO;
		for (int button = 0; button < DODGE_BUTTONS; button++) {
			car->edges[button] = COMMON_LONG_AGO;
		}
	}
	arcade->period = find_period(arcade);
}

int64_t arcade_deadline(const void *state) {
	const struct arcade *arcade = state;
	bool running = false;
	for (int i = 0; i < arcade->road.cars; i++) {
		running |= is_running(&arcade->cars[i]);
	}
	return running && !arcade->finished ? arcade->stepped + arcade->period : TIME_NEVER;
}

static void meet_gate(const struct turn *turn, struct car *car) {
	const uint8_t *hazards = turn->arcade->gate.hazards;
	if (collide(turn, car)) {
		return;
	}
	bool swerved = turn->now - car->moved < ARCADE_CLOSE_CALL_MS && car->moved != car->shoved;
	if (hazards[car->lane] != HAZARD_NONE) {
		car->jumps++;
		reward_stunt(turn, car, NEWS_JUMP);
	} else if (swerved && hazards[car->last_lane] != HAZARD_NONE) {
		car->close_calls++;
		reward_stunt(turn, car, NEWS_CLOSE_CALL);
	} else if (++car->dull_gates == DULL_GATES_MAX) {
		lower_boost(car);
	}
}

/* The period changes only here, so that a jump can tell when the next gate will have gone by. */
static void leave_gate(const struct turn *turn) {
	struct arcade *arcade = turn->arcade;
	uint32_t passed = road_gate_at(arcade->row);
	arcade->gate = road_gate(&arcade->road, passed);
	arcade->period = find_period(arcade);
	for (int i = 0; i < arcade->road.cars; i++) {
		score(&arcade->cars[i], is_running(&arcade->cars[i]) ? GATE_POINTS : 0);
	}
	if (arcade->road.length == 0 && passed % DODGE_STAGE_ROWS == 0) {
		arcade->stage_time = turn->now;
		turn->effects->sounds |= BIT(DODGE_SOUND_STAGE);
	}
}

static void follow_finish(const struct turn *turn) {
	struct arcade *arcade = turn->arcade;
	for (uint32_t i = 0; i < GAME_SPLITS; i++) {
		if (arcade->row == road_row_of(arcade->road.length * (i + 1) / GAME_SPLITS)) {
			arcade->splits[i] = (uint32_t)turn->now;
		}
	}
	arcade->finished = arcade->row == road_row_of(arcade->road.length);
	for (int i = 0; i < arcade->road.cars && arcade->finished; i++) {
		arcade->cars[i].score += LIFE_POINTS * arcade->cars[i].lives;
	}
}

void arcade_step(void *state, int64_t now, struct game_effects *effects) {
	struct arcade *arcade = state;
	struct turn turn = {arcade, now, effects};
	bool leaves_gate = arcade_rows_to_gate(arcade) == 0;
	arcade->row++;
	arcade->stepped = now;
	arcade->gone[1] = arcade->gone[0];
	arcade->gone[0] = 0;
	if (leaves_gate) {
		leave_gate(&turn);
	}
	for (int i = 0; i < arcade->road.cars; i++) {
		struct car *car = &arcade->cars[i];
		car->magnet_rows -= car->magnet_rows > 0;
		car->ram_rows -= car->ram_rows > 0;
		car->safe_rows -= car->safe_rows > 0;
		if (is_running(car) && arcade_rows_to_gate(arcade) == 0) {
			meet_gate(&turn, car);
		}
	}
	collect(&turn);
	if (arcade->road.length > 0) {
		follow_finish(&turn);
	}
}

/* What the console asks. */

/* With nobody at its wheel, a car would only be in the way. */
void arcade_leave(void *state, int64_t now, int player) {
	struct arcade *arcade = state;
	struct car *car = &arcade->cars[player];
	car->lives = 0;
	car->crashed = now;
	car->crash_row = arcade->row;
}

uint32_t arcade_coins_for_star(const struct arcade *arcade) {
	return arcade->road.length * ROAD_COINS_A_GATE * 2U / 3;
}

struct game_status arcade_status(const void *state, int player) {
	const struct arcade *arcade = state;
	const struct car *car = &arcade->cars[player];
	struct game_status status = {
		.over = arcade->finished || !is_running(car),
		.reached_goal = arcade->finished && is_running(car),
		.score = car->score,
		.tension = (uint8_t)dodge_ramp_percent(&arcade_ramp, arcade->period),
		.progress = (uint8_t)(100 * (car->boost - 1) / ARCADE_BOOST_MAX),
	};
	if (status.reached_goal) {
		status.stars = (uint8_t)(1 + (car->crashes == 0) +
					 (car->coins >= arcade_coins_for_star(arcade)));
	}
	for (int i = 0; i < GAME_SPLITS; i++) {
		status.splits[i] = arcade->splits[i];
	}
	return status;
}

uint32_t arcade_checksum(const void *state) {
	const struct arcade *arcade = state;
	uint32_t crc = COMMON_CHECKSUM(0, arcade->road.seed, arcade->row, arcade->stepped,
				       arcade->period, arcade->gone[0]);
	for (int i = 0; i < arcade->road.cars; i++) {
		const struct car *car = &arcade->cars[i];
		crc = COMMON_CHECKSUM(crc, car->lives, car->lane, car->purse, car->price,
				      car->boost, car->dull_gates, car->shield, car->magnet_rows,
				      car->ram_rows, car->safe_rows, car->moved, car->grace_ends,
				      car->lands, car->score, car->coins, car->crashes);
	}
	return crc;
}

int arcade_stats(const void *state, int player, int64_t ms, struct game_stat *list) {
	const struct arcade *arcade = state;
	const struct car *car = &arcade->cars[player];
	int count = 0;
	list[count++] = common_stat("Score", car->score);
	list[count++] = common_stat_time("Time", ms);
	list[count++] = common_stat("Gates passed",
				    road_gate_at(is_running(car) ? arcade->row : car->crash_row));
	list[count++] = common_stat("Coins", car->coins);
	list[count++] = common_stat("Close calls", car->close_calls);
	list[count++] = common_stat("Hazards jumped", car->jumps);
	list[count++] = common_stat("Crashes", car->crashes);
	if (arcade->road.cars > 1) {
		list[count++] = common_stat("Shoves", car->shoves);
	}
	return count;
}

void arcade_summarise(const struct game_scene *scene, struct text *json) {
	const struct arcade *arcade = scene->players[scene->viewer].state;
	const struct car *car = &arcade->cars[scene->viewer];
	text_add(json,
		 ",\"lane\":%d,\"period_ms\":%d,\"lives\":%d,\"coins\":%" PRIu32 ",\"boost\":%d",
		 car->lane, (int)arcade->period, car->lives, car->coins, car->boost);
}
