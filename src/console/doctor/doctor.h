/* The screen "Check this board". */
#ifndef CONSOLE_DOCTOR_DOCTOR_H
#define CONSOLE_DOCTOR_DOCTOR_H

#include "../screen.h"
#include "baudcade/console/doctor.h"

struct doctor_memory {
	bool waiting; /* for the shell's report */
	struct report report;
};

extern const struct screen doctor_screen;

#endif
