/* Entering a room's address, by typing or a number at a time with the arrows. */
#include "baudcade/netplay/lan_parts.h"
#include "baudcade/ui/widgets.h"

#define PORT_FIELD ADDRESS_OCTETS
#define FIELD_ROW 10
#define DIGIT_SCALE 4
#define DIGIT_WIDTH (DIGIT_SCALE * BANNER_DOTS_WIDE)
#define PADDING 8
#define GAP 24

static int field_limit(int field) {
	return field == PORT_FIELD ? UINT16_MAX : UINT8_MAX;
}

/* A room is nearly always on our own subnet, so only the last number has to change. */
static void enter_address(struct ui *ui) {
	struct lan *lan = ui->lan;
	if (lan->fields[PORT_FIELD] == 0) {
		for (int i = 0; i < ADDRESS_OCTETS; i++) {
			lan->fields[i] = address_octet(address_book_own(&lan->book), i);
		}
		lan->fields[PORT_FIELD] = lan->search.port;
	}
	lan->typing = false;
}

static void move(struct ui *ui, int direction) {
	screen_set_cursor(ui, CLAMP(screen_cursor(ui) + direction, 0, PORT_FIELD));
	ui->lan->typing = false;
}

static bool edit(struct ui *ui, const struct control *control) {
	struct lan *lan = ui->lan;
	uint16_t *field = &lan->fields[screen_cursor(ui)];
	int limit = field_limit(screen_cursor(ui));
	if (control->typed >= '0' && control->typed <= '9') {
		int typed = (lan->typing ? *field * 10 : 0) + control->typed - '0';
		*field = typed <= limit ? (uint16_t)typed : *field;
		lan->typing = true;
	} else if (control->typed == '.' || control->typed == ':' || control->key == MENU_RIGHT) {
		move(ui, 1);
	} else if (control->key == MENU_LEFT || (control->key == MENU_ERASE && *field == 0)) {
		move(ui, -1);
	} else if (control->key == MENU_ERASE) {
		*field /= 10;
		lan->typing = true;
	} else if (control->key == MENU_UP || control->key == MENU_DOWN) {
		*field = (uint16_t)((*field + (control->key == MENU_UP ? 1 : limit)) % (limit + 1));
		lan->typing = false;
	} else {
		return false;
	}
	return true;
}

static bool control_address(struct ui *ui, const struct control *control) {
	const uint16_t *fields = ui->lan->fields;
	if (edit(ui, control)) {
		ui_sound(ui, SOUND_MOVE);
		return true;
	}
	if (control->key != MENU_CONFIRM) {
		return false;
	}
	struct lan_address address = {.port = fields[PORT_FIELD]};
	for (int i = 0; i < ADDRESS_OCTETS; i++) {
		address.host = address.host << 8 | fields[i];
	}
	ui_sound(ui, SOUND_CONFIRM);
	screen_close(ui, &address_screen);
	guest_call(ui->console, address);
	return true;
}

static int field_width(int field) {
	return (field == PORT_FIELD ? 5 : 3) * DIGIT_WIDTH + 2 * PADDING;
}

static void draw_field(struct draw_list *list, int x, int field, int value, bool selected) {
	int y = FIELD_ROW * FONT_HEIGHT;
	int text_y = y + (3 * FONT_HEIGHT - DIGIT_SCALE * BANNER_DOTS_HIGH) / 2;
	int middle = x + field_width(field) / 2;
	draw_panel(list, x, y, field_width(field), 3 * FONT_HEIGHT,
		   selected ? COLOUR_ACCENT : COLOUR_EDGE);
	draw_banner(list, middle, text_y, ALIGN_CENTRE, DIGIT_SCALE,
		    selected ? HUE_YELLOW : HUE_GREY, "%d", value);
	if (field > 0) {
		draw_banner(list, x - GAP / 2, text_y, ALIGN_CENTRE, DIGIT_SCALE, HUE_GREY,
			    field == PORT_FIELD ? ":" : ".");
	}
	if (selected) {
		int column = middle / FONT_WIDTH;
		draw_text(list, column, FIELD_ROW - 1, ALIGN_LEFT, COLOUR_ACCENT, GLYPH_UP);
		draw_text(list, column, FIELD_ROW + 3, ALIGN_LEFT, COLOUR_ACCENT, GLYPH_DOWN);
	}
}

static void draw_address(const struct ui *ui, struct draw_list *list) {
	ui_page(list, ui->selection.game->hue, "Join by address");
	int width = ADDRESS_OCTETS * (field_width(0) + GAP) + field_width(PORT_FIELD);
	int x = (SCREEN_WIDTH - width) / 2;
	for (int i = 0; i < LAN_FIELDS; i++) {
		draw_field(list, x, i, ui->lan->fields[i], i == screen_cursor(ui));
		x += field_width(i) + GAP;
	}
	ui_help(list, "The host's screen shows it. Type it, or use the arrows.");
	UI_HINTS(list, ui->controls, {MENU_UP, "Change"}, {MENU_LEFT, "Move"},
		 {MENU_CONFIRM, "Join"}, {MENU_BACK, "Back"});
}

const struct screen address_screen = {
	.enter = enter_address,
	.control = control_address,
	.draw = draw_address,
	.expects_text = true,
};
