#include "panning.h"

static bool is_heard(const struct match_config *config, int seat) {
	return match_config_is_shared(config) || seat == config->viewer ||
	       config->seats[seat].kind == SEAT_PERSON;
}

/* The viewer of two is on the left. Of more, it is the first half of the seats. */
static enum pan pan_of(const struct match_config *config, int seat) {
	int place = config->seat_count == 2 && !match_config_is_shared(config)
			    ? seat != config->viewer
			    : seat;
	int offset = 2 * place + 1 - MAX(config->seat_count, 2);
	return offset < 0 ? PAN_LEFT : offset > 0 ? PAN_RIGHT : PAN_CENTRE;
}

/* BIT() of each seat whose own sound it is. One who is heard alone has the middle. */
static uint32_t sounded_by(const struct match_config *config, int seat,
			   const struct game_effects *effects, int sound) {
	uint32_t seats = 0;
	for (int i = 0; i < MIN(config->seat_count, GAME_SEATS_HERE_MAX); i++) {
		if (match_config_is_shared(config)) {
			seats |= (effects->sounds_by[i] & BIT(sound)) != 0 ? BIT(i) : 0;
		} else if (i != seat && is_heard(config, i)) {
			seats = BIT(seat);
		}
	}
	return config->seat_count > 1 ? seats : 0;
}

void panning_play(const struct match *match, int seat, const struct game_effects *effects) {
	const struct match_config *config = &match->config;
	if (effects->sounds == 0 || !is_heard(config, seat) || match->observer.sound == NULL) {
		return;
	}
	for (int i = 0; i < config->game->sound_count; i++) {
		if ((effects->sounds & BIT(i)) == 0) {
			continue;
		}
		uint32_t pans = 0;
		for (uint32_t by = sounded_by(config, seat, effects, i); by != 0; by &= by - 1) {
			pans |= BIT(pan_of(config, __builtin_ctz(by)));
		}
		enum pan pan = pans == BIT(PAN_LEFT)    ? PAN_LEFT
			       : pans == BIT(PAN_RIGHT) ? PAN_RIGHT
							: PAN_CENTRE;
		match->observer.sound(match->observer.context, &config->game->sounds[i], pan);
	}
}
