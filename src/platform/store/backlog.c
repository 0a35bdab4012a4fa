#include "backlog.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "history_file.h"

/* A recording of up to this size is taken back into memory if a score needs its space. */
#define RECALL_SIZE_MAX ((int64_t)8 * 1024 * 1024)

struct task *task_create(enum storage_change change, const char *name, const void *bytes,
			 size_t size) {
	struct task *task = malloc(sizeof(*task) + size + 1);
	if (task != NULL) {
		*task = (struct task){.change = change, .claimed = RECORDING_NONE, .size = size};
		TEXT_SET(task->name, "%s", name);
		memcpy(task->bytes, size > 0 ? bytes : "", size);
		task->bytes[size] = '\0';
	}
	return task;
}

void task_queue_push(struct task_queue *queue, struct task *task) {
	task->next = NULL;
	*(queue->first == NULL ? &queue->first : &queue->last->next) = task;
	queue->last = task;
	queue->size += sizeof(*task) + task->size;
}

static struct task *pop(struct task_queue *queue) {
	struct task *task = queue->first;
	queue->first = task->next;
	queue->size -= sizeof(*task) + task->size;
	return task;
}

static void move_all(struct task_queue *from, struct task_queue *to) {
	while (from->first != NULL) {
		task_queue_push(to, pop(from));
	}
}

/* Frees the tasks before `end`, which may be NULL. */
static void retire(struct task_queue *queue, const struct task *end) {
	while (queue->first != end) {
		struct task *task = pop(queue);
		recording_release(&task->claimed);
		free(task);
	}
}

void backlog_init(struct backlog *backlog, const char *folder) {
	backlog->disk.folder = folder;
	backlog->recording = RECORDING_NONE;
}

void backlog_finish(struct backlog *backlog) {
	for (int lane = 0; lane < LANES; lane++) {
		retire(&backlog->lanes[lane], NULL);
	}
	recording_release(&backlog->recording);
}

size_t backlog_size(const struct backlog *backlog) {
	size_t size = 0;
	for (int lane = 0; lane < LANES; lane++) {
		size += backlog->lanes[lane].size;
	}
	return size;
}

static enum lane lane_of(const struct task *task) {
	if (task->change == STORAGE_HISTORY_ADD) {
		return LANE_HISTORY;
	}
	return task->change >= STORAGE_RECORD_BEGIN || task->claimed.fd >= 0 ? LANE_RECORDINGS
									     : LANE_FILES;
}

/* A game in progress is not yet a save, and neither is bringing the index up to date. */
static bool is_promised(const struct task *task) {
	switch (lane_of(task)) {
	case LANE_HISTORY:
		return task->size > 0;
	case LANE_RECORDINGS:
		return task->change == STORAGE_RECORD_SUSPEND ||
		       (task->change == STORAGE_RECORD_END && task->name[0] != '\0');
	default:
		return true;
	}
}

static bool holds_promise(const struct task_queue *queue) {
	const struct task *task = queue->first;
	while (task != NULL && !is_promised(task)) {
		task = task->next;
	}
	return task != NULL;
}

bool backlog_take(struct backlog *backlog, struct task_queue *queue) {
	bool promised = holds_promise(queue);
	while (queue->first != NULL) {
		struct task *task = pop(queue);
		task_queue_push(&backlog->lanes[lane_of(task)], task);
	}
	return promised;
}

static const struct leaderboard *read_board(struct backlog *backlog) {
	history_file_read(&(struct disk){backlog->disk.folder}, &backlog->board, INT64_MAX);
	return &backlog->board;
}

/* All waiting entries share one flush. */
static int add_to_history(struct backlog *backlog, struct task_queue *queue) {
	char *entries = malloc(queue->size);
	if (entries == NULL) {
		return ENOMEM;
	}
	struct text text = text_in(entries, queue->size);
	for (const struct task *task = queue->first; task != NULL; task = task->next) {
		text_add(&text, "%s", task->bytes);
	}
	int error = history_file_add(&backlog->disk, entries, &backlog->board);
	free(entries);
	backlog->board_is_news = error == 0;
	retire(queue, error == 0 ? NULL : queue->first);
	return error;
}

static bool edits(const struct task *task, const char *name) {
	return task != NULL && task->editor != NULL && strcmp(task->name, name) == 0;
}

/* A held key changes a setting faster than a card can flush, so a run of edits is one write. */
static int edit_file(struct disk *disk, struct task_queue *queue) {
	const char *name = queue->first->name;
	struct disk_contents contents;
	int error = disk_read(disk, name, STORAGE_SMALL_FILE_MAX, &contents);
	const char *fault = error != 0 && error != ENOENT ? "cannot be read" : NULL;
	const struct task *task = queue->first;
	for (; edits(task, name); task = task->next) {
		char *old = contents.bytes;
		contents.bytes = malloc(STORAGE_SMALL_FILE_MAX);
		if (contents.bytes == NULL) {
			free(old);
			return ENOMEM;
		}
		struct text result = text_in(contents.bytes, STORAGE_SMALL_FILE_MAX);
		const char *found = task->editor(name, old, task->bytes, &result);
		fault = fault != NULL ? fault : found;
		contents.size = result.length;
		free(old);
	}
	/* The new file is safe on the disk before the old one moves. */
	char path[PATH_MAX];
	struct output output;
	disk_begin(disk, name, path, &output);
	output_write(&output, contents.bytes, contents.size);
	free(contents.bytes);
	if (output_flush(&output) == 0 && fault != NULL) {
		output.error = disk_set_aside(disk, name, fault);
	}
	error = output_commit(&output);
	retire(queue, error == 0 ? task : queue->first);
	return error;
}

static int change_file(struct disk *disk, struct task_queue *queue) {
	const struct task *task = queue->first;
	const struct task *next = task->next;
	if (task->editor != NULL) {
		return edit_file(disk, queue);
	}
	int error = 0;
	if (task->change == STORAGE_SET_ASIDE) {
		error = disk_set_aside(disk, task->name, task->bytes);
	} else if (task->change == STORAGE_REMOVE) {
		error = disk_remove(disk, task->name);
	} else if (next == NULL || next->change != STORAGE_WRITE || next->editor != NULL ||
		   strcmp(task->name, next->name) != 0) {
		error = disk_write(disk, task->name, task->bytes, task->size);
	}
	retire(queue, error == 0 ? next : task);
	return error;
}

static bool is_listed(const struct leaderboard *board, const char *replay) {
	for (int i = 0; i < board->count; i++) {
		if (strcmp(board->entries[i].replay, replay) == 0) {
			return true;
		}
	}
	return false;
}

static int keep_recording(struct backlog *backlog, const char *name) {
	const struct leaderboard *board = read_board(backlog);
	int error = 0;
	/* While it waited for the disk, later games may have displaced its own. */
	if (backlog->lanes[LANE_HISTORY].first == NULL && !is_listed(board, name)) {
		recording_drop(&backlog->disk, &backlog->recording);
	} else {
		error = recording_keep(&backlog->disk, &backlog->recording, name);
		history_file_limit_replays(&backlog->disk, board, REPLAYS_BUDGET);
	}
	return error;
}

static bool is_under_way(const struct task *task) {
	return task != NULL &&
	       (task->change == STORAGE_RECORD_ADD || task->change == STORAGE_RECORD_FLUSH);
}

static bool drops_recording(const struct task *task) {
	return task != NULL && (task->change == STORAGE_RECORD_BEGIN ||
				(task->change == STORAGE_RECORD_END && task->name[0] == '\0'));
}

static int do_recording_task(struct backlog *backlog, struct task *task) {
	struct disk *disk = &backlog->disk;
	if (task->change == STORAGE_REMOVE) {
		recording_drop(disk, &task->claimed);
	} else if (drops_recording(task)) {
		recording_drop(disk, &backlog->recording);
	} else if (task->change == STORAGE_RECORD_ADD) {
		return recording_add(disk, &backlog->recording, task->bytes, task->size);
	} else if (task->change == STORAGE_RECORD_END) {
		return keep_recording(backlog, task->name);
	} else if (task->change == STORAGE_RECORD_SUSPEND) {
		int error = recording_flush(disk, &backlog->recording);
		if (error == 0) {
			recording_release(&backlog->recording);
		}
		return error;
	} else if (!is_under_way(task->next)) {
		/* Otherwise the disk is behind, and a later flush will do for this one too. */
		return recording_flush(disk, &backlog->recording);
	}
	return 0;
}

static int change_recording(struct backlog *backlog, struct task_queue *queue) {
	struct task *task = queue->first;
	int error = do_recording_task(backlog, task);
	if (error == 0) {
		retire(queue, task->next);
		return 0;
	}
	/* One that is going to be dropped is not worth waiting for. */
	const struct task *end = task;
	while (is_under_way(end)) {
		end = end->next;
	}
	retire(queue, drops_recording(end) ? end : task);
	return drops_recording(end) ? 0 : error;
}

static int run_lane(struct backlog *backlog, enum lane lane) {
	struct task_queue *queue = &backlog->lanes[lane];
	bool shared = lane != LANE_RECORDINGS && queue->first != NULL;
	int lock = shared ? disk_lock(&backlog->disk) : -1;
	int error = shared && lock < 0 ? errno : 0;
	while (error == 0 && queue->first != NULL) {
		error = lane == LANE_HISTORY ? add_to_history(backlog, queue)
			: lane == LANE_FILES ? change_file(&backlog->disk, queue)
					     : change_recording(backlog, queue);
	}
	if (lock >= 0) {
		close(lock);
	}
	return error;
}

/* Puts the recording back at the head of its lane, and deletes its file. */
static bool recall_recording(struct backlog *backlog) {
	struct recording *recording = &backlog->recording;
	struct disk_contents contents = {0};
	struct task *task = NULL;
	if (recording->fd >= 0 && lseek(recording->fd, 0, SEEK_SET) == 0 &&
	    disk_read_fd(recording->fd, RECALL_SIZE_MAX, &contents) == 0 &&
	    contents.size <= RECALL_SIZE_MAX) {
		task = task_create(STORAGE_RECORD_ADD, "", contents.bytes, contents.size);
	}
	free(contents.bytes);
	if (task != NULL) {
		struct task_queue queue = {0};
		task_queue_push(&queue, task);
		move_all(&backlog->lanes[LANE_RECORDINGS], &queue);
		backlog->lanes[LANE_RECORDINGS] = queue;
		recording_drop(&backlog->disk, recording);
	}
	return task != NULL;
}

static bool make_room(struct backlog *backlog, enum lane lane) {
	bool freed = history_file_drop_bot_replays(&backlog->disk, read_board(backlog));
	if (freed) {
		disk_tell(&backlog->disk, "The disk is full, so the computer's replays made way.");
	}
	return freed || (lane == LANE_HISTORY && recall_recording(backlog));
}

int backlog_run(struct backlog *backlog) {
	int first_error = 0;
	for (enum lane lane = 0; lane < LANES; lane++) {
		int error = run_lane(backlog, lane);
		bool promised = holds_promise(&backlog->lanes[lane]);
		while ((error == ENOSPC || error == EDQUOT) && promised &&
		       make_room(backlog, lane)) {
			error = run_lane(backlog, lane);
		}
		/* Only the index was to be made. Without one, the tables are still wanted. */
		if (error != 0 && !promised && lane == LANE_HISTORY) {
			retire(&backlog->lanes[lane], NULL);
			read_board(backlog);
			backlog->board_is_news = true;
		}
		first_error = first_error == 0 && promised ? error : first_error;
	}
	return first_error;
}
