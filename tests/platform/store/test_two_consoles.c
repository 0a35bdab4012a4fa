/*
 * Two processes save into one directory while they are killed in the middle of system calls, the
 * disk fills and empties, and bytes are damaged. A game is acknowledged once its store has been
 * through it with no failure to report, and every such game must be there at the end.
 */
#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "baudcade/base/rng.h"
#include "baudcade/saves/saved.h"
#include "support/disk_faults.h"
#include "support/store_fixture.h"
#include "support/test.h"

#define SEEDS 3
#define ROUNDS 25
#define CONSOLES 2
#define GAMES_A_RUN 12
#define GAMES (ROUNDS * CONSOLES * GAMES_A_RUN)
#define STEPS_A_RUN 130

enum fate {
	NOT_ACKNOWLEDGED,
	ACKNOWLEDGED,
	DAMAGED,
	FOUND
};

/* Shared with the children. */
static struct tally {
	enum fate fates[GAMES]; /* by id */
	bool hit[GAMES];        /* by damage, whether acknowledged or not */
	int chosen[CONSOLES];   /* the latest acknowledged value of each console's own setting */
	atomic_int failures;
} * tally;

static struct process place;
static const struct saved_file choices = {"choices", 1};

static uint32_t points_of(int id) {
	return (uint32_t)(id * 7919 % GAMES) + 1;
}

static void save_game(struct store_fixture *console, int number, int id) {
	const struct storage *storage = &console->storage;
	struct score score = store_fixture_score((uint64_t)id, points_of(id), id % 5 == 0);
	storage->change(storage->context, STORAGE_RECORD_BEGIN, "", NULL, 0);
	storage->change(storage->context, STORAGE_RECORD_ADD, "", score.replay,
			strlen(score.replay));
	store_fixture_add(console, &score);
	storage->change(storage->context, STORAGE_RECORD_END, score.replay, NULL, 0);
	char key[16];
	char line[32];
	TEXT_SET(key, "console%d ", number);
	TEXT_SET(line, "%s%d", key, id);
	saved_put_line(storage, &choices, key, line);
	store_fixture_settle(console);
}

static void run_console(int number, int first_id, struct rng rng) {
	dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
	disk_faults.skip_flushes = true;
	disk_faults.steps_left = 1 + (int)rng_below(&rng, STEPS_A_RUN);
	struct store_fixture console;
	store_fixture_init(&console, place.folder);
	int waiting = first_id;
	for (int id = first_id; id < first_id + GAMES_A_RUN; id++) {
		disk_faults.full = rng_below(&rng, 4) == 0;
		save_game(&console, number, id);
		tally->failures += console.failing;
		while (!console.failing && waiting <= id) {
			tally->chosen[number] = waiting;
			tally->fates[waiting++] = ACKNOWLEDGED;
		}
	}
	store_fixture_finish(&console);
	_exit(0);
}

static void excuse_entry_at(const char *bytes, size_t size, size_t position) {
	const char *start = memrchr(bytes, '@', position + 1);
	const char *end =
		start != NULL ? memmem(start, size - (size_t)(start - bytes), " crc=", 5) : NULL;
	if (end != NULL && bytes + position < end + strlen(" crc=12345678") &&
	    strncmp(start, "@game id=", 9) == 0) {
		uint64_t id = strtoull(start + 9, NULL, 16);
		if (id < GAMES) {
			tally->hit[id] = true;
		}
		if (id < GAMES && tally->fates[id] == ACKNOWLEDGED) {
			tally->fates[id] = DAMAGED;
		}
	}
}

static void damage(const char *name, struct rng *rng) {
	static const char telling[] = {'\0', '\n', '@', ' ', '7', '\xff'};
	char path[2 * PROCESS_PATH_SIZE];
	TEXT_SET(path, "%s/%s", place.folder, name);
	int fd = open(path, O_RDWR | O_CLOEXEC);
	off_t size = lseek(fd, 0, SEEK_END);
	if (size > 0) {
		char *bytes = mmap(NULL, (size_t)size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
		size_t position = rng_below(rng, (uint32_t)size);
		/* Now and then a line's end, whose loss must cost nothing at all. */
		const char *line_end = memrchr(bytes, '\n', position);
		if (line_end != NULL && rng_below(rng, 4) == 0) {
			position = (size_t)(line_end - bytes);
		} else if (strcmp(name, HISTORY_FILE) == 0) {
			excuse_entry_at(bytes, (size_t)size, position);
		}
		bytes[position] = telling[rng_below(rng, sizeof(telling))];
		munmap(bytes, (size_t)size);
	}
	close(fd);
}

/* Returns how many of the consoles were killed. */
static int run_round(int round, struct rng *rng) {
	pid_t children[CONSOLES];
	for (int number = 0; number < CONSOLES; number++) {
		struct rng own;
		rng_init(&own, rng_below(rng, UINT32_MAX), 0);
		children[number] = fork();
		if (children[number] == 0) {
			run_console(number, (round * CONSOLES + number) * GAMES_A_RUN, own);
		}
	}
	int killed = 0;
	for (int number = 0; number < CONSOLES; number++) {
		int status = 0;
		waitpid(children[number], &status, 0);
		assert_true(status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL));
		killed += status != 0;
	}
	return killed;
}

static void find_game(void *context, const char *entry) {
	(void)context;
	struct score score;
	if (score_read(&score, entry)) {
		assert_in_range(score.id, 0, GAMES - 1);
		assert_int_equal(score.points, points_of((int)score.id));
		enum fate *fate = &tally->fates[score.id];
		*fate = *fate == ACKNOWLEDGED ? FOUND : *fate;
	}
}

/* A game that better ones displaced has lost its replay, even if damage then took one of them. */
static bool was_always_a_record(const struct leaderboard *board, const struct score *record) {
	int rank = leaderboard_place(board, record);
	for (int id = 0; id < GAMES; id++) {
		rank += tally->hit[id] && id % 5 != 0 && points_of(id) > record->points;
	}
	return rank <= SCORES_BEST;
}

static void check_games(struct store_fixture *console) {
	assert_int_equal(store_read_history(place.folder, find_game, NULL), 0);
	const struct score *best[SCORES_BEST];
	assert_int_equal(leaderboard_best(console->board, "stack-marathon-modern", best),
			 SCORES_BEST);
	int found = 0;
	for (int id = 0; id < GAMES; id++) {
		assert_int_not_equal(tally->fates[id], ACKNOWLEDGED);
		found += tally->fates[id] == FOUND;
		if (tally->fates[id] == FOUND && id % 5 != 0 &&
		    points_of(id) >= best[SCORES_BEST - 1]->points) {
			const struct score *record = leaderboard_find(console->board, (uint64_t)id);
			assert_non_null(record);
			const char *replay = store_fixture_read(console, record->replay);
			if (was_always_a_record(console->board, record)) {
				assert_string_equal(replay != NULL ? replay : "", record->replay);
			}
		}
	}
	assert_true(found > GAMES / 4);
}

static void check_choices(struct store_fixture *console) {
	for (int number = 0; number < CONSOLES; number++) {
		char key[16];
		TEXT_SET(key, "\nconsole%d ", number);
		const char *line = strstr(store_fixture_read(console, "choices"), key);
		assert_non_null(line);
		assert_true(strtol(line + strlen(key), NULL, 10) >= tally->chosen[number]);
	}
}

TEST(every_acknowledged_score_outlasts_kills_a_full_disk_and_damage) {
	tally = mmap(NULL, sizeof(*tally), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1,
		     0);
	disk_faults_reset();
	for (uint32_t seed = 1; seed <= SEEDS; seed++) {
		memset(tally, 0, sizeof(*tally));
		process_init(&place);
		struct rng rng;
		rng_init(&rng, seed, 0);
		int killed = 0;
		for (int round = 0; round < ROUNDS; round++) {
			killed += run_round(round, &rng);
			damage(rng_below(&rng, 2) == 0 ? HISTORY_FILE : "history.index", &rng);
		}
		assert_true(killed > ROUNDS / 2 && tally->failures > ROUNDS);
		struct store_fixture console;
		store_fixture_init(&console, place.folder);
		check_games(&console);
		check_choices(&console);
		store_fixture_finish(&console);
		process_finish(&place);
	}
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_acknowledged_score_outlasts_kills_a_full_disk_and_damage),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
