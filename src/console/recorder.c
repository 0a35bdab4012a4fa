#include "recorder.h"

#include <inttypes.h>

#include "baudcade/base/crc.h"

static void flush(struct recorder *recorder) {
	recorder->storage->change(recorder->storage->context, STORAGE_RECORD_ADD, "",
				  recorder->buffer, recorder->text.length);
	recorder->size += (int64_t)recorder->text.length;
	recorder->crc = crc_bytes(recorder->crc, recorder->buffer, recorder->text.length);
	recorder->text = TEXT_IN(recorder->buffer);
}

void recorder_begin(struct recorder *recorder, const struct storage *storage,
		    const struct match_plan *plan) {
	*recorder = (struct recorder){.storage = storage, .active = true};
	recorder->text = TEXT_IN(recorder->buffer);
	storage->change(storage->context, STORAGE_RECORD_BEGIN, "", NULL, 0);
	replay_write_header(&recorder->text, plan);
}

/* A game that outgrows the format is kept up to there. */
static bool has_room(struct recorder *recorder, const struct match *match) {
	bool room = match->now <= REPLAY_TIME_MAX &&
		    recorder->size + 2 * (int64_t)sizeof(recorder->buffer) <= REPLAY_SIZE_MAX;
	if (!room && !recorder->full) {
		recorder->full = true;
		text_add(&recorder->text, "end %" PRId64 "\n", MIN(match->now, REPLAY_TIME_MAX));
	}
	return !recorder->full;
}

void recorder_add(struct recorder *recorder, const struct match *match,
		  const struct match_event *event) {
	if (!recorder->active || !has_room(recorder, match)) {
		return;
	}
	replay_write_event(&recorder->text, match, event);
	if (recorder->text.length + REPLAY_LINE_SIZE > sizeof(recorder->buffer)) {
		flush(recorder);
	}
}

void recorder_seal(struct recorder *recorder, const struct match *match) {
	if (has_room(recorder, match)) {
		replay_write_end(&recorder->text, match);
	}
	flush(recorder);
}

void recorder_end(struct recorder *recorder, const char *name) {
	recorder->active = false;
	recorder->storage->change(recorder->storage->context, STORAGE_RECORD_END, name, NULL, 0);
}
