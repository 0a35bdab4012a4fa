/* The survey of input devices, for `doctor`. */
#include <errno.h>

#include "mapping_files.h"
#include "node.h"

struct survey {
	const char *folder;
	const char *state_dir;
	void (*visit)(void *context, const struct evdev_entry *entry);
	void *context;
};

static void survey_node(void *context, int number) {
	const struct survey *survey = context;
	struct node node;
	struct evdev_entry entry;
	if (node_open(&node, survey->folder, number, &entry)) {
		node_close(&node);
	}
	if (entry.kind == INPUT_PAD) {
		mapping_files_search(survey->state_dir, &entry);
	}
	survey->visit(survey->context, &entry);
}

void evdev_list(const char *folder, const char *state_dir,
		void (*visit)(void *context, const struct evdev_entry *entry), void *context) {
	node_each(folder, survey_node, &(struct survey){folder, state_dir, visit, context});
}

const char *evdev_kind_name(enum input_kind kind) {
	static const char *const names[] = {
		[INPUT_OTHER] = "not for playing",
		[INPUT_KEYBOARD] = "a keyboard",
		[INPUT_PUSH_BUTTONS] = "push buttons",
		[INPUT_PAD] = "a pad",
	};
	return names[kind];
}

const char *evdev_remedy(int error) {
	switch (error) {
	case EACCES:
		return "join its group with 'sudo adduser $USER input', and log in again";
	case EPERM:
		return "allow it to the service with DeviceAllow=char-input";
	default:
		return "unplug it and plug it in again";
	}
}
