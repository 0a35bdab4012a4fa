#include "baudcade/saves/party_file.h"

#include <inttypes.h>
#include <string.h>

#include "baudcade/games/rivals.h"
#include "baudcade/saves/saved.h"

static const struct saved_file party_file = {PARTY_FILE, 1};

static const char *const event_words[PARTY_EVENT_KINDS] = {"won", "game", "join", "leave", "end"};

static void write_entrant(const struct party_entrant *entrant, struct text *text) {
	if (entrant->rung > 0) {
		text_add(text, "computer %s\n", rival_at(entrant->rung)->level);
	} else {
		text_add(text, "player %s\n", entrant->name);
	}
}

static void write_event(const struct party *party, struct party_event event, struct text *text) {
	text_add(text, "%s", event_words[event.kind]);
	if (event.kind == PARTY_JOIN || event.kind == PARTY_LEAVE) {
		text_add(text, " ");
		write_entrant(&party->plan.entrants[event.value], text);
	} else if (event.kind == PARTY_GAME) {
		text_add(text, " %s\n", games[event.value]->name);
	} else {
		text_add(text, event.kind == PARTY_WON ? " %d\n" : "\n", event.value + 1);
	}
}

void party_write(const struct party *party, struct text *text) {
	const struct party_plan *plan = &party->plan;
	for (int i = 0; i < PARTY_OPTIONS; i++) {
		text_add(text, "%s ", party_options[i].name);
		setting_format(&party_options[i], plan->options[i], text);
		text_add(text, "\n");
	}
	text_add(text, "games");
	for (int i = 0; games[i] != NULL; i++) {
		if ((plan->games & BIT(i)) != 0) {
			text_add(text, " %s", games[i]->name);
		}
	}
	text_add(text, "\nseed %" PRIu32 "\n", plan->seed);
	for (int i = 0; i < plan->count; i++) {
		write_entrant(&plan->entrants[i], text);
	}
	text_add(text, "start\n");
	for (int i = 0; i < party->event_count; i++) {
		write_event(party, party->events[i], text);
	}
}

static bool read_entrant(struct party_entrant *entrant, const char *kind, const char *rest) {
	int32_t rung = 0;
	*entrant = (struct party_entrant){0};
	if (strcmp(kind, "computer") == 0 && setting_parse(&rival_levels, rest, &rung)) {
		entrant->rung = (uint8_t)rung;
		TEXT_SET(entrant->name, "%s", rival_at(rung)->name);
		return true;
	}
	return strcmp(kind, "player") == 0 && name_set(entrant->name, rest);
}

/* A game that this build lacks misses its turns. */
static uint32_t read_games(char *rest) {
	uint32_t chosen = 0;
	for (const char *name; (name = text_next_word(&rest))[0] != '\0';) {
		const struct game *game = game_find(name);
		chosen |= game != NULL && party_can_play(game) ? BIT(game_index(game)) : 0;
	}
	return chosen;
}

static bool read_plan_line(struct party_plan *plan, const char *word, char *rest) {
	for (int i = 0; i < PARTY_OPTIONS; i++) {
		if (strcmp(word, party_options[i].name) == 0) {
			return setting_parse(&party_options[i], rest, &plan->options[i]);
		}
	}
	if (strcmp(word, "games") == 0) {
		plan->games = read_games(rest);
		return plan->games != 0;
	}
	int64_t seed = 0;
	if (strcmp(word, "seed") == 0 && text_to_number(rest, 0, UINT32_MAX, &seed)) {
		plan->seed = (uint32_t)seed;
		return true;
	}
	struct party_entrant entrant;
	return read_entrant(&entrant, word, rest) && party_plan_add(plan, &entrant);
}

static bool read_event(struct party *party, const char *word, char *rest) {
	struct party_event event = {0};
	while (event.kind < PARTY_EVENT_KINDS && strcmp(word, event_words[event.kind]) != 0) {
		event.kind++;
	}
	if (event.kind == PARTY_WON) {
		event.value = strcmp(rest, "1") == 0   ? 0
			      : strcmp(rest, "2") == 0 ? 1
						       : PARTY_NOBODY;
	} else if (event.kind == PARTY_GAME) {
		if (game_find(rest) == NULL) {
			return true;
		}
		event.value = (uint8_t)game_index(game_find(rest));
	} else if (event.kind == PARTY_JOIN || event.kind == PARTY_LEAVE) {
		struct party_entrant entrant;
		const char *kind = text_next_word(&rest);
		if (!read_entrant(&entrant, kind, text_trim(rest))) {
			return false;
		}
		if (event.kind == PARTY_JOIN) {
			return party_join(party, &entrant);
		}
		event.value = (uint8_t)party_find(&party->plan, party->state.count, entrant.name);
	}
	return party_apply(party, event);
}

bool party_read(struct party *party, char *text) {
	struct party_plan plan;
	party_plan_init(&plan);
	bool started = false;
	bool good = true;
	for (char *line; good && (line = text_next_line(&text)) != NULL;) {
		const char *word = text_next_word(&line);
		if (word[0] == '\0') {
			continue;
		}
		if (started) {
			good = read_event(party, word, text_trim(line));
		} else if (strcmp(word, "start") == 0 && plan.count >= 2) {
			party_start(party, &plan);
			started = true;
		} else {
			good = read_plan_line(&plan, word, text_trim(line));
		}
	}
	return good && started;
}

void party_store(const struct party *party, const struct storage *storage) {
	char buffer[PARTY_FILE_SIZE];
	struct text text = saved_begin(&party_file, buffer, sizeof(buffer));
	party_write(party, &text);
	saved_store(storage, &party_file, &text);
}

bool party_load(struct party *party, const struct storage *storage) {
	static const char fault[] = "is not a party that could have been played";
	char buffer[PARTY_FILE_SIZE];
	char *content = saved_load(storage, &party_file, buffer, sizeof(buffer));
	if (content[0] == '\0') {
		return false;
	}
	bool good = party_read(party, content);
	if (!good) {
		storage->change(storage->context, STORAGE_SET_ASIDE, PARTY_FILE, fault,
				sizeof(fault));
	}
	return good;
}
