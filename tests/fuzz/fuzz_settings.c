/* Any bytes as the settings file. What is then printed must read back without a fault. */
#include <assert.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "baudcade/platform/config.h"
#include "baudcade/platform/log.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static int load(struct settings *settings, const void *bytes, size_t size) {
	int fd = memfd_create("settings", 0);
	ssize_t written = write(fd, bytes, size);
	assert(written == (ssize_t)size);
	char path[32];
	TEXT_SET(path, "/proc/self/fd/%d", fd);
	settings->count = 0;
	settings_init(settings);
	struct config_problems problems;
	config_load(settings, path, &problems);
	close(fd);
	return problems.count;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
	static struct settings settings;
	static char printed[SETTINGS_MAX * 2 * SETTING_VALUE_SIZE];
	log_hold(true);
	load(&settings, bytes, size);
	struct text text = TEXT_IN(printed);
	settings_format(&settings, &text);
	int problems = load(&settings, printed, text.length);
	assert(!text.cut && problems == 0);
	return 0;
}
