#include "support/console_fixture.h"

#include <stdlib.h>
#include <sys/mman.h>

#include "baudcade/base/crc.h"
#include "baudcade/ui/title_screen.h"
#include "support/json.h"
#include "support/picture.h"
#include "support/test.h"

#define TAP_MS 10
#define STEP_MS 100
#define REPLAY_NAME "test.replay"

struct console_fixture *console_fixture_create(void) {
	struct console_fixture *fixture = calloc(1, sizeof(*fixture));
	assert_non_null(fixture);
	fixture->options.seed = 1;
	fixture->now = CONSOLE_FIXTURE_EPOCH;
	settings_init(&fixture->settings);
	return fixture;
}

static void free_console(struct console_fixture *fixture) {
	if (fixture->memory != NULL) {
		munmap(fixture->memory, console_size());
	}
}

void console_fixture_destroy(struct console_fixture *fixture) {
	free_console(fixture);
	files_finish(&fixture->files);
	free(fixture);
}

void console_fixture_set(struct console_fixture *fixture, const char *name, const char *value) {
	struct text problem = TEXT_IN(fixture->complaint);
	if (!settings_apply(&fixture->settings, LAYER_COMMAND_LINE, name, value, &problem)) {
		fail_msg("%s", fixture->complaint);
	}
}

void console_fixture_play(struct console_fixture *fixture, const char *game_and_mode) {
	struct text problem = TEXT_IN(fixture->complaint);
	if (!settings_parse_play(game_and_mode, &fixture->options.game, &fixture->options.mode,
				 &problem)) {
		fail_msg("%s", fixture->complaint);
	}
}

void console_fixture_reset_settings(struct console_fixture *fixture) {
	memset(&fixture->settings, 0, sizeof(fixture->settings));
	settings_init(&fixture->settings);
}

static void on_cue(void *context, const struct cue *cue) {
	struct console_fixture *fixture = context;
	fixture->latest[cue->kind] = *cue;
	fixture->effects += cue->kind == CUE_EFFECT;
	fixture->tempo = cue->kind == CUE_TEMPO ? cue->value : fixture->tempo;
	if (cue->kind == CUE_TUNE && cue->tune != NULL) {
		memset(fixture->heard, 0, sizeof(fixture->heard));
		fixture->tune_began = cue->time;
	}
	const int64_t fields[] = {cue->time - fixture->tune_began, cue->value, (intptr_t)cue->sound,
				  (intptr_t)cue->tune};
	fixture->heard[cue->kind] = crc_bytes(fixture->heard[cue->kind], fields, sizeof(fields));
}

static void on_complaint(void *context, const char *line) {
	struct console_fixture *fixture = context;
	TEXT_SET(fixture->complaint, "%s", line);
}

void console_fixture_start(struct console_fixture *fixture) {
	static uint32_t sessions;
	fixture->options.session = ++sessions * 2654435761U;
	free_console(fixture);
	/* Unlike the sanitizer's calloc(), this costs nothing for pages that are never used. */
	fixture->memory = mmap(NULL, console_size(), PROT_READ | PROT_WRITE,
			       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	assert_true(fixture->memory != MAP_FAILED);
	struct console_host host = {files_storage(&fixture->files), fixture, on_cue, on_complaint,
				    fixture->network};
	fixture->console = console_init(fixture->memory, &fixture->settings, &fixture->options,
					&host, fixture->now);
}

void console_fixture_wait(struct console_fixture *fixture, int64_t ms) {
	fixture->now += ms;
	console_advance(fixture->console, fixture->now);
}

void console_fixture_await_exit(struct console_fixture *fixture, int64_t most_ms) {
	for (int64_t waited = 0; console_exit(fixture->console) == CONSOLE_RUNNING;
	     waited += STEP_MS) {
		assert_true(waited < most_ms);
		console_fixture_wait(fixture, STEP_MS);
	}
}

void console_fixture_key(struct console_fixture *fixture, int code, bool pressed) {
	console_input(fixture->console, &(struct input_report){fixture->now, INPUT_DEVICE_HOST,
							       EV_KEY, (uint16_t)code, pressed});
}

void console_fixture_tap(struct console_fixture *fixture, int code) {
	console_fixture_key(fixture, code, true);
	console_fixture_wait(fixture, TAP_MS);
	console_fixture_key(fixture, code, false);
	console_fixture_wait(fixture, TAP_MS);
}

void console_fixture_point(struct console_fixture *fixture, const char *label) {
	bool in_rows = screen_top(console_ui(fixture->console)) == &title_screen;
	for (int turn = 1; turn <= MENU_ITEMS_MAX; turn++) {
		struct menu menu;
		int cursor = screen_menu(console_ui(fixture->console), &menu);
		if (menu.count > 0 && strstr(menu.items[cursor].label, label) != NULL) {
			return;
		}
		console_fixture_tap(fixture,
				    in_rows && turn % (GAMES_MAX + 1) != 0 ? KEY_RIGHT : KEY_DOWN);
	}
	fail_msg("the menu has no \"%s\"", label);
}

void console_fixture_choose(struct console_fixture *fixture, const char *label) {
	console_fixture_point(fixture, label);
	console_fixture_tap(fixture, KEY_ENTER);
}

const struct draw_list *console_fixture_draw(struct console_fixture *fixture) {
	console_draw(fixture->console, &fixture->list);
	assert_false(fixture->list.overflowed);
	return &fixture->list;
}

bool console_fixture_shows(struct console_fixture *fixture, const char *words) {
	return picture_shows(console_fixture_draw(fixture), words);
}

void console_fixture_save(struct console_fixture *fixture, const char *name) {
	picture_save(console_fixture_draw(fixture), name);
}

const char *console_fixture_summary(struct console_fixture *fixture) {
	struct text json = TEXT_IN(fixture->summary);
	console_summarise(fixture->console, &json);
	assert_false(json.cut);
	return fixture->summary;
}

const char *console_fixture_value(struct console_fixture *fixture, const char *key) {
	return json_value(console_fixture_summary(fixture), key, fixture->value,
			  sizeof(fixture->value));
}

int64_t console_fixture_number(struct console_fixture *fixture, const char *key) {
	return strtoll(console_fixture_value(fixture, key), NULL, 10);
}

struct console_fixture *console_fixture_replay(const char *text) {
	struct console_fixture *fixture = console_fixture_create();
	files_write(&fixture->files, REPLAY_NAME, text, strlen(text));
	fixture->options.replay = REPLAY_NAME;
	fixture->options.replay_title = REPLAY_NAME;
	fixture->options.fast_forward = true;
	console_fixture_start(fixture);
	console_fixture_await_exit(fixture, REPLAY_TIME_MAX + STEP_MS);
	return fixture;
}

void console_fixture_check_replay(struct console_fixture *fixture) {
	static const char *const keys[] = {"game", "ms", "over", "score", "checksum", "result"};
	console_finish(fixture->console);
	assert_non_null(fixture->files.recording.bytes);
	struct console_fixture *watcher = console_fixture_replay(fixture->files.recording.bytes);
	assert_string_equal(watcher->complaint, "");
	for (size_t i = 0; i < ARRAY_LENGTH(keys); i++) {
		assert_string_equal(console_fixture_value(watcher, keys[i]),
				    console_fixture_value(fixture, keys[i]));
	}
	console_fixture_destroy(watcher);
}
