/*
 * A disk that misbehaves to order. Including this puts stand-ins for the C library's write(),
 * fsync(), rename() and statvfs() into the program, so it is for one file of a test. The stream
 * functions write past the first of them, so to those a full disk shows when they are flushed.
 */
#ifndef TESTS_SUPPORT_DISK_FAULTS_H
#define TESTS_SUPPORT_DISK_FAULTS_H

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

static struct {
	atomic_bool full;         /* a write gets half way and then fails, and so does a flush */
	atomic_bool nearly_full;  /* it works, but only a block is left */
	atomic_bool skip_flushes; /* for speed, where only kills are tried */
	atomic_bool held;         /* a flush waits until this is cleared */
	atomic_int flush_ms;      /* and then takes this long */
	atomic_int flushes;       /* begun so far */
	atomic_int steps_left;    /* the process is killed in the call that takes this to 0 */
} disk_faults;

static void disk_faults_reset(void) {
	disk_faults.full = disk_faults.nearly_full = false;
	disk_faults.skip_flushes = disk_faults.held = false;
	disk_faults.flush_ms = disk_faults.flushes = disk_faults.steps_left = 0;
}

static bool disk_faults_step_is_last(void) {
	return disk_faults.steps_left > 0 && --disk_faults.steps_left == 0;
}

static bool disk_faults_is_file(int fd) {
	struct stat status;
	return fd > STDERR_FILENO && fstat(fd, &status) == 0 && S_ISREG(status.st_mode);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,misc-definitions-in-headers) */
ssize_t write(int fd, const void *bytes, size_t size) {
	bool is_file = disk_faults_is_file(fd);
	bool last = is_file && disk_faults_step_is_last();
	if (!last && !(is_file && disk_faults.full)) {
		return syscall(SYS_write, fd, bytes, size);
	}
	syscall(SYS_write, fd, bytes, size / 2);
	if (last) {
		raise(SIGKILL);
	}
	errno = ENOSPC;
	return -1;
}

int fsync(int fd) {
	if (disk_faults_step_is_last()) {
		raise(SIGKILL);
	}
	disk_faults.flushes++;
	while (disk_faults.held) {
		usleep(1000);
	}
	if (disk_faults.flush_ms > 0) {
		usleep((useconds_t)disk_faults.flush_ms * 1000);
	}
	if (disk_faults.full && disk_faults_is_file(fd)) {
		errno = ENOSPC;
		return -1;
	}
	return disk_faults.skip_flushes ? 0 : (int)syscall(SYS_fsync, fd);
}

int rename(const char *from, const char *to) {
	if (disk_faults_step_is_last()) {
		raise(SIGKILL);
	}
	return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int statvfs(const char *path, struct statvfs *space) {
	(void)path;
	*space = (struct statvfs){.f_frsize = 4096, .f_blocks = 1 << 20};
	space->f_bavail = disk_faults.full ? 0 : disk_faults.nearly_full ? 1 : space->f_blocks;
	return 0;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name,misc-definitions-in-headers) */

#endif
