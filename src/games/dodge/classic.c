#include "classic.h"

#include "baudcade/base/rng.h"
#include "sounds.h"

#define ALL_LANES (BIT(DODGE_LANES) - 1)
#define CLOSE_CALL_MS 90
#define SAFE_ROWS 3 /* after a crash: through the next obstacles */

const struct dodge_ramp dodge_ramp = {{620, 420, 290}, 130, 40};

uint32_t dodge_obstacles(uint32_t seed, uint32_t row) {
	if (row < DODGE_ROWS_AHEAD || (row - DODGE_ROWS_AHEAD) % 2 != 0) {
		return 0;
	}
	struct rng rng;
	rng_init(&rng, seed, row);
	return 1 + rng_below(&rng, ALL_LANES - 1);
}

uint32_t dodge_score(uint32_t row) {
	return row < DODGE_ROWS_AHEAD ? 0 : (row - DODGE_ROWS_AHEAD + 1) / 2;
}

int dodge_period(const struct dodge *dodge) {
	return dodge_ramp_period(&dodge_ramp, dodge->speed, dodge_score(dodge->row));
}

void dodge_start(void *state, const struct game_setup *setup, bool replica) {
	(void)replica;
	uint8_t lives =
		dodge_lives(&setup->seats[setup->seat], setup->parameters[DODGE_CLASSIC_LIVES]);
	*(struct dodge *)state = (struct dodge){
		.seed = setup->seed,
		.speed = (uint8_t)setup->parameters[DODGE_SPEED],
		.lane = DODGE_LANES / 2,
		.last_lane = DODGE_LANES / 2,
		.swerved = COMMON_LONG_AGO,
		.edges = {COMMON_LONG_AGO, COMMON_LONG_AGO},
		.lives = lives,
		.full_lives = lives,
		.crash_time = COMMON_LONG_AGO,
		.close_call_time = COMMON_LONG_AGO,
	};
}

static bool is_blocked(const struct dodge *dodge, int lane) {
	return (dodge_obstacles(dodge->seed, dodge->row) & BIT(lane)) != 0;
}

static void swerve(struct dodge *dodge, int64_t now, int lane) {
	dodge->last_lane = dodge->lane;
	dodge->lane = (uint8_t)lane;
	dodge->swerved = now;
	dodge->swerves++;
}

static void crash(struct dodge *dodge, int64_t now, int lives_left) {
	dodge->lives = (uint8_t)lives_left;
	dodge->crashed = lives_left == 0;
	dodge->crash_time = now;
	dodge->safe_until = dodge->row + SAFE_ROWS;
}

static bool crashes(struct dodge *dodge, int64_t now, struct game_effects *effects) {
	if (!is_blocked(dodge, dodge->lane) || dodge->row < dodge->safe_until) {
		return false;
	}
	crash(dodge, now, dodge->lives - 1);
	effects->sounds |= BIT(dodge->crashed ? DODGE_SOUND_CRASH : DODGE_SOUND_HIT);
	effects->settled = true;
	return true;
}

void dodge_input(void *state, int64_t now, int player, int button, bool pressed,
		 struct game_effects *effects) {
	struct dodge *dodge = state;
	(void)player;
	bool bounce = dodge_bounces(&dodge->edges[button], now);
	int lane = dodge->lane + (button == DODGE_LEFT ? -1 : 1);
	if (!pressed || bounce || button == DODGE_JUMP || lane < 0 || lane >= DODGE_LANES) {
		return;
	}
	swerve(dodge, now, lane);
	if (!crashes(dodge, now, effects)) {
		effects->sounds |= BIT(DODGE_SOUND_SWERVE);
	}
}

int64_t dodge_deadline(const void *state) {
	const struct dodge *dodge = state;
	return dodge->crashed ? TIME_NEVER : dodge->stepped + dodge_period(dodge);
}

void dodge_step(void *state, int64_t now, struct game_effects *effects) {
	struct dodge *dodge = state;
	dodge->row++;
	dodge->stepped = now;
	if (crashes(dodge, now, effects)) {
		return;
	}
	uint32_t score = dodge_score(dodge->row);
	if (score > dodge_score(dodge->row - 1)) {
		bool new_stage = score % DODGE_STAGE_ROWS == 0;
		effects->sounds |= BIT(new_stage ? DODGE_SOUND_STAGE : DODGE_SOUND_PASS);
	} else if (now - dodge->swerved < CLOSE_CALL_MS && is_blocked(dodge, dodge->last_lane)) {
		dodge->close_calls++;
		dodge->close_call_time = now;
		effects->sounds |= BIT(DODGE_SOUND_CLOSE_CALL);
	}
}

struct game_status dodge_status(const void *state, int player) {
	const struct dodge *dodge = state;
	(void)player;
	return (struct game_status){
		.over = dodge->crashed,
		.score = dodge_score(dodge->row),
		.tension = (uint8_t)dodge_ramp_percent(&dodge_ramp, dodge_period(dodge)),
	};
}

int dodge_stats(const void *state, int player, int64_t ms, struct game_stat *list) {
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

void dodge_summarise(const struct game_scene *scene, struct text *json) {
	const struct dodge *dodge = scene->players[scene->viewer].state;
	text_add(json, ",\"lane\":%d,\"period_ms\":%d", dodge->lane, dodge_period(dodge));
}

uint32_t dodge_checksum(const void *state) {
	const struct dodge *dodge = state;
	uint32_t crc = COMMON_CHECKSUM(0, dodge->seed, dodge->row, dodge->stepped, dodge->lane,
				       dodge->crashed, dodge->swerves, dodge->close_calls);
	return dodge->full_lives > 1 ? COMMON_CHECKSUM(crc, dodge->lives, dodge->safe_until) : crc;
}

/* A replica has the seed, so the row, the lane and the crashes are the whole picture. */
static void code_car(struct coder *coder, struct dodge *dodge) {
	CODE(coder, dodge->row, 24);
	CODE(coder, dodge->lane, 8);
	uint32_t lost = common_code(coder, (uint32_t)(dodge->full_lives - dodge->lives), 8);
	dodge->lives = (uint8_t)(dodge->full_lives - MIN(lost, dodge->full_lives));
}

bool dodge_emit(const void *state, struct record *record) {
	struct dodge copy = *(const struct dodge *)state;
	code_car(&(struct coder){.out = record}, &copy);
	return record->kind != RECORD_CLASSIC;
}

void dodge_receive(void *state, int64_t now, const struct record *record) {
	struct dodge *dodge = state;
	struct dodge seen = *dodge;
	struct coder coder = {.in = record};
	code_car(&coder, &seen);
	if (record->kind == RECORD_CLASSIC || !common_read_whole(&coder) || dodge->crashed ||
	    seen.row < dodge->row || seen.lane >= DODGE_LANES) {
		return;
	}
	if (seen.row > dodge->row) {
		dodge->row = seen.row;
		dodge->stepped = now;
	}
	if (seen.lane != dodge->lane) {
		swerve(dodge, now, seen.lane);
	}
	if (seen.lives < dodge->lives) {
		crash(dodge, now, seen.lives);
	}
}
