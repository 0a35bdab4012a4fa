/* The console's own screens, the ways into them, and what they remember. */
#ifndef BAUDCADE_UI_SCREENS_H
#define BAUDCADE_UI_SCREENS_H

#include "baudcade/match/play.h"
#include "baudcade/match/replay.h"
#include "baudcade/saves/display_settings.h"
#include "baudcade/saves/scores.h"
#include "baudcade/ui/screen.h"

struct title_memory {
	int game; /* under the cursor, or last so */
};

struct demo_memory {
	int shown; /* how many demonstrations there have been */
};

struct stages_memory {
	void (*then)(struct ui *ui);
	bool loading; /* the folder */
	int wanted;   /* the stage to select once that is done */
	int file_count;
	char files[STORAGE_FOLDER_FILES_MAX][STORAGE_NAME_SIZE];
	char problem[192]; /* of the selected stage, or empty */
};

struct results_memory {
	bool answered; /* the player has asked for another game */
};

struct name_memory {
	void (*then)(struct ui *ui, const char *name);
	bool for_record;
	bool touched;
	uint32_t letters[NAME_LENGTH]; /* padded with spaces */
};

struct tables_memory {
	int table; /* counts through all games' tables */
};

struct watch_memory {
	char name[STORAGE_NAME_SIZE];
	int speed;
	int64_t carry; /* game time owed, in quarters of a millisecond */
	struct replay_reader reader;
};

struct handling_memory {
	bool trying;
	uint32_t revision; /* of the settings that the try-out was started with */
};

struct display_memory {
	struct display_layout trial;
	int64_t revert_due; /* the trial is on until then */
};

struct screen_memory {
	struct title_memory title;
	struct demo_memory demo;
	struct stages_memory stages;
	struct results_memory results;
	struct name_memory name;
	struct tables_memory tables;
	struct watch_memory watch;
	struct handling_memory handling;
	struct display_memory display;
	int suspended; /* games, in this run */
};

extern const struct screen title_screen;
extern const struct screen demo_screen;
extern const struct screen replays_screen;
extern const struct screen settings_screen;
extern const struct screen display_screen;

/* These are about the selected game. */
extern const struct screen modes_screen;
extern const struct screen instructions_screen;
extern const struct screen handling_screen;

/* These show the match being played. */
extern const struct screen play_screen;
extern const struct screen results_screen;

/* Starts the selected game and mode: here, or on the screen of the cable or the LAN. */
void launch_selection(struct ui *ui);

extern const struct play_driver local_driver;

/*
 * Files away the recordings that a power cut has left and that nobody can go on with. With
 * `may_offer`, opens the latest solo game at its pause menu, and returns true if there was one.
 */
bool resume_latest(struct ui *ui, bool may_offer);

/* The menu items that take up a suspended game, if there is one, and that suspend this one. */
void resume_list(const struct ui *ui, struct menu *menu);
void resume_suspend(struct ui *ui, int unused);

/* Whether this build can play the mode. */
bool launch_is_possible(const struct ui *ui, struct game_mode mode);

/* The high scores, starting at this game's. */
void tables_open(struct ui *ui, const struct game *game);

/* Asks for a name, and calls `then` with it unless the player backs out. */
void name_open(struct ui *ui, bool for_record, void (*then)(struct ui *ui, const char *name));

/* Plays a replay from the storage, or says why it cannot. */
void watch_open(struct ui *ui, const char *name);
void watch_score(struct ui *ui, const struct score *score);

/* Adds a score's points or time, whichever its table counts. */
void tables_format(const struct score *score, struct text *text);

/* The top screen's menu as a panel over a paused game, or one that cannot pause. */
void pause_list(const struct ui *ui, struct menu *menu);
void pause_draw(const struct ui *ui, struct draw_list *list);
void pause_toggle(struct ui *ui);

#endif
