/* The doctor's report, as plain data: the platform makes it, and a screen or a terminal shows it.
 */
#ifndef BAUDCADE_BASE_REPORT_H
#define BAUDCADE_BASE_REPORT_H

#include "baudcade/base/text.h"

#define REPORT_FINDINGS_MAX 24

enum report_topic {
	TOPIC_SETTINGS,
	TOPIC_PERMISSIONS,
	TOPIC_SCREEN,
	TOPIC_INPUT,
	TOPIC_SOUND,
	TOPIC_PORT,
	TOPIC_CABLE,
};

enum report_verdict {
	VERDICT_GOOD,
	VERDICT_NOTE, /* not in use, or not tested */
	VERDICT_FAULT,
};

/* Both texts are printable ASCII, and their sizes are what the screen has room for. */
struct finding {
	enum report_topic topic;
	enum report_verdict verdict;
	char summary[160];
	/* Sentences, and commands or settings to copy, each on a line of its own. May be empty. */
	char remedy[320];
};

/* Zeroed, it is empty. */
struct report {
	int count;
	struct finding findings[REPORT_FINDINGS_MAX];
};

/* A full report reuses its last finding. */
void report_add(struct report *report, enum report_topic topic, enum report_verdict verdict,
		const char *format, ...) PRINTF_LIKE(4);

/* Adds a line to the remedy of the latest finding. */
void report_advise(struct report *report, const char *format, ...) PRINTF_LIKE(2);

int report_count_faults(const struct report *report);

/* Adds "No faults", "1 fault" and so on. */
void report_sum_up(const struct report *report, struct text *text);

const char *report_topic_name(enum report_topic topic);
const char *report_verdict_name(enum report_verdict verdict);

#endif
