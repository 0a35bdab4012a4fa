/*
 * Scrum, a shared world for up to four that exists only here. Every press stirs one number, by its
 * time and order, and that number decides who loses a life. So any input that is lost, repeated or
 * misplaced changes the result.
 *
 * It is defined under Dodge's symbol, so the linker puts it in the list of games in Dodge's place.
 */
#ifndef TESTS_NETPLAY_ROLLBACK_SCRUM_H
#define TESTS_NETPLAY_ROLLBACK_SCRUM_H

#include "baudcade/base/rng.h"
#include "baudcade/games/common.h"

#define SCRUM_SEATS 4
#define SCRUM_LIVES 12
#define SCRUM_TICK_MS 400

struct scrum {
	uint32_t stirred;
	int64_t due;
	uint8_t lost[SCRUM_SEATS];
};

static void scrum_start(void *state, const struct game_setup *setup, bool replica) {
	(void)replica;
	struct scrum *scrum = state;
	scrum->stirred = setup->seed;
	scrum->due = SCRUM_TICK_MS;
}

static void scrum_input(void *state, int64_t now, int player, int button, bool pressed,
			struct game_effects *effects) {
	(void)effects;
	struct scrum *scrum = state;
	scrum->stirred = COMMON_CHECKSUM(scrum->stirred, now, player, button, pressed);
}

static int64_t scrum_deadline(const void *state) {
	return ((const struct scrum *)state)->due;
}

static void scrum_step(void *state, int64_t now, struct game_effects *effects) {
	(void)effects;
	struct scrum *scrum = state;
	scrum->stirred = COMMON_CHECKSUM(scrum->stirred, now);
	scrum->lost[scrum->stirred % SCRUM_SEATS]++;
	scrum->due = now + SCRUM_TICK_MS;
}

static struct game_status scrum_status(const void *state, int player) {
	const struct scrum *scrum = state;
	return (struct game_status){.over = scrum->lost[player] >= SCRUM_LIVES};
}

static uint32_t scrum_checksum(const void *state) {
	return ((const struct scrum *)state)->stirred;
}

static void scrum_bot_start(void *bot, int level, uint32_t seed) {
	rng_init(bot, seed, (uint32_t)level);
}

static int64_t scrum_bot_act(void *bot, const struct game_scene *scene, uint32_t *held) {
	*held = rng_below(bot, BIT(DIRECTIONS));
	return scene->now + 1 + rng_below(bot, 120);
}

static const struct game_button scrum_buttons[] = {COMMON_DIRECTIONS};
static const struct game_goal scrum_goal = {"versus", "Versus", "", .ranking = RANK_BY_SURVIVAL};

extern const struct game dodge_game;
const struct game dodge_game = {
	.name = "scrum",
	.title = "Scrum",
	.version = 1,
	.buttons = scrum_buttons,
	.button_count = ARRAY_LENGTH(scrum_buttons),
	.goals = &scrum_goal,
	.goal_count = 1,
	.players_max = SCRUM_SEATS,
	.shared_world = true,
	.state_size = sizeof(struct scrum),
	.start = scrum_start,
	.input = scrum_input,
	.deadline = scrum_deadline,
	.step = scrum_step,
	.status = scrum_status,
	.checksum = scrum_checksum,
	.bot = {sizeof(struct rng), scrum_bot_start, scrum_bot_act},
};

#endif
