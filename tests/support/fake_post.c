#include "support/fake_post.h"

#include "support/test.h"

static void send(void *context, int member, const struct message *message) {
	const struct mailbox *from = context;
	struct fake_post *post = from->post;
	assert_true(post->posted - post->delivered < FAKE_POST_LETTERS_MAX);
	struct letter *letter = &post->letters[post->posted++ % FAKE_POST_LETTERS_MAX];
	*letter = (struct letter){post->now + post->delay_ms, (int)(from - post->mailboxes),
				  .to = member};
	uint8_t bytes[MESSAGE_SIZE_MAX];
	assert_true(message_decode(&letter->message, bytes, message_encode(message, bytes)));
}

void fake_post_connect(struct fake_post *post, int member, struct lobby *lobby) {
	post->mailboxes[member] = (struct mailbox){post, lobby};
	lobby->transport.context = &post->mailboxes[member];
	lobby->transport.send = send;
	lobby_connect(lobby, member == LOBBY_HOST ? LOBBY_HOSTING : LOBBY_GUEST, 0);
	if (member != LOBBY_HOST) {
		lobby_admit(post->mailboxes[LOBBY_HOST].lobby, member);
	}
}

void fake_post_drop(struct fake_post *post, int member) {
	post->mailboxes[member].lobby = NULL;
	lobby_remove(post->mailboxes[LOBBY_HOST].lobby, member, true, post->now);
}

void fake_post_deliver(struct fake_post *post) {
	for (; post->delivered != post->posted; post->delivered++) {
		const struct letter *letter =
			&post->letters[post->delivered % FAKE_POST_LETTERS_MAX];
		if (letter->due > post->now) {
			return;
		}
		if (post->mailboxes[letter->to].lobby != NULL) {
			lobby_receive(post->mailboxes[letter->to].lobby, letter->from,
				      &letter->message);
		}
	}
}
