#include "history_file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "baudcade/base/crc.h"
#include "baudcade/platform/file.h"
#include "baudcade/saves/history.h"

#define INDEX_FILE "history.index"
#define INDEX_VERSION 3
#define HISTORY_VERSION 1

/* So many bytes before the indexed length, which end in an entry's checksum, identify a history. */
#define MARK_SIZE 256

#define MIB(bytes) ((int)((bytes) / 1024 / 1024))

/* What is known of the history's first `size` bytes. */
struct digest {
	struct disk *disk;
	int fd; /* the history's, or -1 */
	struct leaderboard *board;
	int64_t size;
	int64_t imported; /* the CRC of the first release's file, when that was last taken in */
	int damaged;
	bool evicting; /* delete the replays of games that drop out */
	/* Stands in for the leaderboard, if it is set. */
	void (*give)(void *context, const char *entry);
	void *context;
};

static uint32_t mark_at(int fd, int64_t size) {
	char bytes[MARK_SIZE];
	int64_t start = MAX(size - MARK_SIZE, 0);
	ssize_t count = pread(fd, bytes, (size_t)(size - start), start);
	return crc_bytes(0, bytes, (size_t)MAX(count, 0));
}

static void read_index(struct digest *digest) {
	int fd = disk_open(digest->disk, INDEX_FILE);
	struct history_reader reader;
	history_open(&reader, file_read, &fd);
	const char *entry = fd >= 0 ? history_next(&reader) : NULL;
	struct leaderboard *board = digest->board;
	if (entry != NULL && history_is(entry, "index") &&
	    history_number(entry, "version") == INDEX_VERSION &&
	    history_number(entry, "mark") == mark_at(digest->fd, history_number(entry, "size"))) {
		int64_t count = history_number(entry, "games");
		digest->size = history_number(entry, "size");
		digest->imported = history_number(entry, "imported");
		while (board->count < SCORES_MAX && (entry = history_next(&reader)) != NULL) {
			board->count += score_read(&board->entries[board->count], entry);
		}
		if (board->count != count) {
			board->count = 0;
			digest->size = digest->imported = 0;
		}
	}
	if (fd >= 0) {
		close(fd);
	}
}

/* The index only saves time, so a failure to write it is no fault. */
static void write_index(const struct digest *digest) {
	char entry[HISTORY_ENTRY_SIZE];
	const struct leaderboard *board = digest->board;
	if (disk_check_room(digest->disk, (size_t)board->count * sizeof(struct score)) != 0) {
		return;
	}
	char path[PATH_MAX];
	struct output output;
	disk_begin(digest->disk, INDEX_FILE, path, &output);
	output.disposable = true;
	struct text text = TEXT_IN(entry);
	history_begin(&text, "index");
	history_add(&text, "version", "%d", INDEX_VERSION);
	history_add(&text, "size", "%" PRId64, digest->size);
	history_add(&text, "mark", "%" PRIu32, mark_at(digest->fd, digest->size));
	history_add(&text, "imported", "%" PRId64, digest->imported);
	history_add(&text, "games", "%d", board->count);
	history_end(&text);
	output_write(&output, entry, text.length);
	for (int i = 0; i < board->count; i++) {
		text = TEXT_IN(entry);
		score_write(&board->entries[i], &text);
		output_write(&output, entry, text.length);
	}
	output_commit(&output);
}

static void remove_replay(void *context, const struct score *score) {
	const struct digest *digest = context;
	if (digest->evicting && score->replay[0] != '\0') {
		disk_remove(digest->disk, score->replay);
	}
}

static void take(void *context, const char *entry) {
	struct digest *digest = context;
	if (history_is(entry, "import")) {
		digest->imported = history_number(entry, "checksum");
	} else if (digest->give != NULL) {
		digest->give(digest->context, entry);
	} else {
		leaderboard_take(digest->board, entry, remove_replay, digest);
	}
}

/* Reads on to the history's end. Returns false if it cannot be read. */
static bool catch_up(struct digest *digest) {
	struct history_reader reader;
	history_open(&reader, file_read, &digest->fd);
	lseek(digest->fd, digest->size, SEEK_SET);
	for (const char *entry; (entry = history_next(&reader)) != NULL;) {
		take(digest, entry);
	}
	digest->damaged += reader.damaged;
	digest->size += reader.chunk_offset;
	return !reader.failed;
}

/*
 * The first release's file stays as it is, for that release to go on with. An entry of ours holds
 * its checksum, so it is taken in again only if it changes. Returns true if it was taken in.
 */
static bool import(struct digest *digest, void (*give)(void *context, const char *entry),
		   void *context) {
	struct disk_contents old;
	int error = disk_read(digest->disk, HISTORY_OLD_FILE, HISTORY_OLD_SIZE_MAX, &old);
	uint32_t checksum = error == 0 ? crc_bytes(0, old.bytes, old.size) : 0;
	bool is_new = checksum != 0 && checksum != digest->imported;
	if (is_new) {
		if (!history_import(old.bytes, old.size, give, context)) {
			disk_tell(digest->disk,
				  "The file \"%s\" is damaged. The games that can still be read "
				  "are kept.",
				  HISTORY_OLD_FILE);
		}
		char entry[HISTORY_VALUE_SIZE];
		struct text text = TEXT_IN(entry);
		history_begin(&text, "import");
		history_add(&text, "file", HISTORY_OLD_FILE);
		history_add(&text, "checksum", "%" PRIu32, checksum);
		history_end(&text);
		give(context, entry);
	}
	free(old.bytes);
	return is_new;
}

bool history_file_read(struct disk *disk, struct leaderboard *board, int64_t most) {
	struct digest digest = {disk, disk_open(disk, HISTORY_FILE), board};
	board->count = 0;
	int64_t lacking = 0;
	if (digest.fd >= 0) {
		read_index(&digest);
		lacking = lseek(digest.fd, 0, SEEK_END) - digest.size;
		if (lacking <= most) {
			catch_up(&digest);
		}
		close(digest.fd);
	}
	return lacking > most || import(&digest, take, &digest) || lacking > 0;
}

static void tell_damage(const struct digest *digest) {
	if (digest->damaged > 0) {
		disk_tell(digest->disk,
			  "The history is damaged in %d place%s. All other games are kept.",
			  digest->damaged, digest->damaged == 1 ? "" : "s");
	}
}

static int list_entries(void *source, history_taker *give, void *context) {
	struct disk *disk = source;
	/* Each reading finds the same damage. */
	disk->news_count = 0;
	struct digest digest = {disk, disk_open(disk, HISTORY_FILE), .give = give,
				.context = context};
	int error = digest.fd < 0 && errno != ENOENT ? errno : 0;
	if (digest.fd >= 0) {
		error = catch_up(&digest) ? 0 : errno;
		close(digest.fd);
	}
	import(&digest, give, context);
	tell_damage(&digest);
	return error;
}

int history_file_games(struct disk *disk, history_taker *give, void *context) {
	return history_games(list_entries, disk, give, context);
}

static int append(struct digest *digest, const char *entries) {
	char start[HISTORY_VALUE_SIZE];
	struct text text = TEXT_IN(start);
	char last = '\n';
	if (digest->size == 0) {
		history_begin(&text, "history");
		history_add(&text, "version", "%d", HISTORY_VERSION);
		history_end(&text);
	} else if (pread(digest->fd, &last, 1, digest->size - 1) == 1 && last != '\n') {
		text_add(&text, "\n");
	}
	int error = disk_append(digest->fd, start, text.length);
	error = error != 0 ? error : disk_append(digest->fd, entries, strlen(entries));
	if (error == 0 && fsync(digest->fd) < 0) {
		error = errno;
	}
	if (error == 0 && digest->size == 0) {
		char path[PATH_MAX];
		error = output_flush_folder_of(disk_path(digest->disk, HISTORY_FILE, path));
	}
	return error != 0 || catch_up(digest) ? error : EIO;
}

static void hold(void *context, const char *entry) {
	fputs(entry, context);
}

static int append_import(struct digest *digest) {
	char *entries = NULL;
	size_t size = 0;
	FILE *pending = open_memstream(&entries, &size);
	if (pending == NULL) {
		return errno;
	}
	bool is_new = import(digest, hold, pending);
	int error = fclose(pending) != 0 ? errno : 0;
	if (error == 0 && is_new) {
		error = append(digest, entries);
	}
	free(entries);
	return error;
}

/* Goes through the history, leaving out so many bytes of people's and of computers' games. */
static bool copy_without(struct digest *digest, int64_t excess[2], struct output *output) {
	struct history_reader reader;
	history_open(&reader, file_read, &digest->fd);
	lseek(digest->fd, 0, SEEK_SET);
	for (const char *entry; (entry = history_next(&reader)) != NULL;) {
		struct score score;
		if (score_read(&score, entry) && excess[score.bot] > 0 &&
		    leaderboard_find(digest->board, score.id) == NULL) {
			excess[score.bot] -= (int64_t)strlen(entry) + 1;
		} else if (output != NULL) {
			output_write(output, entry, strlen(entry));
			output_write(output, "\n", 1);
		}
	}
	return !reader.failed;
}

/* A person's game goes only once all of the computers' are gone, which a first pass finds out. */
static void trim(struct digest *digest) {
	if (disk_check_room(digest->disk, HISTORY_SIZE_TRIMMED) != 0) {
		return;
	}
	int64_t wanted = digest->size - HISTORY_SIZE_TRIMMED;
	int64_t left[2] = {0, wanted};
	copy_without(digest, left, NULL);
	char path[PATH_MAX];
	struct output output;
	disk_begin(digest->disk, HISTORY_FILE, path, &output);
	output_check(&output, copy_without(digest, (int64_t[]){left[1], wanted}, &output));
	int fd = output_commit(&output) == 0 ? disk_open(digest->disk, HISTORY_FILE) : -1;
	if (fd >= 0) {
		close(digest->fd);
		digest->fd = fd;
		digest->size = lseek(fd, 0, SEEK_END);
		disk_tell(digest->disk,
			  "The history reached %d MiB, so %s oldest games were dropped. All "
			  "records are kept.",
			  MIB(HISTORY_SIZE_MAX), left[1] > 0 ? "its" : "the computer's");
	}
}

static int open_to_append(const struct disk *disk) {
	char path[PATH_MAX];
	int flags = O_RDWR | O_APPEND | O_NONBLOCK;
	int fd = open(disk_path(disk, HISTORY_FILE, path), flags | O_NOFOLLOW | O_CLOEXEC);
	return fd < 0 && errno == ENOENT ? disk_create(disk, HISTORY_FILE, flags) : fd;
}

int history_file_add(struct disk *disk, const char *entries, struct leaderboard *board) {
	struct digest digest = {disk, open_to_append(disk), board};
	if (digest.fd < 0) {
		return errno;
	}
	board->count = 0;
	read_index(&digest);
	int error = catch_up(&digest) ? append_import(&digest) : EIO;
	if (error == 0 && entries[0] != '\0') {
		digest.evicting = true;
		error = append(&digest, entries);
	}
	if (error == 0 && digest.size > HISTORY_SIZE_MAX) {
		trim(&digest);
	}
	if (error == 0) {
		tell_damage(&digest);
		write_index(&digest);
	}
	close(digest.fd);
	return error;
}

/* Of a replay that may be deleted. A favourite's is outside the budget, and counts as none. */
static int64_t replay_size(const struct disk *disk, const struct score *score) {
	char path[PATH_MAX];
	struct stat status;
	return score->replay[0] != '\0' && score->favourite != FAVOURITE_YES &&
			       stat(disk_path(disk, score->replay, path), &status) == 0
		       ? status.st_size
		       : 0;
}

/* Replays go in the order of this: 0 for a computer's, 1 for no place, then from the last place. */
static int eviction_rank(const struct leaderboard *board, const struct score *score) {
	int place = leaderboard_place(board, score);
	return score->bot ? 0 : place == 0 ? 1 : SCORES_BEST + 2 - place;
}

void history_file_limit_replays(struct disk *disk, const struct leaderboard *board,
				int64_t budget) {
	int64_t total = 0;
	for (int i = 0; i < board->count; i++) {
		total += replay_size(disk, &board->entries[i]);
	}
	int removed = 0;
	for (int level = 0; level <= SCORES_BEST + 1 && total > budget; level++) {
		for (int i = 0; i < board->count && total > budget; i++) {
			const struct score *score = &board->entries[i];
			int64_t size =
				eviction_rank(board, score) == level ? replay_size(disk, score) : 0;
			if (size > 0 && disk_remove(disk, score->replay) == 0) {
				total -= size;
				removed++;
			}
		}
	}
	if (removed > 0) {
		disk_tell(disk, "Replays may take %d MiB, so the %d least important made way.",
			  MIB(budget), removed);
	}
}

bool history_file_drop_bot_replays(const struct disk *disk, const struct leaderboard *board) {
	bool freed = false;
	for (int i = 0; i < board->count; i++) {
		const struct score *score = &board->entries[i];
		freed |= score->bot && replay_size(disk, score) > 0 &&
			 disk_remove(disk, score->replay) == 0;
	}
	return freed;
}
