/* Advice that depends on the board and on its system. Each function adds to the latest remedy. */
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

/* Offers a free port. The first of them brings the words that lead in. */
void remedy_other_port(const char *root, const char *name, bool first, struct report *report);

/* For a sound card that opens, and yet may not be heard. */
void remedy_silence(const char *root, struct report *report);

/* Gives the board's cards as values for sound.device. */
void remedy_list_sound_cards(const char *root, struct report *report);

#endif
