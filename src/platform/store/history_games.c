#include "baudcade/platform/history_games.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "baudcade/saves/scores.h"

#define FIRST_CAPACITY 1024

/* A slot of a hash table. */
struct game_slot {
	uint64_t id;
	uint32_t amendment; /* from 1; 0 if the game has one entry */
	bool used;
	bool given;
};

/* An entry that changes earlier ones: a rename, or a later entry of a game. */
struct change {
	char *entry;
	char from[NAME_SIZE]; /* of a rename; else empty */
	size_t order;         /* among all entries */
};

struct survey {
	struct game_slot *slots;
	size_t capacity; /* a power of 2 */
	size_t count;
	struct change *changes;
	size_t change_count;
	size_t *renames; /* indices of the changes that are */
	size_t rename_count;
	size_t order;
	bool out_of_memory;
	history_taker *take;
	void *context;
};

static struct game_slot *find_slot(const struct survey *survey, uint64_t id) {
	size_t i = (size_t)((id ^ id >> 32) * 0x9e3779b97f4a7c15U >> 32) & (survey->capacity - 1);
	while (survey->slots[i].used && survey->slots[i].id != id) {
		i = (i + 1) & (survey->capacity - 1);
	}
	return &survey->slots[i];
}

static void free_slots(const struct survey *survey) {
	if (survey->slots != NULL) {
		munmap(survey->slots, survey->capacity * sizeof(survey->slots[0]));
	}
}

/* Mapped, since a thread's heap would keep the megabytes for the rest of the run. */
static bool grow(struct survey *survey) {
	const struct survey old = *survey;
	size_t capacity = MAX(2 * old.capacity, FIRST_CAPACITY);
	void *slots = mmap(NULL, capacity * sizeof(old.slots[0]), PROT_READ | PROT_WRITE,
			   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (slots == MAP_FAILED) {
		return false;
	}
	survey->slots = slots;
	survey->capacity = capacity;
	for (size_t i = 0; i < old.capacity; i++) {
		if (old.slots[i].used) {
			*find_slot(survey, old.slots[i].id) = old.slots[i];
		}
	}
	free_slots(&old);
	return true;
}

static bool add_change(struct survey *survey, const char *entry) {
	size_t count = survey->change_count;
	/* The arrays double whenever their length is a power of 2. */
	if ((count & (count - 1)) == 0) {
		struct change *changes =
			realloc(survey->changes, (2 * count + 1) * sizeof(*changes));
		survey->changes = changes != NULL ? changes : survey->changes;
		size_t *renames = realloc(survey->renames, (2 * count + 1) * sizeof(*renames));
		survey->renames = renames != NULL ? renames : survey->renames;
		if (changes == NULL || renames == NULL) {
			return false;
		}
	}
	struct change *change = &survey->changes[survey->change_count++];
	*change = (struct change){strdup(entry), .order = survey->order};
	if (history_is(entry, "rename")) {
		HISTORY_FIELD(entry, "from", change->from);
		survey->renames[survey->rename_count++] = count;
	}
	return change->entry != NULL;
}

static bool add_game(struct survey *survey, const char *entry) {
	if (4 * survey->count >= 3 * survey->capacity && !grow(survey)) {
		return false;
	}
	uint64_t id = history_id(entry);
	struct game_slot *slot = find_slot(survey, id);
	if (slot->used) {
		slot->amendment = (uint32_t)survey->change_count + 1;
		return add_change(survey, entry);
	}
	*slot = (struct game_slot){id, .used = true};
	survey->count++;
	return true;
}

static void learn(void *context, const char *entry) {
	struct survey *survey = context;
	survey->order++;
	if (!survey->out_of_memory && history_is(entry, "game")) {
		survey->out_of_memory = !add_game(survey, entry);
	} else if (!survey->out_of_memory && history_is(entry, "rename")) {
		survey->out_of_memory = !add_change(survey, entry);
	}
}

/* Takes a name through the renames that came after an entry. Returns whether any applied. */
static bool follow_renames(const struct survey *survey, size_t order, char name[NAME_SIZE]) {
	bool renamed = false;
	for (size_t i = 0; i < survey->rename_count; i++) {
		const struct change *rename = &survey->changes[survey->renames[i]];
		if (rename->order > order && strcmp(rename->from, name) == 0) {
			history_field(rename->entry, "to", name, NAME_SIZE);
			renamed = true;
		}
	}
	return renamed;
}

static void give_renamed(const struct survey *survey, const char *entry, size_t order) {
	char buffers[2][HISTORY_ENTRY_SIZE + MATCH_SEATS_MAX * HISTORY_VALUE_SIZE];
	int copies = 0;
	for (int seat = 0; seat < MATCH_SEATS_MAX && survey->rename_count > 0; seat++) {
		char field[HISTORY_VALUE_SIZE];
		char name[NAME_SIZE];
		if (HISTORY_FIELD(entry, history_seat_field(field, "player", seat), name)[0] ==
		    '\0') {
			break;
		}
		if (follow_renames(survey, order, name) && history_is_person(entry, seat)) {
			struct text text = TEXT_IN(buffers[copies % 2]);
			history_amend(&text, entry, history_seat_field(field, "player", seat),
				      name);
			entry = buffers[copies++ % 2];
		}
	}
	survey->take(survey->context, entry);
}

/* A game that has been added since the first reading is left out. */
static void give(void *context, const char *entry) {
	struct survey *survey = context;
	survey->order++;
	struct game_slot *slot =
		history_is(entry, "game") ? find_slot(survey, history_id(entry)) : NULL;
	if (slot == NULL || !slot->used || slot->given) {
		return;
	}
	slot->given = true;
	if (slot->amendment > 0) {
		const struct change *last = &survey->changes[slot->amendment - 1];
		give_renamed(survey, last->entry, last->order);
	} else {
		give_renamed(survey, entry, survey->order);
	}
}

int history_games(history_lister *list, void *source, history_taker *take, void *context) {
	struct survey survey = {.take = take, .context = context};
	int error = list(source, learn, &survey);
	error = error == 0 && survey.out_of_memory ? ENOMEM : error;
	if (error == 0 && survey.count > 0) {
		survey.order = 0;
		error = list(source, give, &survey);
	}
	for (size_t i = 0; i < survey.change_count; i++) {
		free(survey.changes[i].entry);
	}
	free(survey.changes);
	free(survey.renames);
	free_slots(&survey);
	return error;
}
