/* Which process has a device, from /proc, without opening the device. `root` stands for "/". */
#ifndef PLATFORM_DOCTOR_HOLDER_H
#define PLATFORM_DOCTOR_HOLDER_H

#include <stdbool.h>

/* With nobody, the pid is 0. */
struct holder {
	int pid;
	char name[16];
	bool is_game;
};

/* Anyone can see a lock, such as the game takes on its port. */
struct holder holder_of_lock(const char *root, const char *path);

/* Only root sees which files another user has open. The path has no links in it. */
struct holder holder_of_file(const char *root, const char *path);

/* A game on the virtual terminal that is showing. */
struct holder holder_of_display(const char *root);

/* A game that is playing sound, or else any process that is. `card` gets the card's number. */
struct holder holder_of_sound(const char *root, int *card);

#endif
