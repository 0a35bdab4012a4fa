#include "sender.h"

/* While anything is unacknowledged, statuses come this often, or leave room for so many bytes. */
#define BUSY_STATUS_MS 25
#define BUSY_STATUS_GAP_BYTES 80

/* Most urgent first. */
enum job {
	JOB_ANSWER,
	JOB_GREETING,
	JOB_HELLO,
	JOB_STATUS,
	JOB_WELL,
	JOB_PART,
	JOB_MOTION,
	JOB_KINDS,
};

uint16_t sender_tag(uint32_t from, uint32_t to) {
	return (uint16_t)((from ^ to) << 1 | (from > to));
}

static bool is_busy(const struct link *link) {
	const struct picture *newest = link->pictures.newest;
	return link->stream.size > 0 || newest[RECORD_CLASSIC].waiting ||
	       newest[RECORD_VIEW].waiting;
}

static int64_t status_due(const struct link *link) {
	if (stream_has_news(&link->stream)) {
		return link->now;
	}
	int64_t gap = CLAMP(line_duration(&link->line, BUSY_STATUS_GAP_BYTES), BUSY_STATUS_MS,
			    LINK_HEARTBEAT_MS);
	bool news = link->owing || link->said_busy || is_busy(link);
	return link->status_sent + (news ? gap : LINK_HEARTBEAT_MS);
}

static int64_t due_if(bool wanted, int64_t time) {
	return wanted ? time : TIME_NEVER;
}

static int64_t job_due(const struct link *link, enum job job) {
	const struct pictures *pictures = &link->pictures;
	bool up = link->state == LINK_UP;
	if (up && job >= JOB_STATUS && congestion_is_full(&link->congestion, &link->line)) {
		return due_if(job == JOB_STATUS, link->status_sent + LINK_HEARTBEAT_MS);
	}
	switch (job) {
	case JOB_ANSWER:
		return due_if(link->answer_due, link->now);
	case JOB_GREETING:
		return due_if(link->calling && link->state == LINK_QUIET,
			      link->greeted + LINK_GREETING_MS);
	case JOB_HELLO:
		return due_if(link->state == LINK_JOINING, link->status_sent + LINK_HEARTBEAT_MS);
	case JOB_STATUS:
		return due_if(up, status_due(link));
	case JOB_WELL:
		return due_if(up && pictures->well_due, link->now);
	case JOB_PART:
		return due_if(up && pictures->parts_due != 0, link->now);
	default:
		return due_if(up && pictures->newest[RECORD_MOTION].waiting,
			      line_idle_time(&link->line));
	}
}

static void begin(struct link *link, struct message *message) {
	message->tag = sender_tag(link->session, link->peer);
	line_begin(&link->line, link->now, message);
}

static void send_greeting(struct link *link) {
	line_put(&link->line, link->now, wire_greeting, sizeof(wire_greeting));
	link->greeted = link->now;
}

static void send_hello(struct link *link) {
	begin(link, &(struct message){
			    MESSAGE_HELLO,
			    .hello = {MESSAGE_PROTOCOL, 0, link->session, link->peer},
		    });
	link->status_sent = line_idle_time(&link->line);
}

static void send_status(struct link *link) {
	link->owing = false;
	link->said_busy = is_busy(link);
	struct message status = {
		MESSAGE_STATUS,
		.status = {link->serial++, link->peer_serial, link->pictures.shown,
			   link->said_busy},
	};
	status.status.held =
		(uint32_t)MIN(link->now - link->peer_serial_heard, CONGESTION_HELD_MAX);
	stream_write(&link->stream, &status);
	begin(link, &status);
	congestion_sent(&link->congestion, &link->line, (uint8_t)status.status.serial);
	link->status_sent = line_idle_time(&link->line);
}

/* A frame and its check go in one piece, ahead of the meter. */
static void send_well(struct link *link) {
	uint8_t bytes[WIRE_FRAME_SIZE + WIRE_PACKET_MAX];
	struct message check;
	pictures_write_well(&link->pictures, link->serial, bytes, &check);
	check.tag = sender_tag(link->session, link->peer);
	size_t size = WIRE_FRAME_SIZE + wire_pack(&check, bytes + WIRE_FRAME_SIZE);
	line_put(&link->line, link->now, bytes, size);
}

static void do_job(struct link *link, enum job job) {
	struct message message;
	switch (job) {
	case JOB_ANSWER:
		link->answer_due = false;
		send_greeting(link);
		send_hello(link);
		break;
	case JOB_GREETING:
		send_greeting(link);
		break;
	case JOB_HELLO:
		send_hello(link);
		break;
	case JOB_STATUS:
		send_status(link);
		break;
	case JOB_WELL:
		send_well(link);
		break;
	case JOB_PART:
		pictures_write_part(&link->pictures, link->serial, &message);
		begin(link, &message);
		break;
	default:
		pictures_write_motion(&link->pictures, &message);
		begin(link, &message);
		break;
	}
}

void sender_run(struct link *link) {
	while (!link->classic_only && line_feed(&link->line, link->now)) {
		enum job job = JOB_ANSWER;
		while (job < JOB_KINDS && job_due(link, job) > link->now) {
			job++;
		}
		if (job == JOB_KINDS) {
			return;
		}
		do_job(link, job);
	}
}

int64_t sender_deadline(const struct link *link) {
	int64_t wanted = TIME_NEVER;
	for (enum job job = JOB_ANSWER; job < JOB_KINDS; job++) {
		wanted = time_sooner(wanted, job_due(link, job));
	}
	return link->classic_only ? TIME_NEVER : line_deadline(&link->line, wanted);
}

void link_send(struct link *link, int64_t now, const struct message *message) {
	link->now = now;
	if (!link->established) {
		return;
	}
	if (message->kind != MESSAGE_RECORD) {
		link->overflowed |= !stream_add(&link->stream, message);
		return;
	}
	pictures_add(&link->pictures, message);
	/* On a line that cannot keep up, a well waits its turn behind attacks and inputs. */
	if (message->record.kind == RECORD_CLASSIC && link->state == LINK_UP &&
	    !line_is_slowed(&link->line) && !congestion_is_full(&link->congestion, &link->line)) {
		send_well(link);
	}
}

void link_send_frame(struct link *link, int64_t now, const uint8_t well[WIRE_WELL_SIZE]) {
	uint8_t frame[WIRE_FRAME_SIZE];
	wire_make_frame(well, frame);
	line_put(&link->line, now, frame, sizeof(frame));
}

bool link_is_settled(const struct link *link) {
	bool written = link->line.size == 0 && link->line.packet_sent == link->line.packet_size;
	bool agreed = !is_busy(link) && !link->said_busy && !link->peer_busy && !link->owing;
	return written && (agreed || !link->established);
}
