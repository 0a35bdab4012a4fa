#include "baudcade/ui/queue_screen.h"

#include <string.h>

#include "baudcade/ui/widgets.h"

#define SLOTS_ACROSS 7
#define SLOT 48
#define SLOT_PITCH 56

static void append(struct ui *ui, char letter) {
	char *queue = ui->selection.queue;
	size_t length = strlen(queue);
	if (length + 1 == sizeof(ui->selection.queue)) {
		ui_sound(ui, SOUND_REFUSE);
		return;
	}
	queue[length] = letter;
	queue[length + 1] = '\0';
}

static bool control_queue(struct ui *ui, const struct control *control) {
	const char *letters = ui->selection.game->course->queue_letters;
	char *queue = ui->selection.queue;
	size_t length = strlen(queue);
	size_t count = strlen(letters);
	if (control->typed > 0 && control->typed <= 'Z' && strchr(letters, (int)control->typed)) {
		append(ui, (char)control->typed);
	} else if (control->key == MENU_RIGHT) {
		append(ui, letters[0]);
	} else if ((control->key == MENU_LEFT || control->key == MENU_ERASE) && length > 0) {
		queue[length - 1] = '\0';
	} else if ((control->key == MENU_UP || control->key == MENU_DOWN) && length > 0) {
		size_t index = (size_t)(strchr(letters, queue[length - 1]) - letters);
		queue[length - 1] =
			letters[(index + (control->key == MENU_UP ? 1 : count - 1)) % count];
	} else if (control->key == MENU_CONFIRM) {
		screen_close(ui, &queue_screen);
	} else {
		return false;
	}
	ui_sound(ui, SOUND_MOVE);
	return true;
}

static void draw_slot(const struct ui *ui, struct draw_list *list, int index) {
	const char *queue = ui->selection.queue;
	int length = (int)strlen(queue);
	int x = (SCREEN_WIDTH - SLOTS_ACROSS * SLOT_PITCH + SLOT_PITCH - SLOT) / 2 +
		index % SLOTS_ACROSS * SLOT_PITCH;
	int y = (UI_FIRST_ROW + 2) * FONT_HEIGHT + index / SLOTS_ACROSS * SLOT_PITCH;
	draw_rect(list, x, y, SLOT, SLOT, COLOUR_FIELD);
	draw_frame(list, x, y, SLOT, SLOT, 2, index == length ? COLOUR_ACCENT : COLOUR_EDGE);
	if (index < length) {
		draw_banner(list, x + SLOT / 2, y + 10, ALIGN_CENTRE, 4,
			    index + 1 == length ? HUE_YELLOW : ui->selection.game->hue, "%c",
			    queue[index]);
	}
}

static void draw_queue(const struct ui *ui, struct draw_list *list) {
	const struct game *game = ui->selection.game;
	ui_page(list, game->hue, "Queue");
	ui_panel(list, (struct ui_box){12, UI_FIRST_ROW + 1, SCREEN_COLUMNS - 24, 13}, COLOUR_EDGE);
	for (int i = 0; i + 1 < (int)sizeof(ui->selection.queue); i++) {
		draw_slot(ui, list, i);
	}
	draw_text(list, SCREEN_COLUMNS / 2, UI_HELP_ROW, ALIGN_CENTRE, COLOUR_DIM,
		  "Type any of %s. Random pieces follow.", game->course->queue_letters);
	UI_HINTS(list, ui->controls, {MENU_LEFT, "Erase, add"}, {MENU_UP, "Change"},
		 {MENU_CONFIRM, "Done"});
}

const struct screen queue_screen = {.control = control_queue, .draw = draw_queue};
