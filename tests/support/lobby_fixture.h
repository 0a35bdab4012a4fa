/* Whole consoles in one lobby, whose messages go by the fake post. */
#ifndef TESTS_SUPPORT_LOBBY_FIXTURE_H
#define TESTS_SUPPORT_LOBBY_FIXTURE_H

#include "baudcade/netplay/cable.h"
#include "baudcade/ui/ui.h"
#include "support/console_fixture.h"
#include "support/fake_post.h"

/* Each console's index is its member number. */
struct lobby_fixture {
	bool head_to_head; /* the lobbies are the consoles' cables', and not their LANs' */
	struct console_fixture *fixtures[LOBBY_MEMBERS_MAX];
	struct lobby *lobbies[LOBBY_MEMBERS_MAX];
	struct fake_post post;
};

struct lobby_fixture *lobby_fixture_create(bool head_to_head);
void lobby_fixture_destroy(struct lobby_fixture *group);

/* Starts a console, played by a bot of that level or with 0 by keys, and takes it into the lobby.
 */
struct console_fixture *lobby_fixture_add(struct lobby_fixture *group, int member, const char *game,
					  const char *name, int bot);

/* The console is gone without a word, and the host notices. */
void lobby_fixture_drop(struct lobby_fixture *group, int member);

void lobby_fixture_wait(struct lobby_fixture *group, int64_t ms);

/* Waits until every console has played so many matches to their end. */
void lobby_fixture_await_matches(struct lobby_fixture *group, int matches);

/* Chooses from a console's menu, and lets the news arrive. */
void lobby_fixture_choose(struct lobby_fixture *group, int member, const char *label);
void lobby_fixture_tap(struct lobby_fixture *group, int member, int code);

#endif
