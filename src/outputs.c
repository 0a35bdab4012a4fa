#include "outputs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "baudcade/platform/config.h"
#include "baudcade/platform/file.h"
#include "baudcade/platform/log.h"

static const struct {
	const char *option;
	const char *noun;
} kinds[OUTPUT_KINDS] = {
	[OUTPUT_REPLAY] = {"--record", "the replay"},
	[OUTPUT_SCREENSHOT] = {"--screenshot", "the screenshot"},
	[OUTPUT_SOUND] = {"--wav", "the sound"},
};

struct outputs {
	struct output files[OUTPUT_KINDS]; /* one with no name was not asked for */
	struct recording_copy recording;
};

static void log_failure(const struct outputs *outputs, enum output_kind kind, const char *cause) {
	log_error("cannot write %s to %s: %s; give %s another file", kinds[kind].noun,
		  outputs->files[kind].name, cause, kinds[kind].option);
}

/* Neither need exist yet. */
static bool are_one(const struct output *a, const struct output *b) {
	char folders[2][PATH_MAX];
	return file_is_same(a->path, b->path) ||
	       (strcmp(file_name(a->path), file_name(b->path)) == 0 &&
		file_is_same(file_folder(a->path, folders[0]), file_folder(b->path, folders[1])));
}

/* Returns what the file already is to this run, or NULL. */
static const char *find_clash(const struct outputs *outputs, enum output_kind kind,
			      const struct options *options) {
	const struct output *output = &outputs->files[kind];
	if (!output->regular) {
		return NULL;
	}
	if (options->file != NULL && file_is_same(output->path, options->file)) {
		return "it is the replay that is to be played";
	}
	if (file_is_same(output->path,
			 options->config != NULL ? options->config : CONFIG_DEFAULT_PATH)) {
		return "it is the settings file";
	}
	if (store_owns(options->state_dir, output->path)) {
		return "it is one of the state directory's own files";
	}
	for (enum output_kind other = 0; other < kind; other++) {
		if (outputs->files[other].name != NULL && are_one(output, &outputs->files[other])) {
			return "another option names it too";
		}
	}
	return NULL;
}

bool outputs_create(const struct options *options, struct outputs **created) {
	const char *names[OUTPUT_KINDS] = {options->record, options->screenshot, options->wav};
	*created = NULL;
	for (enum output_kind kind = 0; kind < OUTPUT_KINDS; kind++) {
		if (names[kind] == NULL) {
			continue;
		}
		*created = *created != NULL ? *created : calloc(1, sizeof(**created));
		if (*created == NULL) {
			log_error("there is not enough memory for %s", kinds[kind].option);
			return false;
		}
		struct output *output = &(*created)->files[kind];
		int error = output_init(output, names[kind]);
		/* The state directory is made on demand, so a name in it is as good as any. */
		if (error == ENOENT && store_make_folder_for(options->state_dir, names[kind])) {
			error = output_init(output, names[kind]);
		}
		const char *cause =
			error != 0 ? strerror(error) : find_clash(*created, kind, options);
		if (cause != NULL) {
			log_failure(*created, kind, cause);
			free(*created);
			*created = NULL;
			return false;
		}
	}
	return true;
}

struct output *outputs_get(struct outputs *outputs, enum output_kind kind) {
	return outputs != NULL && outputs->files[kind].name != NULL ? &outputs->files[kind] : NULL;
}

struct recording_copy *outputs_recording(struct outputs *outputs) {
	return outputs_get(outputs, OUTPUT_REPLAY) != NULL ? &outputs->recording : NULL;
}

bool outputs_flush(struct outputs *outputs) {
	if (outputs == NULL) {
		return true;
	}
	struct output *replay = &outputs->files[OUTPUT_REPLAY];
	FILE *copy = outputs->recording.stream;
	if (copy != NULL) {
		output_check(replay, fflush(copy) == 0 && !ferror(copy));
		output_write(replay, outputs->recording.bytes, outputs->recording.size);
	} else if (replay->name != NULL) {
		log_info("no game was played, so %s was not written", replay->name);
	}
	return output_flush(replay) == 0 && output_flush(&outputs->files[OUTPUT_SCREENSHOT]) == 0;
}

bool outputs_finish(struct outputs *outputs, bool run_succeeded) {
	if (outputs == NULL) {
		return true;
	}
	bool good = true;
	for (enum output_kind kind = 0; kind < OUTPUT_KINDS; kind++) {
		struct output *output = &outputs->files[kind];
		if (run_succeeded && good) {
			output_commit(output);
		}
		output_discard(output);
		if (output->error != 0) {
			log_failure(outputs, kind, strerror(output->error));
			good = false;
		}
	}
	if (outputs->recording.stream != NULL) {
		fclose(outputs->recording.stream);
	}
	free(outputs->recording.bytes);
	free(outputs);
	return good;
}
