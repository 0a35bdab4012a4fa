#include "baudcade/match/autopilot.h"

#include "baudcade/games/rivals.h"

/* Long enough for someone who is watching to read the results. */
#define ANSWER_MS 2000

bool autopilot_is_on(const struct autopilot *autopilot) {
	return autopilot->rung > 0;
}

bool autopilot_is_done(const struct autopilot *autopilot) {
	return autopilot->matches > 0 && autopilot->finished >= autopilot->matches;
}

void autopilot_name(const struct autopilot *autopilot, const char *person, char name[NAME_SIZE]) {
	if (autopilot_is_on(autopilot)) {
		text_set(name, NAME_SIZE, "BOT %s", rival_at(autopilot->rung)->level);
	} else {
		text_set(name, NAME_SIZE, "%s", person);
	}
}

void autopilot_take_seats(const struct autopilot *autopilot, struct match_config *config) {
	for (int i = 0; i < config->seat_count && autopilot_is_on(autopilot); i++) {
		if (config->seats[i].kind == SEAT_PERSON) {
			config->seats[i].kind = SEAT_BOT;
			config->seats[i].rung = (uint8_t)autopilot->rung;
		}
	}
}

int64_t autopilot_answer_due(const struct autopilot *autopilot, int64_t ended) {
	return autopilot_is_on(autopilot) ? ended + ANSWER_MS : TIME_NEVER;
}
