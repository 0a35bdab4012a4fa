#include "holder.h"

#include <limits.h>
#include <linux/major.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/file.h"

/* How the name begins: the static file may still be called baudcade-armv7. */
#define GAME "baudcade"

static struct holder identify(const char *root, int pid) {
	char name[FILE_VALUE_SIZE];
	file_value(name, "%s/proc/%d/comm", root, pid);
	struct holder holder = {pid, .is_game = strncmp(name, GAME, strlen(GAME)) == 0};
	TEXT_SET(holder.name, "%s", name);
	return holder;
}

/* The number on the first line that fits a format with one %d, and has `part` in it; or 0. */
static int find_number(const char *path, const char *format, const char *part) {
	FILE *file = fopen(path, "re");
	if (file == NULL) {
		return 0;
	}
	int number = 0;
	char line[FILE_VALUE_SIZE];
	while (number == 0 && fgets(line, sizeof(line), file) != NULL) {
		if (strstr(line, part) != NULL) {
			sscanf(line, format, &number);
		}
	}
	fclose(file);
	return number;
}

/* A line reads "1: FLOCK  ADVISORY  WRITE 312 00:05:87 0 EOF". */
struct holder holder_of_lock(const char *root, const char *path) {
	struct stat status;
	if (stat(path, &status) < 0) {
		return (struct holder){0};
	}
	char inode[64];
	TEXT_SET(inode, " %02x:%02x:%ju ", major(status.st_dev), minor(status.st_dev),
		 (uintmax_t)status.st_ino);
	char locks[PATH_MAX];
	TEXT_SET(locks, "%s/proc/locks", root);
	return identify(root, find_number(locks, "%*d: FLOCK %*s %*s %d", inode));
}

struct holder holder_of_file(const char *root, const char *path) {
	int pid = 0;
	glob_t links = file_find(root, "/proc/[0-9]*/fd/*");
	for (size_t i = 0; i < links.gl_pathc && pid == 0; i++) {
		char target[PATH_MAX] = "";
		if (readlink(links.gl_pathv[i], target, sizeof(target) - 1) > 0 &&
		    strcmp(target, path) == 0) {
			sscanf(links.gl_pathv[i] + strlen(root), "/proc/%d", &pid);
		}
	}
	globfree(&links);
	return identify(root, pid);
}

struct holder holder_of_display(const char *root) {
	char value[FILE_VALUE_SIZE];
	unsigned showing;
	struct holder holder = {0};
	if (sscanf(file_value(value, "%s/sys/class/tty/tty0/active", root), "tty%u", &showing) !=
	    1) {
		return holder;
	}
	glob_t processes = file_find(root, "/proc/[0-9]*/stat");
	for (size_t i = 0; i < processes.gl_pathc; i++) {
		int pid;
		unsigned terminal;
		if (sscanf(file_value(value, "%s", processes.gl_pathv[i]),
			   "%d (" GAME "%*s %*c %*d %*d %*d %u", &pid, &terminal) == 2 &&
		    terminal == makedev(TTY_MAJOR, showing) && pid != getpid()) {
			holder = identify(root, pid);
		}
	}
	globfree(&processes);
	return holder;
}

struct holder holder_of_sound(const char *root, int *card) {
	struct holder holder = {0};
	glob_t streams = file_find(root, "/proc/asound/card[0-9]*/pcm*p/sub*/status");
	for (size_t i = 0; i < streams.gl_pathc && !holder.is_game; i++) {
		/* The owner is a thread, with a name of its own. */
		int thread = find_number(streams.gl_pathv[i], "owner_pid : %d", "");
		if (thread != 0) {
			char status[PATH_MAX];
			TEXT_SET(status, "%s/proc/%d/status", root, thread);
			holder = identify(root, find_number(status, "Tgid: %d", ""));
			sscanf(streams.gl_pathv[i] + strlen(root), "/proc/asound/card%d", card);
		}
	}
	globfree(&streams);
	return holder;
}
