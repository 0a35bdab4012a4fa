#include "support/gallery.h"

#include "support/picture.h"
#include "support/test.h"

#define NAME_MOST 96

static bool has_words(const struct draw_command *command) {
	return command->kind == DRAW_TEXT || command->kind == DRAW_BANNER;
}

/* The pixels that the command changes, found by painting it alone. */
static const struct canvas *paint_alone(const struct draw_command *command) {
	static struct draw_list alone;
	static struct canvas canvas;
	draw_begin(&alone, PALETTE_STANDARD);
	alone.commands[alone.count++] = *command;
	canvas_paint(&canvas, &alone);
	return &canvas;
}

/* What lies under a dialogue's shade is not for reading. */
static int first_in_front(const struct draw_list *list) {
	int first = list->count - 1;
	while (first > 0 && !(list->commands[first].kind == DRAW_SHADE &&
			      list->commands[first].width == SCREEN_WIDTH &&
			      list->commands[first].height > SCREEN_HEIGHT / 2)) {
		first--;
	}
	return MAX(first, 0);
}

void gallery_check_text(const struct draw_list *list, const char *name) {
	static struct canvas whole;
	canvas_paint(&whole, list);
	int first = first_in_front(list);
	for (int i = first; i < list->count; i++) {
		const struct draw_command *text = &list->commands[i];
		if (!has_words(text) || text->decoration) {
			continue;
		}
		struct area area = area_of(text);
		if (!area_holds(AREA_SCREEN, area)) {
			fail_msg("%s: \"%s\" runs off the screen", name, text->string);
		}
		for (int earlier = first; earlier < i; earlier++) {
			const struct draw_command *other = &list->commands[earlier];
			if (text->kind == DRAW_TEXT && other->kind == DRAW_TEXT &&
			    !other->decoration && area_touches(area, area_of(other))) {
				fail_msg("%s: \"%s\" runs into \"%s\"", name, text->string,
					 other->string);
			}
		}
		const struct canvas *alone = paint_alone(text);
		for (int y = area.top; y < area.bottom; y++) {
			for (int x = area.left; x < area.right; x++) {
				if (alone->pixels[y][x] != COLOUR_BACKGROUND &&
				    alone->pixels[y][x] != whole.pixels[y][x]) {
					fail_msg("%s: \"%s\" is covered at %d,%d", name,
						 text->string, x, y);
				}
			}
		}
	}
}

static void add_frame(const struct draw_list *list, bool check_text, const char *format,
		      va_list arguments) {
	static struct canvas canvas;
	char name[NAME_MOST];
	struct text text = TEXT_IN(name);
	text_add_list(&text, format, arguments);
	picture_save(list, name);
	picture_check_frame(&canvas, list);
	if (check_text) {
		gallery_check_text(list, name);
	}
}

void gallery_frame(const struct draw_list *list, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	add_frame(list, false, format, arguments);
	va_end(arguments);
}

void gallery_shot(struct console_fixture *fixture, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	add_frame(console_fixture_draw(fixture), true, format, arguments);
	va_end(arguments);
}

void gallery_film(struct console_fixture *fixture, const char *name, int frames, int step_ms) {
	for (int frame = 0; frame < frames; frame++) {
		gallery_frame(console_fixture_draw(fixture), "%s-%02d", name, frame);
		console_fixture_wait(fixture, step_ms);
	}
}

static bool is_piece(const struct draw_command *command) {
	return !command->decoration && (command->kind == DRAW_CELL || command->kind == DRAW_SPRITE);
}

int gallery_check_uncovered(const struct draw_list *list, const char *name) {
	int seen = 0;
	for (int i = 0; i < list->count; i++) {
		struct area piece = area_of(&list->commands[i]);
		for (int kept = 0; kept < list->protected_count && is_piece(&list->commands[i]);
		     kept++) {
			struct area read = area_overlap(piece, list->protected[kept]);
			seen += !area_is_empty(read);
			for (int later = i + 1; later < list->count && !area_is_empty(read);
			     later++) {
				const struct draw_command *over = &list->commands[later];
				if (!is_piece(over) && area_touches(area_of(over), read)) {
					fail_msg("%s: %d,%d is covered", name, read.left, read.top);
				}
			}
		}
	}
	return seen;
}
