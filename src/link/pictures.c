#include "baudcade/link/pictures.h"

#include <string.h>

#include "baudcade/base/crc.h"

/* Serials wrap round, so that one up to this far ahead of another is the later. */
#define SERIALS_AHEAD 128

static uint8_t all_parts(size_t size) {
	size_t count = (MAX(size, 1) + MESSAGE_PART_MAX - 1) / MESSAGE_PART_MAX;
	return (uint8_t)(BIT(count) - 1);
}

void pictures_add(struct pictures *pictures, const struct message *record) {
	struct picture *picture = &pictures->newest[record->record.kind];
	picture->match = (uint8_t)record->match;
	picture->record.size = record->size;
	memcpy(picture->record.bytes, record->tail, record->size);
	if (record->record.kind != RECORD_MOTION) {
		picture->number = ++pictures->number;
		pictures->newest[RECORD_MOTION].waiting = false;
		pictures->newest[RECORD_VIEW].waiting = false;
		pictures->parts_due =
			record->record.kind == RECORD_VIEW ? all_parts(record->size) : 0;
		pictures->well_due |= record->record.kind == RECORD_CLASSIC;
	}
	picture->waiting = true;
}

void pictures_repeat(struct pictures *pictures) {
	const struct picture *view = &pictures->newest[RECORD_VIEW];
	pictures->well_due = pictures->newest[RECORD_CLASSIC].waiting;
	pictures->parts_due = view->waiting ? all_parts(view->record.size) : 0;
	pictures->repeats += pictures->well_due || view->waiting;
}

void pictures_read_status(struct pictures *pictures, const struct message *status) {
	struct picture *well = &pictures->newest[RECORD_CLASSIC];
	if (status->status.shown == pictures->number) {
		pictures->newest[RECORD_VIEW].waiting = false;
		pictures->parts_due = 0;
	}
	if (status->status.shown == pictures->number || status->status.shown == well->number) {
		well->waiting = false;
		pictures->well_due = false;
	}
	bool all_sent = !pictures->well_due && pictures->parts_due == 0;
	if (all_sent && (uint8_t)(status->status.heard - pictures->proof) < SERIALS_AHEAD) {
		pictures_repeat(pictures);
	}
}

void pictures_write_well(struct pictures *pictures, uint8_t serial, uint8_t frame[WIRE_FRAME_SIZE],
			 struct message *check) {
	struct picture *well = &pictures->newest[RECORD_CLASSIC];
	wire_make_frame(well->record.bytes, frame);
	well->record.bytes[WIRE_HALF_ROWS] = 0;
	*check = (struct message){
		MESSAGE_CHECK,
		.match = well->match,
		.check = {well->number, crc_bytes(0, frame, WIRE_HALF_ROWS)},
	};
	pictures->well_due = false;
	pictures->proof = serial;
}

void pictures_write_part(struct pictures *pictures, uint8_t serial, struct message *part) {
	const struct picture *view = &pictures->newest[RECORD_VIEW];
	uint32_t index = (uint32_t)__builtin_ctz(pictures->parts_due);
	size_t offset = (size_t)index * MESSAGE_PART_MAX;
	*part = (struct message){
		MESSAGE_PART,
		.match = view->match,
		.part = {view->number, view->record.size, index},
	};
	message_set_tail(part, view->record.bytes + offset,
			 MIN(view->record.size - offset, MESSAGE_PART_MAX));
	pictures->parts_due &= (uint8_t)~BIT(index);
	pictures->proof = serial;
}

void pictures_write_motion(struct pictures *pictures, struct message *motion) {
	struct picture *picture = &pictures->newest[RECORD_MOTION];
	*motion = (struct message){MESSAGE_MOTION, .match = picture->match};
	message_set_tail(motion, picture->record.bytes, picture->record.size);
	picture->waiting = false;
}

static bool read_check(struct pictures *pictures, const struct message *check,
		       const uint8_t well[WIRE_WELL_SIZE], struct message *record) {
	if (check->check.crc != crc_bytes(0, well, WIRE_HALF_ROWS)) {
		return false;
	}
	pictures->shown = (uint8_t)check->check.picture;
	record->record.kind = RECORD_CLASSIC;
	message_set_tail(record, well, WIRE_WELL_SIZE);
	/* Nothing vouches for the count. */
	record->tail[WIRE_HALF_ROWS] = 0;
	return true;
}

/* Parts that came in an earlier round count too, so that a long view gets through noise. */
static bool read_part(struct pictures *pictures, const struct message *part,
		      struct message *record) {
	size_t offset = (size_t)part->part.index * MESSAGE_PART_MAX;
	if (part->part.total > RECORD_SIZE_MAX || offset + part->size > part->part.total) {
		return false;
	}
	if (part->part.picture != pictures->gathering) {
		pictures->gathering = (uint8_t)part->part.picture;
		pictures->parts_gathered = 0;
	}
	memcpy(pictures->view + offset, part->tail, part->size);
	pictures->parts_gathered |= BIT(part->part.index);
	if (pictures->parts_gathered != all_parts(part->part.total)) {
		return false;
	}
	pictures->parts_gathered = 0;
	pictures->shown = pictures->gathering;
	record->record.kind = RECORD_VIEW;
	message_set_tail(record, pictures->view, part->part.total);
	return true;
}

bool pictures_read(struct pictures *pictures, const struct message *message,
		   const uint8_t well[WIRE_WELL_SIZE], struct message *record) {
	*record = (struct message){MESSAGE_RECORD, .match = message->match};
	if (message->kind == MESSAGE_CHECK) {
		return read_check(pictures, message, well, record);
	}
	if (message->kind == MESSAGE_PART) {
		return read_part(pictures, message, record);
	}
	record->record.kind = RECORD_MOTION;
	message_set_tail(record, message->tail, message->size);
	return true;
}
