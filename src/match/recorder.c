#include "baudcade/match/recorder.h"

#include <inttypes.h>

static void change(const struct recorder *recorder, enum recording_step step, const char *name) {
	recorder->sink(recorder->context, step, name, NULL, 0);
}

static void hand_over(struct recorder *recorder) {
	recorder->sink(recorder->context, RECORDING_ADD, "", recorder->buffer,
		       recorder->text.length);
	recorder->size += (int64_t)recorder->text.length;
	recorder->text = TEXT_IN(recorder->buffer);
}

void recorder_begin(struct recorder *recorder, recorder_sink *sink, void *context,
		    const struct match_config *config) {
	*recorder = (struct recorder){sink, context, .active = true};
	recorder->text = TEXT_IN(recorder->buffer);
	change(recorder, RECORDING_BEGIN, "");
	replay_write_header(&recorder->text, config);
}

/* A game that outgrows the format is kept up to there. */
static bool has_room(struct recorder *recorder, const struct match *match) {
	bool room = match->now <= REPLAY_TIME_MAX &&
		    recorder->size + 2 * (int64_t)sizeof(recorder->buffer) <= REPLAY_SIZE_MAX;
	if (!room && !recorder->full) {
		recorder->full = true;
		text_add(&recorder->text, "# The game went on, but a replay can hold no more.\n");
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
	recorder->unflushed = true;
	if (recorder->text.length + REPLAY_LINE_SIZE > sizeof(recorder->buffer)) {
		hand_over(recorder);
	}
}

void recorder_flush(struct recorder *recorder) {
	if (recorder->active) {
		hand_over(recorder);
		change(recorder, RECORDING_FLUSH, "");
	}
	recorder->unflushed = false;
	recorder->flush_due = 0;
}

int64_t recorder_deadline(const struct recorder *recorder) {
	return recorder->active && recorder->flush_due != 0 ? recorder->flush_due : TIME_NEVER;
}

void recorder_tick(struct recorder *recorder, int64_t now) {
	if (recorder->unflushed && recorder->flush_due == 0) {
		recorder->flush_due = now + RECORDER_FLUSH_MS;
	} else if (now >= recorder_deadline(recorder)) {
		recorder_flush(recorder);
	}
}

void recorder_suspend(struct recorder *recorder) {
	if (recorder->active) {
		recorder->active = false;
		hand_over(recorder);
		change(recorder, RECORDING_SUSPEND, "");
	}
}

void recorder_seal(struct recorder *recorder, const struct match *match) {
	if (has_room(recorder, match)) {
		replay_write_end(&recorder->text, match);
	}
	hand_over(recorder);
}

void recorder_end(struct recorder *recorder, const char *name) {
	recorder->active = false;
	change(recorder, RECORDING_END, name);
}
