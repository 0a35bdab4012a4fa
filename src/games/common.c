#include "baudcade/games/common.h"

#include <inttypes.h>
#include <limits.h>

#include "baudcade/base/crc.h"

const char *const common_rule_names[] = {"classic", "arcade", NULL};

uint32_t common_checksum(uint32_t crc, const int64_t *fields, size_t count) {
	for (size_t i = 0; i < count; i++) {
		crc = crc_number(crc, fields[i]);
	}
	return crc;
}

uint32_t common_code(struct coder *coder, uint32_t value, int bits) {
	size_t end = coder->bits_done + (size_t)bits;
	if (end > (size_t)CHAR_BIT * (coder->in != NULL ? coder->in->size : RECORD_SIZE_MAX)) {
		coder->failed = true;
		return 0;
	}
	size_t first = coder->bits_done / CHAR_BIT;
	size_t size = ROUND_UP(end, CHAR_BIT) / CHAR_BIT;
	size_t skipped = coder->bits_done % CHAR_BIT;
	uint64_t most = (UINT64_C(1) << bits) - 1;
	uint64_t window = 0;
	coder->bits_done = end;
	if (coder->in != NULL) {
		for (size_t i = size; i > first; i--) {
			window = window << CHAR_BIT | coder->in->bytes[i - 1];
		}
		return (uint32_t)(window >> skipped & most);
	}
	value = (uint32_t)MIN(value, most);
	window = (uint64_t)value << skipped | (skipped > 0 ? coder->out->bytes[first] : 0);
	for (size_t i = first; i < size; i++, window >>= CHAR_BIT) {
		coder->out->bytes[i] = (uint8_t)window;
	}
	coder->out->size = (uint8_t)size;
	return value;
}

bool common_read_whole(const struct coder *coder) {
	return !coder->failed && ROUND_UP(coder->bits_done, CHAR_BIT) / CHAR_BIT == coder->in->size;
}

struct game_stat common_stat(const char *label, uint32_t number) {
	struct game_stat stat = {.label = label};
	TEXT_SET(stat.value, "%" PRIu32, number);
	return stat;
}

struct game_stat common_stat_time(const char *label, int64_t ms) {
	struct game_stat stat = {.label = label};
	struct text text = TEXT_IN(stat.value);
	text_add_time(&text, ms, 3);
	return stat;
}

/* Effects are worked out from their age alone, so that drawing keeps no state. */
int common_effect(struct draw_list *list, const struct game_scene *scene, int64_t began,
		  int length) {
	int64_t age = scene->now - began;
	if (age < 0 || age >= length) {
		return -1;
	}
	if (scene->running) {
		draw_again_in(list, 0);
	}
	return (int)age;
}

void common_draw_sign(struct draw_list *list, struct point centre, int scale, enum hue hue,
		      const char *words) {
	int width = (text_width(words) * BANNER_DOTS_WIDE + 5) * scale;
	int height = (BANNER_DOTS_HIGH + 6) * scale;
	int top = centre.y - height / 2;
	draw_panel(list, centre.x - width / 2, top, width, height, COLOUR(hue, 4));
	draw_banner(list, centre.x, top + 3 * scale, ALIGN_CENTRE, scale, hue, "%s", words);
}

void common_draw_practice(struct draw_list *list, const struct game_scene *scene, int column,
			  int row) {
	if (scene->practice) {
		common_draw_sign(list, (struct point){column * FONT_WIDTH, row * FONT_HEIGHT}, 2,
				 HUE_YELLOW, "PRACTICE");
	}
}

const struct game_player *common_player(const struct game_scene *scene, int place) {
	return &scene->players[(scene->viewer + place) % scene->count];
}
