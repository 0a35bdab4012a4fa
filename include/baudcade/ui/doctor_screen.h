/* The screen "Check this board". */
#ifndef BAUDCADE_UI_DOCTOR_SCREEN_H
#define BAUDCADE_UI_DOCTOR_SCREEN_H

#include "baudcade/base/report.h"
#include "baudcade/ui/screen.h"

/* The room for the chosen finding and its remedy. */
#define DOCTOR_DETAIL_COLUMNS 58
#define DOCTOR_DETAIL_ROWS 10

struct doctor_memory {
	bool waiting; /* for the shell's report */
	struct report report;
};

extern const struct screen doctor_screen;

#endif
