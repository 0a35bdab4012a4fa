/* Lobbies with a runner each and nothing else: no screens, no settings and no console. */
#ifndef TESTS_SUPPORT_BARE_LOBBIES_H
#define TESTS_SUPPORT_BARE_LOBBIES_H

#include "support/fake_post.h"

struct bare_lobby {
	struct runner runner;
	struct netplay netplay;
	struct lobby lobby;
	uint32_t seed;
	int32_t handling; /* added to the default of each parameter, where that is allowed */
	char log[256];    /* the latest line */
	void *memory;
};

struct bare_lobbies {
	bool head_to_head;
	struct fake_post post;
	struct bare_lobby *members[LOBBY_MEMBERS_MAX];
};

struct bare_lobbies *bare_lobbies_create(bool head_to_head);
void bare_lobbies_destroy(struct bare_lobbies *group);

/* What a player would propose for this game, with its default parameters. */
struct match_config bare_lobbies_config(const struct bare_lobbies *group, const char *game);

/* Connects a member, which enters with the config. With a bot's level it plays by itself. */
struct bare_lobby *bare_lobbies_add(struct bare_lobbies *group, int member,
				    const struct match_config *config, int bot);

void bare_lobbies_wait(struct bare_lobbies *group, int64_t ms);

#endif
