#include "baudcade/ui/presses.h"

#include "baudcade/ui/match_view.h"
#include "baudcade/ui/widgets.h"

void presses_draw(struct draw_list *list, const struct match *match, uint64_t presses,
		  int first_column) {
	uint32_t held = match->over ? 0 : match->seats[match->config.viewer].held;
	int column = UI_HINT_COLUMNS + 1;
	for (; presses != 0; presses >>= 8) {
		int index = (int)(presses & UINT8_MAX) - 1;
		const struct game_button *button = &match->config.game->buttons[index];
		const char *arrow = match_view_arrow(button);
		const char *name = arrow != NULL ? arrow : button->name;
		column -= text_width(name) + 1;
		if (column < first_column) {
			return;
		}
		ui_key(list, column, UI_HINT_ROW, name, (held & BIT(index)) != 0);
		held &= ~BIT(index);
	}
}
