/* Calls into the game for one seat, and what follows from each: sounds, records and attacks. */
#include <string.h>

#include "parts.h"

void match_announce(struct match *match, const struct match_event *event) {
	if (match->observer.announce != NULL && match_has_remote(match)) {
		match->observer.announce(match->observer.context, event);
	}
}

static bool same_record(const struct record *a, const struct record *b) {
	return a->kind == b->kind && a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0;
}

void match_announce_record(struct match *match, int seat, enum record_kind kind) {
	const struct game *game = match->plan.game;
	if (game->emit == NULL || !match_has_remote(match)) {
		return;
	}
	struct record record = {.kind = (uint8_t)kind};
	if (!game->emit(match->seats[seat].state, &record)) {
		return;
	}
	if (kind == RECORD_MOTION) {
		if (same_record(&record, &match->seats[seat].motion)) {
			return;
		}
		match->seats[seat].motion = record;
	}
	match_announce(match,
		       &(struct match_event){MATCH_RECORD, (uint8_t)seat, .record = &record});
}

static void play_sounds(struct match *match, int seat, uint32_t sounds) {
	const struct game *game = match->plan.game;
	bool heard = game->shared_world || seat == match->plan.viewer ||
		     match->plan.seats[seat].kind == SEAT_PERSON;
	if (!heard || match->observer.sound == NULL) {
		return;
	}
	for (int i = 0; i < game->sound_count; i++) {
		if ((sounds & BIT(i)) != 0) {
			match->observer.sound(match->observer.context, &game->sounds[i]);
		}
	}
}

static void send_attack(struct match *match, int seat, uint32_t rows) {
	uint8_t target = match->seats[seat].target;
	if (target == GAME_NOBODY) {
		return;
	}
	match_announce(match,
		       &(struct match_event){MATCH_ATTACK, (uint8_t)seat, target, .value = rows});
	seat_attack(match, seat, target, rows);
}

static void notice_ends(struct match *match) {
	for (int i = 0; i < match->plan.seat_count; i++) {
		if (match_plays_here(match, i) && match_status(match, i).over) {
			outcome_declare(match, i, FATE_OUT);
		}
	}
}

/* The well goes first and the attack next, because the other player is waiting for those. */
static void follow_move(struct match *match, int seat, const struct game_effects *effects) {
	play_sounds(match, seat, effects->sounds);
	if (effects->settled) {
		match_announce_record(match, seat, RECORD_CLASSIC);
	}
	if (effects->attack > 0) {
		send_attack(match, seat, MIN(effects->attack, MATCH_ATTACK_MAX));
	}
	if (effects->settled) {
		match_announce_record(match, seat, RECORD_VIEW);
	}
	match_announce_record(match, seat, RECORD_MOTION);
	if (effects->settled && match->plan.practice) {
		undo_mark(match);
	}
	notice_ends(match);
}

void seat_input(struct match *match, int seat, int button, bool pressed) {
	const struct game *game = match->plan.game;
	struct game_effects effects = {0};
	match->seats[seat].held ^= BIT(button);
	game->input(match->seats[seat].state, match_game_time(match), game->shared_world ? seat : 0,
		    button, pressed, &effects);
	follow_move(match, seat, &effects);
}

void seat_step(struct match *match, int seat) {
	struct game_effects effects = {0};
	match->plan.game->step(match->seats[seat].state, match_game_time(match), &effects);
	follow_move(match, seat, &effects);
}

void seat_attack(struct match *match, int seat, int target, uint32_t rows) {
	match->seats[seat].rows_sent += rows;
	match->seats[target].attacker = (uint8_t)seat;
	if (match_plays_here(match, target)) {
		struct game_effects effects = {0};
		match->plan.game->attack(match->seats[target].state, match_game_time(match), rows,
					 &effects);
		play_sounds(match, target, effects.sounds);
		match_announce_record(match, target, RECORD_MOTION);
	}
	aim_update(match, seat);
}
