#include "daemon.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "baudcade/platform/audio.h"
#include "baudcade/platform/checkup.h"
#include "baudcade/platform/evdev.h"
#include "baudcade/platform/file.h"
#include "baudcade/platform/log.h"
#include "baudcade/platform/network.h"
#include "baudcade/platform/serial.h"
#include "baudcade/platform/service.h"
#include "baudcade/platform/stall.h"
#include "baudcade/platform/store.h"
#include "outputs.h"
#include "outside_cpu.h"

/* How far a fast-forwarded replay's clock jumps at a time. */
#define GOODBYE_MS 500
#define FAST_FORWARD_STEP_MS 20

struct daemon {
	const struct options *options;
	struct settings *settings;
	const struct config_problems *problems;
	int64_t end; /* when --exit-after runs out */

	struct loop loop;
	struct loop_timer timer;
	struct service service;
	int replay_fd;
	struct store *store;
	struct outputs *outputs; /* NULL if none was asked for */
	struct audio *audio;
	struct network *network;
	void *memory;
	struct console *console;
	struct evdev *evdev;
	struct display *display;
	struct serial *serial;
	struct checkup *checkup;
	struct outside_cpu *outside_cpu; /* NULL if none was asked for */

	struct display_claim claim;
	struct stall_watch stall;
	bool blank;
	int64_t now; /* what the console's clock was last moved to */
};

/* Without a keyboard or pads, as with --display none, nobody could end a pause. */
static bool minds_stalls(const struct daemon *daemon) {
	return (daemon->claim.keyboard || daemon->claim.devices) &&
	       console_can_pause(daemon->console);
}

/* This comes before the console hears the time, so that it plays none of what was lost. */
static void pause_if_stalled(struct daemon *daemon) {
	if (stall_check(&daemon->stall, minds_stalls(daemon))) {
		console_look_away(daemon->console);
		display_request_now(daemon->display);
	}
}

/* Input that is waiting happened before now, so it goes first. */
static void move_clock(struct daemon *daemon) {
	if (!daemon->options->console.fast_forward && daemon->now < daemon->end) {
		daemon->now = MIN(loop_now_ms(), daemon->end);
		pause_if_stalled(daemon);
		evdev_drain(daemon->evdev);
		console_advance(daemon->console, daemon->now);
	}
}

/* Returns true if a peer's news may have changed the picture. */
static bool exchange(struct daemon *daemon) {
	bool news = daemon->serial != NULL && serial_exchange(daemon->serial);
	if (news) {
		console_advance(daemon->console, daemon->now);
		serial_exchange(daemon->serial);
	}
	while (network_exchange(daemon->network, console_lan(daemon->console))) {
		console_advance(daemon->console, daemon->now);
		news = true;
	}
	return news;
}

static void on_draw(void *context, struct draw_list *list) {
	struct daemon *daemon = context;
	move_clock(daemon);
	exchange(daemon);
	console_draw(daemon->console, list);
}

static void on_report(void *context, const struct input_report *report) {
	struct daemon *daemon = context;
	pause_if_stalled(daemon);
	if (!stall_covers(&daemon->stall, report)) {
		console_input(daemon->console, report);
	}
	/* A display reports the keyboard's layout while it is being made. */
	if (daemon->display != NULL) {
		display_request_now(daemon->display);
	}
}

static void on_plug(void *context, int device, const struct input_device *description) {
	struct daemon *daemon = context;
	console_plug(daemon->console, device, description);
	if (daemon->display != NULL) {
		display_request_now(daemon->display);
	}
}

static void on_switch_terminal(void *context, int number) {
	struct daemon *daemon = context;
	display_switch_terminal(daemon->display, number);
}

static void on_claim(void *context, struct display_claim claim) {
	struct daemon *daemon = context;
	if (daemon->claim.visible && !claim.visible) {
		move_clock(daemon);
		console_look_away(daemon->console);
	}
	daemon->claim = claim;
}

static void on_quit(void *context) {
	struct daemon *daemon = context;
	daemon->service.stopping = true;
}

static enum key_role on_key_role(void *context, uint16_t code) {
	const struct daemon *daemon = context;
	return console_key_role(daemon->console, code);
}

static void on_cue(void *context, const struct cue *cue) {
	struct daemon *daemon = context;
	audio_cue(daemon->audio, cue);
}

static void on_log(void *context, const char *line) {
	(void)context;
	log_error("%s", line);
}

static void on_store_message(void *context, const char *message) {
	struct daemon *daemon = context;
	move_clock(daemon);
	if (message != NULL) {
		console_notify(daemon->console, "%s", message);
	}
	display_request(daemon->display, daemon->now);
}

static bool open_storage(struct daemon *daemon) {
	const struct options *options = daemon->options;
	bool watching = options->command == COMMAND_REPLAY;
	if (watching) {
		daemon->replay_fd = file_open(options->file, REPLAY_SIZE_MAX);
	}
	if (watching && daemon->replay_fd < 0) {
		log_error("%s: %s", options->file,
			  errno == EFBIG ? "a replay may have 64 MiB at most" : strerror(errno));
		return false;
	}
	daemon->store = store_create(&(struct store_options){
		.folder = options->state_dir,
		.outside_fd = daemon->replay_fd,
		.loop = watching ? NULL : &daemon->loop,
		.notify = on_store_message,
		.copy = outputs_recording(daemon->outputs),
		.context = daemon,
	});
	return daemon->store != NULL;
}

static bool start_console(struct daemon *daemon) {
	/* Most of the console's memory is never touched, but a huge page is 2 MB or nothing. */
	prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
	daemon->memory = calloc(1, console_size());
	if (daemon->memory == NULL) {
		log_error("there is not enough memory for the console");
		return false;
	}
	daemon->network = network_create(&daemon->loop);
	struct console_host host = {store_storage(daemon->store), daemon, on_cue, on_log,
				    network_transport(daemon->network)};
	daemon->console = console_init(daemon->memory, daemon->settings, &daemon->options->console,
				       &host, daemon->now);
	return console_exit(daemon->console) != CONSOLE_FAILED;
}

static bool open_devices(struct daemon *daemon) {
	daemon->evdev =
		evdev_create(&daemon->loop, evdev_folder(), daemon->options->state_dir,
			     &(struct evdev_host){daemon, on_plug, on_report, on_switch_terminal});
	if (daemon->evdev == NULL) {
		return false;
	}
	daemon->display = display_create(
		&daemon->loop, settings_display(daemon->settings),
		&(struct display_host){daemon, on_draw, on_report, on_claim, on_quit, on_key_role});
	if (daemon->display == NULL) {
		return false;
	}
	if (!daemon->claim.keyboard) {
		console_plug(daemon->console, INPUT_DEVICE_HOST, NULL);
	}
	if (daemon->options->command == COMMAND_REPLAY) {
		return true;
	}
	daemon->serial =
		serial_create(&daemon->loop, console_cable(daemon->console), daemon->settings);
	return daemon->serial != NULL;
}

static bool offer_checkup(struct daemon *daemon) {
	const struct options *options = daemon->options;
	if (options->command == COMMAND_REPLAY) {
		return true;
	}
	daemon->checkup = checkup_create(
		&(struct checkup_host){&daemon->loop,
				       daemon->console,
				       daemon->serial,
				       daemon->audio,
				       daemon->display,
				       &daemon->claim,
				       {daemon->settings, daemon->problems, options->state_dir,
					settings_display(daemon->settings)}});
	return daemon->checkup != NULL;
}

static bool start_outside_cpu(struct daemon *daemon) {
	const char *command = daemon->options->cpu_command;
	if (command != NULL) {
		daemon->outside_cpu = outside_cpu_create(&daemon->loop, daemon->console, command);
	}
	return command == NULL || daemon->outside_cpu != NULL;
}

static bool start(struct daemon *daemon) {
	if (!outputs_create(daemon->options, &daemon->outputs)) {
		return false;
	}
	daemon->audio = audio_create(outputs_get(daemon->outputs, OUTPUT_SOUND), daemon->now);
	return daemon->audio != NULL && open_storage(daemon) && start_console(daemon) &&
	       start_outside_cpu(daemon) && open_devices(daemon) && offer_checkup(daemon);
}

/* Each of these costs nothing while what it is told stays the same. */
static void update_devices(struct daemon *daemon) {
	const char *card = settings_text(daemon->settings, SETTING_SOUND_DEVICE);
	audio_use(daemon->audio, daemon->claim.sound && strcmp(card, "off") != 0 ? card : NULL);
	audio_keep_awake(daemon->audio, !console_is_blank(daemon->console));
	enum evdev_scope shared = daemon->claim.pads ? EVDEV_PADS : EVDEV_NONE;
	evdev_use(daemon->evdev, daemon->claim.devices ? EVDEV_ALL : shared);
	display_set_placement(daemon->display, console_display_placement(daemon->console));
	display_expect_text(daemon->display, console_expects_text(daemon->console));
	if (daemon->blank != console_is_blank(daemon->console)) {
		daemon->blank = !daemon->blank;
		display_blank(daemon->display, daemon->blank);
	}
}

static bool is_running(const struct daemon *daemon) {
	return console_exit(daemon->console) == CONSOLE_RUNNING && !daemon->service.stopping;
}

static void run(struct daemon *daemon) {
	service_ready(&daemon->service);
	stall_start(&daemon->stall);
	for (;;) {
		update_devices(daemon);
		move_clock(daemon);
		bool checked = daemon->checkup != NULL && checkup_follow(daemon->checkup);
		bool played = outside_cpu_follow(daemon->outside_cpu);
		if (played) {
			console_advance(daemon->console, daemon->now);
		}
		if (exchange(daemon) || checked || played) {
			display_request(daemon->display, daemon->now);
		}
		if (!is_running(daemon) || daemon->now >= daemon->end) {
			return;
		}
		struct console_deadlines due = console_deadlines(daemon->console);
		int64_t wake = MIN(due.wire, daemon->end);
		if (minds_stalls(daemon)) {
			/* On a beat, so that the timer is not set anew with every turn. */
			wake = MIN(wake, ROUND_UP(daemon->now + 1, STALL_CHECK_MS));
		}
		loop_set_timer(&daemon->loop, &daemon->timer,
			       wake == TIME_NEVER ? wake : wake * 1000);
		display_request(daemon->display, due.picture);
		loop_dispatch(&daemon->loop);
	}
}

static void fast_forward(struct daemon *daemon) {
	while (is_running(daemon) && loop_now_ms() < daemon->end) {
		daemon->now += FAST_FORWARD_STEP_MS;
		console_advance(daemon->console, daemon->now);
	}
}

static bool print_summary(const struct console *console) {
	char summary[CONSOLE_SUMMARY_SIZE];
	struct text json = TEXT_IN(summary);
	console_summarise(console, &json);
	if (fputs(summary, stdout) < 0 || fflush(stdout) != 0) {
		log_error("cannot print the summary: %s", strerror(errno));
		return false;
	}
	return true;
}

/* Running out of --exit-after is not leaving: both ends of a match may have been given it. */
static void say_goodbye(struct daemon *daemon) {
	bool leaving = daemon->now < daemon->end;
	console_say_goodbye(daemon->console, leaving);
	network_drain(daemon->network, console_lan(daemon->console), leaving ? GOODBYE_MS : 0);
	for (int ms = 0; ms < GOODBYE_MS && daemon->serial != NULL &&
			 !cable_flush(console_cable(daemon->console), daemon->now + ms);
	     ms++) {
		serial_exchange(daemon->serial);
		usleep(1000);
	}
}

static int write_results(struct daemon *daemon) {
	const struct options *options = daemon->options;
	say_goodbye(daemon);
	/* The clock stops, so that all results show one moment. */
	daemon->end = daemon->now;
	console_finish(daemon->console);
	if (options->screenshot != NULL) {
		display_screenshot(daemon->display,
				   outputs_get(daemon->outputs, OUTPUT_SCREENSHOT));
	}
	/* A terminal gets its text back before anything is printed on it. */
	display_destroy(daemon->display);
	daemon->display = NULL;
	enum console_exit exit = console_exit(daemon->console);
	bool good = exit != CONSOLE_FAILED && outputs_flush(daemon->outputs) &&
		    (!options->summary || print_summary(daemon->console));
	return !good ? EXIT_FAILURE : exit == CONSOLE_POWER_OFF ? EXIT_POWER_OFF : EXIT_SUCCESS;
}

static bool finish(struct daemon *daemon) {
	outside_cpu_destroy(daemon->outside_cpu);
	checkup_destroy(daemon->checkup);
	network_destroy(daemon->network);
	serial_destroy(daemon->serial);
	display_destroy(daemon->display);
	evdev_destroy(daemon->evdev);
	store_destroy(daemon->store);
	free(daemon->memory);
	if (daemon->replay_fd >= 0) {
		close(daemon->replay_fd);
	}
	return audio_destroy(daemon->audio, daemon->now);
}

int daemon_run(const struct options *options, struct settings *settings,
	       const struct config_problems *problems) {
	struct daemon daemon = {options, settings, problems, .replay_fd = -1, .now = loop_now_ms()};
	bool timed = options->exit_after_ms != TIME_NEVER;
	daemon.end = timed ? daemon.now + options->exit_after_ms : TIME_NEVER;
	int status = EXIT_FAILURE;
	if (!log_start_thread()) {
		return status;
	}
	if (!loop_init(&daemon.loop)) {
		goto finish_log;
	}
	if (!service_init(&daemon.service, &daemon.loop)) {
		goto finish_loop;
	}
	if (start(&daemon)) {
		for (int i = 0; i < MIN(problems->count, CONFIG_PROBLEMS_KEPT); i++) {
			console_notify(daemon.console, "%s", problems->first[i]);
		}
		(options->console.fast_forward ? fast_forward : run)(&daemon);
		status = write_results(&daemon);
	}
	status = finish(&daemon) ? status : EXIT_FAILURE;
	status = outputs_finish(daemon.outputs, status != EXIT_FAILURE) ? status : EXIT_FAILURE;
	service_finish(&daemon.service);
finish_loop:
	loop_finish(&daemon.loop);
finish_log:
	log_finish_thread();
	return status;
}
