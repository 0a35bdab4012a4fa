/* A match's start, its clock and its computer players. */
#include <stdalign.h>
#include <string.h>

#include "baudcade/games/list.h"
#include "parts.h"

/* Far from the streams that games use for themselves. */
#define STREAM_TARGETS 1000

struct match_memory {
	alignas(max_align_t) unsigned char states[MATCH_SEATS_MAX][GAME_STATE_SIZE_MAX];
	struct match_undo undo;
	alignas(max_align_t) unsigned char bots[];
};

static size_t bot_size(void) {
	size_t size = 0;
	for (int i = 0; games[i] != NULL; i++) {
		size = MAX(size, games[i]->bot.size);
	}
	return ROUND_UP(size, alignof(max_align_t));
}

size_t match_memory_size(void) {
	return sizeof(struct match_memory) + MATCH_SEATS_MAX * bot_size();
}

void match_init(struct match *match, void *memory, struct match_observer observer) {
	*match = (struct match){.observer = observer, .memory = memory};
	match->undo = &match->memory->undo;
}

bool match_has_remote(const struct match *match) {
	for (int i = 0; i < match->plan.seat_count; i++) {
		if (match->plan.seats[i].kind == SEAT_REMOTE) {
			return true;
		}
	}
	return false;
}

static void start_seat(struct match *match, int index) {
	const struct game *game = match->plan.game;
	const struct seat_plan *plan = &match->plan.seats[index];
	struct match_seat *seat = &match->seats[index];
	*seat = (struct match_seat){
		.state = match->memory->states[game->shared_world ? 0 : index],
		.bot = match->memory->bots + (size_t)index * bot_size(),
		.bot_due = TIME_NEVER,
		.target = GAME_NOBODY,
		.attacker = GAME_NOBODY,
	};
	if (index == 0 || !game->shared_world) {
		memset(seat->state, 0, game->state_size);
		game->start(seat->state, &match->plan.setup, !match_runs_here(match, index));
	}
	if (plan->kind == SEAT_BOT && plan->level > 0) {
		uint32_t seed = match->plan.setup.seed * MATCH_SEATS_MAX + (uint32_t)index;
		game->bot.start(seat->bot, plan->level, seed);
		seat->bot_due = 0;
	}
}

void match_start(struct match *match, const struct match_plan *plan) {
	match->plan = *plan;
	match->now = 0;
	match->rewound = 0;
	match->over = false;
	match->abandoned = false;
	/* Consoles share the seed, and with one stream all would aim at the same player. */
	rng_init(&match->targets, plan->setup.seed, STREAM_TARGETS + plan->viewer);
	for (int i = 0; i < plan->seat_count; i++) {
		start_seat(match, i);
	}
	if (plan->practice) {
		match->undo->count = 0;
		undo_mark(match);
	}
	aim_update(match, GAME_NOBODY);
	for (int i = 0; i < plan->seat_count; i++) {
		if (match_runs_here(match, i)) {
			match_announce_record(match, i, RECORD_VIEW);
			match_announce_record(match, i, RECORD_MOTION);
		}
		/* A starting position can be lost already. */
		if (match_plays_here(match, i) && match_status(match, i).over) {
			outcome_declare(match, i, FATE_OUT);
		}
	}
	match_run_timers(match);
}

static int64_t timer_due(const struct match *match, int seat) {
	if (!match_plays_here(match, seat)) {
		return TIME_NEVER;
	}
	int64_t due = match->plan.game->deadline(match->seats[seat].state);
	return due == TIME_NEVER ? TIME_NEVER : due + match->rewound;
}

static int64_t bot_due(const struct match *match, int seat) {
	return match_plays_here(match, seat) ? match->seats[seat].bot_due : TIME_NEVER;
}

int64_t match_deadline(const struct match *match) {
	if (match->over) {
		return TIME_NEVER;
	}
	int64_t due = outcome_last_one_left(match) >= 0 ? match->now + 1 : TIME_NEVER;
	for (int i = 0; i < match->plan.seat_count; i++) {
		due = time_sooner(due, time_sooner(timer_due(match, i), bot_due(match, i)));
	}
	return due;
}

void match_run_timers(struct match *match) {
	for (int i = 0; i < match->plan.seat_count && !match->over; i++) {
		while (timer_due(match, i) <= match->now) {
			seat_step(match, i);
		}
	}
}

static void press_each(struct match *match, int seat, uint32_t buttons, bool pressed) {
	for (int button = 0; button < match->plan.game->button_count; button++) {
		if ((buttons & BIT(button)) != 0) {
			match_press(match, seat, button, pressed);
		}
	}
}

static void run_bot(struct match *match, int index) {
	struct match_seat *seat = &match->seats[index];
	struct game_scene scene;
	match_scene(match, index, &scene);
	uint32_t before = seat->wanted;
	uint32_t after = before;
	int64_t next = match->plan.game->bot.act(seat->bot, &scene, &after);
	seat->bot_due = next == TIME_NEVER ? TIME_NEVER : next + match->rewound;
	press_each(match, index, before & ~after, false);
	press_each(match, index, after & ~before, true);
}

/* Leaves the clock where it is if the millisecond that ends decides the match. */
static void move_clock(struct match *match, int64_t time) {
	if (time > match->now) {
		match_settle(match);
		match->now = match->over ? match->now : time;
	}
}

void match_advance(struct match *match, int64_t time) {
	for (int64_t due = match_deadline(match); due <= time; due = match_deadline(match)) {
		move_clock(match, due);
		match_run_timers(match);
		for (int i = 0; i < match->plan.seat_count && !match->over; i++) {
			if (bot_due(match, i) <= match->now) {
				run_bot(match, i);
			}
		}
	}
	move_clock(match, time);
}

struct game_status match_status(const struct match *match, int seat) {
	const struct game *game = match->plan.game;
	return game->status(match->seats[seat].state, game->shared_world ? seat : 0);
}

uint32_t match_checksum(const struct match *match, int seat) {
	return match->plan.game->checksum(match->seats[seat].state);
}

int64_t match_duration(const struct match *match, int seat) {
	bool playing = match->seats[seat].fate == FATE_PLAYING;
	return playing ? match_game_time(match) : match->seats[seat].ended;
}

void match_scene(const struct match *match, int viewer, struct game_scene *scene) {
	*scene = (struct game_scene){
		.now = match_game_time(match),
		.running = !match->over,
		.practice = match->plan.practice,
		.first_to = 1,
		.viewer = (uint8_t)viewer,
		.count = match->plan.seat_count,
	};
	for (int i = 0; i < scene->count; i++) {
		scene->players[i] = (struct game_player){
			.state = match->seats[i].state,
			.name = match->plan.seats[i].name,
			.ms = match_duration(match, i),
			.remote = !match_runs_here(match, i),
			.out = match->seats[i].fate == FATE_OUT,
			.place = (uint8_t)match_place(match, i),
			.target = match->seats[i].target,
		};
	}
}
