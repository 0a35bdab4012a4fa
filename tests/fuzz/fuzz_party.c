/* Any lobby and match messages, to a host or a guest, among keys and true messages. */
#include "support/lobby_fixture.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#define STEPS_MAX 64

/* The first byte says who meets to play what, and whether a match is under way. */
static struct lobby_fixture *meet(uint8_t choice) {
	bool head_to_head = (choice & 1) != 0;
	struct lobby_fixture *group = lobby_fixture_create(head_to_head);
	const struct game *game = games[head_to_head ? (choice >> 2) % game_count() : 0];
	for (int i = 0; i < (head_to_head ? 2 : 3); i++) {
		lobby_fixture_add(group, i, game->name, "PLAYER", 0);
		lobby_fixture_wait(group, 24);
	}
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		group->parties[i].ready = (choice & 2) != 0;
	}
	lobby_fixture_wait(group, (choice & 2) != 0 ? RUNNER_COUNTDOWN_MS + 50 : 0);
	return group;
}

/* A step is a byte that says who gets it and what follows, a size, and a message. */
static size_t take_step(struct lobby_fixture *group, const uint8_t *bytes, size_t size) {
	static const int keys[] = {KEY_ENTER, KEY_ESC, KEY_DOWN, KEY_SPACE};
	int member = bytes[0] & 1;
	size_t length = MIN(bytes[1], size - 2);
	struct message message;
	if (message_decode(&message, bytes + 2, length)) {
		party_receive(&group->parties[member], 1 - member, &message);
	}
	if ((bytes[0] & 2) != 0 && party_is_entered(&group->parties[member])) {
		console_fixture_tap(group->fixtures[member], keys[bytes[0] >> 2 & 3]);
	}
	lobby_fixture_wait(group, (bytes[0] >> 4) == 15 ? RUNNER_ENDING_MS : bytes[0] >> 4);
	console_fixture_draw(group->fixtures[member]);
	return 2 + length;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
	if (size == 0) {
		return 0;
	}
	struct lobby_fixture *group = meet(bytes[0]);
	size_t used = 1;
	for (int steps = 0; steps < STEPS_MAX && size - used >= 2; steps++) {
		used += take_step(group, bytes + used, size - used);
	}
	if (group->fixtures[1]->console->traffic.peer != NULL &&
	    console_ui(group->fixtures[1]->console)->runner->purpose == RUNNER_FOR_REAL) {
		console_fixture_check_replay(group->fixtures[1]);
	}
	lobby_fixture_destroy(group);
	return 0;
}
