#include "baudcade/match/undo.h"

#include <string.h>

/*
 * A step has its whole length before and after it, so that the log can be walked from either end.
 * Between them are runs: a count of bytes that are the same, a count that differ, and their XORs.
 */
#define LENGTH_SIZE sizeof(uint16_t)
#define STEP_SIZE_MAX (2 * UNDO_CHECKPOINT_SIZE_MAX)

static size_t length_at(const struct undo_log *log, size_t offset) {
	uint16_t length;
	memcpy(&length, log->steps + offset, LENGTH_SIZE);
	return length;
}

void undo_log_start(struct undo_log *log, const void *checkpoint, size_t size, int depth_max) {
	log->size = size;
	log->depth_max = depth_max;
	log->depth = 0;
	log->at = log->end = 0;
	memcpy(log->current, checkpoint, size);
}

static void forget_oldest(struct undo_log *log, int count) {
	size_t start = 0;
	for (int i = 0; i < count; i++) {
		start += length_at(log, start);
	}
	log->depth -= count;
	log->at -= start;
	memmove(log->steps, log->steps + start, log->at);
}

void undo_log_add(struct undo_log *log, const void *checkpoint) {
	if (log->at + STEP_SIZE_MAX > UNDO_STEPS_SIZE) {
		forget_oldest(log, log->depth / 8);
	} else if (log->depth == log->depth_max) {
		forget_oldest(log, 1);
	}
	const unsigned char *next = checkpoint;
	unsigned char *step = log->steps + log->at;
	unsigned char *out = step + LENGTH_SIZE;
	for (size_t i = 0; i < log->size;) {
		unsigned char *same = out++;
		unsigned char *different = out++;
		*same = *different = 0;
		for (; i < log->size && *same < UINT8_MAX && next[i] == log->current[i]; i++) {
			++*same;
		}
		for (; i < log->size && *different < UINT8_MAX && next[i] != log->current[i]; i++) {
			++*different;
			*out++ = next[i] ^ log->current[i];
		}
	}
	uint16_t length = (uint16_t)((size_t)(out - step) + LENGTH_SIZE);
	memcpy(step, &length, LENGTH_SIZE);
	memcpy(out, &length, LENGTH_SIZE);
	memcpy(log->current, checkpoint, log->size);
	log->end = log->at += length;
	log->depth++;
}

static void apply_step(struct undo_log *log, size_t offset) {
	const unsigned char *in = log->steps + offset + LENGTH_SIZE;
	for (size_t i = 0; i < log->size;) {
		i += *in++;
		for (int different = *in++; different > 0; different--) {
			log->current[i++] ^= *in++;
		}
	}
}

void undo_log_back(struct undo_log *log) {
	if (log->depth > 0) {
		log->at -= length_at(log, log->at - LENGTH_SIZE);
		log->depth--;
		apply_step(log, log->at);
	}
}

void undo_log_forward(struct undo_log *log) {
	if (undo_log_has_ahead(log)) {
		apply_step(log, log->at);
		log->at += length_at(log, log->at);
		log->depth++;
	}
}
