#include "lookups.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "baudcade/platform/worker.h"
#include "resolver.h"
#include "subnets.h"

#define EXIT_PATIENCE_MS 100

struct question {
	struct worker worker;
	struct worker_job job;
	bool asked;
	bool has_news;
};

struct subnet_list {
	int count;
	struct lan_subnet subnets[LAN_SUBNETS_MAX];
};

struct lookups {
	struct question own;
	struct subnet_list found; /* the job's while it runs */
	struct subnet_list known;
	struct loop *loop;
	struct loop_watch changes; /* its fd is -1 while they are not followed */
	bool changed;              /* since the job was last submitted */

	struct question other;
	char name[LAN_NAME_SIZE]; /* likewise */
	uint32_t host;
};

/* If the thread cannot start, the question stays open, and so that is logged only once. */
static void ask(struct question *question) {
	question->asked = true;
	worker_submit(&question->worker, &question->job);
}

static void list_subnets(void *context) {
	struct lookups *lookups = context;
	lookups->found = (struct subnet_list){0};
	lookups->found.count = subnets_list(lookups->found.subnets);
}

static void on_subnets(void *context) {
	struct lookups *lookups = context;
	lookups->own.asked = false;
	lookups->own.has_news |=
		memcmp(&lookups->found, &lookups->known, sizeof(lookups->known)) != 0;
	lookups->known = lookups->found;
	if (lookups->changed) {
		lookups->changed = false;
		ask(&lookups->own);
	}
}

/* What has changed does not matter, so each notice is read only to be rid of it. */
static void on_change(void *context, uint32_t events) {
	(void)events;
	struct lookups *lookups = context;
	char byte;
	recv(lookups->changes.fd, &byte, 1, 0);
	lookups->changed = lookups->own.asked;
	if (!lookups->own.asked) {
		ask(&lookups->own);
	}
}

void lookups_follow_changes(struct lookups *lookups, bool on) {
	if (lookups->changes.fd >= 0) {
		loop_unwatch(lookups->loop, &lookups->changes);
		close(lookups->changes.fd);
	}
	lookups->changed = false;
	lookups->changes.fd = on ? subnets_open_watch() : -1;
	if (lookups->changes.fd >= 0) {
		loop_watch(lookups->loop, &lookups->changes, EPOLLIN);
	}
}

static void find_name(void *context) {
	struct lookups *lookups = context;
	lookups->host = resolver_find(lookups->name);
}

static void on_name(void *context) {
	struct lookups *lookups = context;
	lookups->other.asked = false;
	lookups->other.has_news = true;
}

struct lookups *lookups_create(struct loop *loop) {
	struct lookups *lookups = calloc(1, sizeof(*lookups));
	if (lookups != NULL) {
		lookups->known.count = LAN_SUBNETS_UNKNOWN;
		lookups->loop = loop;
		lookups->changes =
			(struct loop_watch){.fd = -1, .handler = on_change, .context = lookups};
		lookups->own.job = (struct worker_job){list_subnets, on_subnets, lookups};
		lookups->other.job = (struct worker_job){find_name, on_name, lookups};
		worker_init(&lookups->own.worker, loop, "subnets");
		worker_init(&lookups->other.worker, loop, "names");
	}
	return lookups;
}

void lookups_destroy(struct lookups *lookups) {
	if (lookups == NULL) {
		return;
	}
	bool ended = worker_finish_within(&lookups->own.worker, EXIT_PATIENCE_MS);
	if (worker_finish_within(&lookups->other.worker, EXIT_PATIENCE_MS) && ended) {
		free(lookups);
	}
}

int lookups_subnets(struct lookups *lookups, struct lan_subnet subnets[LAN_SUBNETS_MAX]) {
	if (!lookups->own.asked) {
		ask(&lookups->own);
	}
	memcpy(subnets, lookups->known.subnets, sizeof(lookups->known.subnets));
	return lookups->known.count;
}

void lookups_name(struct lookups *lookups, const char *name) {
	if (!lookups->other.asked && !lookups->other.has_news) {
		TEXT_SET(lookups->name, "%s", name);
		ask(&lookups->other);
	}
}

bool lookups_deliver(struct lookups *lookups, struct lan *lan) {
	bool news = lookups->own.has_news || lookups->other.has_news;
	if (lookups->own.has_news) {
		lookups->own.has_news = false;
		lan_subnets_changed(lan);
	}
	if (lookups->other.has_news) {
		lookups->other.has_news = false;
		lan_name_found(lan, lookups->host);
	}
	return news;
}
