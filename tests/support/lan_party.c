#include "support/lan_party.h"

#include <stdlib.h>

#include "support/test.h"

#ifndef HAVE_ENET
#define HAVE_ENET 0
#endif

struct lan_party *lan_party_create(int boards) {
	if (!HAVE_ENET || !netns_create(boards)) {
		return NULL;
	}
	struct lan_party *party = calloc(1, sizeof(*party));
	assert_non_null(party);
	for (party->count = 0; party->count < boards; party->count++) {
		process_init(&party->daemons[party->count]);
	}
	return party;
}

void lan_party_destroy(struct lan_party *party) {
	for (int i = 0; i < party->count; i++) {
		process_finish(&party->daemons[i]);
	}
	free(party);
}

struct process *lan_party_start(struct lan_party *party, int board, const char *arguments) {
	struct process *daemon = &party->daemons[board - 1];
	netns_enter(board);
	process_start(daemon, "--summary --set console.name=P%d %s", board, arguments);
	return daemon;
}
