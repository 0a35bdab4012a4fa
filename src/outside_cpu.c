#include "outside_cpu.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "baudcade/platform/log.h"
#include "baudcade/platform/outside_bot.h"
#include "baudcade/platform/worker.h"
#include "baudcade/ui/ui.h"

#define THINK_MS 100
#define PIECE_MS 500

/* The drop guard may have swallowed the drop. */
#define DROP_AGAIN_MS 20

enum stage {
	STAGE_NEW_PIECE,
	STAGE_ASKING,
	STAGE_ANSWERED,
	STAGE_STEERED,
};

/* Which piece of which match. */
struct turn {
	uint32_t seed;
	uint32_t pieces;
};

struct outside_cpu {
	struct loop *loop;
	struct console *console;
	const char *command;
	int cancel_fd;
	struct worker worker;
	struct worker_job job;
	struct loop_timer timer;

	enum stage stage;
	struct turn turn;
	int64_t drop_at; /* in game time */

	/* The worker's, in STAGE_ASKING. */
	struct outside_bot *bot;
	struct tbp_question question;
	enum outside_answer answer;
	struct tbp_move move;
	char cause[OUTSIDE_BOT_CAUSE_SIZE];
};

void outside_cpu_describe(const char *command, struct outside_rival *rival) {
	char program[PATH_MAX];
	command += strspn(command, " \t");
	char quote[] = {command[0], '\0'};
	bool quoted = quote[0] == '"' || quote[0] == '\'';
	command += quoted;
	TEXT_SET(program, "%.*s", (int)strcspn(command, quoted ? quote : " \t"), command);
	const char *slash = strrchr(program, '/');
	name_set(rival->name, slash != NULL ? slash + 1 : program);
	rival->plays = tbp_suits;
}

static void ask(void *context) {
	struct outside_cpu *cpu = context;
	struct text cause = TEXT_IN(cpu->cause);
	cpu->answer = outside_bot_ask(cpu->bot, &cpu->question, &cpu->move, &cause);
}

static void on_answer(void *context) {
	struct outside_cpu *cpu = context;
	cpu->stage = STAGE_ANSWERED;
}

struct outside_cpu *outside_cpu_create(struct loop *loop, struct console *console,
				       const char *command) {
	struct outside_cpu *cpu = malloc(sizeof(*cpu));
	if (cpu == NULL) {
		log_error("there is not enough memory for an outside bot");
		return NULL;
	}
	*cpu = (struct outside_cpu){loop, console, command, eventfd(0, EFD_CLOEXEC),
				    .job = {ask, on_answer, cpu}};
	worker_init(&cpu->worker, loop, "tbp");
	if (cpu->cancel_fd < 0) {
		log_error("cannot start an outside bot: %s", strerror(errno));
	} else {
		/* The game may be drawn on that terminal. */
		cpu->bot = outside_bot_create(&(struct outside_bot_options){
			command, THINK_MS, cpu->cancel_fd, .quiet = isatty(STDERR_FILENO),
			.background = true});
	}
	if (cpu->bot == NULL) {
		outside_cpu_destroy(cpu);
		return NULL;
	}
	return cpu;
}

void outside_cpu_destroy(struct outside_cpu *cpu) {
	if (cpu == NULL) {
		return;
	}
	eventfd_write(cpu->cancel_fd, 1);
	worker_finish(&cpu->worker);
	loop_set_timer(cpu->loop, &cpu->timer, TIME_NEVER);
	outside_bot_destroy(cpu->bot);
	close(cpu->cancel_fd);
	free(cpu);
}

/* The computer's seat that no level plays, in a match that is under way; or -1. */
static int find_seat(const struct runner *runner) {
	const struct match *match = &runner->match;
	bool under_way = runner->purpose == RUNNER_FOR_REAL && runner->phase != RUNNER_IDLE &&
			 runner->phase != RUNNER_OVER &&
			 match->config.setup.opponent == OPPONENT_CPU;
	for (int seat = 0; under_way && seat < match->config.seat_count; seat++) {
		if (match->config.seats[seat].kind == SEAT_BOT &&
		    match->config.seats[seat].rung == 0 &&
		    match->seats[seat].fate == FATE_PLAYING) {
			return seat;
		}
	}
	return -1;
}

static void forfeit(struct outside_cpu *cpu, struct match *match, int seat) {
	log_error("the bot \"%s\" forfeits: it %s", cpu->command, cpu->cause);
	console_notify(cpu->console, "%s forfeits: it %s.", match->config.seats[seat].name,
		       cpu->cause);
	tbp_seat_forfeit(match, seat);
	cpu->stage = STAGE_NEW_PIECE;
}

/* An answer about a piece that has locked by itself is of no use, but a fault still counts. */
static void notice_turn(struct outside_cpu *cpu, const struct match *match, int seat) {
	struct turn turn = {match->config.setup.seed, tbp_seat_pieces(match, seat)};
	bool faulted = cpu->stage == STAGE_ANSWERED && cpu->answer == OUTSIDE_FAULTED;
	if (turn.seed != cpu->turn.seed || (turn.pieces != cpu->turn.pieces && !faulted)) {
		cpu->stage = STAGE_NEW_PIECE;
	}
	if (cpu->stage == STAGE_NEW_PIECE) {
		cpu->turn = turn;
		cpu->drop_at = match->now + PIECE_MS;
		tbp_seat_observe(match, seat, PIECE_MS, &cpu->question);
		cpu->stage = STAGE_ASKING;
		if (!worker_submit(&cpu->worker, &cpu->job)) {
			TEXT_SET(cpu->cause, "cannot be spoken to");
			cpu->answer = OUTSIDE_FAULTED;
			cpu->stage = STAGE_ANSWERED;
		}
	}
}

static bool press_buttons(struct outside_cpu *cpu, struct match *match, int seat) {
	if (cpu->stage == STAGE_ANSWERED && cpu->answer != OUTSIDE_MOVED) {
		forfeit(cpu, match, seat);
	} else if (cpu->stage == STAGE_ANSWERED) {
		tbp_seat_steer(match, seat, &cpu->move);
		cpu->stage = STAGE_STEERED;
	} else if (cpu->stage == STAGE_STEERED && match->now >= cpu->drop_at) {
		tbp_seat_drop(match, seat);
		cpu->drop_at = match->now + DROP_AGAIN_MS;
	} else {
		return false;
	}
	return true;
}

bool outside_cpu_follow(struct outside_cpu *cpu) {
	if (cpu == NULL) {
		return false;
	}
	struct runner *runner = console_ui(cpu->console)->runner;
	bool changed = false;
	for (int seat = 0; cpu->stage != STAGE_ASKING && (seat = find_seat(runner)) >= 0;) {
		notice_turn(cpu, &runner->match, seat);
		if (runner->phase != RUNNER_RUNNING || !press_buttons(cpu, &runner->match, seat)) {
			break;
		}
		runner_follow(runner);
		changed = true;
	}
	bool waiting = cpu->stage == STAGE_STEERED && runner->phase == RUNNER_RUNNING &&
		       find_seat(runner) >= 0;
	loop_set_timer(cpu->loop, &cpu->timer,
		       waiting ? (runner->origin + cpu->drop_at) * 1000 : TIME_NEVER);
	return changed;
}
