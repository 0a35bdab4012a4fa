#include "baudcade/match/lineup.h"

#include <stdlib.h>
#include <string.h>

#include "baudcade/games/list.h"
#include "baudcade/games/rivals.h"

static void end_teams(struct lineup *lineup) {
	for (int i = 0; i < lineup->count; i++) {
		lineup->seats[i].terms.team = 0;
	}
}

void lineup_insert(struct lineup *lineup, int seat, const char *name, int rung) {
	struct lineup_seat *place = &lineup->seats[seat];
	memmove(place + 1, place, (size_t)(lineup->count++ - seat) * sizeof(*place));
	*place = (struct lineup_seat){.rung = (uint8_t)rung, .terms = game_even_seat(lineup->game)};
	TEXT_SET(place->name, "%s", name);
	end_teams(lineup);
}

void lineup_remove(struct lineup *lineup, int seat) {
	struct lineup_seat *place = &lineup->seats[seat];
	memmove(place, place + 1, (size_t)(--lineup->count - seat) * sizeof(*place));
	end_teams(lineup);
}

void lineup_set_game(struct lineup *lineup, const struct game *game) {
	for (int i = 0; i < lineup->count && game != lineup->game; i++) {
		struct game_seat even = game_even_seat(game);
		even.team = lineup->seats[i].terms.team;
		lineup->seats[i].terms = even;
	}
	lineup->game = game;
}

int lineup_person(const struct lineup *lineup, int seat) {
	int count = 0;
	for (int i = 0; i < seat; i++) {
		count += lineup->seats[i].rung == 0;
	}
	return count;
}

int lineup_people(const struct lineup *lineup) {
	return lineup_person(lineup, lineup->count);
}

int lineup_find(const struct lineup *lineup, const char *name) {
	for (int i = 0; i < lineup->count; i++) {
		if (lineup->seats[i].rung == 0 && strcmp(lineup->seats[i].name, name) == 0) {
			return i;
		}
	}
	return -1;
}

void lineup_name(const struct lineup *lineup, int seat, char name[NAME_SIZE]) {
	int rung = lineup->seats[seat].rung;
	int number = 1;
	for (int i = 0; i < seat; i++) {
		number += lineup->seats[i].rung == rung;
	}
	if (rung == 0 || lineup->seats[seat].name[0] != '\0') {
		text_set(name, NAME_SIZE, "%s", lineup->seats[seat].name);
	} else {
		text_set(name, NAME_SIZE, number > 1 ? "%s %d" : "%s", rival_at(rung)->name,
			 number);
	}
}

/* Teams. */

static uint32_t members_of(const struct lineup *lineup, int team) {
	uint32_t members = 0;
	for (int i = 0; i < lineup->count; i++) {
		members |= lineup->seats[i].terms.team == team ? BIT(i) : 0;
	}
	return members;
}

void lineup_next_teams(struct lineup *lineup) {
	/* BIT()s of the second team's seats, by the count of seats. Even teams come first. */
	static const uint8_t splits[GAME_SEATS_HERE_MAX + 1][9] = {
		[3] = {0, 0x4, 0x2, 0x6},
		[4] = {0, 0xc, 0xa, 0x6, 0xe, 0x2, 0x4, 0x8},
	};
	const uint8_t *split = splits[lineup->count];
	while (*split != members_of(lineup, 2) && split[1] != 0) {
		split++;
	}
	for (int i = 0; i < lineup->count; i++) {
		lineup->seats[i].terms.team = split[1] == 0 ? 0 : (split[1] & BIT(i)) != 0 ? 2 : 1;
	}
}

void lineup_describe_teams(const struct lineup *lineup, struct text *text) {
	for (int team = 1; team <= MATCH_TEAMS_MAX; team++) {
		const char *joint = team > 1 ? " v " : "";
		for (uint32_t left = members_of(lineup, team); left != 0; left &= left - 1) {
			text_add(text, "%s%d", joint, __builtin_ctz(left) + 1);
			joint = "+";
		}
	}
}

/* The automatic handicap. */

/* Over its best rival, and so below 0 for one who trails. */
static int lead_of(const struct lineup *lineup, int seat) {
	const struct lineup_seat *own = &lineup->seats[seat];
	int best = 0;
	for (int i = 0; i < lineup->count; i++) {
		const struct lineup_seat *other = &lineup->seats[i];
		if (i != seat && !game_are_allies(own->terms.team, other->terms.team)) {
			best = MAX(best, other->lead);
		}
	}
	return own->lead - best;
}

struct game_seat lineup_balanced(const struct lineup *lineup, int seat) {
	struct game_seat terms = lineup->seats[seat].terms;
	int lead = lead_of(lineup, seat);
	/* One round may be luck, but three are a gap in skill. */
	int steps = abs(lead) * (abs(lead) + 1) / 2;
	for (int i = 0; i < lineup->game->handicap_count; i++) {
		const struct game_handicap *handicap = &lineup->game->handicaps[i];
		const struct setting *setting = &handicap->setting;
		int32_t value = terms.handicaps[i] +
				steps * (lead > 0 ? handicap->ahead : handicap->behind);
		terms.handicaps[i] = setting->choices != NULL
					     ? CLAMP(value, 0, setting_count_choices(setting) - 1)
					     : CLAMP(value, setting->min, setting->max);
	}
	return terms;
}

void lineup_count_round(struct lineup *lineup, const struct match *match) {
	int least = INT32_MAX;
	for (int i = 0; i < lineup->count; i++) {
		lineup->seats[i].lead += match_result(match, i) == RESULT_WIN;
		least = MIN(least, lineup->seats[i].lead);
	}
	for (int i = 0; i < lineup->count; i++) {
		lineup->seats[i].lead =
			(uint8_t)MIN(lineup->seats[i].lead - least, LINEUP_LEAD_MAX);
	}
}
