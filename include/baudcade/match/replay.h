/* The replay format of docs/replays.md: a match's config and its events, to text and back. */
#ifndef BAUDCADE_MATCH_REPLAY_H
#define BAUDCADE_MATCH_REPLAY_H

#include "baudcade/match/match.h"
#include "baudcade/match/parser.h"

#define REPLAY_MAGIC "baudcade-replay"
#define REPLAY_VERSION 1
#define REPLAY_TIME_MAX ((int64_t)24 * 60 * 60 * 1000)

/* No recording grows past this, and no larger file is played. */
#define REPLAY_SIZE_MAX ((int64_t)64 * 1024 * 1024)

/* The most that the header, and that any one event or the end, can add to a text. */
#define REPLAY_HEADER_SIZE (MATCH_CONFIG_TEXT_SIZE + 32)
#define REPLAY_LINE_SIZE (2 * RECORD_SIZE_MAX + 64)

void replay_write_header(struct text *text, const struct match_config *config);
void replay_write_event(struct text *text, const struct match *match,
			const struct match_event *event);
void replay_write_end(struct text *text, const struct match *match);

enum replay_step {
	REPLAY_EVENT,  /* `event` happens at `time` */
	REPLAY_END,    /* the file ends properly, at `time` */
	REPLAY_FAILED, /* the parser's `problem` says what is wrong */
};

struct replay_reader {
	struct match_config config;
	bool has_config; /* it was read whole, whatever is wrong after it */

	enum replay_step step;
	int64_t time;
	struct match_event event;
	struct record record;

	int checksum_line; /* 0 if the file has none */
	char checksum[9];

	/* The latest that the viewer made in replay_play_step(): a byte each, the button plus 1. */
	uint64_t presses;
	int64_t cut_at; /* see replay_cut() */
	struct parser parser;
};

/* All that changes in a reader as it reads. */
struct replay_place {
	enum replay_step step;
	int64_t time;
	struct match_event event;
	struct record record;
	int checksum_line;
	char checksum[9];
	uint64_t presses;
	struct config_problem problem;
	struct lines_place lines;
};

/* Reads the config and the first step. Returns false if that is REPLAY_FAILED. */
bool replay_open(struct replay_reader *reader, lines_source *source, void *context);

/* Reads the step after a REPLAY_EVENT. */
void replay_next(struct replay_reader *reader);

struct replay_place replay_tell(const struct replay_reader *reader);
void replay_seek(struct replay_reader *reader, const struct replay_place *place,
		 lines_seeker *seek);

/* Until it next seeks, the reader gives the game as if it had been suspended at that time. */
void replay_cut(struct replay_reader *reader, int64_t time);

/*
 * Plays the next event or the next of the match's timers, if that is due by `until`, or else moves
 * the clock there. Returns false if there was nothing to do.
 */
bool replay_play_step(struct replay_reader *reader, struct match *match, int64_t until);

/* At REPLAY_END: fails unless the match has come out as it did when it was recorded. */
void replay_verify(struct replay_reader *reader, const struct match *match);

/* Once all has been played: decides the match and verifies it, if the file ended properly. */
void replay_finish(struct replay_reader *reader, struct match *match);

#endif
