#include "baudcade/ui/results_screen.h"

#include <string.h>

#include "art/menus.h"
#include "baudcade/games/hud.h"
#include "baudcade/netplay/cable.h"
#include "baudcade/netplay/lan.h"
#include "baudcade/ui/course.h"
#include "baudcade/ui/course_screen.h"
#include "baudcade/ui/local_seats.h"
#include "baudcade/ui/match_view.h"
#include "baudcade/ui/picker_screen.h"
#include "baudcade/ui/pictures.h"
#include "baudcade/ui/players_screen.h"
#include "baudcade/ui/splits.h"
#include "baudcade/ui/watch_screen.h"
#include "baudcade/ui/widgets.h"

#define HERO_Y 125
#define HERO_WIDTH 440
#define HERO_SCALE 10
#define PRIZE_X 56
#define WIN_MARKS_WIDTH 105
#define STANDING_PITCH 112
#define REMARK_ROW 9
#define PANELS_ROW 11
#define PANELS_ROWS 11
#define FIGURES_COLUMN 3
#define FIGURES_COLUMNS 34
#define PLACE_FIGURES 2 /* of each player, in a table of places */
#define PLACE_FIGURE_COLUMNS 6
#define MENU_COLUMN 40
#define MENU_COLUMNS 21
#define MEDAL_MS 500
#define CONFETTI_MS 3000

struct results_state {
	bool answered; /* the player has asked for another game */
	bool looking;  /* at the final board */
};

static struct results_state *state_of(const struct ui *ui) {
	return screen_state(ui, &results_screen);
}

static void again(struct ui *ui, int unused) {
	(void)unused;
	state_of(ui)->answered = true;
	ui->runner->driver->again(ui->runner->context);
}

static void undo(struct ui *ui, int unused) {
	(void)unused;
	runner_undo(ui->runner);
}

static void leave(struct ui *ui, int unused) {
	(void)unused;
	runner_stop(ui->runner);
}

static bool offers_replay(const struct ui *ui) {
	return ui->runner->purpose == RUNNER_FOR_REAL && ui->runner->match.config.seat_count == 1 &&
	       scores_latest(ui->scores) != NULL;
}

static void watch(struct ui *ui, int unused) {
	leave(ui, unused);
	watch_open(ui, scores_latest(ui->scores)->replay);
}

/* Asking leaves the match, so not while others or another round are waiting. */
static bool offers_coach(const struct ui *ui) {
	const struct runner *runner = ui->runner;
	return runner->purpose == RUNNER_FOR_REAL && scores_latest(ui->scores) != NULL &&
	       coach_reviews(&runner->match.config) && runner_people(runner) == 1 &&
	       !match_has_remote(&runner->match) && !runner->deserted &&
	       (runner->match.config.seat_count == 1 ||
		series_is_over(&runner->series, &runner->match));
}

static void ask_coach(struct ui *ui, int unused) {
	leave(ui, unused);
	watch_open_review(ui, scores_latest(ui->scores)->replay);
}

static bool offers_again(const struct ui *ui) {
	return ui->runner->driver->again != NULL && !autopilot_is_done(&ui->runner->autopilot);
}

static void list_results(const struct ui *ui, struct menu *menu) {
	const struct runner *runner = ui->runner;
	course_add_next(ui, menu);
	if (offers_again(ui) && !runner->deserted) {
		const char *label = runner->purpose == RUNNER_REPLAY                 ? "Watch again"
				    : match_config_sides(&runner->match.config) == 1 ? "Play again"
				    : series_is_over(&runner->series, &runner->match)
					    ? "Rematch"
					    : "Next round";
		menu_add(menu, label, NULL, again, 0);
	}
	if (runner_can_undo(runner)) {
		menu_add(menu, "Undo", NULL, undo, 0);
	}
	course_add_solution(ui, menu);
	if (offers_replay(ui)) {
		menu_add(menu, "Watch the replay", NULL, watch, 0);
	}
	if (offers_coach(ui)) {
		menu_add(menu, "Ask the coach", NULL, ask_coach, 0);
	}
	players_add_to_results(ui, menu);
	menu_add(menu, runner->deserted && runner->driver->counted != NULL ? "Continue" : "Leave",
		 NULL, leave, 0);
}

static const struct game_goal *goal_of(const struct match *match) {
	return &match->config.game->goals[match->config.setup.goal];
}

/* The place in the high scores that this game has taken, or 0. */
static int high_score_place(const struct ui *ui) {
	const struct score *score = scores_latest(ui->scores);
	bool ours = score != NULL && ui->runner->purpose == RUNNER_FOR_REAL &&
		    goal_of(&ui->runner->match)->kind != GOAL_PUZZLE;
	return ours ? scores_place(ui->scores, score) : 0;
}

static void enter_results(struct ui *ui) {
	if (high_score_place(ui) > 0 && runner_people(ui->runner) == 1) {
		ui_sound(ui, SOUND_HIGH_SCORE);
		players_claim_score(ui);
	}
}

static bool control_results(struct ui *ui, const struct control *control) {
	if (control->key == MENU_LEFT || control->key == MENU_RIGHT ||
	    (state_of(ui)->looking && control->key != MENU_NONE)) {
		ui_sound(ui, SOUND_MOVE);
		state_of(ui)->looking = !state_of(ui)->looking;
		return true;
	}
	if (control->key == MENU_TARGETING && offers_replay(ui)) {
		watch(ui, 0);
		return true;
	}
	if (control->key != MENU_BACK) {
		return match_view_shortcut(ui, control);
	}
	ui_sound(ui, SOUND_BACK);
	runner_stop(ui->runner);
	return true;
}

static int64_t tick_results(struct ui *ui) {
	/* Undo has brought the game back. */
	if (ui->runner->phase != RUNNER_OVER) {
		screen_close(ui, &results_screen);
		return TIME_NEVER;
	}
	if (ui->runner->purpose != RUNNER_FOR_REAL || state_of(ui)->answered || !offers_again(ui)) {
		return TIME_NEVER;
	}
	int64_t due = autopilot_answer_due(&ui->runner->autopilot, ui->runner->phase_time);
	if (ui->now >= due) {
		(ui->runner->deserted ? leave : again)(ui, 0);
	}
	return due;
}

/* The viewer stands out, or where all share the screen, the winners do. */
static uint8_t colour_of_row(const struct ui *ui, int seat) {
	const struct match *match = &ui->runner->match;
	bool shared = match->config.setup.opponent == OPPONENT_LOCAL;
	return (shared ? match_place(match, seat) == 1 : seat == match->config.viewer)
		       ? COLOUR_ACCENT
		       : COLOUR_TEXT;
}

/* A seat's time, its first few other stats and its wins; or what those are called. */
static void draw_figures(const struct ui *ui, struct draw_list *list, struct ui_box box, int seat,
			 bool labels) {
	const struct match *match = &ui->runner->match;
	struct game_stat stats[GAME_STATS_MAX];
	struct game_stat shown[PLACE_FIGURES + 2] = {{.label = "Time"}};
	struct text text = TEXT_IN(shown[0].value);
	text_add_time(&text, match_duration(match, seat), 0);
	int count = 1;
	for (int i = 0, all = netplay_stats(ui->lan->netplay, seat, stats); i < all; i++) {
		if (count <= PLACE_FIGURES && !text_equal(stats[i].label, "Time")) {
			shown[count++] = stats[i];
		}
	}
	shown[count].label = "W";
	TEXT_SET(shown[count].value, "%d", ui->runner->series.wins[seat]);
	for (int i = 0; i < count + !match_config_is_coop(&match->config); i++) {
		int column = box.column + box.columns -
			     (i < count ? 3 + (count - 1 - i) * PLACE_FIGURE_COLUMNS : 0);
		if (labels) {
			draw_small(list, column * FONT_WIDTH, box.row * FONT_HEIGHT + 6,
				   ALIGN_RIGHT, COLOUR_DIM, "%.*s",
				   (int)strcspn(shown[i].label, " "), shown[i].label);
		} else {
			draw_text(list, column, box.row, ALIGN_RIGHT, colour_of_row(ui, seat), "%s",
				  shown[i].value);
		}
	}
}

/* Those who play together have no places. */
static void draw_place(const struct ui *ui, struct draw_list *list, struct ui_box line, int seat) {
	const struct match *match = &ui->runner->match;
	const char *name = match->config.seats[seat].name;
	int place = match_place(match, seat);
	if (match_config_is_coop(&match->config)) {
		draw_text(list, line.column + 1, line.row, ALIGN_LEFT, colour_of_row(ui, seat),
			  "%s", name);
		return;
	}
	if (place > 0 && place <= GAME_MEDALS) {
		pictures_draw_pip(list, line.column + 1, line.row,
				  (enum medal)(MEDAL_GOLD + 1 - place));
	}
	draw_text(list, line.column + 2, line.row, ALIGN_LEFT, colour_of_row(ui, seat), "%c %s",
		  place > 0 ? '0' + place : '-', name);
}

static void draw_places(const struct ui *ui, struct draw_list *list, struct ui_box box) {
	const struct match *match = &ui->runner->match;
	int pitch = 2 * match->config.seat_count < box.rows ? 2 : 1;
	box.row += (box.rows - pitch * match->config.seat_count - 1) / 2;
	draw_figures(ui, list, box, match->config.viewer, true);
	for (int place = 1; place <= MATCH_SEATS_MAX + 1; place++) {
		for (int i = 0; i < match->config.seat_count; i++) {
			if (match_place(match, i) != place % (MATCH_SEATS_MAX + 1)) {
				continue;
			}
			box.row += pitch;
			draw_place(ui, list, box, i);
			draw_figures(ui, list, box, i, false);
		}
	}
}

static void draw_stats(const struct ui *ui, struct draw_list *list, struct ui_box box) {
	const struct match *match = &ui->runner->match;
	struct game_stat own[GAME_STATS_MAX];
	struct game_stat other[GAME_STATS_MAX];
	int viewer = match->config.viewer;
	int count = netplay_stats(ui->lan->netplay, viewer, own);
	bool compared = match->config.seat_count == 2 &&
			netplay_stats(ui->lan->netplay, 1 - viewer, other) == count &&
			!text_equal(other[0].value, "-");
	int pitch = 2 * count - 1 <= box.rows ? 2 : 1;
	int row = box.row + MAX(box.rows - (count - 1) * pitch - 1, 0) / 2;
	int left = box.column + 1;
	int right = box.column + box.columns - 1;
	for (int i = 0; i < MIN(count, box.rows); i++, row += pitch) {
		if (i % 2 == 0 && pitch == 1) {
			draw_rect(list, box.column * FONT_WIDTH, row * FONT_HEIGHT,
				  box.columns * FONT_WIDTH, FONT_HEIGHT, COLOUR_BACKGROUND);
		}
		if (compared) {
			draw_text(list, left, row, ALIGN_LEFT, COLOUR(HUE_CYAN, 6), "%s",
				  own[i].value);
			draw_text(list, (left + right) / 2, row, ALIGN_CENTRE, COLOUR_DIM, "%s",
				  own[i].label);
			draw_text(list, right, row, ALIGN_RIGHT, COLOUR(HUE_PINK, 6), "%s",
				  other[i].value);
		} else {
			draw_text(list, left, row, ALIGN_LEFT, COLOUR_DIM, "%s", own[i].label);
			draw_text(list, right, row, ALIGN_RIGHT, COLOUR_TEXT, "%s", own[i].value);
		}
	}
}

/* What a game alone came to. A race that was not finished has only its points. */
static struct score result_of(const struct match *match) {
	struct game_status status = match_status(match, 0);
	enum game_best best = goal_of(match)->best;
	return (struct score){.best = best == BEST_TIME && !status.reached_goal ? BEST_SCORE : best,
			      .points = status.score,
			      .ms = (uint32_t)match_duration(match, 0)};
}

static uint32_t figure_of(const struct score *score) {
	return score_is_a_time(score) ? score->ms : score->points;
}

/* How far this game is from the best of the others in its table. */
static void add_gap(const struct ui *ui, struct text *text) {
	const struct score *latest = scores_latest(ui->scores);
	const struct score *best[SCORES_BEST];
	int rival = high_score_place(ui) == 1;
	if (latest == NULL || latest->best == BEST_NONE || ui->runner->purpose != RUNNER_FOR_REAL ||
	    scores_best(ui->scores, latest->table, best) <= rival) {
		return;
	}
	uint32_t own = figure_of(latest);
	uint32_t other = figure_of(best[rival]);
	uint32_t gap = MAX(own, other) - MIN(own, other);
	text_add(text, text->length > 0 ? "  " : "");
	ui_add_score(text, &(struct score){.best = latest->best, .points = gap, .ms = gap});
	text_add(text, rival ? " better" : " off the best");
}

static void draw_remark(const struct ui *ui, struct draw_list *list) {
	char remark[SCREEN_COLUMNS];
	struct text text = TEXT_IN(remark);
	int place = high_score_place(ui);
	if (ui->runner->match.config.practice) {
		text_add(&text, "Practice: this game sets no record");
	} else if (goal_of(&ui->runner->match)->kind == GOAL_PUZZLE) {
		text_add(&text, "%s", ui->runner->match.config.title);
	} else {
		if (place > 0) {
			text_add(&text,
				 place == 1 ? "A new record!" : "Number %d in the high scores.",
				 place);
		}
		add_gap(ui, &text);
	}
	draw_text(list, SCREEN_COLUMNS / 2, REMARK_ROW, ALIGN_CENTRE,
		  place > 0 ? COLOUR_GOOD : COLOUR_ACCENT, "%s", remark);
}

static void draw_solo(const struct ui *ui, struct draw_list *list) {
	const struct match *match = &ui->runner->match;
	struct score result = result_of(match);
	char figure[SCREEN_COLUMNS];
	struct text text = TEXT_IN(figure);
	if (goal_of(match)->kind == GOAL_PUZZLE) {
		course_draw_result(list, match, (struct point){SCREEN_WIDTH / 2, HERO_Y});
		draw_remark(ui, list);
		return;
	}
	if (goal_of(match)->best == BEST_TIME && result.best != BEST_TIME) {
		text_add(&text, "Unfinished");
	} else {
		ui_add_score(&text, &result);
	}
	int age = ui_entrance(list, MEDAL_MS);
	ui_heading(list, (struct point){SCREEN_WIDTH / 2, HERO_Y}, HERO_WIDTH, HERO_SCALE,
		   high_score_place(ui) == 1 ? HUE_YELLOW : HUE_GREY, figure);
	draw_remark(ui, list);
	bool counts = result.best == goal_of(match)->best && !match->config.practice &&
		      !match_config_is_variant(&match->config);
	const struct game_setup *setup = &match->config.setup;
	struct game_goal goal = game_medals(match->config.game, setup->rules, setup->goal);
	enum medal medal = counts ? medal_earned(&goal, figure_of(&result)) : MEDAL_NONE;
	if (medal != MEDAL_NONE) {
		struct point centre = {PRIZE_X, HERO_Y};
		effect_ring(list, centre, 60, HUE_YELLOW, age, MEDAL_MS);
		pictures_draw_medal(list, centre, effect_ease(EASE_OVERSHOOT, 1, 5, age, MEDAL_MS),
				    medal);
		draw_small(list, PRIZE_X, HERO_Y + 42, ALIGN_CENTRE, COLOUR_TEXT, "%s",
			   medal_name(medal));
	}
}

/* The viewer, or in a match that they only watch or share the board for, anyone. */
static bool has_won_series(const struct runner *runner) {
	const struct match *match = &runner->match;
	bool won = false;
	for (int i = 0; i < match->config.seat_count; i++) {
		won |= match_result(match, i) == RESULT_WIN &&
		       (i == match->config.viewer || runner_people(runner) != 1);
	}
	return won && match->config.seat_count > 1 && series_is_over(&runner->series, match);
}

/* A lamp for each win that the series takes, going outwards from the score. */
static void draw_win_marks(struct draw_list *list, const struct series *series, int seat, int way,
			   enum hue hue) {
	int pitch = MIN(34, WIN_MARKS_WIDTH / series->first_to);
	int size = pitch * 5 / 6;
	for (int i = 0; i < series->first_to && series->first_to > 1 && size >= 8; i++) {
		draw_cell(list, SCREEN_WIDTH / 2 + way * (114 + pitch * i + pitch / 2) - size / 2,
			  HERO_Y - size / 2, size, hue,
			  i < series->wins[seat] ? CELL_SOLID : CELL_GHOST);
	}
}

/* Someone at another board has the face that their lobby was told. */
static void draw_face(const struct ui *ui, struct draw_list *list, struct point centre, int scale,
		      int seat) {
	const struct match_config *config = &ui->runner->match.config;
	const struct lobby *lobby =
		config->setup.opponent == OPPONENT_CABLE ? &ui->cable->lobby : &ui->lan->lobby;
	for (int i = 0; i < LOBBY_MEMBERS_MAX && config->seats[seat].kind == SEAT_REMOTE; i++) {
		const struct member *member = &lobby->members[i];
		if (member->rung == 0 && strcmp(member->name, config->seats[seat].name) == 0) {
			picker_draw_face(list, centre, scale, profile_unpack(member->look));
			return;
		}
	}
	local_seats_draw_face(ui, list, centre, scale, config->seats[seat].name);
}

/* At the edge of the screen, on the side of their score. The series' winner holds the trophy. */
static void draw_duellist(const struct ui *ui, struct draw_list *list, int seat, int way,
			  enum hue hue) {
	const struct runner *runner = ui->runner;
	struct point centre = {way < 0 ? PRIZE_X : SCREEN_WIDTH - PRIZE_X, HERO_Y};
	bool won = match_result(&runner->match, seat) == RESULT_WIN;
	bool was = draw_decorate(list, true);
	ui_card(list, area_at(centre.x - 38, centre.y - 38, 76, 76), hue,
		won ? COLOUR_ACCENT : COLOUR(hue, 2));
	draw_face(ui, list, centre, 4, seat);
	draw_decorate(list, was);
	draw_win_marks(list, &runner->series, seat, way, hue);
	if (won && series_is_over(&runner->series, &runner->match)) {
		pictures_draw(list, (struct point){centre.x - way * 44, HERO_Y + 42}, 3, "trophy",
			      HUE_GOLD);
	}
}

static void draw_duel(const struct ui *ui, struct draw_list *list) {
	const struct runner *runner = ui->runner;
	const struct match_config *config = &runner->match.config;
	const uint8_t *wins = runner->series.wins;
	int viewer = config->viewer;
	int top = HERO_Y - HERO_SCALE * BANNER_DOTS_HIGH / 2;
	draw_banner(list, SCREEN_WIDTH / 2 - 40, top, ALIGN_RIGHT, HERO_SCALE, HUE_CYAN, "%d",
		    wins[viewer]);
	draw_rect(list, SCREEN_WIDTH / 2 - 18, HERO_Y - 4, 40, 10, COLOUR_DIM);
	draw_banner(list, SCREEN_WIDTH / 2 + 40, top, ALIGN_LEFT, HERO_SCALE, HUE_PINK, "%d",
		    wins[1 - viewer]);
	draw_duellist(ui, list, viewer, -1, HUE_CYAN);
	draw_duellist(ui, list, 1 - viewer, 1, HUE_PINK);
	draw_text(list, SCREEN_COLUMNS / 2 + 2, REMARK_ROW, ALIGN_RIGHT, COLOUR_TEXT,
		  "%s  %d : ", config->seats[viewer].name, wins[viewer]);
	draw_text(list, SCREEN_COLUMNS / 2 + 2, REMARK_ROW, ALIGN_LEFT, COLOUR_TEXT, "%-2d %s",
		  wins[1 - viewer], config->seats[1 - viewer].name);
	if (!series_is_over(&runner->series, &runner->match) &&
	    MAX(wins[0], wins[1]) + 1 == runner->series.first_to) {
		draw_text(list, SCREEN_COLUMNS - 2, REMARK_ROW, ALIGN_RIGHT, COLOUR_ACCENT,
			  "Match point");
	}
}

static const char *ordinal_ending(int place) {
	static const char *const endings[] = {"TH", "ST", "ND", "RD"};
	return endings[place <= GAME_MEDALS ? place : 0];
}

/* For those who share the board: each one's face, over their wins or their place. */
static void draw_standings(const struct ui *ui, struct draw_list *list) {
	const struct runner *runner = ui->runner;
	struct game_scene scene;
	runner_scene(runner, &scene);
	for (int i = 0; i < scene.count; i++) {
		const struct game_player *player = &scene.players[i];
		int x = SCREEN_WIDTH / 2 + (2 * i + 1 - scene.count) * STANDING_PITCH / 2;
		enum hue hue = hud_team_hue(&scene, i);
		bool won = match_result(&runner->match, i) == RESULT_WIN;
		ui_card(list, area_at(x - 50, 84, 100, 96), hue,
			won ? COLOUR_ACCENT : COLOUR(hue, 2));
		draw_face(ui, list, (struct point){x, 114}, 3, i);
		if (scene.first_to > 1) {
			draw_banner(list, x, 146, ALIGN_CENTRE, player->wins < 10 ? 4 : 3,
				    won ? HUE_YELLOW : hue, "%d/%d", player->wins, scene.first_to);
		} else if (player->place > 0) {
			draw_banner(list, x, 146, ALIGN_CENTRE, 4, won ? HUE_YELLOW : hue, "%d%s",
				    player->place, ordinal_ending(player->place));
		}
		draw_small(list, x, 188, ALIGN_CENTRE, COLOUR(hue, 6), "%s", player->name);
	}
}

static void draw_together(const struct match *match, struct draw_list *list) {
	struct score total = {.best = BEST_SCORE};
	for (int i = 0; i < match->config.seat_count; i++) {
		total.points += match_status(match, i).score;
	}
	char figure[SCREEN_COLUMNS];
	struct text text = TEXT_IN(figure);
	struct point centre = {SCREEN_WIDTH / 2, HERO_Y};
	ui_add_score(&text, &total);
	if (goal_of(match)->kind == GOAL_PUZZLE) {
		course_draw_result(list, match, centre);
	} else {
		ui_heading(list, centre, HERO_WIDTH, HERO_SCALE,
			   match_result(match, 0) == RESULT_WIN ? HUE_YELLOW : HUE_GREY, figure);
	}
	draw_text(list, SCREEN_COLUMNS / 2, REMARK_ROW, ALIGN_CENTRE, COLOUR_ACCENT, "%s",
		  match->config.title[0] != '\0' ? match->config.title : "Points between you");
}

static void draw_rank(const struct match *match, struct draw_list *list) {
	int place = match_place(match, match->config.viewer);
	if (place > 0) {
		draw_banner(list, SCREEN_WIDTH / 2, HERO_Y - HERO_SCALE * BANNER_DOTS_HIGH / 2,
			    ALIGN_CENTRE, HERO_SCALE, place == 1 ? HUE_YELLOW : HUE_GREY, "%d%s",
			    place, ordinal_ending(place));
	}
}

/* The one thing that the player came for, unless something went wrong that matters more. */
static void draw_outcome(const struct ui *ui, struct draw_list *list) {
	const struct runner *runner = ui->runner;
	int seats = runner->match.config.seat_count;
	if (runner->remedy[0] != '\0') {
		ui_notice(list, (struct ui_box){2, UI_FIRST_ROW, SCREEN_COLUMNS - 4, 4},
			  runner->notice, runner->remedy);
		return;
	}
	draw_text(list, SCREEN_COLUMNS / 2,
		  REMARK_ROW - (match_config_sides(&runner->match.config) <= 2), ALIGN_CENTRE,
		  COLOUR_ACCENT, "%s", runner->notice);
	if (seats == 1) {
		draw_solo(ui, list);
	} else if (match_config_is_coop(&runner->match.config)) {
		draw_together(&runner->match, list);
	} else if (seats == 2) {
		draw_duel(ui, list);
		return;
	} else if (runner->match.config.setup.opponent != OPPONENT_LAN) {
		draw_standings(ui, list);
	} else {
		draw_rank(&runner->match, list);
	}
	for (int side = 0; side <= 1 && has_won_series(runner); side++) {
		pictures_draw(list, (struct point){side ? SCREEN_WIDTH - PRIZE_X : PRIZE_X, HERO_Y},
			      5, "trophy", HUE_GOLD);
	}
}

static void draw_panels(const struct ui *ui, struct draw_list *list) {
	const struct match *match = &ui->runner->match;
	struct ui_box box = {FIGURES_COLUMN, PANELS_ROW, FIGURES_COLUMNS, PANELS_ROWS};
	ui_panel(list, box, COLOUR_EDGE);
	if (match->config.seat_count > 2) {
		draw_places(ui, list, box);
	} else {
		draw_stats(ui, list, box);
	}

	struct menu menu;
	screen_menu(ui, &menu);
	int rows = MIN(menu.count, PANELS_ROWS / 2);
	box = (struct ui_box){MENU_COLUMN, PANELS_ROW, MENU_COLUMNS, PANELS_ROWS - rows - 2};
	ui_panel(list, box, COLOUR_EDGE);
	if (!splits_draw_all(ui, list, box)) {
		pace_draw(&ui->pace, ui->runner, list,
			  area_at(box.column * FONT_WIDTH + 4, (box.row + 1) * FONT_HEIGHT,
				  box.columns * FONT_WIDTH - 8, (box.rows - 1) * FONT_HEIGHT));
		draw_small(list, box.column * FONT_WIDTH + 4, box.row * FONT_HEIGHT + 2, ALIGN_LEFT,
			   COLOUR_DIM, "Pace");
	}
	box.row += box.rows + 2;
	box.rows = rows;
	ui_panel(list, box, COLOUR_ACCENT);
	ui_menu(list, ui, box);
}

static void draw_results(const struct ui *ui, struct draw_list *list) {
	if (state_of(ui)->looking) {
		match_view_draw_game(ui->runner, list);
		UI_HINTS(list, ui->controls, {MENU_LEFT, "Results"});
		return;
	}
	char verdict[SCREEN_COLUMNS];
	struct text text = TEXT_IN(verdict);
	enum hue hue = match_view_verdict(ui->runner, &text);
	if (has_won_series(ui->runner) || high_score_place(ui) == 1) {
		draw_scenery(list, AREA_SCREEN, &victory_backdrop);
		ui_header(list, has_won_series(ui->runner) ? HUE_GOLD : hue, verdict);
		struct area sky = {0, 76, SCREEN_WIDTH, PANELS_ROW * FONT_HEIGHT};
		effect_confetti(list, sky, 70, ui_entrance(list, CONFETTI_MS), CONFETTI_MS);
	} else {
		ui_page(list, hue, verdict);
	}
	draw_outcome(ui, list);
	draw_panels(ui, list);
	bool replay = offers_replay(ui);
	int column =
		UI_HINTS(list, ui->controls, {replay ? MENU_NONE : MENU_UP, "Move"},
			 {MENU_LEFT, "Board"}, {MENU_CONFIRM, "Choose"},
			 {replay ? MENU_TARGETING : MENU_NONE, "Replay"}, {MENU_BACK, "Leave"});
	match_view_hint_shortcut(ui, list, column, SHORTCUT_RETRY);
}

const struct screen results_screen = {
	.state_size = sizeof(struct results_state),
	.enter = enter_results,
	.list = list_results,
	.control = control_results,
	.tick = tick_results,
	.draw = draw_results,
};
