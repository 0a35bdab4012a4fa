#include "support/bare_lobbies.h"

#include <stdlib.h>

#include "baudcade/games/list.h"
#include "support/test.h"

#define STEP_MS 8

static uint32_t next_seed(void *context) {
	return ++((struct bare_lobby *)context)->seed;
}

static void handling(void *context, const struct game *game, int32_t *parameters) {
	const struct bare_lobby *bare = context;
	for (int i = 0; i < game->parameter_count; i++) {
		const struct setting *setting = &game->parameters[i].setting;
		int32_t value = setting->initial + bare->handling;
		parameters[i] = setting_allows(setting, value) ? value : setting->initial;
	}
}

static void on_event(void *context, enum netplay_event event, const char *line) {
	struct bare_lobby *bare = context;
	if (event == NETPLAY_LOG) {
		TEXT_SET(bare->log, "%s", line);
	}
}

struct bare_lobbies *bare_lobbies_create(bool head_to_head) {
	struct bare_lobbies *group = calloc(1, sizeof(*group));
	assert_non_null(group);
	group->head_to_head = head_to_head;
	return group;
}

void bare_lobbies_destroy(struct bare_lobbies *group) {
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		if (group->members[i] != NULL) {
			free(group->members[i]->memory);
			free(group->members[i]);
		}
	}
	free(group);
}

static enum game_opponent opponent(const struct bare_lobbies *group) {
	return group->head_to_head ? OPPONENT_CABLE : OPPONENT_LAN;
}

struct match_config bare_lobbies_config(const struct bare_lobbies *group, const char *game) {
	struct match_config config;
	match_config_init(&config, game_find(game),
			  game_mode_against(game_find(game), opponent(group)));
	return config;
}

struct bare_lobby *bare_lobbies_add(struct bare_lobbies *group, int member,
				    const struct match_config *config, int bot) {
	struct bare_lobby *bare = calloc(1, sizeof(*bare));
	assert_non_null(bare);
	group->members[member] = bare;
	bare->memory = calloc(1, match_memory_size());
	assert_non_null(bare->memory);
	runner_init(&bare->runner, bare->memory, &(struct runner_host){0},
		    (struct autopilot){.rung = GAME_RUNG(bot)}, group->post.now);
	bare->netplay =
		(struct netplay){&bare->runner, .context = bare, next_seed,
				 handling,      on_event,        .settings = {.name = "PLAYER"}};
	lobby_init(&bare->lobby, &bare->netplay,
		   (struct lobby_transport){"test", opponent(group),
					    .head_to_head = group->head_to_head});
	fake_post_connect(&group->post, member, &bare->lobby);
	lobby_enter(&bare->lobby, config);
	return bare;
}

void bare_lobbies_wait(struct bare_lobbies *group, int64_t ms) {
	for (int64_t end = group->post.now + ms; group->post.now < end;) {
		group->post.now += STEP_MS;
		for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
			if (group->members[i] != NULL) {
				runner_advance(&group->members[i]->runner, group->post.now);
				lobby_tick(&group->members[i]->lobby);
			}
		}
		fake_post_deliver(&group->post);
	}
}
