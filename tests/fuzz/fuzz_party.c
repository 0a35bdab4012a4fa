/* Any lobby and match messages, to a host or a guest, among keys and true messages. */
#include "support/circle.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#define STEPS_MAX 64

/* The first byte says who meets to play what, and whether a match is under way. */
static struct circle *meet(uint8_t choice) {
	bool head_to_head = (choice & 1) != 0;
	struct circle *circle = circle_create(head_to_head);
	const struct game *game = games[head_to_head ? (choice >> 2) % game_count() : 0];
	for (int i = 0; i < (head_to_head ? 2 : 3); i++) {
		circle_add(circle, i, game->name, "PLAYER", 0);
		circle_wait(circle, 24);
	}
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		circle->parties[i].ready = (choice & 2) != 0;
	}
	circle_wait(circle, (choice & 2) != 0 ? PLAY_COUNTDOWN_MS + 50 : 0);
	return circle;
}

/* A step is a byte that says who gets it and what follows, a size, and a message. */
static size_t take_step(struct circle *circle, const uint8_t *bytes, size_t size) {
	static const int keys[] = {KEY_ENTER, KEY_ESC, KEY_DOWN, KEY_SPACE};
	int member = bytes[0] & 1;
	size_t length = MIN(bytes[1], size - 2);
	struct message message;
	if (message_decode(&message, bytes + 2, length)) {
		party_receive(&circle->parties[member], 1 - member, &message);
	}
	if ((bytes[0] & 2) != 0 && party_is_entered(&circle->parties[member])) {
		rig_tap(circle->rigs[member], keys[bytes[0] >> 2 & 3]);
	}
	circle_wait(circle, (bytes[0] >> 4) == 15 ? PLAY_ENDING_MS : bytes[0] >> 4);
	rig_draw(circle->rigs[member]);
	return 2 + length;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
	if (size == 0) {
		return 0;
	}
	struct circle *circle = meet(bytes[0]);
	size_t used = 1;
	for (int steps = 0; steps < STEPS_MAX && size - used >= 2; steps++) {
		used += take_step(circle, bytes + used, size - used);
	}
	if (circle->rigs[1]->console->traffic.peer != NULL &&
	    circle->rigs[1]->console->play.purpose == PLAY_FOR_REAL) {
		rig_check_replay(circle->rigs[1]);
	}
	circle_destroy(circle);
	return 0;
}
