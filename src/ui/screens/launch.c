/* From a selected mode to a game, and the driver of games that are played on this board alone. */
#include "baudcade/console/state.h"
#include "baudcade/netplay/cable_console.h"
#include "baudcade/netplay/lan_console.h"
#include "baudcade/ui/input_screens.h"

static enum game_opponent selected_opponent(const struct console *console) {
	return console->selection.game->modes[console->selection.mode].opponent;
}

static struct seat_plan computer_seat(int level) {
	struct seat_plan seat = {SEAT_BOT, .level = (uint8_t)level};
	TEXT_SET(seat.name, "CPU %d", level);
	return seat;
}

static void plan_seats(const struct console *console, struct match_plan *plan) {
	enum game_opponent opponent = selected_opponent(console);
	plan->seat_count = opponent == OPPONENT_NONE ? 1 : 2;
	if (opponent == OPPONENT_LOCAL) {
		plan->seats[0] = (struct seat_plan){.name = "PLAYER 1"};
		plan->seats[1] = (struct seat_plan){.name = "PLAYER 2"};
	} else if (console->options.bot > 0) {
		/* Its high scores should not pass for a person's. */
		TEXT_SET(plan->seats[0].name, "BOT %d", console->options.bot);
	} else {
		TEXT_SET(plan->seats[0].name, "%s", settings_text(console->settings, SETTING_NAME));
	}
	if (opponent == OPPONENT_CPU) {
		plan->seats[1] =
			computer_seat(settings_number(console->settings, SETTING_CPU_LEVEL));
	}
}

static void start(struct console *console, bool next_round) {
	struct match_plan plan = {.game = console->selection.game};
	console_selected_setup(console, &plan.setup);
	plan.setup.seed = console_next_seed(console);
	plan_seats(console, &plan);
	plan.practice = console->selection.practice && plan.seat_count == 1;
	play_start(console,
		   &(struct play_request){
			   .plan = &plan,
			   .driver = &local_driver,
			   .countdown_ms = PLAY_COUNTDOWN_MS,
			   .first_to = settings_number(console->settings, SETTING_FIRST_TO),
			   .next_round = next_round,
		   });
}

static void start_series(struct console *console) {
	start(console, false);
}

static void pick_stage(struct console *console) {
	console_pick_stage(console, start_series);
}

static void pause(struct console *console, bool paused) {
	if (paused) {
		play_pause(console);
	} else {
		play_set_notice(console, NULL, NULL);
		play_resume(console, PLAY_COUNTDOWN_MS);
	}
}

static void again(struct console *console) {
	if (play_series_over(&console->play)) {
		play_stop(console);
		pick_stage(console);
	} else {
		start(console, true);
	}
}

/* Practice starts the very same game again, without a countdown. */
static void retry(struct console *console) {
	const struct match_plan *plan = &console->play.match.plan;
	if (plan->practice) {
		play_start(console, &(struct play_request){plan, .driver = &local_driver});
	} else {
		start_series(console);
	}
}

static void leave(struct console *console) {
	(void)console;
}

const struct play_driver local_driver = {
	.pause = pause,
	.again = again,
	.retry = retry,
	.leave = leave,
};

bool launch_is_possible(const struct console *console, const struct game_mode *mode) {
	return mode->opponent != OPPONENT_LAN || console->host.network != NULL;
}

void launch_selection(struct console *console) {
	enum game_opponent opponent = selected_opponent(console);
	if (opponent == OPPONENT_CABLE) {
		cable_open(console);
	} else if (opponent == OPPONENT_LAN) {
		lan_open(console);
	} else if (opponent == OPPONENT_LOCAL && !console_is_unattended(console)) {
		seats_open(console, pick_stage);
	} else {
		pick_stage(console);
	}
}
