#include <unistd.h>

#include "baudcade/link/link.h"
#include "checks.h"

/* Long enough for the five greetings that show a peer which cannot hear us. */
#define LISTEN_MS (4 * LINK_GREETING_MS + LINK_GREETING_MS / 2)

#define TEXT_COLUMN 20
#define TEXT_COLUMNS (80 - TEXT_COLUMN)

void doctor_admit(struct patient *patient, const struct referral *referral) {
	const struct settings *settings = referral->settings;
	struct display_choice display = referral->display;
	*patient = (struct patient){
		.root = "",
		.user = getuid(),
		.problems = referral->problems,
		.state_dir = referral->state_dir,
		.display = display,
		.claim = {.devices = display_is_on_board(display),
			  .sound = display.kind != DISPLAY_NONE},
		.muted = settings_number(settings, SETTING_MUSIC) == 0 &&
			 settings_number(settings, SETTING_EFFECTS) == 0,
		.baud = settings_baud(settings),
		.classic_only = settings_number(settings, SETTING_LINK_PROTOCOL) != 0,
		.listen_ms = LISTEN_MS,
	};
	TEXT_SET(patient->sound_device, "%s", settings_text(settings, SETTING_SOUND_DEVICE));
	TEXT_SET(patient->port, "%s", settings_text(settings, SETTING_LINK_PORT));
}

static void check_settings(const struct config_problems *problems, struct report *report) {
	if (problems->count > 0) {
		report_add(report, TOPIC_SETTINGS, VERDICT_FAULT, "The file has %d mistake%s",
			   problems->count, problems->count > 1 ? "s, which the log lists" : "");
		report_advise(report, "%s", problems->first[0]);
	}
}

void doctor_examine(const struct patient *patient, struct report *report) {
	report->count = 0;
	check_settings(patient->problems, report);
	struct port_target target;
	port_locate(patient, &target);
	uint32_t forbidden = check_permissions(patient, &target, report);
	check_screen(patient, forbidden & BIT(TOPIC_SCREEN), report);
	check_input(patient, forbidden & BIT(TOPIC_INPUT), report);
	check_sound(patient, forbidden & BIT(TOPIC_SOUND), report);
	check_port(patient, &target, forbidden & BIT(TOPIC_PORT), report);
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
