#include "support/clinic.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "../../src/console/doctor/doctor.h"
#include "../../src/console/ui.h"
#include "support/test.h"

int clinic_open(void **fixture) {
	struct clinic *clinic = calloc(1, sizeof(*clinic));
	assert_non_null(clinic);
	process_init(&clinic->process);
	clinic->patient = (struct patient){
		.root = clinic->process.folder,
		.user = CLINIC_USER,
		.problems = &clinic->problems,
		.state_dir = clinic->process.folder,
		.display.kind = DISPLAY_NONE,
		.port = "off",
		.baud = 115200,
		.listen_ms = 1,
	};
	*fixture = clinic;
	return 0;
}

int clinic_close(void **fixture) {
	struct clinic *clinic = *fixture;
	process_finish(&clinic->process);
	free(clinic);
	return 0;
}

const char *clinic_path(struct clinic *clinic, const char *format, ...) {
	struct text path = TEXT_IN(clinic->path);
	text_add(&path, "%s", clinic->process.folder);
	char *slash = path.chars + path.length;
	va_list arguments;
	va_start(arguments, format);
	text_add_list(&path, format, arguments);
	va_end(arguments);
	while ((slash = strchr(slash + 1, '/')) != NULL) {
		*slash = '\0';
		mkdir(path.chars, 0755);
		*slash = '/';
	}
	return path.chars;
}

void clinic_write(struct clinic *clinic, const char *path, const char *format, ...) {
	FILE *file = fopen(clinic_path(clinic, "%s", path), "w");
	assert_non_null(file);
	va_list arguments;
	va_start(arguments, format);
	vfprintf(file, format, arguments);
	va_end(arguments);
	fclose(file);
}

void clinic_add_process(struct clinic *clinic, int pid, const char *name, dev_t terminal) {
	char path[64];
	TEXT_SET(path, "/proc/%d/comm", pid);
	clinic_write(clinic, path, "%s\n", name);
	TEXT_SET(path, "/proc/%d/stat", pid);
	clinic_write(clinic, path, "%d (%s) S 1 %d %d %u -1 4194560\n", pid, name, pid, pid,
		     (unsigned)terminal);
}

static void check_fit(const struct finding *finding) {
	int rows = ui_paragraph_rows(finding->summary, DOCTOR_DETAIL_COLUMNS) +
		   ui_paragraph_rows(finding->remedy, DOCTOR_DETAIL_COLUMNS);
	if (rows > DOCTOR_DETAIL_ROWS || strlen(finding->remedy) + 1 == sizeof(finding->remedy)) {
		fail_msg("the screen has no room for \"%s\"", finding->remedy);
	}
	if (finding->verdict == VERDICT_FAULT && finding->remedy[0] == '\0') {
		fail_msg("\"%s\" has no remedy", finding->summary);
	}
}

const char *clinic_expect(struct clinic *clinic, int faults, const char *finding) {
	struct report *report = &clinic->report;
	doctor_examine(&clinic->patient, report);
	FILE *file = fmemopen(clinic->printed, sizeof(clinic->printed), "w");
	doctor_print(report, file);
	fclose(file);

	const char *remedy = NULL;
	for (const struct finding *next = report->findings; next < report->findings + report->count;
	     next++) {
		check_fit(next);
		char line[256];
		TEXT_SET(line, "%s %s: %s", report_verdict_name(next->verdict),
			 report_topic_name(next->topic), next->summary);
		/* Paths are compared as the board would give them. */
		char *root = strstr(line, clinic->process.folder);
		if (root != NULL) {
			const char *rest = root + strlen(clinic->process.folder);
			memmove(root, rest, strlen(rest) + 1);
		}
		remedy = strncmp(line, finding, strlen(finding)) == 0 ? next->remedy : remedy;
	}
	if (remedy == NULL || report_count_faults(report) != faults) {
		print_error("%s", clinic->printed);
		fail_msg("wanted %d faults, and \"%s\"", faults, finding);
	}
	return remedy;
}
