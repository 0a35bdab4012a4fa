#include "baudcade/ui/party_rename.h"

#include "baudcade/saves/party_file.h"
#include "baudcade/ui/widgets.h"

struct rename_state {
	char name[NAME_SIZE], new_name[NAME_SIZE];
	struct party party;
};

static const struct screen rename_screen;

static int64_t tick_rename(struct ui *ui) {
	struct rename_state *state = screen_state(ui, &rename_screen);
	if (!ui->storage->is_loading(ui->storage->context)) {
		if (party_load(&state->party, ui->storage) &&
		    party_rename(&state->party, state->name, state->new_name)) {
			party_store(&state->party, ui->storage);
		}
		screen_close(ui, &rename_screen);
	}
	return TIME_NEVER;
}

static void leave_rename(struct ui *ui) {
	ui->storage->load(ui->storage->context, "");
}

static void draw_rename(const struct ui *ui, struct draw_list *list) {
	ui_page(list, HUE_YELLOW, "Your name");
	ui_help(list, "Saving...");
	UI_HINTS(list, ui->controls, {MENU_BACK, "Back"});
}

static const struct screen rename_screen = {
	.state_size = sizeof(struct rename_state),
	.leave = leave_rename,
	.tick = tick_rename,
	.draw = draw_rename,
};

void party_follow_rename(struct ui *ui, const char *name, const char *new_name) {
	struct rename_state *state = screen_open(ui, &rename_screen);
	TEXT_SET(state->name, "%s", name);
	TEXT_SET(state->new_name, "%s", new_name);
	ui->storage->load(ui->storage->context, PARTY_FILE);
}
