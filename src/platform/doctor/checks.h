/* The doctor's checks. Each adds at least one finding to the report. */
#ifndef PLATFORM_DOCTOR_CHECKS_H
#define PLATFORM_DOCTOR_CHECKS_H

#include <limits.h>

#include "../serial/ports.h"
#include "baudcade/platform/doctor.h"

/* The port that link.port leads to. */
struct port_target {
	char path[PATH_MAX]; /* with links resolved; empty if it leads to none */
	char name[NAME_MAX + 1];
	bool is_uart; /* rather than a pseudo-terminal, or something else */
	bool on_header;
	bool is_adapter;
	enum port_use use;
};

void port_locate(const struct check_context *check, struct port_target *target);

/*
 * Returns BIT() of each topic that has a device which this user may not open. The check of that
 * topic then calls report_forbidden() where it fails, so that one cause makes one fault.
 */
uint32_t check_permissions(const struct check_context *check, const struct port_target *target,
			   struct report *report);
void report_forbidden(struct report *report, enum report_topic topic);

void check_display(const struct check_context *check, bool forbidden, struct report *report);
void check_input(const struct check_context *check, bool forbidden, struct report *report);
void check_sound(const struct check_context *check, bool forbidden, struct report *report);
bool sound_is_used(const struct check_context *check);

/* This calls the next if it finds the port free. */
void check_port(const struct check_context *check, const struct port_target *target, bool forbidden,
		struct report *report);
void check_cable(const struct check_context *check, const struct port_target *target, int fd,
		 struct report *report);

#endif
