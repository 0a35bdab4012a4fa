#include <unistd.h>

#include "baudcade/netplay/cable_probe.h"
#include "checks.h"

#define TEXT_COLUMN 20
#define TEXT_COLUMNS (80 - TEXT_COLUMN)

void check_context_init(struct check_context *check, const struct doctor_options *options) {
	const struct settings *settings = options->settings;
	struct display_choice display = options->display;
	*check = (struct check_context){
		.root = "",
		.user = getuid(),
		.problems = options->problems,
		.state_dir = options->state_dir,
		.display = display,
		.claim = {.devices = display_is_on_board(display),
			  .sound = display.kind != DISPLAY_NONE},
		.muted = settings_number(settings, SETTING_MUSIC) == 0 &&
			 settings_number(settings, SETTING_EFFECTS) == 0,
		.baud = settings_baud(settings),
		.classic_only = settings_number(settings, SETTING_LINK_PROTOCOL) != 0,
		.listen_ms = CABLE_PROBE_MS,
	};
	TEXT_SET(check->sound_device, "%s", settings_text(settings, SETTING_SOUND_DEVICE));
	TEXT_SET(check->port, "%s", settings_text(settings, SETTING_LINK_PORT));
}

static void check_settings(const struct config_problems *problems, struct report *report) {
	if (problems->count > 0) {
		report_add(report, TOPIC_SETTINGS, VERDICT_FAULT, "The file has %d mistake%s",
			   problems->count, problems->count > 1 ? "s, which the log lists" : "");
		report_advise(report, "%s", problems->first[0]);
	}
}

void doctor_run(const struct check_context *check, struct report *report) {
	report->count = 0;
	check_settings(check->problems, report);
	struct port_target target;
	port_locate(check, &target);
	uint32_t forbidden = check_permissions(check, &target, report);
	check_display(check, forbidden & BIT(TOPIC_SCREEN), report);
	check_input(check, forbidden & BIT(TOPIC_INPUT), report);
	check_sound(check, forbidden & BIT(TOPIC_SOUND), report);
	check_port(check, &target, forbidden & BIT(TOPIC_PORT), report);
}

/* The first line goes on from `column`. A line that begins with a space is one to copy. */
static void print_paragraph(const char *string, int column, FILE *file) {
	for (; *string != '\0'; column = 0) {
		int length = text_fit(string, *string == ' ' ? INT_MAX : TEXT_COLUMNS);
		fprintf(file, "%*s%.*s\n", TEXT_COLUMN - column, "", length, string);
		string = text_after_fit(string, length);
	}
}

void doctor_print(const struct report *report, FILE *file) {
	for (int i = 0; i < report->count; i++) {
		const struct finding *finding = &report->findings[i];
		int column = fprintf(file, "%-7s%s", report_verdict_name(finding->verdict),
				     report_topic_name(finding->topic));
		print_paragraph(finding->summary, column, file);
		print_paragraph(finding->remedy, 0, file);
	}
	char total[TEXT_COLUMNS];
	struct text text = TEXT_IN(total);
	report_sum_up(report, &text);
	fprintf(file, "\n%s\n", total);
}
