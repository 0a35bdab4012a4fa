/* Who is in a lobby, and sending to them. Each console says how it stands, and the host tells all.
 */
#ifndef NETPLAY_LOBBY_ROSTER_H
#define NETPLAY_LOBBY_ROSTER_H

#include "state.h"

/* To one member, or with GAME_NOBODY to all the others. The context is the lobby. */
void roster_send(void *context, int member, const struct message *message);
void roster_send_to_guests(struct lobby *lobby, int except, const struct message *message);

/* A config's text goes ahead of the proposal or the start that it belongs to. */
void roster_write_config(const struct match_config *config, char string[MATCH_CONFIG_TEXT_SIZE]);
void roster_send_text(struct lobby *lobby, int member, const char *text);
void roster_take_text(struct lobby *lobby, const struct message *message);

/* The members that are in any of these BIT()s of member_state. */
int roster_count(const struct lobby *lobby, uint32_t states);

/* Names the first member whose place is being held. */
bool roster_find_cut_off(const struct lobby *lobby, char name[NAME_SIZE]);

/* Changes a member. The host tells everyone. */
void roster_set(struct lobby *lobby, int index, struct member member, bool lost);
void roster_send_member(struct lobby *lobby, int to, int index, const struct member *member,
			bool lost);

/* Tells the others how this console stands, if that has changed. */
void roster_tell_self(struct lobby *lobby);

void roster_take_member(struct lobby *lobby, int from, const struct message *message);
void roster_take_answer(struct lobby *lobby, int guest, const struct message *message);

#endif
