#include "baudcade/netplay/peer.h"

#include <string.h>

_Static_assert(MESSAGE_SIZE_MAX <= UINT8_MAX, "a message's size must fit in a byte");

void peer_begin(struct peer *peer, const struct lan_transport *transport, uint64_t key,
		uint32_t voices, int64_t now) {
	memset(peer, 0, offsetof(struct peer, packet));
	peer->state = PEER_CUT_OFF;
	peer->transport = transport;
	peer->key = key;
	peer->voices = voices;
	peer->heard = now;
}

void peer_attach(struct peer *peer, int connection, int64_t now) {
	peer_detach(peer, LAN_VANISHED);
	peer->state = PEER_GREETING;
	peer->connection = connection;
	peer->attached = now;
}

bool peer_is_on(const struct peer *peer, int connection) {
	return peer->state >= PEER_GREETING && peer->connection == connection;
}

void peer_detach(struct peer *peer, enum lan_reason reason) {
	if (peer->state >= PEER_GREETING) {
		peer->transport->disconnect(peer->transport->context, peer->connection, reason);
		peer->state = PEER_CUT_OFF;
		peer->size = 0;
	}
}

void peer_end(struct peer *peer, enum lan_reason reason) {
	peer_detach(peer, reason);
	peer->state = PEER_NONE;
}

/* Sending */

static void send_packet(struct peer *peer, int64_t now, bool reliable) {
	peer->transport->send(peer->transport->context, peer->connection, peer->packet, peer->size,
			      reliable);
	peer->size = 0;
	peer->sent = now;
	if (reliable) {
		peer->heartbeat_due = now + LAN_HEARTBEAT_MS;
	}
}

/* Returns the bytes taken. */
static size_t put(uint8_t *bytes, const struct message *message) {
	bytes[0] = (uint8_t)message_encode(message, bytes + 1);
	return 1 + (size_t)bytes[0];
}

static void append(struct peer *peer, int64_t now, const struct message *message) {
	if (peer->size + 1 + MESSAGE_SIZE_MAX > sizeof(peer->packet)) {
		send_packet(peer, now, true);
	}
	peer->size += put(peer->packet + peer->size, message);
}

static bool is_record(const struct message *message, enum record_kind kind) {
	return message->kind == MESSAGE_RECORD && message->record.kind == kind;
}

static void append_each(struct peer *peer, int64_t now, const struct message *records,
			uint32_t seats) {
	for (int seat = 0; seat < MATCH_SEATS_MAX; seat++) {
		if ((seats & BIT(seat)) != 0) {
			append(peer, now, &records[seat]);
		}
	}
}

static void keep(struct peer *peer, const struct message *message) {
	if (is_record(message, RECORD_VIEW) && message->seat < MATCH_SEATS_MAX) {
		peer->views[message->seat] = *message;
		peer->viewed |= BIT(message->seat);
	} else if (message->kind != MESSAGE_RECORD) {
		peer->overflowed |= peer->backlog_size + 1 + MESSAGE_SIZE_MAX > PEER_BACKLOG_MAX;
		if (!peer->overflowed) {
			peer->backlog_size += put(peer->backlog + peer->backlog_size, message);
		}
	}
}

void peer_send(struct peer *peer, int64_t now, const struct message *message, int players) {
	/* A view holds all that a well does. */
	if (peer->state == PEER_NONE || is_record(message, RECORD_CLASSIC)) {
		return;
	}
	keep(peer, message);
	if (peer->state != PEER_CONNECTED) {
		return;
	}
	if (is_record(message, RECORD_MOTION) && message->seat < MATCH_SEATS_MAX) {
		peer->motions[message->seat] = *message;
		peer->moved |= BIT(message->seat);
	} else {
		append(peer, now, message);
	}
	bool can_wait = message->kind == MESSAGE_RECORD || message->kind == MESSAGE_TARGETING;
	int64_t due = can_wait ? MAX(now, peer->sent + PEER_GATHER_MS * players) : now;
	peer->send_due = MIN(peer->send_due, due);
}

static void flush(struct peer *peer, int64_t now) {
	bool reliable = peer->size > 0 || now >= peer->heartbeat_due;
	if (reliable && peer->received_told != peer->received && now >= peer->ack_due) {
		append(peer, now, &(struct message){MESSAGE_ACK, .join = {peer->received}});
		peer->received_told = peer->received;
		peer->ack_due = now + LAN_HEARTBEAT_MS;
	}
	append_each(peer, now, peer->motions, peer->moved);
	if (peer->size == 0) {
		peer->packet[peer->size++] = 0;
	}
	send_packet(peer, now, reliable);
	peer->moved = 0;
	peer->send_due = TIME_NEVER;
}

/* Coming back */

void peer_greet(struct peer *peer, int64_t now, bool again) {
	append(peer, now,
	       &(struct message){MESSAGE_JOIN,
				 .join = {peer->received, again, (uint32_t)(peer->key >> 32),
					  (uint32_t)peer->key}});
	send_packet(peer, now, true);
}

uint64_t peer_key_in(const struct message *join) {
	return (uint64_t)join->join.key_high << 32 | join->join.key_low;
}

static bool acknowledge(struct peer *peer, uint32_t received) {
	size_t size = 0;
	for (uint32_t count = peer->acknowledged; count != received; count++) {
		if (size == peer->backlog_size) {
			return false;
		}
		size += 1 + (size_t)peer->backlog[size];
	}
	peer->acknowledged = received;
	peer->backlog_size -= size;
	memmove(peer->backlog, peer->backlog + size, peer->backlog_size);
	return true;
}

bool peer_resume(struct peer *peer, int64_t now, const struct message *join) {
	if (!acknowledge(peer, join->join.received)) {
		return false;
	}
	const uint8_t *bytes = peer->backlog;
	size_t size = peer->backlog_size;
	struct message message;
	while (packet_next(&bytes, &size, &message) == PACKET_MESSAGE) {
		append(peer, now, &message);
	}
	append_each(peer, now, peer->views, peer->viewed);
	peer->state = PEER_CONNECTED;
	peer->heard = peer->send_due = now;
	peer->moved = 0;
	return true;
}

/* Time */

static int64_t silence_due(const struct peer *peer) {
	return peer->state >= PEER_GREETING ? MAX(peer->heard, peer->attached) + LAN_SILENCE_MS
					    : TIME_NEVER;
}

static int64_t flush_due(const struct peer *peer) {
	return peer->state == PEER_CONNECTED ? MIN(peer->send_due, peer->heartbeat_due)
					     : TIME_NEVER;
}

bool peer_tick(struct peer *peer, int64_t now) {
	if (now >= flush_due(peer)) {
		flush(peer, now);
	}
	return now < silence_due(peer);
}

int64_t peer_deadline(const struct peer *peer, int64_t now) {
	if (peer->state == PEER_NONE) {
		return TIME_NEVER;
	}
	int64_t due = peer->heard + (peer_is_heard(peer, now) ? LAN_GAP_MS : LAN_HOLD_MS);
	return time_sooner(due, time_sooner(flush_due(peer), silence_due(peer)));
}

bool peer_has_unsent(const struct peer *peer) {
	return peer->state == PEER_CONNECTED && peer->size > 0;
}

bool peer_is_heard(const struct peer *peer, int64_t now) {
	return peer->state == PEER_CONNECTED && now < peer->heard + LAN_GAP_MS;
}

bool peer_is_lost(const struct peer *peer, int64_t now) {
	return peer->state != PEER_NONE && (peer->overflowed || now >= peer->heard + LAN_HOLD_MS);
}

/* Receiving */

bool peer_take(struct peer *peer, const struct message *message) {
	if (peer->state != PEER_CONNECTED || message->kind == MESSAGE_JOIN) {
		return false;
	}
	if (message->kind == MESSAGE_ACK) {
		return acknowledge(peer, message->join.received);
	}
	peer->received += message->kind != MESSAGE_RECORD;
	return true;
}

bool peer_hear(struct peer *peer, int64_t now, size_t size) {
	peer->heard = now;
	return size <= LAN_PACKET_MAX &&
	       rate_limit_spend(&peer->packets, now, 1, PEER_PACKETS_PER_SECOND * peer->voices) &&
	       rate_limit_spend(&peer->bytes, now, size, PEER_BYTES_PER_SECOND * peer->voices);
}

enum packet_step packet_next(const uint8_t **bytes, size_t *size, struct message *message) {
	size_t length = *size > 0 ? **bytes : 0;
	if (length == 0) {
		return *size <= 1 ? PACKET_END : PACKET_BROKEN;
	}
	if (length >= *size || !message_decode(message, *bytes + 1, length)) {
		return PACKET_BROKEN;
	}
	*bytes += 1 + length;
	*size -= 1 + length;
	return PACKET_MESSAGE;
}
