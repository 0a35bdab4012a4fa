/* What the cable has carried and lost since the console started, for whoever has to mend it. */
#include <inttypes.h>

#include "baudcade/netplay/cable_parts.h"
#include "baudcade/ui/widgets.h"

#define TABLE_ROWS 6
#define HALF_COLUMNS 27

static void open_counters(struct ui *ui, int unused) {
	(void)unused;
	screen_open(ui, &counters_screen);
}

void counters_list(const struct ui *ui, struct menu *menu) {
	(void)ui;
	menu_add(menu, "Cable counters", "What the cable has carried, and what it has lost.",
		 open_counters, 0);
}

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
		{"Rows sent", ui->console->traffic.rows_sent, false},
		{"Rows received", ui->console->traffic.rows_received, false},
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
	struct trouble trouble = cable_trouble(ui->console);
	if (cable->link.state == LINK_UP) {
		trouble = (struct trouble){"Linked to another baudcade",
					   "What arrives damaged is sent again. If the bad counts "
					   "keep rising, check the ground wire."};
	} else if (trouble.problem == NULL) {
		trouble = (struct trouble){"No baudcade answers",
					   "If no bytes come, check the wire to this board's RX."};
	}
	ui_page(list, HUE_CYAN, "Counters");
	draw_table(ui, list, (struct ui_box){4, UI_FIRST_ROW, SCREEN_COLUMNS - 8, TABLE_ROWS});
	ui_notice(list, (struct ui_box){3, UI_FIRST_ROW + TABLE_ROWS + 1, SCREEN_COLUMNS - 6, 4},
		  trouble.problem, trouble.remedy);
	cable_draw_menu(ui, list);
}

const struct screen counters_screen = {.list = cable_list_settings, .draw = draw_counters};
