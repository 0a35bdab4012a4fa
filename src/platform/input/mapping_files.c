#include "mapping_files.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "baudcade/base/lines.h"
#include "baudcade/input/sdl_mapping.h"
#include "baudcade/platform/file.h"

#define VARIABLE "SDL_GAMECONTROLLERCONFIG"
#define FILE_NAME "gamecontrollerdb.txt"

/* The public database, for all platforms, has 0.6 MiB. */
#define FILE_MIB_MAX 4
#define FILE_SIZE_MAX ((int64_t)FILE_MIB_MAX * 1024 * 1024)

/* Beside the program, as in the build folder and on a MiSTer; or where `make install` puts it. */
static const char *const installed_folders[] = {"", "../share/baudcade/"};

PRINTF_LIKE(2) static void add_problem(struct evdev_entry *entry, const char *format, ...) {
	if (entry->problem_count++ < EVDEV_PROBLEMS_KEPT) {
		struct text text = TEXT_IN(entry->problems[entry->problem_count - 1]);
		va_list arguments;
		va_start(arguments, format);
		text_add_list(&text, format, arguments);
		va_end(arguments);
		text_make_printable(text.chars);
	}
}

static bool search_lines(struct evdev_entry *entry, const char *name, bool from_owner,
			 lines_source *source, void *context) {
	struct sdl_search search;
	struct lines lines;
	sdl_search_init(&search, &entry->description, from_owner);
	lines_init(&lines, source, context, FILE_SIZE_MAX);
	do {
		for (char *line = lines_next(&lines); line != NULL; line = lines_next(&lines)) {
			char chars[EVDEV_PATH_SIZE];
			struct text cause = TEXT_IN(chars);
			struct sdl_mapping mapping;
			enum sdl_line result = sdl_mapping_parse(&mapping, line, &cause);
			if (result == SDL_LINE_MAPPING) {
				sdl_search_offer(&search, &mapping);
			} else if (result == SDL_LINE_BAD) {
				add_problem(entry, "%s:%d is skipped: %s", name, lines.number,
					    chars);
			}
		}
		if (lines.fault[0] != '\0') {
			add_problem(entry, "%s:%d is skipped: %s", name, lines.number, lines.fault);
		}
	} while (lines_skip_long_line(&lines));

	if (sdl_search_finish(&search, &entry->description.mapping)) {
		TEXT_SET(entry->mapping_source, "%s", name);
		return true;
	}
	if (from_owner && search.rank > 0 && !search.ambiguous) {
		add_problem(
			entry,
			"%s: \"%s\" is skipped: it needs a and four directions that the pad has",
			name, search.best.name);
	}
	return false;
}

static int32_t read_string(void *context, void *bytes, size_t size) {
	const char **rest = context;
	size_t length = strnlen(*rest, size);
	memcpy(bytes, *rest, length);
	*rest += length;
	return (int32_t)length;
}

static bool search_variable(struct evdev_entry *entry) {
	const char *rest = getenv(VARIABLE);
	return rest != NULL && search_lines(entry, VARIABLE, true, read_string, (void *)&rest);
}

static bool search_file(struct evdev_entry *entry, const char *path, bool from_owner) {
	/* Opening a named pipe would hold up every device, and the exit, until it had a writer. */
	struct stat status;
	if (stat(path, &status) == 0 && S_ISFIFO(status.st_mode)) {
		add_problem(entry, "%s is skipped: it is not a regular file", path);
		return false;
	}
	int fd = file_open(path, FILE_SIZE_MAX);
	if (fd < 0 && errno == EFBIG) {
		add_problem(entry, "%s is skipped: it is larger than %d MiB", path, FILE_MIB_MAX);
	} else if (fd < 0 && errno != ENOENT) {
		add_problem(entry, "%s is skipped: %s", path, strerror(errno));
	}
	if (fd < 0) {
		return false;
	}
	bool found = search_lines(entry, path, from_owner, file_read, &fd);
	close(fd);
	return found;
}

static void search_installed(struct evdev_entry *entry) {
	char program[PATH_MAX] = "";
	if (readlink("/proc/self/exe", program, sizeof(program) - 1) < 0) {
		return;
	}
	for (size_t i = 0; i < ARRAY_LENGTH(installed_folders); i++) {
		char path[PATH_MAX];
		TEXT_SET(path, "%.*s%s" FILE_NAME, (int)(file_name(program) - program), program,
			 installed_folders[i]);
		if (search_file(entry, path, false)) {
			return;
		}
	}
}

void mapping_files_search(const char *state_dir, struct evdev_entry *entry) {
	struct input_device *device = &entry->description;
	char path[PATH_MAX];
	TEXT_SET(path, "%s/" FILE_NAME, state_dir);
	if (search_variable(entry) || search_file(entry, path, true)) {
		return;
	}
	/*
	 * The database comes last. Its numbers are those of some other kernel, and it takes the
	 * common SNES-style pad for an Elecom that has the same ids and name.
	 */
	if (pad_mapping_from_driver(&device->mapping, device)) {
		TEXT_SET(entry->mapping_source, "its kernel driver");
	} else if (pad_mapping_from_model(&device->mapping, device)) {
		TEXT_SET(entry->mapping_source, "the built-in list");
	} else {
		search_installed(entry);
	}
}
