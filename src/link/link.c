/* The receiving half of the link: who is at the other end, and whether they are still there. */
#include <string.h>

#include "sender.h"

/* A time so long ago that all that counts from it is due. */
#define LONG_AGO (INT64_MIN / 2)

/*
 * A frame in a silent session comes from an original board only if no packet follows it, and if the
 * baudcade that we knew must already have noticed the silence too, and paused. An earlier frame may
 * be its well, cut off from the check by noise or a pull. Our answer to a greeting can bring it
 * back unheard, so the silence counts from that too.
 */
#define CLASSIC_PEER_CHECK_MS 300
#define CLASSIC_PEER_SILENCE_MS (3 * LINK_SILENCE_MS)

static void tell(struct link *link, enum link_event event) {
	link->host.event(link->host.context, event);
}

static void fall_quiet(struct link *link) {
	link->state = LINK_QUIET;
	link->greeted = LONG_AGO;
}

/*
 * The old peer may come back with its half of the session. A new number of our own tells it that
 * our half is gone.
 */
static void end_session(struct link *link, enum link_event event) {
	bool established = link->established;
	fall_quiet(link);
	link->peer = 0;
	link->established = false;
	link->overflowed = false;
	link->classic_due = TIME_NEVER;
	link->pictures = (struct pictures){.repeats = link->pictures.repeats};
	stream_reset(&link->stream);
	if (established) {
		link->session = MAX(link->session + 1, 1);
		tell(link, event);
	}
}

void link_forget(struct link *link) {
	end_session(link, LINK_ENDED);
	link->answer_due = false;
	line_cut(&link->line);
}

bool link_leads(const struct link *link) {
	return link->session > link->peer;
}

/* The peer has shown that it knows our session number. */
static void come_up(struct link *link) {
	link->heard = link->now;
	if (link->state == LINK_UP) {
		return;
	}
	link->state = LINK_UP;
	link->status_sent = LONG_AGO;
	link->peer_serial_heard = LONG_AGO;
	congestion_restart(&link->congestion, &link->line, link->serial);
	pictures_repeat(&link->pictures);
	if (!link->established) {
		link->established = true;
		tell(link, LINK_BEGAN);
	}
}

static void take_hello(struct link *link, const struct message *hello) {
	if (hello->hello.protocol != MESSAGE_PROTOCOL) {
		end_session(link, LINK_REPLACED);
		link->greeted = link->now;
		diagnosis_set(&link->diagnosis, link->now, FAULT_VERSION);
		return;
	}
	if (hello->hello.session == link->session) {
		diagnosis_set(&link->diagnosis, link->now, FAULT_ECHO);
		return;
	}
	if (hello->hello.session != link->peer) {
		end_session(link, LINK_REPLACED);
		link->peer = hello->hello.session;
	}
	if (hello->hello.peer == link->session) {
		come_up(link);
	} else if (link->state != LINK_JOINING) {
		link->state = LINK_JOINING;
		link->heard = link->now;
		link->status_sent = LONG_AGO;
	}
}

static void deliver(void *context, const struct message *message) {
	struct link *link = context;
	link->host.message(link->host.context, message);
}

static void take_status(struct link *link, const struct message *status) {
	link->peer_serial = (uint8_t)status->status.serial;
	link->peer_serial_heard = link->now;
	congestion_heard(&link->congestion, &link->line, link->now, status);
	link->peer_busy = status->status.busy != 0;
	link->owing |= link->peer_busy;
	pictures_read_status(&link->pictures, status);
	stream_read(&link->stream, status, deliver, link);
}

static void take_picture(struct link *link, const struct message *message) {
	struct message record;
	if (pictures_read(&link->pictures, message, link->well, &record)) {
		link->owing |= record.record.kind != RECORD_MOTION;
		record.seat = link_leads(link) ? 1 : 0;
		deliver(link, &record);
	}
}

static void take_message(struct link *link, const struct message *message) {
	if (message->kind == MESSAGE_HELLO) {
		take_hello(link, message);
	} else if (link->peer != 0 && message->tag == sender_tag(link->peer, link->session)) {
		come_up(link);
		if (message->kind == MESSAGE_STATUS) {
			take_status(link, message);
		} else {
			take_picture(link, message);
		}
	}
}

static void take_frame(struct link *link, const uint8_t well[WIRE_WELL_SIZE]) {
	memcpy(link->well, well, sizeof(link->well));
	if (link->state != LINK_QUIET) {
		return;
	}
	if (!link->established) {
		link->host.frame(link->host.context, well);
	} else if (link->now >= MAX(link->heard, link->answered) + CLASSIC_PEER_SILENCE_MS) {
		link->classic_due =
			time_sooner(link->classic_due, link->now + CLASSIC_PEER_CHECK_MS);
	}
}

static void take_greeting(struct link *link) {
	if (!link->classic_only && link->now - link->answered >= LINK_GREETING_MS) {
		link->answered = link->now;
		link->answer_due = true;
	}
}

static void on_reading(void *context, const struct reading *reading) {
	struct link *link = context;
	link->counts[reading->kind]++;
	diagnosis_take_reading(&link->diagnosis, link->now, reading->kind);
	if (reading->kind == READ_GREETING || reading->kind == READ_MESSAGE) {
		link->classic_due = TIME_NEVER;
		if (link->state != LINK_UP) {
			tell(link, LINK_GREETED);
		}
	}
	if (reading->kind == READ_FRAME) {
		take_frame(link, reading->bytes);
	} else if (reading->kind == READ_GREETING) {
		take_greeting(link);
	} else if (reading->kind == READ_MESSAGE && !link->classic_only) {
		take_message(link, reading->message);
	}
}

void link_init(struct link *link, const struct link_host *host, uint32_t session) {
	link->host = *host;
	link->session = MAX(session, 1);
	link->answered = LONG_AGO;
	link->classic_due = TIME_NEVER;
}

void link_restart(struct link *link, uint32_t baud) {
	link->losses += link->state == LINK_UP;
	link->answer_due = false;
	link->diagnosis = (struct diagnosis){0};
	reader_init(&link->reader, on_reading, link);
	line_reset(&link->line, baud);
	fall_quiet(link);
}

bool link_suspects_stall(const struct link *link, int64_t now) {
	return now >= reader_deadline(&link->reader);
}

void link_receive(struct link *link, int64_t now, const uint8_t *bytes, size_t size) {
	link->now = now;
	link->bytes_received += (uint32_t)size;
	if (size == 0 && link_suspects_stall(link, now)) {
		reader_flush(&link->reader);
	}
	for (size_t i = 0; i < size; i++) {
		diagnosis_take_byte(&link->diagnosis, bytes[i]);
		reader_take(&link->reader, now, bytes[i]);
	}
}

static int64_t silence_due(const struct link *link) {
	return link->state != LINK_QUIET ? link->heard + LINK_SILENCE_MS : TIME_NEVER;
}

void link_tick(struct link *link, int64_t now) {
	link->now = now;
	if (now >= silence_due(link)) {
		link->losses += link->state == LINK_UP;
		fall_quiet(link);
		line_cut(&link->line);
	}
	if (link->overflowed || (link->classic_only && link->peer != 0)) {
		link_forget(link);
	}
	if (now >= link->classic_due) {
		link_forget(link);
		link->host.frame(link->host.context, link->well);
	}
	sender_run(link);
}

int64_t link_deadline(const struct link *link) {
	int64_t stall =
		link_suspects_stall(link, link->now) ? TIME_NEVER : reader_deadline(&link->reader);
	int64_t due = time_sooner(stall, sender_deadline(link));
	return time_sooner(due, time_sooner(silence_due(link), link->classic_due));
}
