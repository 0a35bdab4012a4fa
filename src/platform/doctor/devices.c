/* The checks of screen, input and sound. Each device's own module knows its faults. */
#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "baudcade/platform/audio.h"
#include "baudcade/platform/evdev.h"
#include "baudcade/platform/file.h"
#include "checks.h"
#include "holder.h"
#include "remedies.h"

/* This leaves the report room for all other findings. */
#define INPUTS_LISTED 12

/* Turns the remedy of a log line into a sentence. */
static void advise_as_sentence(struct report *report, const char *remedy) {
	report_advise(report, "%c%s.", toupper((unsigned char)remedy[0]), remedy + 1);
}

/* The display's words are one sentence for the screen or the cause, and then any advice. */
static void report_display(struct report *report, bool good, const char *words) {
	const char *stop = strstr(words, ". ");
	int length = (int)(stop != NULL ? (size_t)(stop - words) : strlen(words));
	enum report_verdict verdict = !good          ? VERDICT_FAULT
				      : stop != NULL ? VERDICT_NOTE
						     : VERDICT_GOOD;
	report_add(report, TOPIC_SCREEN, verdict, "%c%.*s", toupper((unsigned char)words[0]),
		   length - 1, words + 1);
	if (stop != NULL) {
		report_advise(report, "%s", stop + 2);
	}
}

void check_display(const struct check_context *check, bool forbidden, struct report *report) {
	if (check->devices != NULL) {
		report_display(report, check->devices->has_picture, check->devices->display);
		return;
	}
	if (check->display.kind == DISPLAY_NONE) {
		report_add(report, TOPIC_SCREEN, VERDICT_NOTE, "Not used with --display none");
		return;
	}
	char words[DISPLAY_REPORT_SIZE];
	struct text text = TEXT_IN(words);
	bool good = display_probe(check->display, &text);
	struct holder game = good ? (struct holder){0} : holder_of_display(check->root);
	char caveat[DISPLAY_REPORT_SIZE];
	struct text caveat_text = TEXT_IN(caveat);
	if (game.pid != 0 && display_is_on_board(check->display) &&
	    display_is_taken(check->display, &caveat_text)) {
		TEXT_SET(words, "The game is on it (process %d)%s%s", game.pid,
			 caveat[0] != '\0' ? ". " : "", caveat);
		report_display(report, true, words);
	} else if (!good && forbidden) {
		report_forbidden(report, TOPIC_SCREEN);
	} else {
		report_display(report, good, words);
	}
}

struct survey {
	struct report *report;
	int listed;
	int playable;
	int bad_mappings;
	struct text others; /* the names of devices that are not for playing */
};

static void visit_input(void *context, const struct evdev_entry *entry) {
	struct survey *survey = context;
	survey->playable += entry->error == 0 && entry->kind != INPUT_OTHER;
	if (entry->error == 0 && entry->kind == INPUT_OTHER) {
		text_add(&survey->others, "%s%s", survey->others.length > 0 ? ", " : "",
			 entry->description.name);
		return;
	}
	/* The check of permissions has dealt with the first kind. */
	if (entry->error == EACCES || survey->listed++ >= INPUTS_LISTED) {
		return;
	}
	if (entry->error != 0) {
		report_add(survey->report, TOPIC_INPUT, VERDICT_FAULT, "%s does not open: %s",
			   entry->path, strerror(entry->error));
		advise_as_sentence(survey->report, evdev_remedy(entry->error));
	} else {
		report_add(survey->report, TOPIC_INPUT, VERDICT_GOOD, "%s: %s",
			   entry->description.name, evdev_kind_name(entry->kind));
	}
	if (entry->kind == INPUT_PAD && entry->mapping_source[0] == '\0') {
		report_advise(survey->report, "It has no mapping unless it has been taught.");
	}
	if (entry->problem_count > 0 && survey->bad_mappings++ == 0) {
		report_add(survey->report, TOPIC_INPUT, VERDICT_NOTE, "Bad pad mappings: %d",
			   entry->problem_count);
		report_advise(survey->report, "%s", entry->problems[0]);
	}
}

void check_input(const struct check_context *check, bool forbidden, struct report *report) {
	if (check->display.kind == DISPLAY_NONE) {
		report_add(report, TOPIC_INPUT, VERDICT_NOTE, "Not used with --display none");
		return;
	}
	if (!check->claim.devices) {
		report_add(report, TOPIC_INPUT, VERDICT_NOTE,
			   "Keys come from the window or terminal");
		report_advise(report, "Pads work in a window too, but not in a terminal.");
		return;
	}
	char folder[PATH_MAX];
	TEXT_SET(folder, "%s" EVDEV_FOLDER, check->root);
	char others[sizeof(report->findings[0].remedy) / 2];
	struct survey survey = {report, .others = TEXT_IN(others)};
	evdev_list(folder, check->state_dir, visit_input, &survey);
	if (survey.listed > INPUTS_LISTED) {
		report_add(report, TOPIC_INPUT, VERDICT_NOTE, "%d more are not listed",
			   survey.listed - INPUTS_LISTED);
	}
	if (forbidden) {
		report_forbidden(report, TOPIC_INPUT);
	} else if (survey.playable == 0) {
		report_add(report, TOPIC_INPUT, VERDICT_FAULT, "No keyboard, pad or push buttons");
		report_advise(report, "Plug one in. A Pi Zero or DE10-Nano needs an OTG lead.");
		if (survey.others.length > 0) {
			report_advise(report, "These are not for playing: %s", others);
		}
	}
}

bool sound_is_used(const struct check_context *check) {
	return check->claim.sound && strcmp(check->sound_device, "off") != 0;
}

static void advise_on_volume(const struct check_context *check, struct report *report) {
	if (check->muted) {
		report_advise(report, "Both volumes are at 0. Raise them in Settings.");
	} else {
		remedy_silence(check->root, report);
	}
}

static void probe_sound(const struct check_context *check, bool forbidden, struct holder holder,
			struct report *report) {
	struct audio_probe probe;
	audio_probe(check->sound_device, &probe);
	if (probe.error == 0) {
		report_add(report, TOPIC_SOUND, check->muted ? VERDICT_NOTE : VERDICT_GOOD,
			   "%s opens, with a delay of %d ms", probe.device, probe.delay_ms);
		advise_on_volume(check, report);
		return;
	}
	if (probe.error == ENOSYS) {
		report_add(report, TOPIC_SOUND, VERDICT_NOTE, "This build has no sound output");
	} else if (forbidden) {
		report_forbidden(report, TOPIC_SOUND);
		return;
	} else if (probe.error == EBUSY && holder.pid != 0) {
		report_add(report, TOPIC_SOUND, VERDICT_FAULT, "%s (process %d) has the card",
			   holder.name, holder.pid);
	} else {
		report_add(report, TOPIC_SOUND, VERDICT_FAULT, "%s: %s", probe.device, probe.cause);
	}
	advise_as_sentence(report, probe.remedy);
	report_advise(report, "To do without, set sound.device = off.");
	remedy_list_sound_cards(check->root, report);
}

static void report_underruns(struct audio_stats stats, struct report *report) {
	report_add(report, TOPIC_SOUND, stats.underruns > 0 ? VERDICT_NOTE : VERDICT_GOOD,
		   "%d underrun%s so far; buffer %d ms", stats.underruns,
		   stats.underruns == 1 ? "" : "s", stats.buffer_ms);
	if (stats.underruns > 0) {
		report_advise(report,
			      "Each is a gap in the sound, and makes the buffer longer. If "
			      "they go on, stop other programs and check the power supply.");
	}
}

void check_sound(const struct check_context *check, bool forbidden, struct report *report) {
	if (!sound_is_used(check)) {
		report_add(report, TOPIC_SOUND, VERDICT_NOTE, "%s",
			   check->claim.sound                    ? "Off, as sound.device says"
			   : check->display.kind == DISPLAY_NONE ? "Not used with --display none"
								 : "Not used over SSH");
		return;
	}
	if (check->devices != NULL && check->devices->sound.buffer_ms > 0) {
		report_underruns(check->devices->sound, report);
	}
	int card = 0;
	struct holder holder = holder_of_sound(check->root, &card);
	if (!holder.is_game) {
		probe_sound(check, forbidden, holder, report);
		return;
	}
	char name[FILE_VALUE_SIZE];
	report_add(report, TOPIC_SOUND, VERDICT_GOOD, "The game is playing on card %d, %s", card,
		   file_value(name, "%s/proc/asound/card%d/id", check->root, card));
	advise_on_volume(check, report);
}
