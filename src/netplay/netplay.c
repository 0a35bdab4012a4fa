#include "baudcade/netplay/netplay.h"

#include <string.h>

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

int netplay_stats(const struct netplay *netplay, int seat, struct game_stat stats[GAME_STATS_MAX]) {
	const struct match *match = &netplay->runner->match;
	const struct game *game = match->config.game;
	int count = game->stats(match->seats[seat].state,
				match_config_is_shared(&match->config) ? seat : 0,
				match_duration(match, seat), stats);
	if (match_config_is_shared(&match->config) ||
	    match->config.seats[seat].kind != SEAT_REMOTE) {
		return count;
	}
	/* A replica knows only what is drawn, so it gives just the labels. */
	const char *rest = netplay->traffic.figures[seat];
	for (int i = 0; i < count; i++) {
		int length = (int)strcspn(rest, "|");
		TEXT_SET(stats[i].value, "%.*s", MAX(length, 1), length > 0 ? rest : "-");
		rest += length + (rest[length] != '\0');
	}
	return count;
}

void netplay_write_figures(const struct netplay *netplay, int seat, struct text *text) {
	struct game_stat stats[GAME_STATS_MAX];
	int count = netplay_stats(netplay, seat, stats);
	for (int i = 0; i < count; i++) {
		text_add(text, "%s|", stats[i].value);
	}
}

struct netplay_notice netplay_notice(const char *notice, const char *remedy) {
	struct netplay_notice copy;
	TEXT_SET(copy.notice, "%s", notice != NULL ? notice : "");
	TEXT_SET(copy.remedy, "%s", remedy != NULL ? remedy : "");
	return copy;
}
