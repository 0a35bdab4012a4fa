/* The parts of the console, and the services that it gives its screens. */
#ifndef CONSOLE_STATE_H
#define CONSOLE_STATE_H

#include "baudcade/console/console.h"
#include "play.h"
#include "screen.h"
#include "sounds.h"

/* What the player has picked on the way to a game. */
struct selection {
	const struct game *game;
	int mode;
	bool practice;
	int stage;
	char layout[GAME_LAYOUT_SIZE]; /* of that stage; empty for a game without stages */
};

struct console {
	int64_t now;
	struct console_options options;
	struct console_host host;
	struct settings *settings;
	enum console_exit exit;

	struct screen_stack screens;
	struct selection selection;
	struct play play;

	/* Each of these is known only to its own module. */
	struct controls *controls;
	struct cable *cable;
	struct party *party;
	struct lan *lan;
};

void console_sound(struct console *console, enum console_sound sound);

/* Sets a setting as a choice of the menus, and saves it. Returns false if the value is wrong. */
bool console_choose(struct console *console, int id, const char *value);

/* Each call gives the seed for one more game. */
uint32_t console_next_seed(struct console *console);

/* The selected game and mode, with the settings in force and the selected stage. No seed yet. */
void console_selected_setup(const struct console *console, struct game_setup *setup);

/* Lets the player pick a stage of the selected game if it has any, and then calls `then`. */
void console_pick_stage(struct console *console, void (*then)(struct console *console));

/* --matches has been reached, so that no other game should start. */
bool console_is_closing(const struct console *console);

#endif
