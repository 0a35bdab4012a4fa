/* The replay format of docs/replays.md: a match's plan and its events, to text and back. */
#ifndef BAUDCADE_MATCH_REPLAY_H
#define BAUDCADE_MATCH_REPLAY_H

#include "baudcade/base/lines.h"
#include "baudcade/match/match.h"
#include "baudcade/saves/storage.h"

#define REPLAY_MAGIC "baudcade-replay"
#define REPLAY_VERSION 1
#define REPLAY_TIME_MAX ((int64_t)24 * 60 * 60 * 1000)

/* The most that the header, and that any one event or the end, can add to a text. */
#define REPLAY_HEADER_SIZE (GAME_POSITION_SIZE + 1024)
#define REPLAY_LINE_SIZE (2 * RECORD_SIZE_MAX + 64)

/* The format's words, indexed by the enums that they stand for. Each list ends with NULL. */
extern const char *const replay_seat_words[];
extern const char *const replay_record_words[];
extern const char *const replay_aim_words[];

void replay_write_header(struct text *text, const struct match_plan *plan);
void replay_write_event(struct text *text, const struct match *match,
			const struct match_event *event);
void replay_write_end(struct text *text, const struct match *match);

enum replay_step {
	REPLAY_EVENT,  /* `event` happens at `time` */
	REPLAY_END,    /* the file ends properly, at `time` */
	REPLAY_FAILED, /* `problem` says what is wrong with line `problem_line` */
};

struct replay_reader {
	struct match_plan plan;

	enum replay_step step;
	int64_t time;
	struct match_event event;
	struct record record;

	int checksum_line; /* 0 if the file has none */
	char checksum[9];

	int problem_line;
	char problem[192];

	struct lines lines;
	char *rest; /* of the line being read */
};

/* Reads the plan and the first step. Returns false if that is REPLAY_FAILED. */
bool replay_open(struct replay_reader *reader, lines_source *source, void *context);

/* Reads the step after a REPLAY_EVENT. */
void replay_next(struct replay_reader *reader);

/* At REPLAY_END: fails unless the match has come out as it did when it was recorded. */
void replay_verify(struct replay_reader *reader, const struct match *match);

#endif
