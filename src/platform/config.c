#include "baudcade/platform/config.h"

#include <errno.h>
#include <ini.h>
#include <string.h>
#include <unistd.h>

#include "baudcade/base/lines.h"
#include "baudcade/platform/file.h"
#include "baudcade/platform/log.h"

#define PROBLEMS_LOGGED 100

struct config {
	struct settings *settings;
	struct config_problems *problems;
	const char *path;
	struct lines lines;
	/* inih's buffer, of 200 bytes as upstream builds it, may not hold all of this. */
	const char *value;
	/* inih names only the first line that it cannot parse, so we watch for the others. */
	bool awaiting_setting;
	int line_of[SETTINGS_MAX]; /* each setting, by id */
};

/* Line 0 is the file as a whole. */
static void report(struct config *config, int line, const char *cause) {
	char problem[SETTING_PROBLEM_SIZE];
	if (line > 0) {
		TEXT_SET(problem, "%s:%d: %s", config->path, line, cause);
	} else {
		TEXT_SET(problem, "%s: %s", config->path, cause);
	}
	int index = config->problems->count++;
	if (index < CONFIG_PROBLEMS_KEPT) {
		TEXT_SET(config->problems->first[index], "%s", problem);
	}
	if (index < PROBLEMS_LOGGED) {
		log_error("%s", problem);
	} else if (index == PROBLEMS_LOGGED) {
		log_error("%s: more lines are wrong; is this a settings file?", config->path);
	}
}

/* Upstream inih knows only the semicolon after a value. */
static void cut_comment(char *line) {
	for (char *mark = strpbrk(line, "#;"); mark != NULL; mark = strpbrk(mark + 1, "#;")) {
		if (mark == line || mark[-1] == ' ' || mark[-1] == '\t') {
			*mark = '\0';
			return;
		}
	}
}

static char *supply_line(char *buffer, int size, void *context) {
	struct config *config = context;
	if (config->awaiting_setting) {
		report(config, config->lines.number,
		       "write [SECTION], KEY = VALUE, or # and a comment");
	}
	char *line = lines_next(&config->lines);
	while (line == NULL && config->lines.fault[0] != '\0') {
		report(config, config->lines.number, config->lines.fault);
		if (!lines_skip_long_line(&config->lines)) {
			break;
		}
		line = lines_next(&config->lines);
	}
	if (line == NULL) {
		return NULL;
	}
	cut_comment(line);
	bool is_section = line[0] == '[' && strchr(line, ']') != NULL;
	config->awaiting_setting = line[0] != '\0' && !is_section;
	char *equals = strpbrk(line, "=:");
	config->value = equals != NULL ? equals + 1 : "";
	/* A full buffer would make inih take the next line for the rest of this one. */
	text_set(buffer, (size_t)size - 1, "%s", line);
	return buffer;
}

static char *unquote(char *value) {
	size_t length = strlen(value);
	if (length >= 2 && (value[0] == '"' || value[0] == '\'') && value[length - 1] == value[0]) {
		value[length - 1] = '\0';
		return text_trim(value + 1);
	}
	return value;
}

static int take_setting(void *context, const char *section, const char *key, const char *value) {
	(void)value;
	struct config *config = context;
	config->awaiting_setting = false;
	char copy[LINE_LENGTH_MAX + 1];
	TEXT_SET(copy, "%s", section);
	char name[2 * SETTING_NAME_SIZE];
	TEXT_SET(name, "%s%s%s", text_trim(copy), section[0] != '\0' ? "." : "", key);
	TEXT_SET(copy, "%s", config->value);
	char cause[SETTING_PROBLEM_SIZE];
	struct text problem = TEXT_IN(cause);
	if (!settings_apply(config->settings, LAYER_FILE, name, unquote(text_trim(copy)),
			    &problem)) {
		report(config, config->lines.number, cause);
	} else {
		config->line_of[settings_find(config->settings, name)] = config->lines.number;
	}
	return 1;
}

void config_load(struct settings *settings, const char *path, struct config_problems *problems) {
	struct config config = {settings, problems,
				.path = path != NULL ? path : CONFIG_DEFAULT_PATH};
	problems->count = 0;
	int fd = file_open(config.path, CONFIG_SIZE_MAX);
	if (fd < 0) {
		char cause[128];
		TEXT_SET(cause, "%s; the defaults are used",
			 errno == EFBIG ? "a settings file may have 1 MiB at most"
					: strerror(errno));
		if (path != NULL || errno != ENOENT) {
			report(&config, 0, cause);
		}
		return;
	}
	lines_init(&config.lines, file_read, &fd, CONFIG_SIZE_MAX);
	ini_parse_stream(supply_line, &config, take_setting, &config);
	close(fd);

	char cause[SETTING_PROBLEM_SIZE];
	struct text problem = TEXT_IN(cause);
	int misfit = settings_find_misfit(settings, LAYER_FILE, &problem);
	if (misfit >= 0) {
		report(&config, config.line_of[misfit], cause);
	}
}
