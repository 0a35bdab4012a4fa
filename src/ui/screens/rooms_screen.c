/* The LAN's screens: the list of rooms, and the entry of an address. */
#include "baudcade/netplay/lan.h"
#include "baudcade/ui/netplay_screens.h"
#include "baudcade/ui/widgets.h"

#define PORT_FIELD ADDRESS_OCTETS
#define FIELD_ROW 10
#define DIGIT_SCALE 4
#define DIGIT_WIDTH (DIGIT_SCALE * BANNER_DOTS_WIDE)
#define PADDING 8
#define GAP 24

#define FIXED_ITEMS 2
#define LIST_COLUMN 4
#define LIST_COLUMNS (SCREEN_COLUMNS - 2 * LIST_COLUMN)
#define LIST_ROWS 9
#define STATUS_ROW (UI_FIRST_ROW + LIST_ROWS + 2)
#define SEAT_SIZE 10
#define PULSE_MS 250

/* Entering a room's address, by typing or a number at a time with the arrows */

struct entry {
	uint16_t fields[PORT_FIELD + 1]; /* the octets and the port */
	bool typing;                     /* digits add to the field, rather than replace it */
};

static const struct screen address_screen;

static struct entry *entry_of(const struct ui *ui) {
	return screen_state(ui, &address_screen);
}

static int field_limit(int field) {
	return field == PORT_FIELD ? UINT16_MAX : UINT8_MAX;
}

/* The last address, or else our own: a room is nearly always on our subnet. */
static void enter_address(struct ui *ui) {
	const struct lan *lan = ui->lan;
	struct lan_address address = lan->room.address;
	if (address.host == 0) {
		address = (struct lan_address){address_book_own(&lan->book), lan->search.port};
	}
	for (int i = 0; i < ADDRESS_OCTETS; i++) {
		entry_of(ui)->fields[i] = address_octet(address.host, i);
	}
	entry_of(ui)->fields[PORT_FIELD] = address.port;
}

static void move(struct ui *ui, int direction) {
	screen_set_cursor(ui, CLAMP(screen_cursor(ui) + direction, 0, PORT_FIELD));
	entry_of(ui)->typing = false;
}

static bool edit(struct ui *ui, const struct control *control) {
	struct entry *entry = entry_of(ui);
	uint16_t *field = &entry->fields[screen_cursor(ui)];
	int limit = field_limit(screen_cursor(ui));
	if (control->typed >= '0' && control->typed <= '9') {
		int typed = (entry->typing ? *field * 10 : 0) + control->typed - '0';
		*field = typed <= limit ? (uint16_t)typed : *field;
		entry->typing = true;
	} else if (control->typed == '.' || control->typed == ':' || control->key == MENU_RIGHT) {
		move(ui, 1);
	} else if (control->key == MENU_LEFT || (control->key == MENU_ERASE && *field == 0)) {
		move(ui, -1);
	} else if (control->key == MENU_ERASE) {
		*field /= 10;
		entry->typing = true;
	} else if (control->key == MENU_UP || control->key == MENU_DOWN) {
		*field = (uint16_t)((*field + (control->key == MENU_UP ? 1 : limit)) % (limit + 1));
		entry->typing = false;
	} else {
		return false;
	}
	return true;
}

static bool control_address(struct ui *ui, const struct control *control) {
	const uint16_t *fields = entry_of(ui)->fields;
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
	lan_call(ui->lan, address);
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
	for (int i = 0; i <= PORT_FIELD; i++) {
		draw_field(list, x, i, entry_of(ui)->fields[i], i == screen_cursor(ui));
		x += field_width(i) + GAP;
	}
	ui_help(list, "The host's screen shows it. Type it, or use the arrows.");
	UI_HINTS(list, ui->controls, {MENU_UP, "Change"}, {MENU_LEFT, "Move"},
		 {MENU_CONFIRM, "Join"}, {MENU_BACK, "Back"});
}

static const struct screen address_screen = {
	.state_size = sizeof(struct entry),
	.enter = enter_address,
	.control = control_address,
	.draw = draw_address,
	.expects_text = true,
};

/* The list of rooms. The socket is open for as long as this screen is on the stack */

static bool is_joining(const struct lan *lan) {
	return lan->role == ROLE_CALLING || lan->role == ROLE_CONNECTING;
}

static void host(struct ui *ui, int quorum) {
	struct match_config config;
	ui_selected_config(ui, &config);
	config.setup.opponent = OPPONENT_LAN;
	lan_host(ui->lan, &config, quorum);
}

static void ask_address(struct ui *ui, int unused) {
	(void)unused;
	screen_open(ui, &address_screen);
}

static void join(struct ui *ui, int index) {
	lan_call(ui->lan, ui->lan->search.rooms[index].address);
}

static void add_room(const struct lan *lan, int index, struct menu *menu) {
	const struct room *room = &lan->search.rooms[index];
	enum lan_reason obstacle = lan_obstacle(lan, room);
	const char *help = obstacle != LAN_REASONS ? NULL
			   : room->answer.playing  ? "Watch this match, and play in the next."
						   : "Join this room.";
	struct menu_item *item = menu_add(menu, "", help, join, index);
	struct text label = TEXT_IN(item->label);
	text_add(&label, "Join %-*s", text_padding(room->answer.name, NAME_LENGTH + 1),
		 room->answer.name);
	struct lan_address address = room->address;
	address.port = address.port != lan->search.port ? address.port : 0;
	lan_format_address(address, &label);
	if (obstacle == LAN_OTHER_VERSION) {
		TEXT_SET(item->value, "Other version");
	} else {
		TEXT_SET(item->value, "%s  %d of %d",
			 obstacle == LAN_FULL     ? "Full"
			 : obstacle == LAN_LOCKED ? "Locked"
			 : room->answer.playing   ? "Playing"
						  : "Open",
			 room->answer.players, LOBBY_MEMBERS_MAX);
	}
}

static void list_rooms(const struct ui *ui, struct menu *menu) {
	const struct lan *lan = ui->lan;
	if (lan->role != ROLE_BROWSING) {
		return;
	}
	menu_add(menu, "Host a room", "Others on this network will see it in their lists.", host,
		 0);
	menu_add(menu, "Join by address", "For a room that is not listed.", ask_address, 0);
	for (int i = 0; i < lan->search.count; i++) {
		add_room(lan, i, menu);
	}
}

static bool control_rooms(struct ui *ui, const struct control *control) {
	/* Keys meant for a match that was cut short must not work the list. */
	if (ui->now < ui->lan->cut_off + RUNNER_ENDING_MS) {
		return true;
	}
	if (control->key != MENU_BACK || !is_joining(ui->lan)) {
		return false;
	}
	ui_sound(ui, SOUND_BACK);
	lan_browse(ui->lan);
	return true;
}

static void draw_pulse(struct draw_list *list, int row, enum hue hue) {
	int64_t now = list->awake_ms;
	int left = (SCREEN_WIDTH - LOBBY_MEMBERS_MAX * 2 * SEAT_SIZE + SEAT_SIZE) / 2;
	for (int i = 0; i < LOBBY_MEMBERS_MAX; i++) {
		bool lit = now / PULSE_MS % LOBBY_MEMBERS_MAX == i;
		draw_cell(list, left + i * 2 * SEAT_SIZE, row * FONT_HEIGHT + SEAT_SIZE / 2,
			  SEAT_SIZE, hue, lit ? CELL_BRIGHT : CELL_DARK);
	}
	if (list->awake) {
		draw_again_in(list, PULSE_MS - now % PULSE_MS);
	}
}

static void draw_waiting(const struct ui *ui, struct draw_list *list) {
	const struct lan *lan = ui->lan;
	char words[SCREEN_COLUMNS];
	struct text text = TEXT_IN(words);
	text_add(&text, is_joining(lan) ? "Joining " : "Looking for rooms");
	if (is_joining(lan) && lan->name[0] != '\0') {
		text_add(&text, "%.32s", lan->name);
	} else if (is_joining(lan)) {
		lan_format_address(lan->room.address, &text);
	}
	int row = UI_FIRST_ROW + (LIST_ROWS + (is_joining(lan) ? 0 : FIXED_ITEMS)) / 2 - 1;
	draw_text(list, SCREEN_COLUMNS / 2, row, ALIGN_CENTRE,
		  is_joining(lan) ? COLOUR_TEXT : COLOUR_DIM, "%s", words);
	draw_pulse(list, row + 1, ui->selection.game->hue);
}

static void draw_status(const struct lan *lan, struct draw_list *list) {
	struct ui_box box = {LIST_COLUMN, STATUS_ROW, LIST_COLUMNS, 3};
	uint32_t own = address_book_own(&lan->book);
	if (lan->trouble.notice[0] != '\0') {
		ui_notice(list, box, lan->trouble.notice, lan->trouble.remedy);
	} else if (lan->book.count == LAN_SUBNETS_UNKNOWN) {
		return;
	} else if (address_is_loopback(own)) {
		ui_notice(list, box, "This board is on no network",
			  "Plug in an Ethernet lead, or set up Wi-Fi. Until then only rooms on "
			  "this board are found.");
	} else {
		char address[ADDRESS_TEXT_SIZE];
		struct text text = TEXT_IN(address);
		lan_format_address((struct lan_address){.host = own}, &text);
		draw_text(list, SCREEN_COLUMNS / 2, STATUS_ROW + 1, ALIGN_CENTRE, COLOUR_DIM,
			  "This board is %s", address);
	}
}

static void draw_rooms(const struct ui *ui, struct draw_list *list) {
	const struct lan *lan = ui->lan;
	struct ui_box box = {LIST_COLUMN, UI_FIRST_ROW, LIST_COLUMNS, LIST_ROWS};
	ui_page(list, ui->selection.game->hue, "On the network");
	ui_panel(list, box, COLOUR_EDGE);
	ui_help(list, ui_menu(list, ui, box));
	if (is_joining(lan) || (lan->role == ROLE_BROWSING && lan->search.count == 0)) {
		draw_waiting(ui, list);
	}
	draw_status(lan, list);
	ui_menu_hints(list, ui);
}

static void leave_lan_close(struct ui *ui) {
	lan_close(ui->lan);
}

static const struct screen rooms_screen = {
	.leave = leave_lan_close,
	.list = list_rooms,
	.control = control_rooms,
	.draw = draw_rooms,
};

void rooms_open(struct ui *ui) {
	if (ui->lan->transport == NULL) {
		const char *problem = "This build has no LAN play. Build it with libenet-dev.";
		ui->host.log(ui->host.context, problem);
		ui_notify(ui, "%s", problem);
		ui->exit = ui->options.game != NULL ? UI_FAILED : ui->exit;
		return;
	}
	screen_open(ui, &rooms_screen);
	if (ui->starting && ui->options.host > 0) {
		host(ui, ui->options.host);
		return;
	}
	lan_browse(ui->lan);
	if (ui->starting && ui->options.join != NULL && ui->lan->role == ROLE_BROWSING) {
		lan_call_named(ui->lan, ui->options.join);
	}
}
