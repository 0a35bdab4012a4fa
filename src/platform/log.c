#include "baudcade/platform/log.h"

#include <pthread.h>
#include <stdio.h>

#include "baudcade/base/text.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char held_chars[8192];
static struct text held; /* has storage only while lines are held back */

static void log_line(const char *prefix, const char *format, va_list arguments) {
	char line[1024];
	struct text text = TEXT_IN(line);
	text_add(&text, "baudcade: %s", prefix);
	text_add_list(&text, format, arguments);
	text_make_printable(line);

	pthread_mutex_lock(&lock);
	if (held.chars == NULL) {
		fprintf(stderr, "%s\n", line);
	} else if (held.length + text.length + 1 < held.size) {
		text_add(&held, "%s\n", line);
	}
	pthread_mutex_unlock(&lock);
}

void log_error(const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	log_line("error: ", format, arguments);
	va_end(arguments);
}

void log_info(const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	log_line("", format, arguments);
	va_end(arguments);
}

void log_hold(bool hold) {
	pthread_mutex_lock(&lock);
	if (hold && held.chars == NULL) {
		held = TEXT_IN(held_chars);
	} else if (!hold && held.chars != NULL) {
		fputs(held.chars, stderr);
		held = (struct text){0};
	}
	pthread_mutex_unlock(&lock);
}
