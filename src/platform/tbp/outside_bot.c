#include "baudcade/platform/outside_bot.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "baudcade/platform/log.h"
#include "baudcade/platform/loop.h"
#include "baudcade/platform/tbp_json.h"
#include "child.h"

#define GREETING_S 10
#define ANSWER_S 5
#define STRAY_LINES_MAX 100

/* Cold Clear 2 answers at once, even before it has found a move, so none is not yet final. */
#define EMPTY_TRIES 50
#define EMPTY_RETRY_MS 10

#define BACKGROUND_NICE 10
#define NO_RULES (-1)

struct outside_bot {
	struct outside_bot_options options;
	bool greeted;
	int rules; /* that it has agreed to */
	bool calculating;
	struct tbp_position position; /* as it has been told */

	/* Of the question under way. */
	struct text *cause;
	enum child_status status;
	struct tbp_message message;

	struct child child;
};

static bool launch(struct outside_bot *bot, struct text *problem) {
	bot->greeted = bot->calculating = false;
	bot->rules = NO_RULES;
	if (!child_start(&bot->child, bot->options.command, problem)) {
		return false;
	}
	if (bot->options.background) {
		setpriority(PRIO_PGRP, (id_t)bot->child.pid, BACKGROUND_NICE);
	}
	return true;
}

struct outside_bot *outside_bot_create(const struct outside_bot_options *options) {
	if (!tbp_json_load()) {
		return NULL;
	}
	struct outside_bot *bot = calloc(1, sizeof(*bot));
	if (bot == NULL) {
		log_error("there is not enough memory for an outside bot");
		return NULL;
	}
	bot->options = *options;
	bot->child.cancel_fd = options->cancel_fd;
	bot->child.quiet = options->quiet;
	char problem[OUTSIDE_BOT_CAUSE_SIZE];
	struct text text = TEXT_IN(problem);
	if (!launch(bot, &text)) {
		log_error("the bot \"%s\" %s", options->command, problem);
		free(bot);
		return NULL;
	}
	return bot;
}

static int64_t in_seconds(int seconds) {
	return loop_now_ms() + (int64_t)seconds * 1000;
}

static enum child_status write_message(struct outside_bot *bot, const struct tbp_message *message,
				       int64_t deadline) {
	char line[TBP_TEXT_SIZE];
	struct text text = TEXT_IN(line);
	tbp_write(message, &text);
	return child_write(&bot->child, &text, deadline);
}

int64_t outside_bot_destroy(struct outside_bot *bot) {
	if (bot == NULL) {
		return 0;
	}
	if (bot->child.pid != 0) {
		bot->child.cancel_fd = -1;
		write_message(bot, &(struct tbp_message){TBP_QUIT}, 0);
	}
	char unused[1];
	struct text ending = TEXT_IN(unused);
	child_stop(&bot->child, &ending);
	int64_t cpu_us = bot->child.cpu_us;
	free(bot);
	return cpu_us;
}

/* From here on, whatever returns false has set the status or added the cause. */

static bool tell(struct outside_bot *bot, const struct tbp_message *message) {
	bot->status = write_message(bot, message, in_seconds(ANSWER_S));
	if (bot->status == CHILD_LATE) {
		text_add(bot->cause, "read nothing for %d s", ANSWER_S);
	}
	return bot->status == CHILD_OK;
}

static bool expect(struct outside_bot *bot, enum tbp_type type, int seconds) {
	int64_t deadline = in_seconds(seconds);
	for (int stray = 0; stray <= STRAY_LINES_MAX; stray++) {
		const char *line = NULL;
		size_t length = 0;
		bot->status = child_read_line(&bot->child, deadline, &line, &length);
		if (bot->status == CHILD_LATE) {
			text_add(bot->cause, "sent no %s message in %d s", tbp_type_words[type],
				 seconds);
		} else if (bot->status == CHILD_TOO_LONG) {
			text_add(bot->cause, "sent a line of more than %d KiB",
				 TBP_LINE_MAX / 1024);
		}
		if (bot->status != CHILD_OK) {
			return false;
		}
		char problem[TBP_PROBLEM_SIZE];
		struct text text = TEXT_IN(problem);
		if (!tbp_json_read(line, length, &bot->message, &text)) {
			text_add(bot->cause, "sent a bad message: %s", problem);
			return false;
		}
		if (bot->message.type == TBP_ERROR) {
			text_add(bot->cause, "will not play: %s", bot->message.word);
			return false;
		}
		if (bot->message.type == type) {
			return true;
		}
	}
	text_add(bot->cause, "sent more than %d lines that were not asked for", STRAY_LINES_MAX);
	return false;
}

static bool stop_calculating(struct outside_bot *bot) {
	bool was = bot->calculating;
	bot->calculating = false;
	return !was || tell(bot, &(struct tbp_message){TBP_STOP});
}

static bool agree_rules(struct outside_bot *bot, int rules) {
	if (!bot->greeted && !expect(bot, TBP_INFO, GREETING_S)) {
		return false;
	}
	bot->greeted = true;
	if (bot->rules == rules) {
		return true;
	}
	struct tbp_message message = {TBP_RULES};
	TEXT_SET(message.word, "%s", tbp_game()->rules->choices[rules]);
	bot->rules = rules;
	return stop_calculating(bot) && tell(bot, &message) && expect(bot, TBP_READY, GREETING_S);
}

/* The protocol has no message for garbage, so whatever the bot could not foresee starts it anew. */
static bool show(struct outside_bot *bot, const struct tbp_position *position) {
	bool good = true;
	if (bot->calculating && tbp_position_leads_to(&bot->position, position)) {
		const char *piece = position->queue + strlen(bot->position.queue);
		for (; good && *piece != '\0'; piece++) {
			good = tell(bot, &(struct tbp_message){TBP_NEW_PIECE, .piece = *piece});
		}
	} else {
		good = stop_calculating(bot) &&
		       tell(bot, &(struct tbp_message){TBP_START, .position = *position});
	}
	bot->calculating = true;
	bot->position = *position;
	return good;
}

static bool hear_suggestion(struct outside_bot *bot, const struct tbp_extras *extras) {
	int64_t deadline = in_seconds(ANSWER_S);
	for (int tries = 0; tries < EMPTY_TRIES && loop_now_ms() < deadline; tries++) {
		if (!child_wait(&bot->child, tries == 0 ? bot->options.think_ms : EMPTY_RETRY_MS)) {
			bot->status = CHILD_CANCELLED;
			return false;
		}
		if (!tell(bot, &(struct tbp_message){TBP_SUGGEST, .extras = *extras}) ||
		    !expect(bot, TBP_SUGGESTION, ANSWER_S)) {
			return false;
		}
		if (bot->message.move_count > 0) {
			break;
		}
	}
	return true;
}

/* The bot gets its own move back, word for word, since it looks that up in its tree. */
static bool play_best(struct outside_bot *bot, const struct tbp_question *question,
		      struct tbp_move *move) {
	for (int i = 0; i < bot->message.move_count; i++) {
		*move = bot->message.moves[i];
		if (tbp_move_is_possible(question, move)) {
			tbp_position_play(&bot->position, move);
			return tell(bot, &(struct tbp_message){TBP_PLAY, .moves = {*move}});
		}
	}
	*move = bot->message.moves[0];
	text_add(bot->cause, "suggested an impossible move: %c %s at %d, %d", move->piece,
		 tbp_orientation_words[move->orientation], move->x, move->y);
	return false;
}

static enum outside_answer give_up(struct outside_bot *bot) {
	if (bot->status == CHILD_CANCELLED) {
		return OUTSIDE_CANCELLED;
	}
	char ending[32];
	struct text text = TEXT_IN(ending);
	child_stop(&bot->child, &text);
	if (bot->status == CHILD_GONE) {
		text_add(bot->cause, "%s", text.length > 0 ? ending : "closed its input or output");
	}
	return OUTSIDE_FAULTED;
}

enum outside_answer outside_bot_ask(struct outside_bot *bot, const struct tbp_question *question,
				    struct tbp_move *move, struct text *cause) {
	bot->cause = cause;
	bot->status = CHILD_OK;
	if ((bot->child.pid == 0 && !launch(bot, cause)) || !agree_rules(bot, question->rules) ||
	    !show(bot, &question->position) || !hear_suggestion(bot, &question->extras)) {
		return give_up(bot);
	}
	if (bot->message.move_count == 0) {
		text_add(cause, "has no move to suggest");
		return OUTSIDE_RESIGNED;
	}
	return play_best(bot, question, move) ? OUTSIDE_MOVED : give_up(bot);
}
