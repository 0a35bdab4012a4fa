#include "baudcade/platform/network.h"

#include <enet/enet.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "baudcade/platform/file.h"
#include "baudcade/platform/log.h"
#include "lookups.h"

/* ENet repeats a packet only when it is serviced: this often, while any is unacknowledged. */
#define REPEAT_MS 30
#define BACKOFF_MAX_MS 100

/* Packets that have overtaken a lost one wait for it, up to so many bytes a peer. */
#define WAITING_MAX 65536

struct network {
	struct lan_transport transport;
	struct loop *loop;
	struct loop_watch watch;
	struct loop_timer timer;
	struct lookups *lookups;
	ENetHost *host; /* NULL while closed */
	bool due;       /* there is something to read, to send or to repeat */

	/* During an exchange. */
	struct lan *lan;
	ENetEvent event;
};

static ENetAddress to_enet(struct lan_address address) {
	return (ENetAddress){ENET_HOST_TO_NET_32(address.host), address.port};
}

static struct lan_address from_enet(ENetAddress address) {
	return (struct lan_address){ENET_NET_TO_HOST_32(address.host), address.port};
}

/* ENet goes by the time of day, which leaps when a board without a battery first learns it. */
static void set_clock(void) {
	enet_time_set((enet_uint32)loop_now_ms());
}

/*
 * No packet of ours is large enough to be split. ENet 1.3.17 would set 128 kB aside for each
 * fragment that claims to be one of a million, whatever its limit on sizes.
 */
static bool has_fragment(const uint8_t *bytes, size_t size) {
	bool timed = (bytes[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0;
	size_t at = timed ? sizeof(ENetProtocolHeader) : offsetof(ENetProtocolHeader, sentTime);
	while (at < size) {
		uint8_t command = bytes[at] & ENET_PROTOCOL_COMMAND_MASK;
		if (command == ENET_PROTOCOL_COMMAND_NONE ||
		    command == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT ||
		    command >= ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT) {
			return true;
		}
		at += enet_protocol_command_size(command);
		/* A command that has data ends with their length. */
		if (at <= size && (command == ENET_PROTOCOL_COMMAND_SEND_RELIABLE ||
				   command == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE ||
				   command == ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED)) {
			at += (size_t)(bytes[at - 2] << 8 | bytes[at - 1]);
		}
	}
	return false;
}

/* Returns 1 to keep the datagram from ENet, which passes no context but our own event. */
static int intercept(ENetHost *host, ENetEvent *event) {
	struct network *network = (void *)((char *)event - offsetof(struct network, event));
	const uint8_t *bytes = host->receivedData;
	size_t size = host->receivedDataLength;
	return !lan_datagram(network->lan, from_enet(host->receivedAddress), bytes, size) ||
	       has_fragment(bytes, size);
}

static void on_timer(void *context) {
	struct network *network = context;
	network->due = true;
}

static void on_readable(void *context, uint32_t events) {
	(void)events;
	on_timer(context);
}

static void close_socket(void *context) {
	struct network *network = context;
	for (int i = 0; i < LAN_CONNECTIONS_MAX; i++) {
		enet_peer_disconnect_now(&network->host->peers[i], LAN_LEFT);
	}
	lookups_follow_changes(network->lookups, false);
	loop_unwatch(network->loop, &network->watch);
	loop_set_timer(network->loop, &network->timer, TIME_NEVER);
	enet_host_destroy(network->host);
	network->host = NULL;
}

static bool open_socket(void *context, uint16_t port, struct text *problem) {
	struct network *network = context;
	ENetAddress address = {ENET_HOST_ANY, port};
	ENetHost *host = enet_host_create(&address, LAN_CONNECTIONS_MAX, 1, 0, 0);
	if (host == NULL) {
		text_add(problem, "%s", strerror(errno));
		return false;
	}
	/* The console judges any packet that fits in a datagram, and can tell its sender why. */
	host->maximumPacketSize = ENET_PROTOCOL_MAXIMUM_MTU;
	host->maximumWaitingData = WAITING_MAX;
	host->intercept = intercept;
	fcntl(host->socket, F_SETFD, FD_CLOEXEC);
	network->host = host;
	network->watch.fd = host->socket;
	if (!loop_watch(network->loop, &network->watch, EPOLLIN)) {
		text_add(problem, "%s", strerror(errno));
		close_socket(network);
		return false;
	}
	lookups_follow_changes(network->lookups, true);
	if (port != 0) {
		log_info("LAN: the room is open on UDP port %u", port);
	} else {
		log_info("LAN: looking for rooms");
	}
	return true;
}

static int list_subnets(void *context, struct lan_subnet subnets[LAN_SUBNETS_MAX]) {
	struct network *network = context;
	return lookups_subnets(network->lookups, subnets);
}

static void look_up(void *context, const char *name) {
	struct network *network = context;
	lookups_name(network->lookups, name);
}

static void post(void *context, struct lan_address to, const uint8_t *bytes, size_t size) {
	struct network *network = context;
	ENetAddress address = to_enet(to);
	ENetBuffer buffer = {.data = (void *)bytes, .dataLength = size};
	enet_socket_send(network->host->socket, &address, &buffer, 1);
}

static int connect_to(void *context, struct lan_address to, uint32_t version) {
	struct network *network = context;
	ENetAddress address = to_enet(to);
	ENetPeer *peer = enet_host_connect(network->host, &address, 1, version);
	network->due = true;
	return peer != NULL ? peer->incomingPeerID : -1;
}

static void send_packet(void *context, int connection, const uint8_t *bytes, size_t size,
			bool reliable) {
	struct network *network = context;
	ENetPacket *packet =
		enet_packet_create(bytes, size, reliable ? ENET_PACKET_FLAG_RELIABLE : 0);
	if (packet != NULL && enet_peer_send(&network->host->peers[connection], 0, packet) != 0) {
		enet_packet_destroy(packet);
	}
	network->due = true;
}

static void disconnect(void *context, int connection, enum lan_reason reason) {
	struct network *network = context;
	enet_peer_disconnect(&network->host->peers[connection], reason);
	network->due = true;
}

static bool is_settled(void *context) {
	struct network *network = context;
	for (int i = 0; i < LAN_CONNECTIONS_MAX; i++) {
		if (!enet_list_empty(&network->host->peers[i].sentReliableCommands)) {
			return false;
		}
	}
	return !network->due;
}

static uint64_t draw_secret(void *context) {
	(void)context;
	uint64_t secret = 0;
	int fd = file_open("/dev/urandom", 0);
	if (fd >= 0) {
		file_read(&fd, &secret, sizeof(secret));
		close(fd);
	}
	return secret;
}

struct network *network_create(struct loop *loop) {
	struct network *network = calloc(1, sizeof(*network));
	struct lookups *lookups = lookups_create(loop);
	if (network == NULL || lookups == NULL || enet_initialize() != 0) {
		log_error("ENet cannot start, so there is no play on the LAN");
		lookups_destroy(lookups);
		free(network);
		return NULL;
	}
	network->transport = (struct lan_transport){
		.context = network,
		.open = open_socket,
		.close = close_socket,
		.subnets = list_subnets,
		.look_up = look_up,
		.post = post,
		.connect = connect_to,
		.send = send_packet,
		.disconnect = disconnect,
		.is_settled = is_settled,
		.secret = draw_secret,
	};
	network->loop = loop;
	network->lookups = lookups;
	network->watch = (struct loop_watch){.handler = on_readable, .context = network};
	network->timer = (struct loop_timer){.handler = on_timer, .context = network};
	return network;
}

void network_destroy(struct network *network) {
	if (network == NULL) {
		return;
	}
	if (network->host != NULL) {
		close_socket(network);
	}
	lookups_destroy(network->lookups);
	enet_deinitialize();
	free(network);
}

const struct lan_transport *network_transport(const struct network *network) {
	return network != NULL ? &network->transport : NULL;
}

static void begin_connection(struct network *network, ENetPeer *peer, uint32_t version) {
	char name[32];
	struct text text = TEXT_IN(name);
	lan_format_address(from_enet(peer->address), &text);
	log_info("LAN: connected with %s", name);
	/* The console paces itself, and its heartbeats make ENet's pings needless. */
	enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
				     ENET_PEER_PACKET_THROTTLE_SCALE, 0);
	enet_peer_ping_interval(peer, LAN_SILENCE_MS);
	network->due = true;
	lan_connected(network->lan, peer->incomingPeerID, version);
}

static void report(struct network *network, const ENetEvent *event) {
	int connection = event->peer->incomingPeerID;
	if (event->type == ENET_EVENT_TYPE_CONNECT) {
		begin_connection(network, event->peer, event->data);
	} else if (event->type == ENET_EVENT_TYPE_DISCONNECT) {
		lan_disconnected(network->lan, connection, event->data);
	} else {
		lan_received(network->lan, connection, event->packet->data,
			     event->packet->dataLength);
		enet_packet_destroy(event->packet);
	}
}

static void set_patience(ENetPeer *peer) {
	/* Connections that are half open or closing have nobody else to give up on them. */
	enet_peer_timeout(peer, 0, LAN_SILENCE_MS, LAN_SILENCE_MS);
	if (peer->state != ENET_PEER_STATE_CONNECTED) {
		return;
	}
	/* ENet doubles its wait with each loss, which would make a gap in Wi-Fi twice as long. */
	enet_uint32 longest = peer->roundTripTime + BACKOFF_MAX_MS;
	ENetList *sent = &peer->sentReliableCommands;
	for (ENetListNode *node = enet_list_begin(sent); node != enet_list_end(sent);
	     node = enet_list_next(node)) {
		ENetOutgoingCommand *command = (ENetOutgoingCommand *)node;
		command->roundTripTimeout = MIN(command->roundTripTimeout, longest);
	}
}

/*
 * One service reads a bounded number of datagrams, and the loop comes back for the rest. An error,
 * such as a pulled lead, costs a datagram: to the console it is silence.
 */
static void service(struct network *network) {
	set_clock();
	for (int i = 0; i < LAN_CONNECTIONS_MAX; i++) {
		set_patience(&network->host->peers[i]);
	}
	int more = enet_host_service(network->host, &network->event, 0);
	while (more > 0) {
		report(network, &network->event);
		more = network->host != NULL &&
		       enet_host_check_events(network->host, &network->event) > 0;
	}
}

bool network_exchange(struct network *network, struct lan *lan) {
	if (network == NULL || network->host == NULL) {
		return false;
	}
	bool news = lookups_deliver(network->lookups, lan);
	if (!network->due) {
		return news;
	}
	network->lan = lan;
	network->due = false;
	service(network);
	bool waiting = network->host != NULL && !is_settled(network);
	loop_set_timer(network->loop, &network->timer,
		       waiting ? loop_now_us() + REPEAT_MS * 1000 : TIME_NEVER);
	return true;
}

void network_drain(struct network *network, struct lan *lan, int most_ms) {
	int64_t end = loop_now_ms() + most_ms;
	network_exchange(network, lan);
	while (network != NULL && network->host != NULL && !is_settled(network) &&
	       loop_now_ms() < end) {
		poll(&(struct pollfd){network->host->socket, .events = POLLIN}, 1, REPEAT_MS);
		network->due = true;
		network_exchange(network, lan);
	}
}
