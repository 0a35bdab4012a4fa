/* The list of rooms. The socket is open for as long as this screen is on the stack. */
#include "baudcade/netplay/lan_parts.h"
#include "baudcade/ui/widgets.h"

#define FIXED_ITEMS 2
#define LIST_COLUMN 4
#define LIST_COLUMNS (SCREEN_COLUMNS - 2 * LIST_COLUMN)
#define LIST_ROWS 9
#define STATUS_ROW (UI_FIRST_ROW + LIST_ROWS + 2)
#define SEAT_SIZE 10
#define PULSE_MS 250

static bool is_joining(const struct lan *lan) {
	return lan->role == ROLE_CALLING || lan->role == ROLE_CONNECTING;
}

static void host(struct ui *ui, int unused) {
	(void)unused;
	host_open(ui->console, 0);
}

static void ask_address(struct ui *ui, int unused) {
	(void)unused;
	screen_open(ui, &address_screen);
}

static void join(struct ui *ui, int index) {
	guest_call(ui->console, ui->lan->search.rooms[index].address);
}

static void add_room(const struct lan *lan, int index, struct menu *menu) {
	const struct room *room = &lan->search.rooms[index];
	enum lan_reason obstacle = guest_obstacle(lan, room);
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
			 obstacle == LAN_FULL   ? "Full"
			 : room->answer.playing ? "Playing"
						: "Open",
			 room->answer.players, PARTY_MEMBERS_MAX);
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
	if (ui->now < ui->lan->deaf_until) {
		return true;
	}
	if (control->key != MENU_BACK || !is_joining(ui->lan)) {
		return false;
	}
	ui_sound(ui, SOUND_BACK);
	ui->lan->trouble = (struct party_notice){0};
	guest_browse(ui->console);
	return true;
}

static void draw_pulse(struct draw_list *list, int64_t now, int row, enum hue hue) {
	int left = (SCREEN_WIDTH - PARTY_MEMBERS_MAX * 2 * SEAT_SIZE + SEAT_SIZE) / 2;
	for (int i = 0; i < PARTY_MEMBERS_MAX; i++) {
		bool lit = now / PULSE_MS % PARTY_MEMBERS_MAX == i;
		draw_cell(list, left + i * 2 * SEAT_SIZE, row * FONT_HEIGHT + SEAT_SIZE / 2,
			  SEAT_SIZE, hue, lit ? CELL_BRIGHT : CELL_DARK);
	}
	draw_again_in(list, PULSE_MS - now % PULSE_MS);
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
	draw_pulse(list, ui->now, row + 1, ui->selection.game->hue);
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
	lan_close(ui->console);
}

const struct screen rooms_screen = {
	.leave = leave_lan_close,
	.list = list_rooms,
	.control = control_rooms,
	.draw = draw_rooms,
};
