#include "baudcade/netplay/lobby.h"

#include <string.h>

#include "baudcade/games/list.h"
#include "referee.h"
#include "roster.h"

/* Proposals */

static struct message proposal_of(const struct lobby *lobby, const struct game *game) {
	struct message proposal = {MESSAGE_PROPOSAL,
				   .proposal = {lobby->revision, .version = game->version}};
	message_set_tail(&proposal, game->name, strlen(game->name));
	return proposal;
}

/*
 * The game and its version travel beside the text, so that a console which cannot read the text can
 * still say why not. Every console reads it, the one that wrote it included.
 */
static void adopt(struct lobby *lobby, const struct message *proposal, const char *text) {
	struct match_config *config = &lobby->config;
	struct config_problem problem;
	message_get_text(proposal, lobby->game_name, sizeof(lobby->game_name));
	const struct game *game = game_find(lobby->game_name);
	bool agreed = game != NULL && game->version == proposal->proposal.version &&
		      match_config_parse(config, text, &problem) && config->game == game &&
		      config->seat_count == 0 && !config->practice &&
		      config->setup.opponent == lobby->transport.opponent &&
		      game_mode_against(game, lobby->transport.opponent) >= 0;
	config->game = agreed ? game : NULL;
	lobby->answer = agreed         ? ANSWER_AGREED
			: game != NULL ? ANSWER_OTHER_VERSION
				       : ANSWER_NO_SUCH_GAME;
	lobby->revision = (uint8_t)proposal->proposal.revision;
	lobby->in_series = false;
	lobby->said.state = MEMBER_NONE;
	lobby_transition(lobby, ON_PROPOSAL);
}

/* A proposal that someone brings on entering gives way to that of anyone who is already there. */
static void settle(struct lobby *lobby, int from, struct message proposal, const char *text) {
	int present = roster_count(lobby, ~(BIT(MEMBER_NONE) | BIT(MEMBER_AWAY)));
	bool others_are_in = present > (lobby->members[from].state > MEMBER_AWAY);
	if (lobby_is_playing(lobby) ||
	    (proposal.proposal.entering != 0 && lobby->answer != ANSWER_PENDING && others_are_in)) {
		return;
	}
	proposal.proposal.revision = lobby->revision + 1U;
	adopt(lobby, &proposal, text);
	roster_send_text(lobby, GAME_NOBODY, text);
	roster_send(lobby, GAME_NOBODY, &proposal);
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		struct member member = lobby->members[i];
		if (is_guest(lobby, i)) {
			member.state = member.state == MEMBER_READY ? MEMBER_WAITING : member.state;
			member.answer = ANSWER_PENDING;
			roster_set(lobby, i, member, false);
		}
	}
	roster_tell_self(lobby);
}

bool lobby_may_propose(const struct lobby *lobby) {
	return is_hosting(lobby) || lobby->transport.head_to_head;
}

static void propose(struct lobby *lobby, const struct match_config *config, bool entering) {
	char text[MATCH_CONFIG_TEXT_SIZE];
	struct message proposal = proposal_of(lobby, config->game);
	proposal.proposal.entering = entering;
	roster_write_config(config, text);
	if (is_hosting(lobby)) {
		settle(lobby, LOBBY_HOST, proposal, text);
	} else if (lobby_may_propose(lobby)) {
		roster_send_text(lobby, LOBBY_HOST, text);
		roster_send(lobby, LOBBY_HOST, &proposal);
	}
}

void lobby_propose(struct lobby *lobby, const struct match_config *config) {
	propose(lobby, config, false);
}

/* Calls from the transport and the player */

void lobby_init(struct lobby *lobby, struct netplay *netplay, struct lobby_transport transport) {
	lobby->netplay = netplay;
	lobby->transport = transport;
}

void lobby_connect(struct lobby *lobby, enum lobby_role role, int quorum) {
	lobby->role = role;
	lobby->quorum = quorum;
	lobby->self = role == LOBBY_HOSTING ? LOBBY_HOST : GAME_NOBODY;
	lobby->stall = (struct netplay_notice){0};
	lobby->peer_has_quit = false;
	lobby->said = (struct member){0};
	memset(lobby->members, 0, sizeof(lobby->members));
	memset(lobby->owners, GAME_NOBODY, sizeof(lobby->owners));
	lobby->game_name[0] = lobby->heard[0] = '\0';
	lobby->answer = ANSWER_PENDING;
	lobby->config.game = NULL;
	lobby->revision = lobby->sync.match = 0;
	lobby->sync.netplay = lobby->netplay;
	lobby->sync.context = lobby;
	lobby->sync.send = roster_send;
	lobby_tick(lobby);
}

void lobby_disconnect(struct lobby *lobby, const char *notice, const char *remedy) {
	lobby->role = LOBBY_UNCONNECTED;
	lobby->undecided = 0;
	lobby->stall = (struct netplay_notice){0};
	if (notice != NULL && is_in(lobby, IN(WAITING) | IN(READY) | IN(WATCHING))) {
		netplay_say(lobby->netplay, NETPLAY_NOTICE, "%s.", notice);
	}
	referee_claim_walkover(lobby);
	referee_cut_short(lobby, ON_DISCONNECT, notice, remedy);
	referee_steer(lobby);
}

int lobby_vacancy(const struct lobby *lobby) {
	int bot = -1;
	for (int i = LOBBY_HOST + 1; i < LOBBY_MEMBERS_MAX; i++) {
		if (lobby->members[i].state == MEMBER_NONE) {
			return i;
		}
		bot = lobby->members[i].rung > 0 ? i : bot;
	}
	return bot;
}

void lobby_admit(struct lobby *lobby, int member) {
	roster_set(lobby, member, (struct member){.state = MEMBER_AWAY}, false);
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		if (i != member && lobby->members[i].state != MEMBER_NONE) {
			roster_send_member(lobby, member, i, &lobby->members[i], false);
		}
	}
	if (lobby->config.game != NULL) {
		char text[MATCH_CONFIG_TEXT_SIZE];
		struct message proposal = proposal_of(lobby, lobby->config.game);
		roster_write_config(&lobby->config, text);
		roster_send_text(lobby, member, text);
		roster_send(lobby, member, &proposal);
	}
	referee_introduce(lobby, member);
}

void lobby_remove(struct lobby *lobby, int member, bool lost, int64_t heard) {
	if (is_hosting(lobby) && is_guest(lobby, member)) {
		roster_set(lobby, member, (struct member){0}, lost);
		referee_forfeit(lobby, member, heard - lobby->origins[member]);
	}
}

void lobby_receive(struct lobby *lobby, int member, const struct message *message) {
	bool hosting = is_hosting(lobby);
	if (lobby->role == LOBBY_UNCONNECTED || (hosting && !is_guest(lobby, member))) {
		return;
	}
	if (message->kind == MESSAGE_MEMBER) {
		roster_take_member(lobby, member, message);
	} else if (message->kind == MESSAGE_CONFIG) {
		roster_take_text(lobby, message);
	} else if (message->kind == MESSAGE_PROPOSAL && !hosting) {
		adopt(lobby, message, lobby->heard);
	} else if (message->kind == MESSAGE_PROPOSAL && lobby->transport.head_to_head) {
		settle(lobby, member, *message, lobby->heard);
	} else if (message->kind == MESSAGE_ANSWER && hosting) {
		roster_take_answer(lobby, member, message);
	} else if (message->kind == MESSAGE_START && !hosting) {
		referee_take_start(lobby, message);
	} else if (message->kind == MESSAGE_GOODBYE) {
		lobby->peer_has_quit = true;
	} else if (message->kind >= MESSAGE_RECORD) {
		referee_receive(lobby, member, message);
	}
}

void lobby_stall(struct lobby *lobby, const char *notice, const char *remedy) {
	if (notice != NULL || lobby->stall.notice[0] != '\0') {
		lobby->stall = netplay_notice(notice, remedy);
		referee_steer(lobby);
	}
}

void lobby_enter(struct lobby *lobby, const struct match_config *config) {
	if (lobby->role != LOBBY_UNCONNECTED && lobby_transition(lobby, ON_ENTER) &&
	    config != NULL) {
		/* Only here can a race be proposed, so it does not give way. */
		propose(lobby, config, config->setup.goal == config->game->versus_goal);
	}
	lobby_tick(lobby);
}

void lobby_leave(struct lobby *lobby) {
	lobby_transition(lobby, ON_LEAVE);
}

void lobby_say_goodbye(struct lobby *lobby) {
	roster_send(lobby, GAME_NOBODY, &(struct message){.kind = MESSAGE_GOODBYE});
}

void lobby_set_ready(struct lobby *lobby, bool ready) {
	if (lobby->answer == ANSWER_AGREED) {
		lobby_transition(lobby, ready ? ON_READY : ON_UNREADY);
	}
}

void lobby_tick(struct lobby *lobby) {
	const struct netplay *netplay = lobby->netplay;
	bool idle = lobby->state == LOBBY_WAITING ||
		    (lobby->state == LOBBY_WATCHING && netplay->runner->phase == RUNNER_OVER);
	if (idle && netplay_is_unattended(netplay) && !netplay_is_closing(netplay)) {
		lobby_set_ready(lobby, true);
	}
	if (lobby->role != LOBBY_UNCONNECTED) {
		roster_tell_self(lobby);
	}
	if (is_hosting(lobby) && !lobby_is_playing(lobby)) {
		referee_start_if_due(lobby);
	}
	referee_steer(lobby);
}
