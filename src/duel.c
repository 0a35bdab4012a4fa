#include "duel.h"

#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "baudcade/platform/log.h"
#include "baudcade/platform/outside_bot.h"
#include "baudcade/platform/signals.h"

#define SIDES 2
#define DEFAULT_MATCHES 10

/* Between two outside bots. Against a level, one drops a piece whenever that level does. */
#define OUTSIDE_PIECE_MS 400

/* From then on both wells get garbage, and ever more of it, so that every match ends. */
#define SUDDEN_DEATH_MS 180000
#define SUDDEN_DEATH_BEAT_MS 3000
#define SUDDEN_DEATH_GROWTH_MS 20000
#define MATCH_MS_MAX 1200000

struct side {
	const struct duellist *duellist;
	struct outside_bot *outside; /* NULL for a level */
	int wins;
	int64_t cpu_ns;
	int64_t pieces;
	bool broken; /* it faulted before its first move, and is not started again */

	/* In the match under way. */
	int64_t due;
	bool has_move;
	struct tbp_move move;
	char cause[OUTSIDE_BOT_CAUSE_SIZE]; /* of its forfeit */
};

struct duel {
	int rules;
	int signal_fd;
	bool cancelled;
	int draws;
	struct side sides[SIDES];
	struct side *seated[SIDES];
	struct match match;
};

static int64_t cpu_now_ns(void) {
	struct timespec time;
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
	return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

static bool is_playing(const struct duel *duel, int seat) {
	return duel->match.seats[seat].fate == FATE_PLAYING && !duel->cancelled;
}

static void run_level(struct duel *duel, int seat) {
	struct side *side = duel->seated[seat];
	int64_t before = cpu_now_ns();
	side->due = tbp_seat_run_bot(&duel->match, seat);
	side->cpu_ns += cpu_now_ns() - before;
}

static void ask(struct duel *duel, int seat) {
	struct side *side = duel->seated[seat];
	enum outside_answer answer = OUTSIDE_FAULTED;
	if (!side->broken) {
		struct tbp_question question;
		struct text cause = TEXT_IN(side->cause);
		int rung = duel->seated[1 - seat]->duellist->rung;
		tbp_seat_observe(&duel->match, seat,
				 rung > 0 ? tbp_piece_ms(rung) : OUTSIDE_PIECE_MS, &question);
		answer = outside_bot_ask(side->outside, &question, &side->move, &cause);
	}
	side->has_move = answer == OUTSIDE_MOVED;
	duel->cancelled = answer == OUTSIDE_CANCELLED;
	if (answer == OUTSIDE_FAULTED && !side->broken) {
		log_error("the bot \"%s\" forfeits: it %s", side->duellist->command, side->cause);
		side->broken = side->pieces + tbp_seat_pieces(&duel->match, seat) == 0;
	}
	if (!side->has_move) {
		tbp_seat_forfeit(&duel->match, seat);
	}
}

static void drop_if_due(struct duel *duel, int seat) {
	struct match *match = &duel->match;
	struct side *side = duel->seated[seat];
	bool follows = duel->seated[1 - seat]->outside == NULL;
	if (follows ? tbp_seat_pieces(match, 1 - seat) > tbp_seat_pieces(match, seat)
		    : side->due <= match->now) {
		tbp_seat_steer(match, seat, &side->move);
		tbp_seat_drop(match, seat);
		side->has_move = false;
		side->due = follows ? TIME_NEVER : match->now + OUTSIDE_PIECE_MS;
	}
}

/* Like a level, an outside bot chooses when its piece appears. Both drop before either is asked. */
static void take_turns(struct duel *duel) {
	for (int seat = 0; seat < SIDES; seat++) {
		if (duel->seated[seat]->outside == NULL &&
		    duel->seated[seat]->due <= duel->match.now) {
			run_level(duel, seat);
		}
	}
	for (int seat = 0; seat < SIDES; seat++) {
		if (duel->seated[seat]->has_move && is_playing(duel, seat)) {
			drop_if_due(duel, seat);
		}
	}
	for (int seat = 0; seat < SIDES; seat++) {
		if (duel->seated[seat]->outside != NULL && !duel->seated[seat]->has_move &&
		    is_playing(duel, seat)) {
			ask(duel, seat);
		}
	}
}

static void rain_garbage(struct duel *duel) {
	struct match *match = &duel->match;
	uint32_t rows = (uint32_t)(1 + (match->now - SUDDEN_DEATH_MS) / SUDDEN_DEATH_GROWTH_MS);
	for (int seat = 0; seat < SIDES; seat++) {
		if (is_playing(duel, seat)) {
			match->config.game->attack(match->seats[seat].state, match->now, rows,
						   &(struct game_effects){0});
		}
	}
}

/* The sides change seats for each match. */
static void start_match(struct duel *duel, int index, uint32_t seed) {
	int rungs[SIDES];
	int outsiders = 0;
	for (int seat = 0; seat < SIDES; seat++) {
		duel->seated[seat] = &duel->sides[(seat + index) % SIDES];
		rungs[seat] = duel->seated[seat]->duellist->rung;
		outsiders += rungs[seat] == 0;
	}
	struct match_config config;
	tbp_config_duel(&config, duel->rules, rungs, outsiders == 0);
	config.setup.seed = seed;
	match_start(&duel->match, &config);
	for (int seat = 0; seat < SIDES; seat++) {
		struct side *side = duel->seated[seat];
		side->due = outsiders == SIDES ? OUTSIDE_PIECE_MS
					       : tbp_seat_detach_bot(&duel->match, seat);
		side->has_move = false;
		if (!side->broken) {
			side->cause[0] = '\0';
		}
	}
}

static void play_match(struct duel *duel) {
	struct match *match = &duel->match;
	int64_t rain_at = SUDDEN_DEATH_MS;
	while (!match->over && !duel->cancelled && match->now < MATCH_MS_MAX) {
		if (match->now >= rain_at) {
			rain_garbage(duel);
			rain_at += SUDDEN_DEATH_BEAT_MS;
		}
		take_turns(duel);
		int64_t due = MIN(match_deadline(match), rain_at);
		for (int seat = 0; seat < SIDES; seat++) {
			due = is_playing(duel, seat) ? MIN(due, duel->seated[seat]->due) : due;
		}
		match_advance(match, due);
	}
}

static void report_match(struct duel *duel, int index) {
	const struct match *match = &duel->match;
	char line[3 * OUTSIDE_BOT_CAUSE_SIZE];
	struct text text = TEXT_IN(line);
	text_add(&text, "match %d, seed %" PRIu32 ", ", index + 1, match->config.setup.seed);
	text_add_time(&text, match->now, 1);
	bool drawn = true;
	for (int seat = 0; seat < SIDES; seat++) {
		struct side *side = duel->seated[seat];
		side->pieces += tbp_seat_pieces(match, seat);
		if (match->over && match_result(match, seat) == RESULT_WIN) {
			side->wins++;
			drawn = false;
			text_add(&text, ": %c wins", (char)('A' + (side - duel->sides)));
		}
	}
	duel->draws += drawn;
	text_add(&text, "%s", drawn ? ": a draw" : "");
	for (int i = 0; i < SIDES; i++) {
		if (duel->sides[i].cause[0] != '\0') {
			text_add(&text, "; %c forfeits: it %s", 'A' + i, duel->sides[i].cause);
		}
	}
	puts(line);
}

static double cpu_ms_per_piece(const struct side *side) {
	return side->pieces > 0 ? (double)side->cpu_ns / 1e6 / (double)side->pieces : 0;
}

static bool start_sides(struct duel *duel, const struct options *options) {
	for (int i = 0; i < SIDES; i++) {
		struct side *side = &duel->sides[i];
		side->duellist = &options->duellists[i];
		if (side->duellist->command == NULL) {
			continue;
		}
		side->outside = outside_bot_create(&(struct outside_bot_options){
			side->duellist->command, options->think_ms, duel->signal_fd});
		if (side->outside == NULL) {
			return false;
		}
	}
	return true;
}

/* A signal ends the duel with the matches that are complete, and leaves no bot running. */
static void play_matches(struct duel *duel, const struct console_options *options) {
	int count = options->matches > 0 ? options->matches : DEFAULT_MATCHES;
	for (int i = 0; i < count && fflush(stdout) == 0; i++) {
		duel->cancelled = poll(&(struct pollfd){duel->signal_fd, POLLIN}, 1, 0) > 0;
		start_match(duel, i, options->seed + (uint32_t)i);
		play_match(duel);
		if (duel->cancelled) {
			return;
		}
		report_match(duel, i);
	}
}

int duel_run(const struct options *options, int rules) {
	void *memory = calloc(1, match_memory_size());
	if (memory == NULL) {
		log_error("there is not enough memory for a match");
		return EXIT_FAILURE;
	}
	signal(SIGPIPE, SIG_IGN);
	struct duel duel = {rules, signals_open((const int[]){SIGINT, SIGTERM, SIGHUP, 0})};
	match_init(&duel.match, memory, (struct match_observer){0});
	bool started = start_sides(&duel, options);
	if (started) {
		play_matches(&duel, &options->console);
	}
	for (int i = 0; i < SIDES; i++) {
		duel.sides[i].cpu_ns += 1000 * outside_bot_destroy(duel.sides[i].outside);
	}
	if (started) {
		printf("{\"wins\":[%d,%d],\"draws\":%d,\"cpu_ms_per_piece\":[%.3f,%.3f]}\n",
		       duel.sides[0].wins, duel.sides[1].wins, duel.draws,
		       cpu_ms_per_piece(&duel.sides[0]), cpu_ms_per_piece(&duel.sides[1]));
	}
	close(duel.signal_fd);
	free(memory);
	return started ? EXIT_SUCCESS : EXIT_FAILURE;
}
