#include "baudcade/ui/ui.h"

#include "baudcade/console/state.h"

void ui_sound(struct ui *ui, enum console_sound sound) {
	console_sound(ui->console, sound);
}

void ui_notify(struct ui *ui, const char *format, ...) {
	char message[NOTICE_SIZE];
	struct text text = TEXT_IN(message);
	va_list arguments;
	va_start(arguments, format);
	text_add_list(&text, format, arguments);
	va_end(arguments);
	text_make_printable(message);
	notices_add(&ui->notices, ui->now, message);
}

bool ui_choose(struct ui *ui, int id, const char *value) {
	return settings_choose(ui->settings, ui->storage, id, value);
}

void ui_selected_setup(const struct ui *ui, struct game_setup *setup) {
	const struct selection *selection = &ui->selection;
	settings_make_setup(ui->settings, selection->game, selection->mode, setup);
	if (selection->layout[0] != '\0') {
		TEXT_SET(setup->position, "%s", selection->layout);
	}
}

int ui_selected_rules(const struct ui *ui) {
	int id = settings_rules(ui->settings, ui->selection.game);
	return id >= 0 ? settings_number(ui->settings, id) : 0;
}
