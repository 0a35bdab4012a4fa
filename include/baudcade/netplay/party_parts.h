/* What the files of the party share among themselves. */
#ifndef BAUDCADE_NETPLAY_PARTY_PARTS_H
#define BAUDCADE_NETPLAY_PARTY_PARTS_H

#include "baudcade/console/state.h"
#include "baudcade/netplay/party.h"

extern const struct screen lobby_screen;

const struct runner_driver *party_driver(const struct party *party);

/* To all other consoles but that of member `except`, which may be GAME_NOBODY. */
void party_send(struct party *party, int except, const struct message *message);
void party_send_to(struct party *party, int member, const struct message *message);

/* A console other than this one, on the host's list. */
bool party_is_guest(const struct party *party, int member);

/* console->runner is a match of this party, past or present. */
bool party_has_play(const struct party *party);

/* Members. */

void members_tell_self(struct party *party);
void members_receive(struct party *party, int from, const struct message *message);
/* For the host: changes a member, and tells everyone. */
void members_set(struct party *party, int index, struct member member, bool lost);
void members_introduce(struct party *party, int guest);
int members_count(const struct party *party, uint32_t states);
/* The name, with a number if another member has the same. */
void members_name(const struct party *party, int index, char name[MATCH_NAME_SIZE]);
/* For the host: adds (+1) or takes away (-1) a computer player, if it can. */
void members_change_bots(struct party *party, int direction);
int members_count_bots(const struct party *party);

/* Terms. */

/* The selected game, as this console's settings would have it. */
void terms_from_selection(const struct console *console, struct terms *terms);
/* Terms that someone brings on `entering` give way to those of anyone who is already there. */
void terms_propose(struct party *party, const struct terms *terms, bool entering);
void terms_receive(struct party *party, int from, const struct message *message);
void terms_introduce(struct party *party, int guest);

/* The start of a match, and the host's account of it. */

/* For the host: starts a match between the members in these states, as BIT()s. */
void round_start(struct party *party, uint32_t states);
void round_start_if_due(struct party *party);
void round_join(struct party *party, const struct message *start);
void round_introduce(struct party *party, int guest);
/* For the host: the seats that this member's console plays are out. */
void round_forfeit(struct party *party, int member);

/* The match's own messages. */

/* A record, an aim or an end, or an attack that has yet to be numbered. */
struct message exchange_message(const struct party *party, const struct match_event *event);
void exchange_announce(void *context, const struct match_event *event);
void exchange_advance(void *context, int64_t time);
void exchange_receive(struct party *party, int from, const struct message *message);
/* Tells the others that this console has left the match. */
void exchange_quit(struct party *party);

/* Pauses, resumes or ends the match and sets its notice, to agree with the party. */
void driver_follow(struct party *party);
/* Either may be NULL. */
struct party_notice driver_notice(const char *notice, const char *remedy);
/* Ends a match that is under way with no result. */
void driver_cut_short(struct party *party, const char *notice, const char *remedy);
/* Adds whom the next match is waiting for, in at most 47 characters, or nothing. */
void driver_describe_wait(const struct party *party, struct text *line);

void roster_draw(const struct party *party, struct draw_list *list);

#endif
