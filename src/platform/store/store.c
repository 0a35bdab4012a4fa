/*
 * The storage's functions. One job at a time is with the worker, and takes all the changes that
 * have gathered since the last. While it is out, the loop leaves the job's part of the store alone.
 */
#include "baudcade/platform/store.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "backlog.h"
#include "baudcade/platform/file.h"
#include "baudcade/platform/log.h"
#include "baudcade/platform/worker.h"
#include "baudcade/saves/history.h"
#include "baudcade/saves/progress.h"
#include "calendar.h"
#include "history_file.h"

#define RETRY_FIRST_MS 1000
#define RETRY_LAST_MS 8000

/* Past this, a disk that refuses everything costs the replay being recorded rather than memory. */
#define BACKLOG_SIZE_MAX ((size_t)16 * 1024 * 1024)

/* More of the history than this is left to the worker, so that no start waits for it. */
#define UNINDEXED_AT_START_MAX ((int64_t)64 * 1024)

struct loaded_file {
	char name[STORAGE_NAME_SIZE];
	int error;
	struct disk_contents contents;
};

/* A file or a folder's files, in memory. */
struct load {
	char name[STORAGE_NAME_SIZE];
	struct recording claimed;
	int count;
	struct loaded_file files[STORAGE_FOLDER_FILES_MAX];
};

struct store {
	struct store_options options;
	struct worker worker;
	struct loop_timer retry;
	int retry_ms;
	bool closing;

	struct task_queue incoming;
	size_t backlog_size; /* as of the latest job */
	bool recording_has_gap;
	bool clock_is_guess;
	bool failing;              /* the player has been told so */
	struct leaderboard *board; /* the console's */

	char wanted[STORAGE_NAME_SIZE]; /* to be loaded, or empty */
	struct load *loaded;
	struct recording claimed;      /* the unfinished recording that was last opened */
	int fd;                        /* the open file, if that is on the disk */
	struct disk_contents contents; /* or if it is loaded */
	size_t position;

	bool busy;
	bool load_is_stale; /* the job's load is no longer the one that is wanted */
	struct {
		struct worker_job job;
		bool has_promise;
		bool clock_is_guess;
		int error;
		struct load *load;
		struct backlog backlog;
	} work;
};

/* Leaves out hidden files, and the copies that editors keep. */
static int is_listed(const struct dirent *entry) {
	const char *name = entry->d_name;
	return entry->d_type != DT_DIR && name[0] != '.' && name[strlen(name) - 1] != '~';
}

static bool load_folder(const struct disk *disk, struct load *load) {
	char path[PATH_MAX];
	struct dirent **entries = NULL;
	int found = scandir(disk_path(disk, load->name, path), &entries, is_listed, alphasort);
	for (int i = 0; i < found; i++) {
		const char *name = entries[i]->d_name;
		bool room = load->count < STORAGE_FOLDER_FILES_MAX;
		if (room && strlen(load->name) + 1 + strlen(name) < STORAGE_NAME_SIZE) {
			struct loaded_file *file = &load->files[load->count++];
			TEXT_SET(file->name, "%s/%s", load->name, name);
			file->error = disk_read(disk, file->name, STORAGE_SMALL_FILE_MAX,
						&file->contents);
		} else if (room || i == found - 1) {
			log_error("%s/%s is left out: keep to %d files with short names", path,
				  name, STORAGE_FOLDER_FILES_MAX);
		}
		free(entries[i]);
	}
	free((void *)entries);
	return found >= 0;
}

static bool is_unfinished(const char *name) {
	return strcmp(name, STORAGE_UNFINISHED) == 0 ||
	       strcmp(name, STORAGE_OLDEST_UNFINISHED) == 0;
}

static int load_progress(const struct disk *disk, const char *name,
			 struct disk_contents *contents) {
	/* calloc() would touch all the graphs, and a thread's heap would keep their pages. */
	struct progress *progress = malloc(sizeof(*progress));
	if (progress == NULL) {
		return ENOMEM;
	}
	progress->summary = (struct progress_summary){0};
	*contents = (struct disk_contents){(char *)progress, sizeof(*progress)};
	TEXT_SET(progress->summary.name, "%s", name);
	return history_file_games(&(struct disk){disk->folder}, progress_take, progress);
}

static void fill_load(const struct disk *disk, int outside_fd, struct load *load) {
	struct loaded_file *file = &load->files[0];
	if (strcmp(load->name, STORE_OUTSIDE_FILE) == 0) {
		file->error = disk_read_fd(outside_fd, REPLAY_SIZE_MAX, &file->contents);
	} else if (is_unfinished(load->name)) {
		bool oldest = strcmp(load->name, STORAGE_OLDEST_UNFINISHED) == 0;
		file->error =
			recording_claim(disk, oldest, &load->claimed)
				? disk_read_fd(load->claimed.fd, REPLAY_SIZE_MAX, &file->contents)
				: ENOENT;
	} else if (strncmp(load->name, STORAGE_PROGRESS, strlen(STORAGE_PROGRESS)) == 0) {
		file->error =
			load_progress(disk, load->name + strlen(STORAGE_PROGRESS), &file->contents);
	} else if (load_folder(disk, load)) {
		return;
	} else {
		file->error = disk_read(disk, load->name, REPLAY_SIZE_MAX, &file->contents);
	}
	TEXT_SET(file->name, "%s", load->name);
	load->count = 1;
}

static struct load *create_load(const char *name) {
	struct load *load = calloc(1, sizeof(*load));
	if (load != NULL) {
		TEXT_SET(load->name, "%s", name);
		load->claimed = RECORDING_NONE;
	}
	return load;
}

static void destroy_load(struct load *load) {
	if (load != NULL) {
		for (int i = 0; i < load->count; i++) {
			free(load->files[i].contents.bytes);
		}
		recording_release(&load->claimed);
		free(load);
	}
}

static void close_file(struct store *store) {
	if (store->fd >= 0 && store->fd != store->options.outside_fd) {
		close(store->fd);
	}
	store->fd = -1;
	store->contents = (struct disk_contents){0};
	store->position = 0;
}

static void accept_load(struct store *store, struct load *load) {
	close_file(store);
	store->wanted[0] = '\0';
	store->loaded = load;
	if (load != NULL && load->claimed.fd >= 0) {
		store->claimed = load->claimed;
		load->claimed = RECORDING_NONE;
	}
}

static void tell(struct store *store, bool is_fault, const char *message) {
	(is_fault ? log_error : log_info)("%s", message);
	if (!store->closing) {
		store->options.notify(store->options.context, message);
	}
}

static void tell_failure(struct store *store, int error) {
	const char *remedy = error == ENOSPC || error == EDQUOT ? "free some space"
			     : error == ENOBUFS || error == EIO
				     ? "check the card"
				     : "make it writable, or use --state-dir";
	char message[DISK_NEWS_SIZE];
	TEXT_SET(message, "Cannot save in %s: %s; %s.", store->options.folder, strerror(error),
		 remedy);
	tell(store, true, message);
}

static void submit(struct store *store) {
	if (store->busy) {
		return;
	}
	store->work.has_promise = backlog_take(&store->work.backlog, &store->incoming);
	store->work.load = store->wanted[0] != '\0' ? create_load(store->wanted) : NULL;
	store->load_is_stale = false;
	store->busy = worker_submit(&store->worker, &store->work.job);
	if (!store->busy) {
		destroy_load(store->work.load);
		store->wanted[0] = '\0';
		loop_set_timer(store->options.loop, &store->retry,
			       loop_now_us() + (int64_t)RETRY_LAST_MS * 1000);
	}
}

static void on_retry(void *context) {
	submit(context);
}

static void run_job(void *context) {
	struct store *store = context;
	store->work.clock_is_guess = store->work.clock_is_guess && calendar_is_guess("");
	store->work.error = backlog_run(&store->work.backlog);
	if (store->work.load != NULL) {
		fill_load(&store->work.backlog.disk, store->options.outside_fd, store->work.load);
	}
}

static bool has_waiting_game(const struct store *store) {
	const struct task *task = store->incoming.first;
	while (task != NULL && task->change != STORAGE_HISTORY_ADD) {
		task = task->next;
	}
	return task != NULL;
}

/* Returns true if the console has something new to show. */
static bool deliver(struct store *store) {
	const struct leaderboard *board = &store->work.backlog.board;
	/* Otherwise the console is ahead of this one, and the next job brings another. */
	bool news = store->work.backlog.board_is_news && store->board != NULL &&
		    !has_waiting_game(store);
	if (news) {
		store->board->count = board->count;
		memcpy(store->board->entries, board->entries,
		       (size_t)board->count * sizeof(board->entries[0]));
	}
	store->work.backlog.board_is_news = false;

	if (store->load_is_stale) {
		destroy_load(store->work.load);
	} else if (store->wanted[0] != '\0') {
		accept_load(store, store->work.load);
		news = true;
	}
	return news;
}

static void report(struct store *store) {
	struct disk *disk = &store->work.backlog.disk;
	for (int i = 0; i < disk->news_count; i++) {
		tell(store, true, disk->news[i]);
	}
	disk->news_count = 0;
	int error = store->work.error;
	if (error != 0 && (store->work.has_promise || !store->failing)) {
		tell_failure(store, error);
	} else if (error == 0 && store->failing) {
		tell(store, false, "Saving works again, and all that was waiting is saved.");
	}
	store->failing = error != 0;
}

static void finish_job(void *context) {
	struct store *store = context;
	store->backlog_size = backlog_size(&store->work.backlog);
	store->clock_is_guess = store->work.clock_is_guess;
	/* The console may ask for more meanwhile, which waits since the store is still busy. */
	if (deliver(store) && !store->closing) {
		store->options.notify(store->options.context, NULL);
	}
	report(store);
	store->busy = false;

	bool stuck = store->backlog_size > 0 && !store->closing;
	store->retry_ms = stuck ? CLAMP(2 * store->retry_ms, RETRY_FIRST_MS, RETRY_LAST_MS) : 0;
	loop_set_timer(store->options.loop, &store->retry,
		       stuck ? loop_now_us() + (int64_t)store->retry_ms * 1000 : TIME_NEVER);
	if (store->incoming.first != NULL || store->wanted[0] != '\0') {
		submit(store);
	}
}

struct store *store_create(const struct store_options *options) {
	struct store *store = calloc(1, sizeof(*store));
	if (store == NULL) {
		log_error("cannot set up saving: %s", strerror(errno));
		return NULL;
	}
	store->options = *options;
	store->clock_is_guess = store->work.clock_is_guess = calendar_is_guess("");
	store->fd = -1;
	store->claimed = RECORDING_NONE;
	store->retry = (struct loop_timer){.handler = on_retry, .context = store};
	store->work.job = (struct worker_job){run_job, finish_job, store};
	worker_init(&store->worker, options->loop, "saving");
	backlog_init(&store->work.backlog, options->folder);
	return store;
}

void store_destroy(struct store *store) {
	if (store == NULL) {
		return;
	}
	store->closing = true;
	store->board = NULL;
	if (store->options.loop != NULL) {
		worker_finish(&store->worker);
		if (backlog_size(&store->work.backlog) > 0) {
			submit(store);
			worker_finish(&store->worker);
		}
		loop_set_timer(store->options.loop, &store->retry, TIME_NEVER);
	}
	if (store->failing) {
		log_error("what could not be saved in %s is lost", store->options.folder);
	}
	backlog_finish(&store->work.backlog);
	close_file(store);
	destroy_load(store->loaded);
	recording_release(&store->claimed);
	free(store);
}

bool store_is_busy(const struct store *store) {
	return store->busy;
}

static void enqueue(struct store *store, struct task *task) {
	if (task == NULL) {
		tell_failure(store, ENOMEM);
		return;
	}
	task_queue_push(&store->incoming, task);
	/* A recording with nothing in it yet is not worth a thread. */
	if (task->change != STORAGE_RECORD_BEGIN) {
		submit(store);
	}
}

static bool is_swamped(const struct store *store) {
	return store->backlog_size > BACKLOG_SIZE_MAX ||
	       store->incoming.size > (size_t)REPLAY_SIZE_MAX + BACKLOG_SIZE_MAX;
}

static void copy_recording(struct recording_copy *copy, enum storage_change change,
			   const void *bytes, size_t size) {
	if (change == STORAGE_RECORD_BEGIN) {
		if (copy->stream != NULL) {
			fclose(copy->stream);
			free(copy->bytes);
		}
		*copy = (struct recording_copy){0};
		copy->stream = open_memstream(&copy->bytes, &copy->size);
	} else if (change == STORAGE_RECORD_ADD && copy->stream != NULL) {
		fwrite(bytes, 1, size, copy->stream);
	}
}

static void change_file(void *context, enum storage_change change, const char *name,
			const void *bytes, size_t size) {
	struct store *store = context;
	if (store->options.copy != NULL) {
		copy_recording(store->options.copy, change, bytes, size);
	}
	if (store->options.loop == NULL) {
		if (change == STORAGE_SET_ASIDE) {
			log_error("%s/%s %s, and is left out", store->options.folder, name,
				  (const char *)bytes);
		}
		return;
	}
	store->recording_has_gap &= change != STORAGE_RECORD_BEGIN;
	if (change > STORAGE_RECORD_BEGIN && store->recording_has_gap) {
		return;
	}
	bool adds = change == STORAGE_RECORD_ADD;
	struct task *task =
		adds && is_swamped(store) ? NULL : task_create(change, name, bytes, size);
	if (task == NULL && adds) {
		store->recording_has_gap = true;
		log_error("too much is waiting to be saved, so this game gets no replay");
		task = task_create(STORAGE_RECORD_END, "", NULL, 0);
	}
	if (task != NULL && change == STORAGE_REMOVE && strcmp(name, STORAGE_UNFINISHED) == 0) {
		task->claimed = store->claimed;
		store->claimed = RECORDING_NONE;
	}
	enqueue(store, task);
}

static void edit_file(void *context, const char *name, storage_editor *editor,
		      const char *argument) {
	struct store *store = context;
	if (store->options.loop != NULL) {
		struct task *task = task_create(STORAGE_WRITE, name, argument, strlen(argument));
		if (task != NULL) {
			task->editor = editor;
		}
		enqueue(store, task);
	}
}

static void unload(struct store *store, const char *next) {
	close_file(store);
	destroy_load(store->loaded);
	store->loaded = NULL;
	store->wanted[0] = '\0';
	store->load_is_stale = true;
	if (is_unfinished(next)) {
		recording_release(&store->claimed);
	}
}

static void load_now(struct store *store, const char *name) {
	unload(store, name);
	struct load *load = create_load(name);
	if (load != NULL) {
		fill_load(&(struct disk){store->options.folder}, store->options.outside_fd, load);
	}
	accept_load(store, load);
}

static void load_file(void *context, const char *name) {
	struct store *store = context;
	unload(store, name);
	if (name[0] != '\0' && store->options.loop == NULL) {
		load_now(store, name);
	} else if (name[0] != '\0') {
		TEXT_SET(store->wanted, "%s", name);
		submit(store);
	}
}

static bool is_loading(void *context) {
	const struct store *store = context;
	return store->wanted[0] != '\0';
}

static const struct loaded_file *find_loaded(const struct store *store, const char *name) {
	for (int i = 0; store->loaded != NULL && i < store->loaded->count; i++) {
		if (strcmp(store->loaded->files[i].name, name) == 0) {
			return &store->loaded->files[i];
		}
	}
	return NULL;
}

static enum storage_opened open_file(void *context, const char *name) {
	struct store *store = context;
	close_file(store);
	if (is_unfinished(name) && find_loaded(store, name) == NULL) {
		load_now(store, name);
	}
	const struct loaded_file *file = find_loaded(store, name);
	int error = 0;
	if (file != NULL) {
		store->contents = file->contents;
		error = file->error;
	} else if (strcmp(name, STORE_OUTSIDE_FILE) == 0) {
		store->fd = store->options.outside_fd;
	} else {
		store->fd = disk_open(&(struct disk){store->options.folder}, name);
		bool exists = store->fd >= 0 || file_exists(store->options.folder, name);
		error = store->fd >= 0 ? 0 : exists ? EACCES : ENOENT;
	}
	return error == 0 ? STORAGE_OPEN : error == ENOENT ? STORAGE_ABSENT : STORAGE_UNREADABLE;
}

static int32_t read_file(void *context, void *bytes, size_t size) {
	struct store *store = context;
	if (store->contents.bytes == NULL) {
		return file_read(&store->fd, bytes, size);
	}
	size = MIN(size, store->contents.size - store->position);
	memcpy(bytes, store->contents.bytes + store->position, size);
	store->position += size;
	return (int32_t)size;
}

static void seek_file(void *context, int64_t offset) {
	struct store *store = context;
	store->position = MIN((size_t)offset, store->contents.size);
	if (store->fd >= 0) {
		lseek(store->fd, offset, SEEK_SET);
	}
}

static int count_unfinished(void *context) {
	const struct store *store = context;
	return recording_count(&(struct disk){store->options.folder});
}

static int list_folder(void *context, const char *folder, char (*names)[STORAGE_NAME_SIZE],
		       int most) {
	const struct store *store = context;
	const struct load *load = store->loaded;
	bool is_folder = load != NULL && strcmp(load->name, folder) == 0 &&
			 find_loaded(store, folder) == NULL;
	int count = is_folder ? MIN(load->count, most) : 0;
	for (int i = 0; i < count; i++) {
		TEXT_SET(names[i], "%s", load->files[i].name);
	}
	return count;
}

static void follow_history(void *context, struct leaderboard *board) {
	struct store *store = context;
	store->board = board;
	/* A store that saves nothing is for a command that shows no scores. */
	if (store->options.loop != NULL && history_file_read(&(struct disk){store->options.folder},
							     board, UNINDEXED_AT_START_MAX)) {
		change_file(store, STORAGE_HISTORY_ADD, HISTORY_FILE, NULL, 0);
	}
}

static void give_date(void *context, char date[STORAGE_DATE_SIZE]) {
	const struct store *store = context;
	calendar_format(store->clock_is_guess ? 0 : time(NULL), date);
}

struct storage store_storage(struct store *store) {
	return (struct storage){
		.context = store,
		.change = change_file,
		.edit = edit_file,
		.load = load_file,
		.is_loading = is_loading,
		.open = open_file,
		.read = read_file,
		.seek = seek_file,
		.list = list_folder,
		.follow_history = follow_history,
		.count_unfinished = count_unfinished,
		.date = give_date,
	};
}
