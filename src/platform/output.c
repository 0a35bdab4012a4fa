#include "baudcade/platform/output.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "baudcade/base/text.h"
#include "baudcade/platform/file.h"

#define FILE_MODE 0666
#define LINKS_MAX 40

int output_check(struct output *output, bool succeeded) {
	if (!succeeded && output->error == 0) {
		output->error = errno != 0 ? errno : EIO;
	}
	return output->error;
}

/* /dev/stdout leads to /proc/self/fd/1. Replacing the file behind that would cut off the shell. */
static int inherited_fd(const char *path) {
	char folder[PATH_MAX];
	int64_t fd = -1;
	return text_to_number(file_name(path), 0, INT_MAX, &fd) &&
			       file_is_same(file_folder(path, folder), "/proc/self/fd")
		       ? (int)fd
		       : -1;
}

/* Unlike realpath(), this also follows a link to a file that is yet to be made. */
static void follow_links(struct output *output) {
	for (int i = 0; i < LINKS_MAX; i++) {
		output->inherited_fd = inherited_fd(output->path);
		char target[PATH_MAX] = {0};
		if (output->inherited_fd >= 0 ||
		    readlink(output->path, target, sizeof(target) - 1) < 0) {
			return;
		}
		size_t kept =
			target[0] == '/' ? 0 : (size_t)(file_name(output->path) - output->path);
		text_set(output->path + kept, sizeof(output->path) - kept, "%s", target);
	}
}

/* The byte shows that the disk is not full. */
static void try_draft(struct output *output) {
	output_write(output, "", 1);
	output_check(output, output->file != NULL && fflush(output->file) == 0);
	output_discard(output);
}

int output_init(struct output *output, const char *name) {
	*output = (struct output){.name = name};
	TEXT_SET(output->path, "%s", name);
	follow_links(output);
	struct stat status;
	bool exists = stat(name, &status) == 0;
	output->regular = !exists || S_ISREG(status.st_mode);
	if (output->inherited_fd >= 0) {
		int flags = fcntl(output->inherited_fd, F_GETFL);
		output->direct = true;
		output->error = flags < 0 || (flags & O_ACCMODE) == O_RDONLY ? EBADF : 0;
	} else if (!exists) {
		output_check(output, errno == ENOENT && file_name(name)[0] != '\0');
	} else if (S_ISDIR(status.st_mode) || S_ISSOCK(status.st_mode)) {
		output->error = S_ISDIR(status.st_mode) ? EISDIR : ENXIO;
	} else {
		/* A named pipe is not opened yet, as that waits for its reader. */
		output->direct = !output->regular;
		output_check(output, access(name, W_OK) == 0);
	}
	if (!output->direct) {
		try_draft(output);
	}
	return output->error;
}

void output_give_away(int fd, const char *path) {
	char folder[PATH_MAX];
	struct stat status;
	if (geteuid() == 0 && stat(file_folder(path, folder), &status) == 0) {
		/* FAT has no owners, and so locks no one out. */
		int unused = fchown(fd, status.st_uid, status.st_gid);
		(void)unused;
	}
}

static void adopt(struct output *output, int fd) {
	output->file = fd >= 0 ? fdopen(fd, "w") : NULL;
	if (output_check(output, output->file != NULL) != 0 && fd >= 0) {
		close(fd);
	}
}

static int create(const char *path) {
	return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, FILE_MODE);
}

void output_init_own(struct output *output, const char *path, const char *draft) {
	*output = (struct output){.name = path, .inherited_fd = -1};
	TEXT_SET(output->path, "%s", path);
	TEXT_SET(output->draft, "%s", draft);
	unlink(draft);
	adopt(output, create(draft));
	if (output->file != NULL) {
		output_give_away(fileno(output->file), path);
	}
}

/* The new file takes the old one's owner and mode, where we and the file system can give them. */
static int create_draft(struct output *output) {
	int folder_length = (int)(file_name(output->path) - output->path);
	int fd = -1;
	int number = 0;
	do {
		TEXT_SET(output->draft, "%.*s.baudcade-%d-%d", folder_length, output->path,
			 (int)getpid(), number++);
		fd = create(output->draft);
	} while (fd < 0 && errno == EEXIST);
	struct stat old;
	if (fd < 0) {
		output->draft[0] = '\0';
	} else if (stat(output->path, &old) == 0) {
		int unused = fchown(fd, old.st_uid, old.st_gid);
		(void)unused;
		fchmod(fd, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
	}
	return fd;
}

FILE *output_stream(struct output *output) {
	if (output->file != NULL || output->error != 0) {
		return output->error == 0 ? output->file : NULL;
	}
	if (output->inherited_fd >= 0) {
		adopt(output, fcntl(output->inherited_fd, F_DUPFD_CLOEXEC, 0));
	} else if (output->direct) {
		adopt(output, open(output->name, O_WRONLY | O_NOCTTY | O_CLOEXEC));
	} else {
		adopt(output, create_draft(output));
	}
	return output->file;
}

int output_write(struct output *output, const void *bytes, size_t size) {
	FILE *file = output_stream(output);
	return output_check(output, file != NULL && fwrite(bytes, 1, size, file) == size);
}

int output_flush(struct output *output) {
	if (output->file != NULL && output->error == 0) {
		bool lasting = !output->direct && !output->disposable;
		output_check(output, fflush(output->file) == 0 && !ferror(output->file) &&
					     (!lasting || fsync(fileno(output->file)) == 0));
		output_check(output, fclose(output->file) == 0);
		output->file = NULL;
	}
	return output->error;
}

int output_flush_folder_of(const char *path) {
	char folder[PATH_MAX];
	int fd = open(file_folder(path, folder), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	/* Not every folder may be read, and not every file system can flush one. */
	if (fd < 0) {
		return 0;
	}
	int error = fsync(fd) < 0 && errno != EINVAL ? errno : 0;
	close(fd);
	return error;
}

int output_commit(struct output *output) {
	if (output_flush(output) == 0 && output->draft[0] != '\0') {
		output_check(output, rename(output->draft, output->path) == 0);
		if (output->error == 0 && !output->disposable) {
			output->error = output_flush_folder_of(output->path);
		}
	}
	output_discard(output);
	return output->error;
}

void output_discard(struct output *output) {
	if (output->file != NULL) {
		fclose(output->file);
		output->file = NULL;
	}
	if (output->draft[0] != '\0') {
		unlink(output->draft);
		output->draft[0] = '\0';
	}
}
