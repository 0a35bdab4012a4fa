/* The screen "Check this board". */
#ifndef CONSOLE_DOCTOR_DOCTOR_H
#define CONSOLE_DOCTOR_DOCTOR_H

#include "../screen.h"
#include "baudcade/console/doctor.h"

/* The room for the chosen finding and its remedy. */
#define DOCTOR_DETAIL_COLUMNS 58
#define DOCTOR_DETAIL_ROWS 10

struct doctor_memory {
	bool waiting; /* for the shell's report */
	struct report report;
};

extern const struct screen doctor_screen;

#endif
