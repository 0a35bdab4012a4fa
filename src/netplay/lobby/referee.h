/*
 * A lobby's match: who is seated, who may speak for a seat, pausing, leaving and forfeits. It
 * drives the runner, and leaves keeping the match the same everywhere to a sync strategy.
 */
#ifndef NETPLAY_LOBBY_REFEREE_H
#define NETPLAY_LOBBY_REFEREE_H

#include "state.h"

/* For the host: starts a match if nobody is being waited for. */
void referee_start_if_due(struct lobby *lobby);
/* For the host: lets a member who comes late watch. */
void referee_introduce(struct lobby *lobby, int member);
/* For the host: the seats that this member's console plays are out, at that game time. */
void referee_forfeit(struct lobby *lobby, int member, int64_t time);

void referee_take_start(struct lobby *lobby, const struct message *start);
/* Any message about a match that has started. */
void referee_receive(struct lobby *lobby, int from, const struct message *message);

/* If the only rival has forfeited, wins the match now. */
void referee_claim_walkover(struct lobby *lobby);

/* Takes the event, and ends a match that is under way with no result. */
void referee_cut_short(struct lobby *lobby, enum lobby_event event, const char *notice,
		       const char *remedy);

/* Pauses, resumes or ends the runner's match and sets its notice, to agree with the lobby. */
void referee_steer(struct lobby *lobby);

#endif
