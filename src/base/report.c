#include <assert.h>
#include <string.h>

#include "baudcade/base/report.h"

static void add_printable(struct text *text, const char *format, va_list arguments) {
	size_t start = text->length;
	text_add_list(text, format, arguments);
	text_make_printable(text->chars + start);
}

void report_add(struct report *report, enum report_topic topic, enum report_verdict verdict,
		const char *format, ...) {
	report->count = MIN(report->count + 1, REPORT_FINDINGS_MAX);
	struct finding *finding = &report->findings[report->count - 1];
	*finding = (struct finding){.topic = topic, .verdict = verdict};
	struct text summary = TEXT_IN(finding->summary);
	va_list arguments;
	va_start(arguments, format);
	add_printable(&summary, format, arguments);
	va_end(arguments);
}

void report_advise(struct report *report, const char *format, ...) {
	assert(report->count > 0);
	struct finding *finding = &report->findings[report->count - 1];
	struct text remedy = {finding->remedy, sizeof(finding->remedy), strlen(finding->remedy),
			      false};
	if (remedy.length > 0) {
		text_add(&remedy, "\n");
	}
	va_list arguments;
	va_start(arguments, format);
	add_printable(&remedy, format, arguments);
	va_end(arguments);
}

int report_count_faults(const struct report *report) {
	int faults = 0;
	for (int i = 0; i < report->count; i++) {
		faults += report->findings[i].verdict == VERDICT_FAULT;
	}
	return faults;
}

void report_sum_up(const struct report *report, struct text *text) {
	int faults = report_count_faults(report);
	if (faults == 0) {
		text_add(text, "No faults");
	} else {
		text_add(text, "%d fault%s", faults, faults > 1 ? "s" : "");
	}
}

const char *report_topic_name(enum report_topic topic) {
	static const char *const names[] = {
		[TOPIC_SETTINGS] = "Settings", [TOPIC_SCREEN] = "Screen",
		[TOPIC_INPUT] = "Input",       [TOPIC_PERMISSIONS] = "Permissions",
		[TOPIC_SOUND] = "Sound",       [TOPIC_PORT] = "Port",
		[TOPIC_CABLE] = "Cable",
	};
	return names[topic];
}

const char *report_verdict_name(enum report_verdict verdict) {
	static const char *const names[] = {
		[VERDICT_GOOD] = "ok", [VERDICT_NOTE] = "note", [VERDICT_FAULT] = "FAULT"};
	return names[verdict];
}
