/* Whole consoles in one party, whose messages take a set time to arrive and are never lost. */
#ifndef TESTS_SUPPORT_CIRCLE_H
#define TESTS_SUPPORT_CIRCLE_H

#include "../../src/console/party/party.h"
#include "../../src/console/state.h"
#include "support/rig.h"

#define CIRCLE_LETTERS_MAX 4096

struct letter {
	int64_t due;
	int from, to;
	struct message message;
};

/* Each console's index is its member number. */
struct circle {
	int delay_ms;
	int64_t now;
	struct party_transport transport;
	struct rig *rigs[PARTY_MEMBERS_MAX];
	struct party parties[PARTY_MEMBERS_MAX];
	unsigned posted, delivered;
	struct letter letters[CIRCLE_LETTERS_MAX];
};

/* Only one may exist at a time. */
struct circle *circle_create(bool head_to_head);
void circle_destroy(struct circle *circle);

/* Starts a console, played by a bot of that level or with 0 by keys, and takes it into the lobby.
 */
struct rig *circle_add(struct circle *circle, int member, const char *game, const char *name,
		       int bot);

/* The console is gone without a word, and the host notices. */
void circle_drop(struct circle *circle, int member);

void circle_wait(struct circle *circle, int64_t ms);

/* Waits until every console has played so many matches to their end. */
void circle_await_matches(struct circle *circle, int matches);

/* Chooses from a console's menu, and lets the news arrive. */
void circle_choose(struct circle *circle, int member, const char *label);
void circle_tap(struct circle *circle, int member, int code);

#endif
