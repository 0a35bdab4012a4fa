/* From a selected mode to a game, and the driver of games that are played on this board alone. */
#include "baudcade/console/state.h"
#include "baudcade/netplay/cable_console.h"
#include "baudcade/netplay/lan_console.h"
#include "baudcade/ui/input_screens.h"

static enum game_opponent selected_opponent(const struct ui *ui) {
	return game_mode(ui->selection.game, ui->selection.mode).opponent;
}

static struct seat_plan computer_seat(int level) {
	struct seat_plan seat = {SEAT_BOT, .level = (uint8_t)level};
	TEXT_SET(seat.name, "CPU %d", level);
	return seat;
}

static void plan_seats(const struct ui *ui, struct match_plan *plan) {
	enum game_opponent opponent = selected_opponent(ui);
	plan->seat_count = opponent == OPPONENT_NONE ? 1 : 2;
	if (opponent == OPPONENT_LOCAL) {
		plan->seats[0] = (struct seat_plan){.name = "PLAYER 1"};
		plan->seats[1] = (struct seat_plan){.name = "PLAYER 2"};
	} else if (ui->console->options.bot > 0) {
		/* Its high scores should not pass for a person's. */
		TEXT_SET(plan->seats[0].name, "BOT %d", ui->console->options.bot);
	} else {
		TEXT_SET(plan->seats[0].name, "%s", settings_text(ui->settings, SETTING_NAME));
	}
	if (opponent == OPPONENT_CPU) {
		plan->seats[1] = computer_seat(settings_number(ui->settings, SETTING_CPU_LEVEL));
	}
}

static void start(struct ui *ui, bool next_round) {
	struct match_plan plan = {.game = ui->selection.game};
	ui_selected_setup(ui, &plan.setup);
	plan.setup.seed = console_next_seed(ui->console);
	plan_seats(ui, &plan);
	plan.practice = ui->selection.practice && plan.seat_count == 1;
	play_start(ui->console, &(struct play_request){
					.plan = &plan,
					.driver = &local_driver,
					.countdown_ms = PLAY_COUNTDOWN_MS,
					.first_to = settings_number(ui->settings, SETTING_FIRST_TO),
					.next_round = next_round,
				});
}

static void start_series(struct ui *ui) {
	start(ui, false);
}

static void pick_stage(struct ui *ui) {
	stages_open(ui, start_series);
}

static void pause(struct console *console, bool paused) {
	struct ui *ui = &console->ui;
	if (paused) {
		play_pause(ui->console);
	} else {
		play_set_notice(ui->console, NULL, NULL);
		play_resume(ui->console, PLAY_COUNTDOWN_MS);
	}
}

static void again(struct console *console) {
	struct ui *ui = &console->ui;
	if (play_series_over(ui->play)) {
		play_stop(ui->console);
		pick_stage(ui);
	} else {
		start(ui, true);
	}
}

/* Practice starts the very same game again, without a countdown. */
static void retry(struct console *console) {
	struct ui *ui = &console->ui;
	const struct match_plan *plan = &ui->play->match.plan;
	if (plan->practice) {
		play_start(ui->console, &(struct play_request){plan, .driver = &local_driver});
	} else {
		start_series(ui);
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

bool launch_is_possible(const struct ui *ui, struct game_mode mode) {
	return mode.opponent != OPPONENT_LAN || ui->console->host.network != NULL;
}

void launch_selection(struct ui *ui) {
	enum game_opponent opponent = selected_opponent(ui);
	if (opponent == OPPONENT_CABLE) {
		cable_open(ui->console);
	} else if (opponent == OPPONENT_LAN) {
		lan_open(ui->console);
	} else if (opponent == OPPONENT_LOCAL && !console_is_unattended(ui->console)) {
		seats_open(ui, pick_stage);
	} else {
		pick_stage(ui);
	}
}
