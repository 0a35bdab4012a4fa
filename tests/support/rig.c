#include "support/rig.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "../../src/console/state.h"
#include "baudcade/base/crc.h"
#include "support/json.h"
#include "support/picture.h"
#include "support/test.h"

#define TAP_MS 10
#define STEP_MS 100
#define REPLAY_NAME "test.replay"

struct rig *rig_create(void) {
	struct rig *rig = calloc(1, sizeof(*rig));
	assert_non_null(rig);
	rig->options.seed = 1;
	rig->now = RIG_EPOCH;
	settings_init(&rig->settings);
	return rig;
}

static void free_console(struct rig *rig) {
	if (rig->memory != NULL) {
		munmap(rig->memory, console_size());
	}
}

void rig_destroy(struct rig *rig) {
	free_console(rig);
	files_finish(&rig->files);
	free(rig);
}

void rig_set(struct rig *rig, const char *name, const char *value) {
	struct text problem = TEXT_IN(rig->complaint);
	if (!settings_apply(&rig->settings, LAYER_COMMAND_LINE, name, value, &problem)) {
		fail_msg("%s", rig->complaint);
	}
}

void rig_play(struct rig *rig, const char *game_and_mode) {
	struct text problem = TEXT_IN(rig->complaint);
	if (!settings_parse_play(game_and_mode, &rig->options.game, &rig->options.mode, &problem)) {
		fail_msg("%s", rig->complaint);
	}
}

void rig_reset_settings(struct rig *rig) {
	memset(&rig->settings, 0, sizeof(rig->settings));
	settings_init(&rig->settings);
}

static void on_cue(void *context, const struct cue *cue) {
	struct rig *rig = context;
	rig->effects += cue->kind == CUE_EFFECT;
	rig->tempo = cue->kind == CUE_TEMPO ? cue->value : rig->tempo;
	if (cue->kind == CUE_TUNE && cue->sound != NULL) {
		memset(rig->heard, 0, sizeof(rig->heard));
		rig->tune_began = cue->time;
	}
	const int64_t fields[] = {cue->time - rig->tune_began, cue->value, (intptr_t)cue->sound};
	rig->heard[cue->kind] = crc_bytes(rig->heard[cue->kind], fields, sizeof(fields));
}

static void on_complaint(void *context, const char *line) {
	struct rig *rig = context;
	TEXT_SET(rig->complaint, "%s", line);
}

void rig_start(struct rig *rig) {
	static uint32_t sessions;
	rig->options.session = ++sessions * 2654435761U;
	free_console(rig);
	/* Unlike the sanitizer's calloc(), this costs nothing for pages that are never used. */
	rig->memory = mmap(NULL, console_size(), PROT_READ | PROT_WRITE,
			   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	assert_true(rig->memory != MAP_FAILED);
	struct console_host host = {files_storage(&rig->files), rig, on_cue, on_complaint,
				    rig->network};
	rig->console = console_init(rig->memory, &rig->settings, &rig->options, &host, rig->now);
}

void rig_wait(struct rig *rig, int64_t ms) {
	rig->now += ms;
	console_advance(rig->console, rig->now);
}

void rig_await_exit(struct rig *rig, int64_t most_ms) {
	for (int64_t waited = 0; console_exit(rig->console) == CONSOLE_RUNNING; waited += STEP_MS) {
		assert_true(waited < most_ms);
		rig_wait(rig, STEP_MS);
	}
}

void rig_key(struct rig *rig, int code, bool pressed) {
	console_input(rig->console, &(struct input_report){rig->now, INPUT_DEVICE_HOST, EV_KEY,
							   (uint16_t)code, pressed});
}

void rig_tap(struct rig *rig, int code) {
	rig_key(rig, code, true);
	rig_wait(rig, TAP_MS);
	rig_key(rig, code, false);
	rig_wait(rig, TAP_MS);
}

void rig_point(struct rig *rig, const char *label) {
	bool in_rows = screen_top(rig->console) == &title_screen;
	for (int turn = 1; turn <= MENU_ITEMS_MAX; turn++) {
		struct menu menu;
		int cursor = screen_menu(rig->console, &menu);
		if (menu.count > 0 && strstr(menu.items[cursor].label, label) != NULL) {
			return;
		}
		rig_tap(rig, in_rows && turn % (GAMES_MAX + 1) != 0 ? KEY_RIGHT : KEY_DOWN);
	}
	fail_msg("the menu has no \"%s\"", label);
}

void rig_choose(struct rig *rig, const char *label) {
	rig_point(rig, label);
	rig_tap(rig, KEY_ENTER);
}

const struct draw_list *rig_draw(struct rig *rig) {
	console_draw(rig->console, &rig->list);
	assert_false(rig->list.overflowed);
	return &rig->list;
}

bool rig_shows(struct rig *rig, const char *words) {
	return picture_shows(rig_draw(rig), words);
}

void rig_save(struct rig *rig, const char *name) {
	picture_save(rig_draw(rig), name);
}

const char *rig_summary(struct rig *rig) {
	struct text json = TEXT_IN(rig->summary);
	console_summarise(rig->console, &json);
	assert_false(json.cut);
	return rig->summary;
}

const char *rig_value(struct rig *rig, const char *key) {
	return json_value(rig_summary(rig), key, rig->value, sizeof(rig->value));
}

int64_t rig_number(struct rig *rig, const char *key) {
	return strtoll(rig_value(rig, key), NULL, 10);
}

struct rig *rig_replay(const char *text) {
	struct rig *rig = rig_create();
	files_write(&rig->files, REPLAY_NAME, text, strlen(text));
	rig->options.replay = REPLAY_NAME;
	rig->options.replay_title = REPLAY_NAME;
	rig->options.hurry = true;
	rig_start(rig);
	rig_await_exit(rig, REPLAY_TIME_MAX + STEP_MS);
	return rig;
}

void rig_check_replay(struct rig *rig) {
	static const char *const keys[] = {"game", "ms", "over", "score", "checksum", "result"};
	console_finish(rig->console);
	assert_non_null(rig->files.recording.bytes);
	struct rig *watcher = rig_replay(rig->files.recording.bytes);
	assert_string_equal(watcher->complaint, "");
	for (size_t i = 0; i < ARRAY_LENGTH(keys); i++) {
		assert_string_equal(rig_value(watcher, keys[i]), rig_value(rig, keys[i]));
	}
	rig_destroy(watcher);
}
