#include "baudcade/netplay/netplay.h"

void netplay_tell(const struct netplay *netplay, enum netplay_event event) {
	netplay->event(netplay->context, event, NULL);
}

void netplay_say(const struct netplay *netplay, enum netplay_event event, const char *format, ...) {
	char line[2 * sizeof(struct netplay_notice)];
	struct text text = TEXT_IN(line);
	va_list arguments;
	va_start(arguments, format);
	text_add_list(&text, format, arguments);
	va_end(arguments);
	netplay->event(netplay->context, event, line);
}

struct netplay_notice netplay_notice(const char *notice, const char *remedy) {
	struct netplay_notice copy;
	TEXT_SET(copy.notice, "%s", notice != NULL ? notice : "");
	TEXT_SET(copy.remedy, "%s", remedy != NULL ? remedy : "");
	return copy;
}
