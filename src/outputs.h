/*
 * The files that a run was asked for: --record, --screenshot and --wav. They are checked before
 * the game, and replace what has their names only if the whole run succeeds.
 */
#ifndef OUTPUTS_H
#define OUTPUTS_H

#include "baudcade/platform/output.h"
#include "baudcade/platform/store.h"
#include "options.h"

enum output_kind {
	OUTPUT_REPLAY,
	OUTPUT_SCREENSHOT,
	OUTPUT_SOUND,
	OUTPUT_KINDS,
};

/* NULL stands for a run that has none, in every call. */
struct outputs;

/* Returns false, having logged why, if one cannot be written or would overwrite an input. */
bool outputs_create(const struct options *options, struct outputs **created);

/* Each is NULL unless it was asked for. */
struct output *outputs_get(struct outputs *outputs, enum output_kind kind);
struct recording_copy *outputs_recording(struct outputs *outputs);

/* Writes out the replay and the screenshot. Returns false if that fails. */
bool outputs_flush(struct outputs *outputs);

/* Puts all of the files in place or none, and frees. Returns false, having logged why. */
bool outputs_finish(struct outputs *outputs, bool run_succeeded);

#endif
