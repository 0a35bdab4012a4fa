#include "calendar.h"

#include "baudcade/platform/file.h"

/* 2025. A board with no clock starts in 1970, or at the date of its system's release. */
#define EARLIEST_DATE 1735689600

/* A Pi 5 has a real-time clock even with no battery, and that then starts in 1970. */
static bool has_running_rtc(const char *root) {
	char value[FILE_VALUE_SIZE];
	int64_t seconds = 0;
	return text_to_number(file_value(value, "%s/sys/class/rtc/rtc0/since_epoch", root),
			      EARLIEST_DATE, INT64_MAX, &seconds);
}

/* systemd and fake-hwclock both move the clock of such a board on to a date that looks right. */
bool calendar_is_guess(const char *root) {
	return file_exists(root, "sys/firmware/devicetree") &&
	       (file_exists(root, "run/systemd/system") ||
		file_exists(root, "etc/fake-hwclock.data")) &&
	       !file_exists(root, "run/systemd/timesync/synchronized") && !has_running_rtc(root);
}

void calendar_format(time_t time, char date[STORAGE_DATE_SIZE]) {
	struct tm parts;
	if (time < EARLIEST_DATE || gmtime_r(&time, &parts) == NULL ||
	    strftime(date, STORAGE_DATE_SIZE, "%Y-%m-%dT%H:%M:%SZ", &parts) == 0) {
		date[0] = '\0';
	}
}
