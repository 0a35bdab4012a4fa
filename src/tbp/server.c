#include "baudcade/tbp/server.h"

#include <string.h>

#include "../games/stack/engine.h"
#include "../games/stack/pressure.h"
#include "baudcade/games/rivals.h"
#include "baudcade/tbp/seat.h"
#include "pieces.h"

/* In game time, and far more than the slowest level takes over a piece. */
#define PATIENCE_MS 60000

#define LEVEL_MAX 99

void tbp_server_init(struct tbp_server *server, void *memory, int rung, int rules, uint32_t seed,
		     struct tbp_message *reply) {
	*server = (struct tbp_server){rung, rules, seed};
	match_init(&server->match, memory, (struct match_observer){0});
	*reply = (struct tbp_message){TBP_INFO};
	TEXT_SET(reply->word, "baudcade level %s", rival_at(rung)->level);
}

/* Its opponent never moves, and without gravity never loses. */
static void start_match(struct tbp_server *server) {
	struct match_config config;
	tbp_config_duel(&config, server->rules, (int[]){server->rung, 0}, false);
	config.setup.seed = server->seed++;
	match_start(&server->match, &config);
	((struct stack *)server->match.seats[0].state)->levelling = LEVELS_STEADY;
	server->bot_due = tbp_seat_detach_bot(&server->match, 0);
}

/* Where the frontend shows fewer previews than the rules, the rest are a guess. */
static void set_queue(struct stack *game, const struct tbp_position *position) {
	size_t known = strlen(position->queue) - 1;
	game->randomizer.bag = known <= PREVIEW_MAX ? tbp_bag_kinds(position) : 0;
	for (size_t i = 0; i < PREVIEW_MAX; i++) {
		game->next[i] = (uint8_t)(i < known ? piece_kind_of(position->queue[1 + i])
						    : randomizer_seven_bag(&game->randomizer));
	}
	game->hold = (uint8_t)piece_kind_of(position->hold);
	game->hold_used = known == 0 && position->hold == 0;
}

/* Returns false if there is no room for the piece. */
static bool set_position(struct stack *game, const struct tbp_position *position,
			 const struct tbp_extras *extras, int64_t now) {
	tbp_board_to_well(position, &game->well);
	set_queue(game, position);
	game->chain = (struct chain){
		(uint8_t)CLAMP(position->combo, 0, UINT8_MAX),
		(uint8_t)(position->back_to_back ? CLAMP(extras->values[TBP_CHAIN], 1, UINT8_MAX)
						 : 0)};
	pressure_set_garbage(game, extras->values[TBP_GARBAGE], extras->values[TBP_GARBAGE_LATE]);
	game->last.at = MAX(extras->values[TBP_MS], 0);
	engine_set_level(game, (uint32_t)CLAMP(extras->values[TBP_LEVEL], 1, LEVEL_MAX), now);
	game->piece =
		piece_new(stack_rules_of(game)->rotation_system, piece_kind_of(position->queue[0]));
	return piece_enter(&game->piece, &game->well.bitboard);
}

static bool suggest(struct tbp_server *server, const struct tbp_extras *extras,
		    struct tbp_move *move) {
	struct match *match = &server->match;
	if (match->config.game == NULL || match->seats[0].fate != FATE_PLAYING) {
		start_match(server);
	}
	struct stack *game = match->seats[0].state;
	uint32_t pieces = game->tally.pieces;
	int64_t end = match->now + PATIENCE_MS;
	pressure_set_opponent(match->seats[1].state, extras->values[TBP_OPPONENT]);
	bool room = set_position(game, &server->position, extras, match->now);
	while (room && game->tally.pieces == pieces && server->bot_due < end) {
		match_advance(match, server->bot_due);
		server->bot_due = tbp_seat_run_bot(match, 0);
	}
	if (game->tally.pieces == pieces) {
		match->config.game = NULL;
		return false;
	}
	*move = tbp_move_of_piece(&game->last.piece, game->last.clear.spin);
	return true;
}

static void agree_rules(struct tbp_server *server, const char *name, struct tbp_message *reply) {
	int32_t rules = server->rules;
	if (name[0] == '\0' ||
	    (setting_parse(tbp_game()->rules, name, &rules) && tbp_suits(tbp_game(), rules))) {
		server->rules = rules;
		server->match.config.game = NULL;
		reply->type = TBP_READY;
	} else {
		*reply = (struct tbp_message){TBP_ERROR, "unsupported_rules"};
	}
}

/* A full row would be cleared by the next lock, as a fifth if that made a quad. */
static void start(struct tbp_server *server, const struct tbp_position *position) {
	struct well well = {0};
	server->position = *position;
	tbp_board_to_well(position, &well);
	well_remove_rows(&well, bitboard_full_rows(&well.bitboard));
	tbp_board_of_well(&server->position, &well);
	server->calculating = true;
	/* The protocol does not say when a game is new, and some levels draw their form for each.
	 */
	if (bitboard_height(&well.bitboard) == 0 && position->hold == 0) {
		server->match.config.game = NULL;
	}
}

const char *tbp_server_answer(struct tbp_server *server, const struct tbp_message *message,
			      struct tbp_message *reply) {
	*reply = (struct tbp_message){TBP_UNKNOWN};
	switch (message->type) {
	case TBP_RULES:
		agree_rules(server, message->word, reply);
		return NULL;
	case TBP_START:
		start(server, &message->position);
		return NULL;
	case TBP_STOP:
		server->calculating = false;
		return NULL;
	case TBP_SUGGEST:
		reply->type = TBP_SUGGESTION;
		reply->move_count = server->calculating && server->position.queue[0] != '\0' &&
				    suggest(server, &message->extras, &reply->moves[0]);
		return server->calculating ? NULL : "suggest needs a start before it";
	case TBP_PLAY:
		if (!server->calculating) {
			return "play needs a start before it";
		}
		server->calculating = tbp_position_play(&server->position, &message->moves[0]);
		return server->calculating ? NULL : "that move cannot be played; send start again";
	case TBP_NEW_PIECE:
		return !server->calculating ||
				       tbp_position_add_piece(&server->position, message->piece)
			       ? NULL
			       : "the queue is full";
	default:
		return NULL;
	}
}
