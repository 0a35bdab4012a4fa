/* A real store on a folder, with its own loop, standing in for a console. */
#ifndef TESTS_SUPPORT_STORE_FIXTURE_H
#define TESTS_SUPPORT_STORE_FIXTURE_H

#include "baudcade/platform/store.h"
#include "baudcade/saves/history.h"
#include "baudcade/saves/leaderboard.h"
#include "support/process.h"

struct store_fixture {
	struct loop loop;
	struct store *store;
	struct storage storage;
	struct leaderboard *board;
	char message[512]; /* the latest */
	bool failing;      /* by the messages, something is not saved yet */
	char contents[4096];
};

/* The folder is borrowed. */
void store_fixture_init(struct store_fixture *console, const char *folder);
void store_fixture_finish(struct store_fixture *console);

/* Runs the loop until every change so far has been tried. */
void store_fixture_settle(struct store_fixture *console);

/* A file's text until the next call, or NULL if it is absent: loaded afresh, or just opened. */
const char *store_fixture_load(struct store_fixture *console, const char *name);
const char *store_fixture_read(struct store_fixture *console, const char *name);

/* A game of Marathon, whose replay is "replays/ID". */
struct score store_fixture_score(uint64_t id, uint32_t points, bool bot);
void store_fixture_add(struct store_fixture *console, const struct score *score);

#endif
