/* How to free a UART, which depends on the board and on its system. Each adds to the remedy. */
#ifndef PLATFORM_DOCTOR_REMEDIES_H
#define PLATFORM_DOCTOR_REMEDIES_H

#include "checks.h"

bool board_is_raspberry_pi(const char *root);

void remedy_header_off(const char *root, struct report *report);
void remedy_bluetooth(const char *root, struct report *report);

/* For a port that is a kernel console or has a login prompt. */
void remedy_port_in_use(const char *root, const struct port_target *target, struct report *report);

/* How to test a port that the game holds. */
void remedy_game_running(const char *root, struct report *report);

#endif
