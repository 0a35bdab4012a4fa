#include "baudcade/ui/queue_screen.h"

#include <string.h>

#include "baudcade/ui/widgets.h"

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

static void draw_queue(const struct ui *ui, struct draw_list *list) {
	const struct game *game = ui->selection.game;
	ui_page(list, game->hue, "Queue");
	ui_panel(list, (struct ui_box){4, 9, SCREEN_COLUMNS - 8, 5}, COLOUR_EDGE);
	draw_banner(list, SCREEN_WIDTH / 2, 10 * FONT_HEIGHT, ALIGN_CENTRE, 3, HUE_YELLOW, "%s-",
		    ui->selection.queue);
	draw_text(list, SCREEN_COLUMNS / 2, 12, ALIGN_CENTRE, COLOUR_DIM,
		  "Type any of %s. Random pieces follow.", game->course->queue_letters);
	UI_HINTS(list, ui->controls, {MENU_LEFT, "Erase, add"}, {MENU_UP, "Change"},
		 {MENU_CONFIRM, "Done"});
}

const struct screen queue_screen = {.control = control_queue, .draw = draw_queue};
