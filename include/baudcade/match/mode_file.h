/*
 * A mode, puzzle or lesson as a person writes it: a match config, and the lines that only such a
 * file has. docs/mode-files.md specifies it.
 */
#ifndef BAUDCADE_MATCH_MODE_FILE_H
#define BAUDCADE_MATCH_MODE_FILE_H

#include "baudcade/games/list.h"
#include "baudcade/match/match.h"

#define MODE_FILE_SIZE_MAX ((int64_t)64 * 1024)
#define MODE_ABOUT_SIZE 128
#define SOLUTION_STEPS_MAX 400

struct solution_step {
	uint8_t button;
	bool held; /* long enough to repeat as far as it can; otherwise a tap */
};

struct solution {
	int count;
	struct solution_step steps[SOLUTION_STEPS_MAX];
};

struct mode_file {
	struct match_config config; /* with no seats */
	bool has_rules, has_seed;   /* otherwise those are left to the player and the console */
	char about[MODE_ABOUT_SIZE];
	struct solution solution;
};

/* Takes any bytes. The file must be for `game`. */
bool mode_file_read(struct mode_file *file, const struct game *game, lines_source *source,
		    void *context, struct config_problem *problem);
bool mode_file_parse(struct mode_file *file, const struct game *game, const char *text,
		     struct config_problem *problem);

/* Has it raced against that mode's opponent, or trained on. Other modes leave it as it is. */
void mode_file_play_as(struct mode_file *file, struct game_mode mode);

/* The match that its solution was written for: one seat, with the default handling. */
void mode_file_solution_config(const struct mode_file *file, struct match_config *config);

/*
 * Stands in for match_advance() on that match, and presses the solution's buttons on the way, at a
 * pace to follow by eye. Returns the time of the next press or release, or TIME_NEVER.
 */
int64_t solution_advance(const struct solution *solution, struct match *match, int64_t time);

/* Those made by that time, packed as a replay reader's are. */
uint64_t solution_presses(const struct solution *solution, int64_t time);

#endif
