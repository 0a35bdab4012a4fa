/* Carries messages between lobbies. Each takes a set time to arrive, and none is lost. */
#ifndef TESTS_SUPPORT_FAKE_POST_H
#define TESTS_SUPPORT_FAKE_POST_H

#include "baudcade/netplay/lobby.h"

#define FAKE_POST_LETTERS_MAX 4096

/* Starts zeroed. */
struct fake_post {
	int delay_ms;
	int64_t now;
	struct mailbox {
		struct fake_post *post;
		struct lobby *lobby;    /* NULL if nobody is there */
	} mailboxes[LOBBY_MEMBERS_MAX]; /* by member */
	unsigned posted, delivered;
	struct letter {
		int64_t due;
		int from, to;
		struct message message;
	} letters[FAKE_POST_LETTERS_MAX];
};

/* Takes over the lobby's transport, and connects it as the host or has the host admit it. */
void fake_post_connect(struct fake_post *post, int member, struct lobby *lobby);

/* The member is gone without a word, and the host notices. */
void fake_post_drop(struct fake_post *post, int member);

/* Hands over all that is due at post->now. */
void fake_post_deliver(struct fake_post *post);

#endif
