#include "baudcade/match/mode_file.h"

#include <string.h>

#include "baudcade/match/parser.h"

#define FIRST_STEP_MS 700
#define TAP_MS 40
#define HELD_MS 600
#define REST_MS 220

struct mode_reading {
	struct mode_file *file;
	const struct game *game;
};

static bool read_about(struct mode_file *file, struct parser *parser) {
	size_t length = strlen(file->about);
	struct text text = {file->about, sizeof(file->about), length};
	text_add(&text, "%s%s", length > 0 ? " " : "", parser->rest);
	text_make_printable(file->about);
	return !text.cut ||
	       parser_fail(parser, "the about text is longer than %d bytes", MODE_ABOUT_SIZE - 1);
}

static bool read_solution(struct solution *solution, const struct game *game,
			  struct parser *parser) {
	while (parser->rest[0] != '\0') {
		char *word = parser_word(parser);
		char *last = word + strlen(word) - 1;
		bool held = *last == '+';
		if (held) {
			*last = '\0';
		}
		int button = game_find_button(game, word);
		if (button < 0) {
			return parser_fail(parser, "%s has no button \"%.24s\"", game->title, word);
		}
		if (solution->count == SOLUTION_STEPS_MAX) {
			return parser_fail(parser, "a solution has at most %d presses",
					   SOLUTION_STEPS_MAX);
		}
		solution->steps[solution->count++] = (struct solution_step){(uint8_t)button, held};
	}
	return true;
}

/* Sees each line before the config's reader does. */
static bool take_line(void *context, struct parser *parser, const char *word) {
	struct mode_reading *reading = context;
	struct mode_file *file = reading->file;
	const struct game *named = game_find(parser->rest);
	if (strcmp(word, "game") == 0 && named != NULL && named != reading->game) {
		parser_fail(parser, "this file is for %s, not %s", named->title,
			    reading->game->title);
	} else if (strcmp(word, "about") == 0) {
		read_about(file, parser);
	} else if (strcmp(word, "solution") == 0) {
		read_solution(&file->solution, reading->game, parser);
	} else {
		file->has_rules |= strcmp(word, "rules") == 0;
		file->has_seed |= strcmp(word, "seed") == 0;
		return false;
	}
	return true;
}

/* Such a row would otherwise pass for a comment, and be left out without a word. */
static bool is_bare_row(const char *line) {
	return line[strspn(line, "#._")] == '\0' && strpbrk(line, "._") != NULL;
}

static bool next_line(struct parser *parser) {
	for (;;) {
		parser->rest = lines_next(&parser->lines);
		if (parser->rest == NULL) {
			return parser->lines.fault[0] != '\0' &&
			       parser_fail(parser, "%s", parser->lines.fault);
		}
		if (is_bare_row(parser->rest)) {
			return parser_fail(parser, "write the word \"row\" before these cells");
		}
		if (parser->rest[0] != '\0' && parser->rest[0] != '#') {
			return true;
		}
	}
}

bool mode_file_read(struct mode_file *file, const struct game *game, lines_source *source,
		    void *context, struct config_problem *problem) {
	struct parser parser = {0};
	struct mode_reading reading = {file, game};
	*file = (struct mode_file){0};
	lines_init(&parser.lines, source, context, MODE_FILE_SIZE_MAX);
	bool has_line = next_line(&parser);
	if (!has_line || !parser_at_word(&parser, "game")) {
		/* Another game's file, in JSON, may be one endless line. That is not its fault. */
		if (parser.lines.too_long) {
			parser.problem.line = 0;
		}
		has_line = parser_fail(&parser,
				       "this is no mode file for %s: one starts with \"game %s\"",
				       game->title, game->name);
	}
	const struct config_dialect dialect = {next_line, take_line, &reading, .is_new = true};
	if (match_config_read_as(&file->config, &parser, has_line, &dialect) &&
	    parser.rest != NULL) {
		parser_fail(&parser, "only a replay has such a line");
	}
	if (game->course == NULL && parser.problem.line == 0) {
		parser_fail_at(&parser, 1, "this game has no mode files");
	}
	struct match_config *config = &file->config;
	config->seat_count = config->viewer = 0;
	*problem = parser.problem;
	return problem->line == 0;
}

bool mode_file_parse(struct mode_file *file, const struct game *game, const char *text,
		     struct config_problem *problem) {
	return mode_file_read(file, game, lines_string_source, (void *)&text, problem);
}

void mode_file_play_as(struct mode_file *file, struct game_mode mode) {
	struct match_config *config = &file->config;
	if (mode.opponent != OPPONENT_NONE) {
		config->setup.opponent = (uint8_t)mode.opponent;
	} else if (config->game->goals[mode.goal].kind == GOAL_TRAINING) {
		config->setup.goal = mode.goal;
		config->setup.opponent = OPPONENT_NONE;
	}
}

void mode_file_solution_config(const struct mode_file *file, struct match_config *config) {
	*config = file->config;
	config->setup.opponent = OPPONENT_NONE;
	config->practice = false;
	match_config_add_seat(config, SEAT_PERSON, 0, "", NULL);
}

static int press_ms(const struct solution_step *step) {
	return step->held ? HELD_MS : TAP_MS;
}

uint64_t solution_presses(const struct solution *solution, int64_t time) {
	uint64_t presses = 0;
	int64_t due = FIRST_STEP_MS;
	for (int i = 0; i < solution->count && due <= time; i++) {
		presses = presses << 8 | (solution->steps[i].button + 1U);
		due += press_ms(&solution->steps[i]) + REST_MS;
	}
	return presses;
}

int64_t solution_advance(const struct solution *solution, struct match *match, int64_t time) {
	int64_t done = match->now;
	int64_t due = FIRST_STEP_MS;
	int edge = 0;
	for (; edge < 2 * solution->count && due <= time; edge++) {
		const struct solution_step *step = &solution->steps[edge / 2];
		bool pressed = edge % 2 == 0;
		if (due > done) {
			match_advance(match, due);
			match_press(match, 0, step->button, pressed);
		}
		due += pressed ? press_ms(step) : REST_MS;
	}
	match_advance(match, time);
	return edge < 2 * solution->count && !match->over ? due : TIME_NEVER;
}
