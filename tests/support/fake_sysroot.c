#include "support/fake_sysroot.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "baudcade/ui/doctor_screen.h"
#include "baudcade/ui/widgets.h"
#include "support/test.h"

int fake_sysroot_open(void **cmocka_state) {
	struct fake_sysroot *sysroot = calloc(1, sizeof(*sysroot));
	assert_non_null(sysroot);
	process_init(&sysroot->process);
	sysroot->check = (struct check_context){
		.root = sysroot->process.folder,
		.user = FAKE_SYSROOT_USER,
		.problems = &sysroot->problems,
		.state_dir = sysroot->process.folder,
		.display.kind = DISPLAY_NONE,
		.port = "off",
		.baud = 115200,
		.listen_ms = 1,
	};
	*cmocka_state = sysroot;
	return 0;
}

int fake_sysroot_close(void **cmocka_state) {
	struct fake_sysroot *sysroot = *cmocka_state;
	process_finish(&sysroot->process);
	free(sysroot);
	return 0;
}

const char *fake_sysroot_path(struct fake_sysroot *sysroot, const char *format, ...) {
	struct text path = TEXT_IN(sysroot->path);
	text_add(&path, "%s", sysroot->process.folder);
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

void fake_sysroot_write(struct fake_sysroot *sysroot, const char *path, const char *format, ...) {
	FILE *file = fopen(fake_sysroot_path(sysroot, "%s", path), "w");
	assert_non_null(file);
	va_list arguments;
	va_start(arguments, format);
	vfprintf(file, format, arguments);
	va_end(arguments);
	fclose(file);
}

void fake_sysroot_add_process(struct fake_sysroot *sysroot, int pid, const char *name,
			      dev_t terminal) {
	char path[64];
	TEXT_SET(path, "/proc/%d/comm", pid);
	fake_sysroot_write(sysroot, path, "%s\n", name);
	TEXT_SET(path, "/proc/%d/stat", pid);
	fake_sysroot_write(sysroot, path, "%d (%s) S 1 %d %d %u -1 4194560\n", pid, name, pid, pid,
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

const char *fake_sysroot_expect(struct fake_sysroot *sysroot, int faults, const char *finding) {
	struct report *report = &sysroot->report;
	doctor_run(&sysroot->check, report);
	FILE *file = fmemopen(sysroot->printed, sizeof(sysroot->printed), "w");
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
		char *root = strstr(line, sysroot->process.folder);
		if (root != NULL) {
			const char *rest = root + strlen(sysroot->process.folder);
			memmove(root, rest, strlen(rest) + 1);
		}
		remedy = strncmp(line, finding, strlen(finding)) == 0 ? next->remedy : remedy;
	}
	if (remedy == NULL || report_count_faults(report) != faults) {
		print_error("%s", sysroot->printed);
		fail_msg("wanted %d faults, and \"%s\"", faults, finding);
	}
	return remedy;
}
