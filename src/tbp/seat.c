#include "baudcade/tbp/seat.h"

#include "../games/stack/bot/bot.h"
#include "../games/stack/pressure.h"
#include "baudcade/games/list.h"
#include "pieces.h"
#include "route.h"

static const struct stack *game_at(const struct match *match, int seat) {
	return match->seats[seat].state;
}

const struct game *tbp_game(void) {
	return game_find("stack");
}

bool tbp_suits(const struct game *game, int rules) {
	return game == tbp_game() && stack_rules[rules].hold && stack_rules[rules].frames == NULL;
}

void tbp_config_duel(struct match_config *config, int rules, const int rungs[2], bool gravity) {
	match_config_init(config, tbp_game(), game_mode_against(tbp_game(), OPPONENT_CPU));
	config->setup.rules = (uint8_t)rules;
	config->setup.parameters[STACK_PARAMETER_LEVEL] = stack_rules[rules].levels->lowest;
	TEXT_SET(config->setup.position, "%s", gravity ? "" : "gravity off\n");
	match_config_add_seat(config, SEAT_BOT, rungs[0], "A", NULL);
	match_config_add_seat(config, SEAT_BOT, rungs[1], "B", NULL);
}

static struct tbp_extras extras_of(const struct match *match, int seat, int piece_ms) {
	const struct stack *game = game_at(match, seat);
	int waiting = (int)garbage_ready(&game->garbage, TIME_NEVER);
	uint8_t target = match->seats[seat].target;
	return (struct tbp_extras){{
		[TBP_MS] = (int)MIN(match->now, INT32_MAX),
		[TBP_LEVEL] = (int)game->level,
		[TBP_CHAIN] = game->chain.back_to_back,
		[TBP_GARBAGE] = waiting,
		[TBP_GARBAGE_LATE] =
			waiting - (int)garbage_ready(&game->garbage, match->now + piece_ms),
		[TBP_OPPONENT] = target != GAME_NOBODY ? pressure_on(game_at(match, target)) : 0,
	}};
}

int tbp_piece_ms(int rung) {
	return stack_bot_piece_ms(rung);
}

void tbp_seat_observe(const struct match *match, int seat, int piece_ms,
		      struct tbp_question *question) {
	const struct stack *game = game_at(match, seat);
	*question = (struct tbp_question){
		.rules = game->rule_set,
		.position = {.hold = PIECE_LETTERS[game->hold],
			     .queue = {PIECE_LETTERS[game->piece.kind]},
			     .combo = game->chain.combo,
			     .back_to_back = game->chain.back_to_back > 0},
		.extras = extras_of(match, seat, piece_ms),
	};
	for (int i = 0; i < stack_rules_of(game)->preview; i++) {
		question->position.queue[1 + i] = PIECE_LETTERS[game->next[i]];
	}
	tbp_board_of_well(&question->position, &game->well);
	/* A player can count this from the pieces that have come. */
	tbp_set_bag(&question->position, game->randomizer.bag);
}

static bool find_route(const struct rules *rules, const struct bitboard *bitboard,
		       struct piece from, const struct tbp_move *move, struct route *route) {
	struct piece target;
	return tbp_move_to_piece(move, rules->rotation_system, &target) &&
	       route_find(rules, bitboard, from, &target, move->spin, route);
}

bool tbp_move_is_possible(const struct tbp_question *question, const struct tbp_move *move) {
	const struct rules *rules = &stack_rules[question->rules];
	struct tbp_position after = question->position;
	struct piece piece = piece_new(rules->rotation_system, piece_kind_of(move->piece));
	struct well well;
	struct route route;
	tbp_board_to_well(&question->position, &well);
	return tbp_position_play(&after, move) && piece_enter(&piece, &well.bitboard) &&
	       find_route(rules, &well.bitboard, piece, move, &route);
}

static void tap(struct match *match, int seat, int button) {
	match_press(match, seat, button, true);
	match_press(match, seat, button, false);
}

void tbp_seat_steer(struct match *match, int seat, const struct tbp_move *move) {
	const struct stack *game = game_at(match, seat);
	if (game->piece.kind != piece_kind_of(move->piece)) {
		tap(match, seat, STACK_HOLD);
	}
	struct route route;
	if (game->piece.kind == piece_kind_of(move->piece) &&
	    find_route(stack_rules_of(game), &game->well.bitboard, game->piece, move, &route)) {
		for (int i = 0; i < route.count; i++) {
			tap(match, seat, route.buttons[i]);
		}
	}
}

void tbp_seat_drop(struct match *match, int seat) {
	tap(match, seat, STACK_DROP);
}

void tbp_seat_forfeit(struct match *match, int seat) {
	match_apply(match, &(struct match_event){MATCH_OUT, (uint8_t)seat, .ended = match->now,
						 .value = match_status(match, seat).score});
}

uint32_t tbp_seat_pieces(const struct match *match, int seat) {
	return game_at(match, seat)->tally.pieces;
}

int64_t tbp_seat_detach_bot(struct match *match, int seat) {
	int64_t due = match->players[seat].bot_due;
	match->players[seat].bot_due = TIME_NEVER;
	return due;
}

int64_t tbp_seat_run_bot(struct match *match, int seat) {
	match->players[seat].bot_due = match->now;
	match_run_bots(match, match);
	int64_t due = tbp_seat_detach_bot(match, seat);
	return match->over || match->seats[seat].fate != FATE_PLAYING ? TIME_NEVER : due;
}
