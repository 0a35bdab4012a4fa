#include "stack_table.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "../../src/games/stack/bot/move_generator.h"
#include "baudcade/games/list.h"

struct match table;

struct stack *table_game(int seat) {
	return table.seats[seat].state;
}

struct match_config table_config(int mode, const char *position) {
	struct match_config config = {.game = &stack_game, .seat_count = 1};
	game_setup_init(&config.setup, &stack_game, (int)mode);
	TEXT_SET(config.setup.position, "%s", position);
	return config;
}

struct match_config table_config_bots(int mode, const char *levels, uint32_t seed) {
	struct match_config config = table_config(mode, "");
	config.setup.seed = seed;
	config.seat_count = (uint8_t)strlen(levels);
	for (int i = 0; i < config.seat_count; i++) {
		config.seats[i] =
			(struct seat_config){SEAT_BOT, .rung = (uint8_t)GAME_RUNG(levels[i] - '0')};
		TEXT_SET(config.seats[i].name, "CPU %c", 'A' + i);
	}
	return config;
}

void table_start(const struct match_config *config) {
	if (table.memory == NULL) {
		match_init(&table, calloc(1, match_memory_size()), (struct match_observer){0});
	}
	bool sound = stack_game.check_position(config->setup.position, &(struct game_problem){0});
	assert(sound);
	(void)sound;
	match_start(&table, config);
}

void table_open_at(enum rule_set rules, int level, const char *position) {
	struct match_config config = table_config(STACK_MARATHON, position);
	config.setup.rules = (uint8_t)rules;
	config.setup.parameters[STACK_PARAMETER_LEVEL] = level;
	config.setup.parameters[STACK_PARAMETER_SOFT_DROP] = 0;
	table_start(&config);
}

void table_open_by(enum rule_set rules, const char *position) {
	table_open_at(rules, stack_rules[rules].levels->lowest, position);
}

void table_open(const char *position) {
	table_open_by(RULES_MODERN, position);
}

void table_open_classic(const char *position) {
	table_open_by(RULES_CLASSIC, position);
}

void table_open_tower(const char *position, const char *row, int rows) {
	char whole[GAME_POSITION_SIZE];
	struct text text = TEXT_IN(whole);
	text_add(&text, "%s", position);
	for (int y = 0; y < rows; y++) {
		text_add(&text, "row %s\n", row);
	}
	table_open(whole);
}

static void play_word(const char *word) {
	int64_t number = 0;
	if (text_to_number(word, 0, INT64_MAX, &number)) {
		match_advance(&table, number);
		return;
	}
	if (word[0] == '<' && text_to_number(word + 1, 1, MATCH_ATTACK_MAX, &number)) {
		stack_game.attack(table_game(0), table.now, (uint32_t)number,
				  &(struct game_effects){0});
		return;
	}
	bool tap = word[0] != '+' && word[0] != '-';
	int button = game_find_button(&stack_game, tap ? word : word + 1);
	assert(button >= 0);
	match_press(&table, 0, button, word[0] != '-');
	if (tap) {
		match_press(&table, 0, button, false);
	}
}

void table_play(const char *script) {
	char copy[1024];
	TEXT_SET(copy, "%s", script);
	char *rest = copy;
	for (char *word = text_next_word(&rest); word[0] != '\0'; word = text_next_word(&rest)) {
		play_word(word);
	}
}

const char *table_summary(void) {
	static char json[2048];
	struct game_scene scene;
	match_scene(&table, 0, &scene);
	struct text text = TEXT_IN(json);
	stack_game.summarise(&scene, &text);
	return json;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the queue is long
static uint64_t count_from(const struct bitboard *bitboard, const char *queue) {
	struct landings landings;
	move_generator_list(bitboard, piece_new(ROTATION_SRS, piece_kind_of(queue[0])), &landings);
	if (queue[1] == '\0') {
		return (uint64_t)landings.count;
	}
	uint64_t count = 0;
	for (int i = 0; i < landings.count; i++) {
		struct bitboard after = *bitboard;
		piece_add_to(&landings.pieces[i], &after);
		bitboard_remove_rows(&after, bitboard_full_rows(&after));
		count += count_from(&after, queue + 1);
	}
	return count;
}

uint64_t table_count_placements(const char *queue) {
	return count_from(&(struct bitboard){0}, queue);
}
