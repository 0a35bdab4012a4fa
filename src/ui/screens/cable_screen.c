/* The screen that looks for the other board, and says what is in the way. */
#include "baudcade/netplay/cable_parts.h"
#include "baudcade/ui/widgets.h"

/* How long the computer greets before it takes the peer for an original board. */
#define BOT_GREETS_MS 3000

#define BOARD_TOP 100
#define BOARD_WIDTH 110
#define BOARD_HEIGHT 84
#define BOARD_MARGIN 90
#define WIRE_GAP 18
#define DASH 12
#define STATUS_ROW 10
#define STATUS_ROWS 4
#define MENU_COLUMN 12

static void open_ports(struct ui *ui, int unused) {
	(void)unused;
	screen_open(ui, &ports_screen);
}

void cable_list_settings(const struct ui *ui, struct menu *menu) {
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

void cable_draw_menu(const struct ui *ui, struct draw_list *list) {
	struct menu menu;
	screen_menu(ui, &menu);
	struct ui_box box = {MENU_COLUMN, UI_LAST_ROW + 1 - menu.count,
			     SCREEN_COLUMNS - 2 * MENU_COLUMN, menu.count};
	ui_panel(list, box, COLOUR_EDGE);
	ui_help(list, ui_menu(list, ui, box));
	ui_menu_hints(list, ui);
}

/* Our own frames, echoed, would be attacks. */
static bool can_play_classic(const struct ui *ui) {
	const struct cable *cable = ui->cable;
	return cable->port.state == PORT_OPEN && classic_game(ui->selection.game) != NULL &&
	       diagnosis_fault(&cable->link.diagnosis, ui->now) != FAULT_ECHO;
}

static void choose_classic(struct ui *ui, int unused) {
	(void)unused;
	classic_start(ui->console, RUNNER_COUNTDOWN_MS);
}

/* The classic match is never first, so that a hasty Enter cannot start one. */
static void list_cable(const struct ui *ui, struct menu *menu) {
	cable_list_settings(ui, menu);
	counters_list(ui, menu);
	if (can_play_classic(ui)) {
		menu_add(menu, "Start a classic match", "For an FPGA board, which cannot answer.",
			 choose_classic, 0);
	}
}

static int64_t tick_cable(struct ui *ui) {
	struct cable *cable = ui->cable;
	if (autopilot_is_done(&ui->console->runner.autopilot)) {
		return TIME_NEVER;
	}
	if (cable->link.state == LINK_UP) {
		party_enter(&cable->party);
		return TIME_NEVER;
	}
	if (ui->console->options.bot == 0 || cable->link.established || !can_play_classic(ui)) {
		return TIME_NEVER;
	}
	int64_t due = cable->link.classic_only ? ui->now : cable->unanswered + BOT_GREETS_MS;
	if (ui->now >= due) {
		classic_start(ui->console, 0);
	}
	return due;
}

static void draw_board(struct draw_list *list, int x, enum hue hue, const char *label) {
	draw_panel(list, x, BOARD_TOP, BOARD_WIDTH, BOARD_HEIGHT, COLOUR(hue, 4));
	for (int i = 0; i < 9; i++) {
		draw_rect(list, x + 12 + i * 10, BOARD_TOP + 9, 5, 5, COLOUR(hue, 3));
	}
	draw_banner(list, x + BOARD_WIDTH / 2, BOARD_TOP + 32, ALIGN_CENTRE, 4, hue, "%s", label);
}

/* TX and RX cross. The dashes move with each greeting, so they need no wake-up of their own. */
static void draw_wires(struct draw_list *list, const struct link *link, bool open) {
	const int left = BOARD_MARGIN + BOARD_WIDTH;
	const int length = SCREEN_WIDTH - 2 * left;
	const int top = BOARD_TOP + BOARD_HEIGHT / 2 - WIRE_GAP;
	int phase = (int)(link->line.bytes_sent / WIRE_GREETING_SIZE % 3);
	for (int x = 0; x < length; x += 2) {
		int drop = CLAMP((x - length / 2) / 2 + WIRE_GAP / 2, 0, WIRE_GAP);
		bool lit = link->calling && !link->classic_only && x / DASH % 3 == phase;
		draw_rect(list, left + x, top + WIRE_GAP - drop, 2, 3,
			  open ? COLOUR(HUE_ORANGE, 2) : COLOUR_EDGE);
		draw_rect(list, left + x, top + drop, 2, 3,
			  open ? COLOUR(HUE_CYAN, lit ? 6 : 2) : COLOUR_EDGE);
	}
	draw_rect(list, left, top + 2 * WIRE_GAP, length, 3, COLOUR_EDGE);
}

static struct trouble describe_search(const struct ui *ui) {
	const struct cable *cable = ui->cable;
	bool classic = classic_game(ui->selection.game) != NULL;
	if (!classic && cable->link.classic_only) {
		return (struct trouble){"The classic protocol cannot carry this game",
					"Set Protocol to auto on both boards."};
	}
	if (!classic && ui->now < cable->stranger_until) {
		return (struct trouble){
			"A classic board is at the other end",
			"It cannot play this game. Go back to the title screen, which "
			"shows the one that it can."};
	}
	if (cable->link.classic_only) {
		return (struct trouble){"Listening for a classic board",
					"The match starts when its first piece locks."};
	}
	return (struct trouble){"Looking for the other board",
				"Join TX to RX, RX to TX and ground to ground. The lobby opens as "
				"soon as it answers."};
}

static void draw_cable(const struct ui *ui, struct draw_list *list) {
	const struct cable *cable = ui->cable;
	struct trouble trouble = cable_trouble(ui->console);
	bool faulty = trouble.problem != NULL && cable->port.state >= PORT_FAILED;
	if (trouble.problem == NULL) {
		trouble = describe_search(ui);
	}
	ui_page(list, HUE_CYAN, "Cable");
	draw_wires(list, &cable->link, cable->port.state == PORT_OPEN);
	bool fault_here = cable->port.state == PORT_FAILED;
	draw_board(list, BOARD_MARGIN, fault_here ? HUE_RED : HUE_CYAN, "YOU");
	draw_board(list, SCREEN_WIDTH - BOARD_MARGIN - BOARD_WIDTH,
		   faulty && !fault_here ? HUE_RED : HUE_GREY, faulty && !fault_here ? "!" : "?");
	ui_notice(list, (struct ui_box){3, STATUS_ROW, SCREEN_COLUMNS - 6, STATUS_ROWS},
		  trouble.problem, trouble.remedy);

	cable_draw_menu(ui, list);
}

const struct screen cable_screen = {.list = list_cable, .tick = tick_cable, .draw = draw_cable};
