#include "notation.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "baudcade/games/list.h"
#include "baudcade/match/replay.h"
#include "baudcade/platform/file.h"
#include "baudcade/platform/log.h"

/* Of a file that holds a string, this much is read. The position is at its start. */
#define STRING_SIZE 16384

#define PART_SIZE 2048

static int open_file(const char *path) {
	int fd = file_open(path, REPLAY_SIZE_MAX);
	if (fd < 0) {
		log_error("%.200s: %s", path,
			  errno == EFBIG ? "a replay may have 64 MiB at most" : strerror(errno));
	}
	return fd;
}

static bool report(const char *path, const struct replay_reader *reader) {
	log_error("%s:%d: %s", path, reader->parser.problem.line, reader->parser.problem.cause);
	return false;
}

static const struct game *game_that_recognises(const char *string) {
	for (int i = 0; games[i] != NULL; i++) {
		if (games[i]->notation != NULL && games[i]->notation->recognise(string)) {
			return games[i];
		}
	}
	return NULL;
}

static bool read_string(const char *source, const char *string, struct match_config *config) {
	const struct game *game = game_that_recognises(string);
	struct game_problem problem;
	match_config_init(config, game, 0);
	struct text position = TEXT_IN(config->setup.position);
	if (!game->notation->read(string, &position, &problem) ||
	    !game_check_position(game, position.chars, &problem)) {
		log_error("%s: %s", source, problem.cause);
		return false;
	}
	return true;
}

/* The start of a file, which may be a pipe, and then the rest of it. */
struct peeked_file {
	int fd;
	size_t size, next;
	char start[STRING_SIZE];
};

static int32_t read_peeked(void *context, void *bytes, size_t size) {
	struct peeked_file *file = context;
	if (file->next == file->size) {
		return file_read(&file->fd, bytes, size);
	}
	size = MIN(size, file->size - file->next);
	memcpy(bytes, file->start + file->next, size);
	file->next += size;
	return (int32_t)size;
}

/* A line of a replay may hold such a string too, but never its first word. */
static bool starts_with_string(const char *text) {
	char copy[STRING_SIZE];
	TEXT_SET(copy, "%s", text);
	char *rest = text_trim(copy);
	char *line = text_next_line(&rest);
	return line != NULL && game_that_recognises(text_next_word(&line)) != NULL;
}

static bool read_file(const char *path, const struct game *game, struct mode_file *mode,
		      bool *is_mode) {
	struct match_config *config = &mode->config;
	struct peeked_file file = {open_file(path)};
	if (file.fd < 0) {
		return false;
	}
	int32_t size = file_read(&file.fd, file.start, sizeof(file.start) - 1);
	file.size = (size_t)MAX(size, 0);
	bool good;
	if (starts_with_string(file.start)) {
		good = read_string(path, file.start, config);
	} else if (strcasestr(file.start, REPLAY_MAGIC) == NULL) {
		struct config_problem problem;
		good = *is_mode = mode_file_read(mode, game, read_peeked, &file, &problem);
		if (!good) {
			log_error("%s:%d: %s", path, problem.line, problem.cause);
		}
	} else {
		struct replay_reader reader;
		replay_open(&reader, read_peeked, &file);
		*config = reader.config;
		good = reader.has_config || report(path, &reader);
	}
	close(file.fd);
	return good;
}

bool notation_read_position(const char *argument, const struct game *game, struct mode_file *file,
			    bool *is_mode) {
	struct match_config *config = &file->config;
	game = game != NULL ? game : games[0];
	*is_mode = false;
	bool is_string = game_that_recognises(argument) != NULL && access(argument, F_OK) != 0;
	if (!(is_string ? read_string("--position", argument, config)
			: read_file(argument, game, file, is_mode))) {
		return false;
	}
	if (config->game != game) {
		log_error("--position: this position is for %s, not %s", config->game->title,
			  game->title);
	}
	return config->game == game;
}

static void write_part(const struct match *match, void *writer, bool last, FILE *out) {
	char part[PART_SIZE];
	struct text text = TEXT_IN(part);
	match->config.game->notation->write(writer, match->seats[match->config.viewer].state, last,
					    &text);
	fputs(part, out);
}

/* A replay that turns out to be wrong prints nothing, so the string is gathered first. */
static bool print_game(const char *path, struct replay_reader *reader) {
	char *string = NULL;
	size_t size = 0;
	FILE *out = open_memstream(&string, &size);
	void *memory = calloc(1, match_memory_size());
	void *writer = calloc(1, reader->config.game->notation->writer_size);
	bool good = out != NULL && memory != NULL && writer != NULL;
	if (good) {
		struct match match;
		match_init(&match, memory, (struct match_observer){0});
		match_start(&match, &reader->config);
		do {
			write_part(&match, writer, false, out);
		} while (replay_play_step(reader, &match, TIME_NEVER));
		replay_finish(reader, &match);
		write_part(&match, writer, true, out);
	}
	if ((out != NULL && fclose(out) != 0) || !good) {
		log_error("there is not enough memory to write the game");
		good = false;
	}
	good = good && (reader->step != REPLAY_FAILED || report(path, reader));
	if (good) {
		puts(string);
	}
	free(string);
	free(writer);
	free(memory);
	return good;
}

static bool can_write(const char *path, const struct match_config *config, const char *name) {
	const struct game_notation *notation = config->game->notation;
	if (notation == NULL || strcmp(notation->name, name) != 0) {
		log_error("%s: this is a replay of %s, which has no %s", path, config->game->title,
			  name);
		return false;
	}
	if (config->seats[config->viewer].kind == SEAT_REMOTE) {
		log_error("%s: this player was on another console; use the replay from there",
			  path);
		return false;
	}
	return true;
}

bool notation_print_replay(const char *path, const char *name) {
	int fd = open_file(path);
	if (fd < 0) {
		return false;
	}
	struct replay_reader reader;
	bool good = (replay_open(&reader, file_read, &fd) || report(path, &reader)) &&
		    can_write(path, &reader.config, name) && print_game(path, &reader);
	close(fd);
	return good;
}
