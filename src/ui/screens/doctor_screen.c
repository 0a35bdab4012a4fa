#include "baudcade/ui/doctor_screen.h"

#include <string.h>

#include "baudcade/ui/widgets.h"

#define LEFT 2
#define COLUMNS (SCREEN_COLUMNS - 2 * LEFT)
#define DETAIL_ROW (UI_HINT_ROW - DOCTOR_DETAIL_ROWS)
#define LIST_ROWS (DETAIL_ROW - UI_FIRST_ROW - 1)
#define VERDICT_COLUMNS 6
#define TOPIC_COLUMNS 13
#define SUMMARY_COLUMNS (COLUMNS - VERDICT_COLUMNS - TOPIC_COLUMNS - 2)

static const uint8_t verdict_colours[] = {
	[VERDICT_GOOD] = COLOUR_GOOD, [VERDICT_NOTE] = COLOUR_DIM, [VERDICT_FAULT] = COLOUR_BAD};

struct doctor_state {
	bool answered; /* the report is as fresh as the player has asked for */
	struct report report;
};

static struct doctor_state *state_of(const struct ui *ui) {
	return screen_state(ui, &doctor_screen);
}

bool doctor_screen_is_waiting(const struct ui *ui) {
	return screen_is_open(ui, &doctor_screen) && !state_of(ui)->answered;
}

static int first_fault(const struct report *report) {
	for (int i = 0; i < report->count; i++) {
		if (report->findings[i].verdict == VERDICT_FAULT) {
			return i;
		}
	}
	return 0;
}

void doctor_screen_show(struct ui *ui, const struct report *report) {
	if (!screen_is_open(ui, &doctor_screen)) {
		return;
	}
	struct doctor_state *doctor = state_of(ui);
	/* After a second check the player wants to see what became of the row in question. */
	if (screen_top(ui) == &doctor_screen && doctor->report.count == 0) {
		screen_set_cursor(ui, first_fault(report));
	}
	doctor->answered = true;
	doctor->report = *report;
}

static void check_again(struct ui *ui, int unused) {
	(void)unused;
	state_of(ui)->answered = false;
}

static void list_findings(const struct ui *ui, struct menu *menu) {
	const struct report *report = &state_of(ui)->report;
	for (int i = 0; i < report->count; i++) {
		menu_add(menu, report_topic_name(report->findings[i].topic), NULL, check_again, 0);
	}
}

static void draw_row(struct draw_list *list, const struct finding *finding, int row, bool chosen) {
	if (chosen) {
		ui_highlight(list, LEFT, row, COLUMNS);
	}
	int column = LEFT + 1;
	draw_text(list, column, row, ALIGN_LEFT, verdict_colours[finding->verdict], "%s",
		  report_verdict_name(finding->verdict));
	column += VERDICT_COLUMNS;
	draw_text(list, column, row, ALIGN_LEFT, chosen ? COLOUR_ACCENT : COLOUR_TEXT, "%s",
		  report_topic_name(finding->topic));
	bool fits = strlen(finding->summary) <= SUMMARY_COLUMNS;
	draw_text(list, column + TOPIC_COLUMNS, row, ALIGN_LEFT, chosen ? COLOUR_TEXT : COLOUR_DIM,
		  "%.*s%s", fits ? SUMMARY_COLUMNS : SUMMARY_COLUMNS - 3, finding->summary,
		  fits ? "" : "...");
}

static void draw_rows(struct draw_list *list, const struct report *report, int cursor) {
	struct ui_box box = {LEFT, UI_FIRST_ROW, COLUMNS, LIST_ROWS};
	ui_panel(list, box, COLOUR_EDGE);
	int first = ui_scroll(list, box, report->count, cursor);
	for (int i = first; i < MIN(report->count, first + box.rows); i++) {
		draw_row(list, &report->findings[i], box.row + i - first, i == cursor);
	}
}

static void draw_detail(struct draw_list *list, const struct finding *finding) {
	struct ui_box box = {LEFT + 1, DETAIL_ROW, DOCTOR_DETAIL_COLUMNS, DOCTOR_DETAIL_ROWS};
	int rows = ui_paragraph(list, box, ALIGN_LEFT, verdict_colours[finding->verdict],
				finding->summary);
	box.row += rows;
	box.rows -= rows;
	ui_paragraph(list, box, ALIGN_LEFT, COLOUR_TEXT, finding->remedy);
}

static void draw_doctor(const struct ui *ui, struct draw_list *list) {
	const struct report *report = &state_of(ui)->report;
	if (doctor_screen_is_waiting(ui)) {
		ui_page(list, HUE_TEAL, "Checking");
		ui_notice(list, (struct ui_box){LEFT, DETAIL_ROW - 2, COLUMNS, 2},
			  "Screen, input, permissions, sound and cable", "This takes a moment.");
		UI_HINTS(list, ui->controls, {MENU_BACK, "Back"});
		return;
	}
	char title[SCREEN_COLUMNS];
	struct text text = TEXT_IN(title);
	report_sum_up(report, &text);
	ui_page(list, report_count_faults(report) > 0 ? HUE_RED : HUE_GREEN, title);
	struct menu menu;
	int cursor = screen_menu(ui, &menu);
	draw_rows(list, report, cursor);
	draw_detail(list, &report->findings[cursor]);
	UI_HINTS(list, ui->controls, {MENU_UP, "Move"}, {MENU_CONFIRM, "Check again"},
		 {MENU_BACK, "Back"});
}

const struct screen doctor_screen = {
	.state_size = sizeof(struct doctor_state), .list = list_findings, .draw = draw_doctor};
