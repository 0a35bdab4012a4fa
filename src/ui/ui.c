#include "baudcade/ui/ui.h"

#include <string.h>

#include "baudcade/netplay/cable.h"

#define NOTICE_MS 8000

void ui_sound(struct ui *ui, enum ui_sound sound) {
	ui->host.cue(ui->host.context,
		     &(struct cue){ui->now, CUE_EFFECT, .sound = &ui_sounds[sound]});
}

static void add_notice(struct notices *notices, int64_t now, const char *text) {
	for (int i = 0; i < notices->count; i++) {
		if (strcmp(notices->texts[i], text) == 0) {
			return;
		}
	}
	if (notices->count == 0) {
		notices->until = now + NOTICE_MS;
	}
	if (notices->count < NOTICES_MAX) {
		TEXT_SET(notices->texts[notices->count], "%s", text);
		notices->count++;
	}
}

void ui_notify(struct ui *ui, const char *format, ...) {
	char message[NOTICE_SIZE];
	struct text text = TEXT_IN(message);
	va_list arguments;
	va_start(arguments, format);
	text_add_list(&text, format, arguments);
	va_end(arguments);
	text_make_printable(message);
	add_notice(&ui->notices, ui->now, message);
}

void ui_tick_notices(struct ui *ui) {
	struct notices *notices = &ui->notices;
	if (ui->now >= ui_notices_deadline(ui)) {
		notices->count--;
		memmove(notices->texts, notices->texts + 1, (size_t)notices->count * NOTICE_SIZE);
		notices->until = ui->now + NOTICE_MS;
	}
}

int64_t ui_notices_deadline(const struct ui *ui) {
	return ui->notices.count > 0 ? ui->notices.until : TIME_NEVER;
}

bool ui_choose(struct ui *ui, int id, const char *value) {
	return profiles_choose(ui->profiles, ui->profiles->current, id, value);
}

void ui_file_config(const struct ui *ui, const struct mode_file *file,
		    struct match_config *config) {
	const struct game *game = file->config.game;
	struct game_setup own;
	settings_make_setup(ui->settings, game, 0, &own);
	*config = file->config;
	config->setup.rules = file->has_rules ? config->setup.rules : own.rules;
	for (int i = 0; i < game->parameter_count; i++) {
		int32_t *value = &config->setup.parameters[i];
		*value = game->parameters[i].personal
				 ? own.parameters[i]
				 : game_fit_parameter(game, config->setup.rules, i, *value);
	}
}

void ui_selected_config(const struct ui *ui, struct match_config *config) {
	const struct selection *selection = &ui->selection;
	match_config_init(config, selection->game, selection->mode);
	settings_make_setup(ui->settings, selection->game, selection->mode, &config->setup);
	if (selection->from_file) {
		ui_file_config(ui, &selection->file, config);
	} else if (selection->queue[0] != '\0') {
		TEXT_SET(config->setup.position, "queue %s\n", selection->queue);
	}
	if (config->first_to == 0) {
		config->first_to = (uint8_t)settings_number(ui->settings, SETTING_FIRST_TO);
	}
	if (selection->rival != OPPONENT_NONE) {
		config->setup.opponent = (uint8_t)selection->rival;
	}
	if (selection->position[0] != '\0' && !selection->from_file) {
		TEXT_SET(config->setup.position, "%s", selection->position);
	}
}

int ui_selected_rules(const struct ui *ui) {
	int id = settings_rules(ui->settings, ui->selection.game);
	return id >= 0 ? settings_number(ui->settings, id) : 0;
}

void ui_table_name(const struct ui *ui, const struct game *game, int mode, int rules,
		   char table[SCORES_TABLE_SIZE]) {
	struct match_config config = {game};
	settings_make_setup(ui->settings, game, mode, &config.setup);
	config.setup.rules = (uint8_t)rules;
	struct text key = text_in(table, SCORES_TABLE_SIZE);
	match_config_key(&config, &key);
}

const struct score *ui_best_score(const struct ui *ui, const struct match_config *config) {
	char table[SCORES_TABLE_SIZE];
	struct text key = TEXT_IN(table);
	match_config_key(config, &key);
	return leaderboard_own_best(&ui->scores->board, table, ui->profiles->current);
}

uint32_t ui_next_seed(struct ui *ui) {
	return ui->options.seed++;
}

void ui_stop_match(struct ui *ui) {
	runner_stop(ui->runner);
}

int64_t ui_idle_deadline(const struct ui *ui, enum setting_id id) {
	int64_t seconds = settings_number(ui->settings, id);
	return seconds > 0 ? ui->last_activity + seconds * 1000 : TIME_NEVER;
}

bool ui_is_blank(const struct ui *ui) {
	return ui->now >= ui_idle_deadline(ui, SETTING_BLANK_AFTER);
}

bool ui_is_unattended(const struct ui *ui) {
	return autopilot_is_on(&ui->runner->autopilot) || ui->starting;
}

const struct game *ui_invitation(const struct ui *ui) {
	char unused[1];
	struct text line = TEXT_IN(unused);
	return cable_invitation(ui->cable, &line);
}
