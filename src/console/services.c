/* What the console does for its screens. */
#include "baudcade/console/state.h"
#include "baudcade/netplay/cable_console.h"

void console_cue(struct console *console, struct cue cue) {
	console->host.cue(console->host.context, &cue);
}

void console_sound(struct console *console, enum console_sound sound) {
	console_cue(console,
		    (struct cue){console->now, CUE_EFFECT, .sound = &console_sounds[sound]});
}

void console_notify(struct console *console, const char *format, ...) {
	char message[NOTICE_SIZE];
	struct text text = TEXT_IN(message);
	va_list arguments;
	va_start(arguments, format);
	text_add_list(&text, format, arguments);
	va_end(arguments);
	text_make_printable(message);
	notices_add(&console->ui.notices, console->now, message);
}

uint32_t console_next_seed(struct console *console) {
	return console->options.seed + console->games_started++;
}

bool console_is_unattended(const struct console *console) {
	return console->options.bot > 0 || console->starting;
}

bool console_has_invitation(const struct console *console) {
	char unused[1];
	struct text line = TEXT_IN(unused);
	return cable_invitation(console, &line) != NULL;
}
