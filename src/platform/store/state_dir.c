/* What other commands and options need to know of a state directory, with no store running. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "baudcade/platform/file.h"
#include "baudcade/platform/log.h"
#include "baudcade/platform/store.h"
#include "history_file.h"

/* With each go its index and the copies that were set aside. */
static const char *const own_names[] = {"history", "scores",  "choices",
					"pads",    "players", "gamecontrollerdb.txt"};

static bool is_own_name(const char *name) {
	for (size_t i = 0; i < ARRAY_LENGTH(own_names); i++) {
		size_t length = strlen(own_names[i]);
		/* FAT takes no notice of case. */
		if (strncasecmp(name, own_names[i], length) == 0 &&
		    (name[length] == '\0' || text_equal(name + length, ".index") ||
		     strncmp(name + length, ".aside-", strlen(".aside-")) == 0)) {
			return true;
		}
	}
	return name[0] == '.' || strcmp(name, "replays") == 0;
}

bool store_owns(const char *folder, const char *path) {
	const struct disk disk = {folder};
	char parent[PATH_MAX];
	char inner[PATH_MAX];
	file_folder(path, parent);
	if (file_is_same(parent, folder)) {
		return is_own_name(file_name(path));
	}
	return file_exists(parent, file_name(path)) &&
	       (file_is_same(parent, disk_path(&disk, "replays", inner)) ||
		file_is_same(parent, disk_path(&disk, "mazes", inner)));
}

bool store_make_folder_for(const char *folder, const char *path) {
	size_t length = strlen(folder);
	return strncmp(path, folder, length) == 0 &&
	       file_name(path) == path + length + strspn(path + length, "/") &&
	       file_name(path) > path && disk_make_folders(&(struct disk){folder}, "") == 0;
}

int store_read_history(const char *folder, void (*take)(void *context, const char *entry),
		       void *context) {
	struct disk disk = {folder};
	int error = history_file_games(&disk, take, context);
	for (int i = 0; i < disk.news_count; i++) {
		log_info("%s", disk.news[i]);
	}
	return error;
}
