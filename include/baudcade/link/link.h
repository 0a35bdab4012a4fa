/*
 * One end of the cable, in both dialects: it finds the peer, keeps a session with another baudcade
 * through noise and pulls, and passes the frames of an original board on. See docs/protocol.md.
 */
#ifndef BAUDCADE_LINK_LINK_H
#define BAUDCADE_LINK_LINK_H

#include "baudcade/link/congestion.h"
#include "baudcade/link/diagnosis.h"
#include "baudcade/link/line.h"
#include "baudcade/link/pictures.h"
#include "baudcade/link/stream.h"

#define LINK_GREETING_MS 500
#define LINK_HEARTBEAT_MS 150
#define LINK_SILENCE_MS 900

enum link_state {
	LINK_QUIET,   /* no extension bytes, except in answer to a greeting */
	LINK_JOINING, /* we know the peer's session number; it may not know ours yet */
	LINK_UP,
};

enum link_event {
	LINK_GREETED,  /* a greeting or a packet, from a peer that is not in session */
	LINK_BEGAN,    /* a new session is up */
	LINK_REPLACED, /* it has ended, because another baudcade answers */
	LINK_ENDED,    /* it has ended for any other reason */
};

/* Each may call link_send(). */
struct link_host {
	void *context;
	void (*event)(void *context, enum link_event event);
	/* A message of the lobby or the match. */
	void (*message)(void *context, const struct message *message);
	/* A frame outside a session. */
	void (*frame)(void *context, const uint8_t well[WIRE_WELL_SIZE]);
};

struct link {
	/* The host sets these whenever it likes. */
	bool calling;      /* greet, while no one answers */
	bool classic_only; /* send nothing but classic frames */

	struct link_host host;
	int64_t now;
	uint32_t session;
	uint32_t peer;    /* its session number, or 0 */
	bool established; /* the session has been up, and may resume if it is not now */
	bool overflowed;
	enum link_state state;

	int64_t heard;    /* the last valid message from the peer */
	int64_t greeted;  /* when we last did so, asked or not */
	int64_t answered; /* when we last did so in answer */
	bool answer_due;
	int64_t status_sent; /* when the last status or hello will have left the wire */

	uint8_t serial; /* of our next status */
	uint8_t peer_serial;
	int64_t peer_serial_heard;
	bool owing; /* the peer waits for a status */
	bool said_busy;
	bool peer_busy;

	uint8_t well[WIRE_WELL_SIZE]; /* the latest frame heard */
	int64_t classic_due;          /* when that will prove to have come from an original board */

	uint32_t counts[READ_KINDS];
	uint32_t bytes_received;
	uint32_t losses; /* silences that paused a session */

	struct reader reader;
	struct diagnosis diagnosis;
	struct line line;
	struct congestion congestion;
	struct pictures pictures;
	struct stream stream;
};

/* Takes zeroed memory. `session` is random. */
void link_init(struct link *link, const struct link_host *host, uint32_t session);

/* A port has been opened or closed: forgets the bytes in hand, but not the session. */
void link_restart(struct link *link, uint32_t baud);

/* No bytes means that the port was found empty. Only that confirms a stall in a frame or packet. */
void link_receive(struct link *link, int64_t now, const uint8_t *bytes, size_t size);
bool link_suspects_stall(const struct link *link, int64_t now);

/* Does all that is due, and leaves the bytes to write in link->line. */
void link_tick(struct link *link, int64_t now);
int64_t link_deadline(const struct link *link);

/*
 * Sends a message of the lobby or the match, if a session is established. A peer that leaves more
 * than STREAM_BACKLOG_MAX bytes unacknowledged loses its session.
 */
void link_send(struct link *link, int64_t now, const struct message *message);

/* Sends one frame of the classic dialect. */
void link_send_frame(struct link *link, int64_t now, const uint8_t well[WIRE_WELL_SIZE]);

/* Ends the session, so that it can never resume. */
void link_forget(struct link *link);

/* One end of a session leads: it hosts the lobby and has the first seat. */
bool link_leads(const struct link *link);

/* Each end has acknowledged all that the other has sent, and nothing is left to write. */
bool link_is_settled(const struct link *link);

#endif
