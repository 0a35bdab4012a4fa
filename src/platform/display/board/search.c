/* Finds the best device to show the picture on. Only this file knows which drivers there are. */
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "scanout.h"

/* Numbers change between boots, so all of these are tried. */
#define NODES_TRIED 8

#define OPEN_FLAGS (O_RDWR | O_CLOEXEC | O_NONBLOCK | O_NOCTTY)

struct search {
	struct scanout *scanout;
	struct display_choice choice;
	bool starting;
	bool take_undetected, saw_undetected;
	enum scanout_fault worst;
	char problem[DISPLAY_REPORT_SIZE];
	char caveat[DISPLAY_REPORT_SIZE]; /* of the device that has the problem */
	char forbidden[SCANOUT_NODE_SIZE];
};

static enum scanout_fault explain_open(int error, struct text *problem) {
	text_add(problem, "cannot open it: %s. ", strerror(error));
	if (error == EACCES || error == EPERM) {
		text_add(problem, "Add this user to the group 'video', and log in again.");
		return SCANOUT_FORBIDDEN;
	}
	text_add(problem, "Check the name, and that the display's driver is loaded.");
	return error == ENOENT ? SCANOUT_ABSENT : SCANOUT_UNFIT;
}

static enum scanout_fault inspect_node(struct scanout *scanout, struct text *problem) {
	scanout->fd = open(scanout->node, OPEN_FLAGS);
	return scanout->fd < 0 ? explain_open(errno, problem)
			       : scanout->driver->inspect(scanout, problem);
}

/* Adds sentences to the caveat. */
static void add_caveat(struct scanout *scanout, const char *opening, const char *rest) {
	size_t length = strlen(scanout->caveat);
	text_set(scanout->caveat + length, sizeof(scanout->caveat) - length, "%s%s%s",
		 length > 0 ? " " : "", opening, rest);
}

static enum scanout_fault try_mode(struct search *search, const struct scanout_driver *driver,
				   const char *node, int refusals) {
	struct scanout *scanout = search->scanout;
	*scanout = (struct scanout){.driver = driver,
				    .wanted = search->choice.mode,
				    .refusals = refusals,
				    .placement = search->choice.placement};
	TEXT_SET(scanout->node, "%s", node);
	char chars[DISPLAY_REPORT_SIZE];
	struct text problem = TEXT_IN(chars);
	text_add(&problem, "%s: ", scanout->node);

	enum scanout_fault fault = inspect_node(scanout, &problem);
	if (scanout->monitor.undetected) {
		add_caveat(scanout,
			   "No monitor was detected, and this port cannot tell whether it has one. "
			   "For HDMI, check the lead and switch the screen on.",
			   "");
	}
	if (fault == SCANOUT_FINE && scanout->monitor.undetected && !search->take_undetected) {
		search->saw_undetected = true;
		scanout_close(scanout);
		return SCANOUT_UNPLUGGED;
	}
	if (fault == SCANOUT_FINE && search->starting && !scanout_start(scanout, &problem)) {
		fault = SCANOUT_REFUSED;
	}
	if (fault == SCANOUT_FINE) {
		return fault;
	}
	scanout_close(scanout);
	if (fault == SCANOUT_FORBIDDEN) {
		TEXT_SET(search->forbidden, "%s", node);
	}
	if (fault > search->worst) {
		search->worst = fault;
		TEXT_SET(search->problem, "%s", chars);
		TEXT_SET(search->caveat, "%s", scanout->caveat);
	}
	return fault;
}

static bool try_node(struct search *search, const struct scanout_driver *driver, const char *node) {
	int refusals = 0;
	enum scanout_fault fault;
	do {
		fault = try_mode(search, driver, node, refusals++);
	} while (fault == SCANOUT_REFUSED && driver->sets_modes);
	return fault == SCANOUT_FINE;
}

static bool try_driver(struct search *search, const struct scanout_driver *driver,
		       const char *node) {
	if (node != NULL) {
		return try_node(search, driver, node);
	}
	for (int number = 0; number < NODES_TRIED; number++) {
		char numbered[SCANOUT_NODE_SIZE];
		TEXT_SET(numbered, "%s%d", driver->node_prefix, number);
		if (try_node(search, driver, numbered)) {
			return true;
		}
	}
	return false;
}

/* A port that cannot tell comes after every monitor that is known to be there, on any card. */
static bool try_cards(struct search *search) {
	if (try_driver(search, &drm_driver, search->choice.node)) {
		return true;
	}
	search->take_undetected =
		search->saw_undetected && search->worst != SCANOUT_TAKEN &&
		(search->worst != SCANOUT_REFUSED || search->choice.kind == DISPLAY_DRM);
	return search->take_undetected && try_driver(search, &drm_driver, search->choice.node);
}

static bool try_all(struct search *search) {
	enum display_kind kind = search->choice.kind;
	if (kind != DISPLAY_FBDEV && try_cards(search)) {
		return true;
	}
	/* While another program has the card, nobody would see its framebuffer. */
	return kind != DISPLAY_DRM && search->worst != SCANOUT_TAKEN &&
	       try_driver(search, &fbdev_driver, search->choice.node);
}

static enum scanout_fault run_search(struct search *search, struct text *problem) {
	struct scanout *scanout = search->scanout;
	if (try_all(search)) {
		TEXT_SET(scanout->forbidden, "%s", search->forbidden);
		if (search->worst == SCANOUT_REFUSED) {
			add_caveat(scanout, "This is a fallback. ", search->problem);
		}
		return SCANOUT_FINE;
	}
	if (search->worst == SCANOUT_ABSENT && search->choice.kind == DISPLAY_AUTO) {
		text_add(problem,
			 "there is no screen: neither /dev/dri/card0 nor /dev/fb0 exists. Load "
			 "the display's driver or FPGA bitstream, or use --display terminal.");
	} else {
		text_add(problem, "%s", search->problem);
	}
	TEXT_SET(scanout->caveat, "%s", search->caveat);
	return search->worst;
}

enum scanout_fault scanout_find(struct scanout *scanout, struct display_choice choice,
				struct text *problem) {
	return run_search(&(struct search){scanout, choice}, problem);
}

enum scanout_fault scanout_open(struct scanout *scanout, struct display_choice choice,
				struct text *problem) {
	return run_search(&(struct search){scanout, choice, .starting = true}, problem);
}

bool scanout_is_second_best(const struct scanout *scanout) {
	int fd = scanout->forbidden[0] != '\0' ? open(scanout->forbidden, OPEN_FLAGS) : -1;
	if (fd >= 0) {
		close(fd);
	}
	return fd >= 0;
}
