/* The cable's screens: the choice of a port, the counters, and the search for the other board. */
#include <inttypes.h>

#include "baudcade/gfx/effects.h"
#include "baudcade/netplay/cable.h"
#include "baudcade/ui/netplay_screens.h"
#include "baudcade/ui/pictures.h"
#include "baudcade/ui/widgets.h"

#define WAVE_HEIGHT 14
#define BIT_WIDTH 6
#define BYTES_SHOWN 8
#define STATUS_ROW 10
#define STATUS_ROWS 4
#define MENU_COLUMN 12
#define TABLE_ROWS 6
#define HALF_COLUMNS 27

/* The list from which the player picks the port */

enum {
	PICK_AUTO = -1,
	PICK_OFF = -2
};

static void pick(struct ui *ui, int index) {
	const char *value = index == PICK_AUTO  ? "auto"
			    : index == PICK_OFF ? "off"
						: ui->cable->choices[index].path;
	ui_choose(ui, SETTING_LINK_PORT, value);
	screen_close(ui, screen_top(ui));
}

static void list_ports(const struct ui *ui, struct menu *menu) {
	const struct cable *cable = ui->cable;
	menu_add(menu, "Automatic", "A Pi's pin header. On a MiSTer, pick a USB adapter.", pick,
		 PICK_AUTO);
	for (int i = 0; i < cable->choice_count; i++) {
		struct menu_item *item = menu_add(
			menu, cable->choices[i].name,
			"Pick only the cable's: opening a port can reset a device.", pick, i);
		TEXT_SET(item->value, "%s", cable->choices[i].kind);
	}
	menu_add(menu, "Off", "Open no port. An adapter that you plug in is listed here.", pick,
		 PICK_OFF);
}

static void draw_ports(const struct ui *ui, struct draw_list *list) {
	ui_menu_page(list, ui, HUE_CYAN, "Port");
}

static void enter_ports(struct ui *ui) {
	ui->cable->wants_choices = true;
}

static void leave_ports(struct ui *ui) {
	ui->cable->wants_choices = false;
}

static const struct screen ports_screen = {
	.enter = enter_ports,
	.leave = leave_ports,
	.list = list_ports,
	.draw = draw_ports,
};

static void open_ports(struct ui *ui, int unused) {
	(void)unused;
	screen_open(ui, &ports_screen);
}

static void list_settings(const struct ui *ui, struct menu *menu) {
	const struct cable_port *port = &ui->cable->port;
	struct menu_item *item = menu_add_setting(menu, ui, SETTING_LINK_PORT);
	item->adjust = NULL;
	item->choose = open_ports;
	if (port->name[0] != '\0') {
		TEXT_SET(item->value, "%s", port->name);
	}
	menu_add_setting(menu, ui, SETTING_LINK_BAUD);
	menu_add_setting(menu, ui, SETTING_LINK_PROTOCOL);
}

static void draw_menu(const struct ui *ui, struct draw_list *list) {
	struct menu menu;
	screen_menu(ui, &menu);
	struct ui_box box = {MENU_COLUMN, UI_LAST_ROW + 1 - menu.count,
			     SCREEN_COLUMNS - 2 * MENU_COLUMN, menu.count};
	ui_panel(list, box, COLOUR_EDGE);
	ui_help(list, ui_menu(list, ui, box));
	ui_menu_hints(list, ui);
}

/* What the cable has carried and lost since the console started, for whoever has to mend it */

static void draw_table(const struct ui *ui, struct draw_list *list, struct ui_box box) {
	const struct link *link = &ui->cable->link;
	const struct {
		const char *label;
		uint32_t count;
		bool is_fault;
	} counters[2 * TABLE_ROWS] = {
		{"Bytes sent", link->line.bytes_sent, false},
		{"Bytes received", link->bytes_received, false},
		{"Frames", link->counts[READ_FRAME], false},
		{"Packets", link->counts[READ_MESSAGE], false},
		{"Greetings", link->counts[READ_GREETING], false},
		{"Bytes waiting", (uint32_t)link->stream.size, false},
		{"Bad frames", link->counts[READ_BAD_FRAME], true},
		{"Bad packets", link->counts[READ_BAD_MESSAGE], true},
		{"Wells repeated", link->pictures.repeats, true},
		{"Link lost", link->losses, true},
		{"Rows sent", ui->cable->netplay->traffic.rows_sent, false},
		{"Rows received", ui->cable->netplay->traffic.rows_received, false},
	};
	ui_panel(list, box, COLOUR_EDGE);
	for (int i = 0; i < 2 * TABLE_ROWS; i++) {
		int column = box.column + 1 + i / TABLE_ROWS * (box.columns - HALF_COLUMNS);
		int row = box.row + i % TABLE_ROWS;
		bool bad = counters[i].is_fault && counters[i].count > 0;
		draw_text(list, column, row, ALIGN_LEFT, COLOUR_DIM, "%s", counters[i].label);
		draw_text(list, column + HALF_COLUMNS - 2, row, ALIGN_RIGHT,
			  bad ? COLOUR_BAD : COLOUR_TEXT, "%" PRIu32, counters[i].count);
	}
}

static void draw_counters(const struct ui *ui, struct draw_list *list) {
	const struct cable *cable = ui->cable;
	struct netplay_notice trouble = cable_trouble(cable);
	if (cable->link.state == LINK_UP) {
		trouble = netplay_notice("Linked to another baudcade",
					 "What arrives damaged is sent again. If the bad counts "
					 "keep rising, check the ground wire.");
	} else if (trouble.notice[0] == '\0') {
		trouble = netplay_notice("No baudcade answers",
					 "If no bytes come, check the wire to this board's RX.");
	}
	ui_page(list, HUE_CYAN, "Counters");
	draw_table(ui, list, (struct ui_box){4, UI_FIRST_ROW, SCREEN_COLUMNS - 8, TABLE_ROWS});
	ui_notice(list, (struct ui_box){3, UI_FIRST_ROW + TABLE_ROWS + 1, SCREEN_COLUMNS - 6, 4},
		  trouble.notice, trouble.remedy);
	draw_menu(ui, list);
}

static const struct screen counters_screen = {.list = list_settings, .draw = draw_counters};

static void open_counters(struct ui *ui, int unused) {
	(void)unused;
	screen_open(ui, &counters_screen);
}

void cable_list_counters(struct menu *menu) {
	menu_add(menu, "Cable counters", "What the cable has carried, and what it has lost.",
		 open_counters, 0);
}

/* Looking for the other board, and saying what is in the way */

static void choose_classic(struct ui *ui, int unused) {
	(void)unused;
	classic_start(&ui->cable->classic, RUNNER_COUNTDOWN_MS);
}

/* The classic match is never first, so that a hasty Enter cannot start one. */
static void list_cable(const struct ui *ui, struct menu *menu) {
	list_settings(ui, menu);
	cable_list_counters(menu);
	if (cable_can_play_classic(ui->cable)) {
		menu_add(menu, "Start a classic match", "For an FPGA board, which cannot answer.",
			 choose_classic, 0);
	}
}

static void enter_cable(struct ui *ui) {
	struct match_config config;
	ui_selected_config(ui, &config);
	cable_call(ui->cable, &config);
}

static void leave_cable(struct ui *ui) {
	cable_hang_up(ui->cable);
}

static int64_t tick_cable(struct ui *ui) {
	struct cable *cable = ui->cable;
	if (!cable->calling) {
		screen_close(ui, &cable_screen);
		return TIME_NEVER;
	}
	/* The player may have picked another game in a lobby that has ended since. */
	if (cable->classic.config.game != ui->selection.game) {
		enter_cable(ui);
	}
	if (cable->link.state == LINK_UP && !netplay_is_closing(cable->netplay)) {
		struct match_config config;
		ui_selected_config(ui, &config);
		lobby_enter(&cable->lobby, &config);
	}
	return TIME_NEVER;
}

static void draw_board(struct draw_list *list, int x, enum hue hue, const char *label) {
	struct point screen = pictures_draw_console(
		list, (struct point){x - PICTURE_CONSOLE_WIDTH / 2, CABLE_CONSOLE_TOP}, hue,
		FACE_NONE);
	ui_heading(list, screen, 72, 5, hue, label);
}

/* Each wire shows the first bytes of the latest packet that it carried, or is idle. */
void cable_draw_wires(const struct ui *ui, struct draw_list *list) {
	const struct link *link = &ui->cable->link;
	const int left = CABLE_CONSOLE_INSET + PICTURE_CONSOLE_WIDTH / 2;
	bool open = ui->cable->port.state == PORT_OPEN;
	bool sending = open && !link->classic_only && link->line.bytes_sent > 0;
	bool hearing = link->state == LINK_UP;
	int64_t travel = sending ? ui_motion(list) / PREVIEW_FRAME_MS * 2 : 0;
	struct area wire = {left, CABLE_CONSOLE_TOP + 14, SCREEN_WIDTH - left,
			    CABLE_CONSOLE_TOP + 14 + WAVE_HEIGHT};
	draw_rect(list, left, CABLE_CONSOLE_TOP + 66, SCREEN_WIDTH - 2 * left, 2, COLOUR_EDGE);
	bool was = draw_decorate(list, true);
	effect_waveform(list,
			&(struct waveform){wire, link->line.packet, sending ? BYTES_SHOWN : 0,
					   BIT_WIDTH, open ? COLOUR(HUE_CYAN, 5) : COLOUR_EDGE},
			-travel);
	wire.top += 2 * WAVE_HEIGHT;
	wire.bottom += 2 * WAVE_HEIGHT;
	effect_waveform(list,
			&(struct waveform){wire, link->reader.packet, hearing ? BYTES_SHOWN : 0,
					   BIT_WIDTH,
					   open ? COLOUR(HUE_PINK, hearing ? 5 : 2) : COLOUR_EDGE},
			travel);
	draw_decorate(list, was);
}

static struct netplay_notice describe_search(const struct ui *ui) {
	const struct cable *cable = ui->cable;
	bool classic = ui->selection.game->classic != NULL;
	if (!classic && cable->link.classic_only) {
		return netplay_notice("The classic protocol cannot carry this game",
				      "Set Protocol to auto on both boards.");
	}
	if (!classic && ui->now < cable->classic_until) {
		return netplay_notice(
			"A classic board is at the other end",
			"It cannot play this game. Go back to the title screen, which "
			"shows the one that it can.");
	}
	if (cable->link.classic_only) {
		return netplay_notice("Listening for a classic board",
				      "The match starts when its first piece locks.");
	}
	return netplay_notice("Looking for the other board",
			      "Join TX to RX, RX to TX and ground to ground. The lobby opens as "
			      "soon as it answers.");
}

static void draw_cable(const struct ui *ui, struct draw_list *list) {
	const struct cable *cable = ui->cable;
	struct netplay_notice trouble = cable_trouble(cable);
	bool faulty = trouble.notice[0] != '\0' && cable->port.state >= PORT_FAILED;
	if (trouble.notice[0] == '\0') {
		trouble = describe_search(ui);
	}
	ui_page(list, HUE_CYAN, "Cable");
	cable_draw_wires(ui, list);
	bool fault_here = cable->port.state == PORT_FAILED;
	draw_board(list, CABLE_CONSOLE_INSET, fault_here ? HUE_RED : HUE_CYAN, "YOU");
	draw_board(list, SCREEN_WIDTH - CABLE_CONSOLE_INSET,
		   faulty && !fault_here ? HUE_RED : HUE_GREY, faulty && !fault_here ? "!" : "?");
	ui_notice(list, (struct ui_box){3, STATUS_ROW, SCREEN_COLUMNS - 6, STATUS_ROWS},
		  trouble.notice, trouble.remedy);

	draw_menu(ui, list);
}

const struct screen cable_screen = {
	.enter = enter_cable,
	.leave = leave_cable,
	.list = list_cable,
	.tick = tick_cable,
	.draw = draw_cable,
};

/* A round trip that a player would notice. */
#define DELAY_SHOWN_MS 100

void cable_draw_indicator(const struct ui *ui, struct draw_list *list) {
	const struct cable *cable = ui->cable;
	bool classic = cable->classic.playing;
	bool up = cable->link.state == LINK_UP || (classic && cable->port.state == PORT_OPEN);
	if (!up && !classic && cable->lobby.state == LOBBY_AWAY) {
		return;
	}
	bool noisy = up && ui->now < cable->noisy_until;
	if (noisy) {
		draw_again_in(list, cable->noisy_until - ui->now);
	}
	int delay = up && !classic ? cable->link.congestion.round_trip_ms : 0;
	char word[8];
	TEXT_SET(word, "%s", !up ? "Lost" : noisy ? "Noisy" : "Cable");
	if (delay >= DELAY_SHOWN_MS && !noisy) {
		TEXT_SET(word, "%d ms", MIN(delay / 10 * 10, 990));
	}
	enum hue hue = !up                                ? HUE_RED
		       : noisy || delay >= DELAY_SHOWN_MS ? HUE_YELLOW
		       : classic                          ? HUE_CYAN
							  : HUE_GREEN;
	int x = (UI_HINT_COLUMNS + 1) * FONT_WIDTH;
	int y = UI_HINT_ROW * FONT_HEIGHT;
	draw_rect(list, x, y, SCREEN_WIDTH - x, FONT_HEIGHT, COLOUR_BLACK);
	draw_cell(list, x - 4, y + 5, 10, hue, CELL_SOLID);
	draw_text(list, UI_HINT_COLUMNS + 2, UI_HINT_ROW, ALIGN_LEFT, COLOUR(hue, 5), "%s", word);
}
