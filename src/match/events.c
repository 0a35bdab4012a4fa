/* Events from outside a match: which of them make sense, and what each does. */
#include "parts.h"

static bool makes_sense(const struct match *match, const struct match_event *event) {
	const struct game *game = match->plan.game;
	const struct match_seat *seat = &match->seats[event->seat];
	bool mirrored = !match_runs_here(match, event->seat);
	switch (event->kind) {
	case MATCH_PRESS:
	case MATCH_RELEASE:
		return match_plays_here(match, event->seat) && event->value < game->button_count &&
		       ((seat->held & BIT(event->value)) != 0) == (event->kind == MATCH_RELEASE);
	case MATCH_CHARGE:
		return game->charge != NULL && match_plays_here(match, event->seat) &&
		       event->value < game->button_count && (seat->held & BIT(event->value)) != 0;
	case MATCH_ATTACK:
		return game->attack != NULL && mirrored && event->target < match->plan.seat_count &&
		       event->target != event->seat && event->value >= 1 &&
		       event->value <= MATCH_ATTACK_MAX;
	case MATCH_RECORD:
		return game->receive != NULL && mirrored && event->record->kind < RECORD_KINDS &&
		       event->record->size <= RECORD_SIZE_MAX;
	case MATCH_AIM:
		return event->value < AIM_KINDS &&
		       (!mirrored || event->target < match->plan.seat_count);
	case MATCH_OUT:
	case MATCH_SURVIVED:
		return seat->fate == FATE_PLAYING && event->ended >= 0;
	case MATCH_UNDO:
		return match->plan.practice;
	case MATCH_SUSPEND:
	case MATCH_ABANDON:
		return true;
	}
	return false;
}

static void take_aim(struct match *match, const struct match_event *event) {
	struct match_seat *seat = &match->seats[event->seat];
	seat->aim = (enum match_aim)event->value;
	if (match_runs_here(match, event->seat)) {
		aim_update(match, event->seat);
	} else {
		seat->target = event->target;
	}
}

static void take_effect(struct match *match, const struct match_event *event) {
	switch (event->kind) {
	case MATCH_PRESS:
	case MATCH_RELEASE:
		seat_input(match, event->seat, (int)event->value, event->kind == MATCH_PRESS);
		break;
	case MATCH_CHARGE:
		match->plan.game->charge(match->seats[event->seat].state, match_game_time(match),
					 (int)event->value, event->held_ms);
		break;
	case MATCH_ATTACK:
		seat_attack(match, event->seat, event->target, event->value);
		break;
	case MATCH_RECORD:
		match->plan.game->receive(match->seats[event->seat].state, match_game_time(match),
					  event->record);
		break;
	case MATCH_AIM:
		take_aim(match, event);
		break;
	case MATCH_OUT:
		outcome_decide(match, event->seat, FATE_OUT, event->ended, event->value);
		break;
	case MATCH_SURVIVED:
		outcome_decide(match, event->seat, FATE_SURVIVED, event->ended, event->value);
		break;
	case MATCH_UNDO:
		undo_take_back(match);
		break;
	case MATCH_SUSPEND:
		break;
	case MATCH_ABANDON:
		match->over = true;
		match->abandoned = true;
		break;
	}
}

void match_apply(struct match *match, const struct match_event *event) {
	if (event->seat >= match->plan.seat_count || !makes_sense(match, event)) {
		return;
	}
	/* A last picture may arrive after the result. It changes nothing but the picture. */
	if (match->over && event->kind != MATCH_RECORD) {
		return;
	}
	if (match->observer.applied != NULL) {
		match->observer.applied(match->observer.context, event);
	}
	take_effect(match, event);
	match_run_timers(match);
}

void match_press(struct match *match, int seat, int button, bool pressed) {
	uint32_t *wanted = &match->seats[seat].wanted;
	if (((*wanted & BIT(button)) != 0) == pressed) {
		return;
	}
	*wanted ^= BIT(button);
	struct match_event event = {
		.kind = pressed ? MATCH_PRESS : MATCH_RELEASE,
		.seat = (uint8_t)seat,
		.value = (uint32_t)button,
	};
	if (match->plan.game->shared_world && match_has_remote(match)) {
		match_announce(match, &event);
	} else {
		match_apply(match, &event);
	}
}
