/* The cable as the shell and the rest of the console see it. */
#include <inttypes.h>
#include <string.h>

#include "baudcade/base/crc.h"
#include "baudcade/netplay/cable_parts.h"
#include "baudcade/ui/widgets.h"

#define NOISY_MS 2000

size_t cable_size(void) {
	return sizeof(struct cable);
}

uint32_t cable_rules(void) {
	uint32_t crc = 0;
	for (const struct game *const *game = games; *game != NULL; game++) {
		crc = crc_bytes(crc, (*game)->name, strlen((*game)->name));
		crc = crc_bytes(crc, &(*game)->version, sizeof((*game)->version));
	}
	return crc;
}

void cable_init(struct console *console) {
	struct cable *cable = console->cable;
	cable->stranger_until = console->now;
	cable->noisy_until = console->now;
	link_init(&cable->link,
		  &(struct link_host){console, session_event, session_message, classic_frame},
		  console->options.session, cable_rules());
	link_restart(&cable->link, settings_baud(console->settings));
	session_init(console);
}

static void follow_settings(struct console *console) {
	struct cable *cable = console->cable;
	cable->link.classic_only = settings_number(console->settings, SETTING_LINK_PROTOCOL) != 0;
	cable->link.calling = cable->port.state == PORT_OPEN && !cable->classic.playing &&
			      screen_is_open(&console->ui, &cable_screen);
}

void cable_set_port(struct console *console, const struct cable_port *port) {
	struct cable *cable = console->cable;
	cable->port = *port;
	cable->unanswered = console->now;
	link_restart(&cable->link, settings_baud(console->settings));
	follow_settings(console);
}

bool cable_wants_choices(const struct console *console) {
	return screen_top(&console->ui) == &ports_screen;
}

void cable_set_choices(struct console *console, const struct cable_choice *choices, int count) {
	console->cable->choice_count = count;
	memcpy(console->cable->choices, choices, (size_t)count * sizeof(*choices));
}

void cable_receive(struct console *console, const uint8_t *bytes, size_t size) {
	link_receive(&console->cable->link, console->now, bytes, size);
}

bool cable_wants_read(const struct console *console) {
	return link_suspects_stall(&console->cable->link, console->now);
}

size_t cable_output(struct console *console, const uint8_t **bytes) {
	*bytes = console->cable->link.line.output;
	return console->cable->link.line.size;
}

void cable_sent(struct console *console, size_t size) {
	line_taken(&console->cable->link.line, size);
}

static uint32_t count_damaged(const struct link *link) {
	return link->counts[READ_BAD_FRAME] + link->counts[READ_BAD_MESSAGE];
}

void cable_tick(struct console *console) {
	struct cable *cable = console->cable;
	classic_tick(console);
	party_tick(&cable->party);
	follow_settings(console);
	link_tick(&cable->link, console->now);
	session_tick(console);
	if (cable->damaged != count_damaged(&cable->link)) {
		cable->damaged = count_damaged(&cable->link);
		cable->noisy_until = console->now + NOISY_MS;
	}
}

static int64_t if_ahead(const struct console *console, int64_t time) {
	return time > console->now ? time : TIME_NEVER;
}

int64_t cable_deadline(const struct console *console) {
	const struct cable *cable = console->cable;
	/* The last bytes are written after the console has looked whether it may exit. */
	if (autopilot_is_done(&console->runner.autopilot) && cable_is_settled(console) &&
	    cable->port.state == PORT_OPEN) {
		return console->now + 1;
	}
	int64_t due = time_sooner(link_deadline(&cable->link), party_deadline(&cable->party));
	due = time_sooner(due, classic_deadline(console));
	due = time_sooner(due, if_ahead(console, cable->link.diagnosis.until));
	return time_sooner(due, if_ahead(console, cable->stranger_until));
}

bool cable_is_settled(const struct console *console) {
	return link_is_settled(&console->cable->link);
}

void cable_open(struct console *console) {
	console->cable->unanswered = console->now;
	screen_open(&console->ui, &cable_screen);
	follow_settings(console);
}

struct trouble cable_trouble(const struct console *console) {
	const struct cable *cable = console->cable;
	switch (cable->port.state) {
	case PORT_OFF:
		return (struct trouble){"The cable is switched off",
					"Choose Port, and pick the one that the cable is on."};
	case PORT_UNCHOSEN:
		return (struct trouble){
			"Which port is the cable on?",
			"Choose Port, and pick it from the list. It is remembered."};
	case PORT_OPENING:
	case PORT_FAILED:
		return (struct trouble){cable->port.problem, cable->port.remedy};
	case PORT_OPEN:
		break;
	}
	enum link_fault fault = diagnosis_fault(&cable->link.diagnosis, console->now);
	/* Its greetings go unanswered because we are told not to answer. */
	if (fault == FAULT_ONE_WAY && cable->link.classic_only) {
		return (struct trouble){
			"A baudcade is calling",
			"Set Protocol to auto to meet it, or start a classic match."};
	}
	return (struct trouble){diagnosis_problem(fault), diagnosis_remedy(fault)};
}

const struct game *cable_invitation(const struct console *console, struct text *line) {
	const struct cable *cable = console->cable;
	const struct member *member = party_waiting(&cable->party);
	if (cable->link.state == LINK_UP && member != NULL) {
		text_add(line, "%s is waiting on the cable for %s", member->name,
			 cable->party.terms.game->title);
		return cable->party.terms.game;
	}
	if (console->now < cable->stranger_until && classic_game(NULL) != NULL) {
		text_add(line, "A classic board is playing %s on the cable",
			 classic_game(NULL)->title);
		return classic_game(NULL);
	}
	return NULL;
}

void cable_draw_indicator(const struct console *console, struct draw_list *list) {
	const struct cable *cable = console->cable;
	bool classic = cable->classic.playing;
	bool up = cable->link.state == LINK_UP || (classic && cable->port.state == PORT_OPEN);
	if (!up && !classic && !party_is_entered(&cable->party)) {
		return;
	}
	bool noisy = up && console->now < cable->noisy_until;
	if (noisy) {
		draw_again_in(list, cable->noisy_until - console->now);
	}
	const char *word = !up ? "Lost" : noisy ? "Noisy" : "Cable";
	enum hue hue = !up ? HUE_RED : noisy ? HUE_YELLOW : classic ? HUE_CYAN : HUE_GREEN;
	int x = (UI_HINT_COLUMNS + 1) * FONT_WIDTH;
	int y = UI_HINT_ROW * FONT_HEIGHT;
	draw_rect(list, x, y, SCREEN_WIDTH - x, FONT_HEIGHT, COLOUR_BLACK);
	draw_cell(list, x - 4, y + 5, 10, hue, CELL_SOLID);
	draw_text(list, UI_HINT_COLUMNS + 2, UI_HINT_ROW, ALIGN_LEFT, COLOUR(hue, 5), "%s", word);
}

void cable_summarise(const struct console *console, struct text *json) {
	const struct cable *cable = console->cable;
	const struct traffic *traffic = &console->traffic;
	const char *present = cable->link.established ? "extended" : "none";
	text_add(json,
		 ",\"link\":{\"peer\":\"%s\",\"rows_sent\":%" PRIu32 ",\"rows_received\":%" PRIu32
		 ",\"frames_ok\":%" PRIu32 ",\"frames_bad\":%" PRIu32 "}",
		 traffic->peer != NULL ? traffic->peer : present, traffic->rows_sent,
		 traffic->rows_received, cable->link.counts[READ_FRAME],
		 cable->link.counts[READ_BAD_FRAME]);
}
