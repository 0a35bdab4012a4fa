/*
 * The one way in which a file is written. The bytes go to a draft beside it, which is flushed and
 * then renamed over it, so a failure, a kill or a power cut leaves the old file or the new one.
 * A device, a pipe or an inherited descriptor such as /dev/stdout is written directly.
 *
 * Each call may block. The first failure sticks, and makes later calls do nothing but return it.
 */
#ifndef BAUDCADE_PLATFORM_OUTPUT_H
#define BAUDCADE_PLATFORM_OUTPUT_H

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

struct output {
	const char *name; /* as it was given, for messages; borrowed */
	int error;        /* an errno, or 0 */
	bool regular;     /* it is a file, or will be */
	bool direct;      /* it has no draft */
	bool disposable;  /* set it for a file that is not worth waiting for the disk to have */
	int inherited_fd; /* or -1 */
	FILE *file;
	char path[PATH_MAX];  /* with symbolic links followed */
	char draft[PATH_MAX]; /* empty while there is none */
};

/* For a file that a user named. Returns 0 if it can be written, and leaves nothing behind. */
int output_init(struct output *output, const char *name);

/*
 * For a file of our own, whose draft has a set name so that none piles up. Whatever has that name
 * or the file's is replaced, even a link. The file goes to its folder's owner.
 */
void output_init_own(struct output *output, const char *path, const char *draft);

/* The stream, opened at first use, or NULL. Hand output_check() the success of each call on it. */
FILE *output_stream(struct output *output);
int output_check(struct output *output, bool succeeded);

int output_write(struct output *output, const void *bytes, size_t size);

/* Does all that can run out of space, so that several files can be replaced together or not. */
int output_flush(struct output *output);

/* One of these ends every output. One that was never written to replaces nothing. */
int output_commit(struct output *output);
void output_discard(struct output *output);

/* A new name outlasts a power cut only after this. */
int output_flush_folder_of(const char *path);

/* Gives what root has made to the owner of its folder, whom it would otherwise lock out. */
void output_give_away(int fd, const char *path);

#endif
