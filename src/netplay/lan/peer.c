#include "baudcade/netplay/peer.h"

_Static_assert(MESSAGE_SIZE_MAX <= UINT8_MAX, "a message's size must fit in a byte");

void peer_begin(struct peer *peer, const struct lan_transport *transport, int connection,
		uint32_t voices, int64_t now) {
	*peer = (struct peer){
		.transport = transport,
		.connection = connection,
		.voices = voices,
		.heard = now,
		.sent = now,
		.send_due = TIME_NEVER,
		.heartbeat_due = now,
	};
}

bool peer_is_on(const struct peer *peer, int connection) {
	return peer->transport != NULL && peer->connection == connection;
}

void peer_end(struct peer *peer, enum lan_reason reason) {
	if (peer->transport != NULL) {
		peer->transport->disconnect(peer->transport->context, peer->connection, reason);
		peer->transport = NULL;
	}
}

static void send_packet(struct peer *peer, int64_t now, bool reliable) {
	peer->transport->send(peer->transport->context, peer->connection, peer->packet, peer->size,
			      reliable);
	peer->size = 0;
	peer->sent = now;
	if (reliable) {
		peer->heartbeat_due = now + LAN_HEARTBEAT_MS;
	}
}

static void append(struct peer *peer, int64_t now, const struct message *message) {
	if (peer->size + 1 + MESSAGE_SIZE_MAX > sizeof(peer->packet)) {
		send_packet(peer, now, true);
	}
	size_t size = message_encode(message, peer->packet + peer->size + 1);
	peer->packet[peer->size] = (uint8_t)size;
	peer->size += 1 + size;
}

static bool is_record(const struct message *message, enum record_kind kind) {
	return message->kind == MESSAGE_RECORD && message->record.kind == kind;
}

void peer_send(struct peer *peer, int64_t now, const struct message *message, int players) {
	/* A view holds all that a well does. */
	if (peer->transport == NULL || is_record(message, RECORD_CLASSIC)) {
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
	for (int seat = 0; seat < MATCH_SEATS_MAX; seat++) {
		if ((peer->moved & BIT(seat)) != 0) {
			append(peer, now, &peer->motions[seat]);
		}
	}
	if (peer->size == 0) {
		peer->packet[peer->size++] = 0;
	}
	send_packet(peer, now, reliable);
	peer->moved = 0;
	peer->send_due = TIME_NEVER;
}

bool peer_tick(struct peer *peer, int64_t now) {
	if (peer->transport == NULL) {
		return true;
	}
	if (now >= MIN(peer->send_due, peer->heartbeat_due)) {
		flush(peer, now);
	}
	return now < peer->heard + LAN_SILENCE_MS;
}

int64_t peer_deadline(const struct peer *peer) {
	int64_t due = MIN(peer->send_due, peer->heartbeat_due);
	return peer->transport != NULL ? MIN(due, peer->heard + LAN_SILENCE_MS) : TIME_NEVER;
}

bool peer_has_unsent(const struct peer *peer) {
	return peer->transport != NULL && peer->size > 0;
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
