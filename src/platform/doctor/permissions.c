/*
 * Whether this user may open the devices, and if not, why not. Root always may, so for root the
 * question is whether the service could.
 */
#include <errno.h>
#include <grp.h>
#include <pwd.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "baudcade/platform/file.h"
#include "checks.h"

#define SERVICE_USER "baudcade"
#define ACCOUNT_NAME_SIZE 33

/* The groups are those of the service's unit. */
static const struct device_kind {
	enum report_topic topic;
	const char *pattern; /* NULL for the cable's port */
	const char *group;
	int mode; /* for access() */
} kinds[] = {
	{TOPIC_SCREEN, "/dev/dri/card*", "video", R_OK | W_OK},
	{TOPIC_SCREEN, "/dev/fb[0-9]*", "video", R_OK | W_OK},
	{TOPIC_INPUT, "/dev/input/event*", "input", R_OK},
	{TOPIC_SOUND, "/dev/snd/pcm*p", "audio", R_OK | W_OK},
	{TOPIC_PORT, NULL, "dialout", R_OK | W_OK},
};

struct account {
	char name[ACCOUNT_NAME_SIZE];
	bool is_service; /* root stands in for it */
	uid_t id;
};

struct node_group {
	char name[ACCOUNT_NAME_SIZE];
	bool has_account;
};

/* The files are read directly, since the static build has no name service. */
static FILE *open_accounts(const struct check_context *check, const char *name) {
	char path[PATH_MAX];
	TEXT_SET(path, "%s/etc/%s", check->root, name);
	return fopen(path, "re");
}

static struct account find_account(const struct check_context *check) {
	struct account account = {"$USER", false};
	FILE *file = open_accounts(check, "passwd");
	if (file == NULL) {
		return account;
	}
	for (struct passwd *user; !account.is_service && (user = fgetpwent(file)) != NULL;) {
		account.is_service = check->user == 0 && strcmp(user->pw_name, SERVICE_USER) == 0;
		if (account.is_service || user->pw_uid == check->user) {
			TEXT_SET(account.name, "%s", user->pw_name);
			account.id = user->pw_uid;
		}
	}
	fclose(file);
	return account;
}

static struct node_group find_group(const struct check_context *check, gid_t id,
				    const char *account) {
	struct node_group found = {"", false};
	FILE *file = open_accounts(check, "group");
	if (file == NULL) {
		return found;
	}
	for (struct group *group; found.name[0] == '\0' && (group = fgetgrent(file)) != NULL;) {
		if (group->gr_gid != id) {
			continue;
		}
		TEXT_SET(found.name, "%s", group->gr_name);
		for (char **member = group->gr_mem; *member != NULL; member++) {
			found.has_account |= strcmp(*member, account) == 0;
		}
	}
	fclose(file);
	return found;
}

static void advise_udev_rule(const struct device_kind *kind, const char *path,
			     struct report *report) {
	report_advise(
		report,
		"Give it to the group %s with this line in /etc/udev/rules.d/90-baudcade.rules, "
		"and restart the board:",
		kind->group);
	report_advise(report, "  KERNEL==\"%s\", GROUP=\"%s\", MODE=\"0660\"",
		      file_name(kind->pattern != NULL ? kind->pattern : path), kind->group);
}

/* Returns false, having added the fault. */
static bool check_node(const struct check_context *check, const struct account *account,
		       const struct device_kind *kind, const char *path, struct report *report) {
	struct stat status;
	if (stat(path, &status) < 0) {
		return true;
	}
	struct node_group group = find_group(check, status.st_gid, account->name);
	/* R_OK and W_OK are the bits for others in a file's mode. */
	mode_t wanted = (mode_t)kind->mode;
	bool group_may = (status.st_mode >> 3 & wanted) == wanted && group.name[0] != '\0' &&
			 strcmp(group.name, "root") != 0;
	bool service_may =
		(status.st_mode & wanted) == wanted ||
		(group_may && (group.has_account || strcmp(group.name, kind->group) == 0));
	if (account->is_service ? service_may : access(path, kind->mode) == 0 || errno != EACCES) {
		return true;
	}
	report_add(report, TOPIC_PERMISSIONS, VERDICT_FAULT, "%s may not open %s",
		   account->is_service ? "The service" : account->name, path);
	if (!group_may) {
		advise_udev_rule(kind, path, report);
	} else if (group.has_account) {
		report_advise(report, "%s has joined the group %s since logging in. Log in again.",
			      account->name, group.name);
	} else {
		report_advise(report,
			      "Join its group, and then restart the board or log in again:");
		report_advise(report, "  sudo usermod -aG %s %s", group.name, account->name);
	}
	return false;
}

static bool check_kind(const struct check_context *check, const struct account *account,
		       const struct device_kind *kind, struct report *report) {
	bool good = true;
	glob_t nodes = file_find(check->root, kind->pattern);
	for (size_t i = 0; i < nodes.gl_pathc && good; i++) {
		good = check_node(check, account, kind, nodes.gl_pathv[i], report);
	}
	globfree(&nodes);
	return good;
}

/* Returns 0 or an errno. Root may write anywhere, so the service's right is worked out. */
static int check_writable(const struct check_context *check, const struct account *account,
			  const char *path) {
	struct stat status;
	/* What is not there yet is made when something is first saved. */
	if (stat(path, &status) < 0 || access(path, R_OK | W_OK) < 0) {
		return errno == ENOENT ? 0 : errno;
	}
	struct stat folder;
	/* Any other state directory is root's own, and FAT gives all of its files to one user. */
	bool is_services = account->is_service && stat(check->state_dir, &folder) == 0 &&
			   folder.st_uid == account->id;
	return is_services && status.st_uid != account->id && (status.st_mode & S_IWOTH) == 0
		       ? EACCES
		       : 0;
}

/* The other files are replaced rather than written, which only the directory has a say in. */
static void check_state_dir(const struct check_context *check, const struct account *account,
			    struct report *report) {
	static const char *const names[] = {"", "/history", "/replays"};
	for (size_t i = 0; i < ARRAY_LENGTH(names); i++) {
		char path[PATH_MAX];
		TEXT_SET(path, "%s%s", check->state_dir, names[i]);
		int error = check_writable(check, account, path);
		if (error == 0) {
			continue;
		}
		report_add(report, TOPIC_PERMISSIONS, VERDICT_FAULT,
			   "Scores cannot be saved in %s: %s", path, strerror(error));
		report_advise(report,
			      "Let %s write there, or name another folder with --state-dir.",
			      account->name);
		if (i > 0 && error == EACCES) {
			report_advise(report, "  sudo chown -R %s %s", account->name,
				      check->state_dir);
		}
		return;
	}
}

uint32_t check_permissions(const struct check_context *check, const struct port_target *target,
			   struct report *report) {
	const bool used[] = {
		[TOPIC_SCREEN] = check->claim.devices,
		[TOPIC_INPUT] = check->claim.devices,
		[TOPIC_SOUND] = sound_is_used(check),
		/* A login prompt takes the port's node for itself, which is another fault. */
		[TOPIC_PORT] = target->is_uart && target->use == USE_NONE,
	};
	struct account account = find_account(check);
	int count_before = report->count;
	uint32_t forbidden = 0;
	for (size_t i = 0; i < ARRAY_LENGTH(kinds); i++) {
		const struct device_kind *kind = &kinds[i];
		if (!used[kind->topic] || (forbidden & BIT(kind->topic)) != 0) {
			continue;
		}
		bool good = kind->pattern != NULL
				    ? check_kind(check, &account, kind, report)
				    : check_node(check, &account, kind, target->path, report);
		forbidden |= good ? 0 : BIT(kind->topic);
	}
	check_state_dir(check, &account, report);
	if (report->count == count_before) {
		report_add(report, TOPIC_PERMISSIONS, VERDICT_GOOD, "%s may open all that it needs",
			   account.is_service ? "The service" : "The game");
	}
	return account.is_service ? 0 : forbidden;
}

void report_forbidden(struct report *report, enum report_topic topic) {
	report_add(report, topic, VERDICT_NOTE, "Not checked: mend the permissions first");
}
