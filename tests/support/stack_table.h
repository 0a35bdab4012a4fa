/* A match of Stack to test or measure, with its buttons to press and its insides open to view. */
#ifndef TESTS_SUPPORT_STACK_TABLE_H
#define TESTS_SUPPORT_STACK_TABLE_H

#include "../../src/games/stack/state.h"
#include "baudcade/match/match.h"

extern const struct game stack_game;

/* There is one table, and these are valid until the next game starts. */
extern struct match table;
struct stack *table_game(int seat);

/* One person, by Modern rules with the default handling. The position may be "". */
struct match_config table_config(int mode, const char *position);

/* Seats a computer player in each place, with levels given as digits: "52". */
struct match_config table_config_bots(int mode, const char *levels, uint32_t seed);

void table_start(const struct match_config *config);

/* Marathon from the position, by Modern rules, with a soft drop that goes straight to the floor. */
void table_open(const char *position);
void table_open_classic(const char *position);
/* The same by any rules, from their lowest level or from a given one. */
void table_open_by(enum rule_set rules, const char *position);
void table_open_at(enum rule_set rules, int level, const char *position);
/* The position, and under it one row so many times. */
void table_open_tower(const char *position, const char *row, int rows);

/*
 * Plays the first seat. In the script a number moves the clock on to that time, "+left" presses,
 * "-left" releases, "left" taps within the millisecond, and "<3" receives three rows of attack.
 */
void table_play(const char *script);

/* The first seat's keys of the JSON summary. */
const char *table_summary(void);

/* In how many ways these pieces can be placed in turn, from an empty well. */
uint64_t table_count_placements(const char *queue);

/* The modes that follow those of one player, which have the numbers of their goals. */
enum {
	STACK_CPU = STACK_VERSUS,
	STACK_LOCAL,
	STACK_CABLE,
	STACK_LAN
};

#endif
