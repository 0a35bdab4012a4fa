/* The attract mode: the computer plays each game in turn, until someone comes. */
#include "baudcade/console/state.h"
#include "baudcade/ui/widgets.h"

#define DEMO_MS 40000
#define DEMO_REST_MS 2500
#define DEMO_LEVEL 4

static void close_demo(struct console *console) {
	struct ui *ui = &console->ui;
	screen_close(ui, &demo_screen);
}

static void start_next(struct ui *ui) {
	static const struct play_driver driver = {.leave = close_demo};
	const struct game *game = games[ui->console->memory.demo.shown++ % game_count()];
	int mode = MAX(game_mode_against(game, OPPONENT_CPU), 0);
	struct match_plan plan = {
		.game = game,
		.seat_count = game_mode(game, mode).opponent == OPPONENT_NONE ? 1 : 2,
		.seats = {{SEAT_BOT, DEMO_LEVEL, "CPU"}, {SEAT_BOT, DEMO_LEVEL, "CPU"}},
	};
	game_setup_init(&plan.setup, game, mode);
	plan.setup.seed = (uint32_t)ui->now;
	play_start(ui->console, &(struct play_request){&plan, &driver, .purpose = PLAY_CASUAL});
}

static bool control_demo(struct ui *ui, const struct control *control) {
	(void)control;
	close_demo(ui->console);
	return true;
}

static int64_t tick_demo(struct ui *ui) {
	const struct play *play = ui->play;
	if (console_is_blank(ui->console) || console_has_invitation(ui->console)) {
		close_demo(ui->console);
		return TIME_NEVER;
	}
	int64_t due =
		play->phase == PLAY_OVER ? play->phase_time + DEMO_REST_MS : play->origin + DEMO_MS;
	if (ui->now >= due) {
		start_next(ui);
	}
	return due;
}

static void draw_demo(const struct ui *ui, struct draw_list *list) {
	play_draw(ui, list);
	ui_hint_bar(list);
	draw_text(list, SCREEN_COLUMNS / 2, UI_HINT_ROW, ALIGN_CENTRE, COLOUR_ACCENT,
		  "Demo " GLYPH_DOT " Press any button to play");
}

static void leave_play_stop(struct ui *ui) {
	play_stop(ui->console);
}

const struct screen demo_screen = {
	.enter = start_next,
	.leave = leave_play_stop,
	.control = control_demo,
	.tick = tick_demo,
	.draw = draw_demo,
};
