/*
 * The changes that are yet to reach the disk. One that fails stays, to be tried again, and holds
 * up only its own lane: a replay that has no room never keeps a score waiting. This has no threads
 * of its own; the store runs it on its worker.
 */
#ifndef PLATFORM_STORE_BACKLOG_H
#define PLATFORM_STORE_BACKLOG_H

#include "baudcade/saves/leaderboard.h"
#include "recording.h"

struct task {
	struct task *next;
	enum storage_change change;
	storage_editor *editor; /* makes a STORAGE_WRITE an edit, with the bytes as its argument */
	struct recording claimed; /* what a STORAGE_REMOVE of STORAGE_UNFINISHED discards */
	char name[STORAGE_NAME_SIZE];
	size_t size;
	char bytes[]; /* with a terminator after them */
};

struct task_queue {
	struct task *first;
	struct task *last;
	size_t size; /* of the memory that they take */
};

/* In the order of their claim on time and space. */
enum lane {
	LANE_HISTORY,
	LANE_FILES,
	LANE_RECORDINGS,
	LANES,
};

struct backlog {
	struct disk disk;
	struct task_queue lanes[LANES];
	struct recording recording;
	bool board_is_news; /* the history was added to. Whoever takes the board clears this */
	struct leaderboard board;
};

/* Returns NULL if there is no memory. */
struct task *task_create(enum storage_change change, const char *name, const void *bytes,
			 size_t size);
void task_queue_push(struct task_queue *queue, struct task *task);

void backlog_init(struct backlog *backlog, const char *folder);

/* Gives up on all that is left. */
void backlog_finish(struct backlog *backlog);

/* Empties the queue into the lanes. Returns true if a player has been promised any of it. */
bool backlog_take(struct backlog *backlog, struct task_queue *queue);

/* Does all that it can. Returns the errno that holds up something promised, or 0. */
int backlog_run(struct backlog *backlog);

size_t backlog_size(const struct backlog *backlog);

#endif
