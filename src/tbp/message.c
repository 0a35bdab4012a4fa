#include "baudcade/tbp/message.h"

const char *const tbp_type_words[] = {"rules", "start",     "stop",       "suggest",
				      "play",  "new_piece", "quit",       "info",
				      "ready", "error",     "suggestion", NULL};
const char *const tbp_orientation_words[] = {"north", "east", "south", "west", NULL};
const char *const tbp_spin_words[] = {"none", "mini", "full", NULL};
const char *const tbp_extra_keys[TBP_EXTRAS] = {
	[TBP_MS] = "baudcade_ms",
	[TBP_LEVEL] = "baudcade_level",
	[TBP_CHAIN] = "baudcade_chain",
	[TBP_GARBAGE] = "baudcade_garbage",
	[TBP_GARBAGE_LATE] = "baudcade_garbage_late",
	[TBP_OPPONENT] = "baudcade_opponent",
};

static void add_cell(struct text *text, const char *before, char letter) {
	if (letter != 0) {
		text_add(text, "%s\"%c\"", before, letter);
	} else {
		text_add(text, "%snull", before);
	}
}

static void add_pieces(struct text *text, const char *key, const char *letters) {
	text_add(text, ",\"%s\":[", key);
	for (int i = 0; letters[i] != '\0'; i++) {
		add_cell(text, i > 0 ? "," : "", letters[i]);
	}
	text_add(text, "]");
}

static void add_position(struct text *text, const struct tbp_position *position) {
	add_cell(text, ",\"hold\":", position->hold);
	add_pieces(text, "queue", position->queue);
	text_add(text, ",\"combo\":%d,\"back_to_back\":%s,\"board\":[", position->combo,
		 position->back_to_back ? "true" : "false");
	for (int y = 0; y < TBP_ROWS; y++) {
		for (int x = 0; x < TBP_COLUMNS; x++) {
			add_cell(text, x > 0 ? "," : y > 0 ? "],[" : "[", position->board[y][x]);
		}
	}
	text_add(text, "]]");
	if (position->bag[0] != '\0') {
		text_add(text, ",\"randomizer\":{\"type\":\"seven_bag\"");
		add_pieces(text, "bag_state", position->bag);
		text_add(text, "}");
	}
}

static void add_move(struct text *text, const char *before, const struct tbp_move *move) {
	text_add(text,
		 "%s{\"location\":{\"type\":\"%c\",\"orientation\":\"%s\",\"x\":%d,\"y\":%d},"
		 "\"spin\":\"%s\"}",
		 before, move->piece, tbp_orientation_words[move->orientation], move->x, move->y,
		 tbp_spin_words[move->spin]);
}

void tbp_write(const struct tbp_message *message, struct text *text) {
	text_add(text, "{\"type\":\"%s\"", tbp_type_words[message->type]);
	switch (message->type) {
	case TBP_RULES:
		text_add(text, ",\"randomizer\":\"seven_bag\",\"baudcade_rules\":\"%s\"",
			 message->word);
		break;
	case TBP_START:
		add_position(text, &message->position);
		break;
	case TBP_SUGGEST:
		for (int i = 0; i < TBP_EXTRAS; i++) {
			text_add(text, ",\"%s\":%d", tbp_extra_keys[i], message->extras.values[i]);
		}
		break;
	case TBP_PLAY:
		add_move(text, ",\"move\":", &message->moves[0]);
		break;
	case TBP_NEW_PIECE:
		add_cell(text, ",\"piece\":", message->piece);
		break;
	case TBP_INFO:
		text_add(text,
			 ",\"name\":\"%s\",\"version\":\"" BAUDCADE_VERSION "\","
			 "\"author\":\"The baudcade contributors\",\"features\":[\"randomizer\"]",
			 message->word);
		break;
	case TBP_ERROR:
		text_add(text, ",\"reason\":\"%s\"", message->word);
		break;
	case TBP_SUGGESTION:
		text_add(text, ",\"moves\":[");
		for (int i = 0; i < message->move_count; i++) {
			add_move(text, i > 0 ? "," : "", &message->moves[i]);
		}
		text_add(text, "]");
		break;
	default:
		break;
	}
	text_add(text, "}\n");
}
