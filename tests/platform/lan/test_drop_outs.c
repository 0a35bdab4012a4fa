/*
 * Eight real daemons play match after match while their leads are pulled at random, the host's too.
 * Afterwards their histories must agree. BAUDCADE_LAN_SECONDS sets the length, and from 300 on the
 * drop-outs last up to 30 s.
 */
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "baudcade/base/rng.h"
#include "baudcade/match/match.h"
#include "baudcade/platform/loop.h"
#include "baudcade/saves/history.h"
#include "support/lan_party.h"
#include "support/long_run.h"
#include "support/test.h"

#define PLAYERS 8
#define GAMES_MAX 256
#define PLAYER "--play stack:lan --bot 5"

/* One console's account of a match, by the players' numbers. A place of 0 is not known. */
struct account {
	int64_t scores[PLAYERS], places[PLAYERS];
};

struct accounts {
	int count;
	struct account games[GAMES_MAX];
};

static void read_accounts(const struct process *daemon, struct accounts *accounts) {
	char path[2 * PROCESS_PATH_SIZE];
	TEXT_SET(path, "%s/state/" HISTORY_FILE, daemon->folder);
	accounts->count = 0;
	FILE *file = fopen(path, "r");
	if (file == NULL) {
		return;
	}
	char entry[HISTORY_ENTRY_SIZE];
	while (fgets(entry, sizeof(entry), file) != NULL && accounts->count < GAMES_MAX) {
		if (!history_is(entry, "game")) {
			continue;
		}
		struct account *account = &accounts->games[accounts->count++];
		*account = (struct account){0};
		for (int seat = 0; seat < PLAYERS; seat++) {
			char field[HISTORY_VALUE_SIZE], name[HISTORY_VALUE_SIZE];
			HISTORY_FIELD(entry, history_seat_field(field, "player", seat), name);
			if (name[0] == '\0') {
				continue;
			}
			assert_in_range(name[1], '1', '0' + PLAYERS);
			int player = name[1] - '1';
			account->scores[player] =
				history_number(entry, history_seat_field(field, "score", seat));
			account->places[player] =
				history_number(entry, history_seat_field(field, "place", seat));
		}
	}
	fclose(file);
}

/*
 * Returns how many matches the guest finished. The history has no number for a match, so the host
 * must have the same places in the same order. Scores agree too, but for the walkover's point.
 */
static int compare(const struct accounts *host, const struct accounts *guest) {
	int compared = 0;
	const struct account *hosts = host->games, *end = host->games + host->count;
	for (const struct account *own = guest->games; own < guest->games + guest->count; own++) {
		bool finished = true;
		for (int i = 0; i < PLAYERS; i++) {
			finished &= own->places[i] > 0;
		}
		if (!finished) {
			continue;
		}
		while (hosts < end &&
		       memcmp(own->places, hosts->places, sizeof(own->places)) != 0) {
			hosts++;
		}
		assert_true(hosts < end);
		for (int i = 0; i < PLAYERS; i++) {
			assert_int_equal(MAX(own->scores[i], MATCH_WALKOVER_SCORE),
					 MAX(hosts->scores[i], MATCH_WALKOVER_SCORE));
		}
		hosts++;
		compared++;
	}
	return compared;
}

static int count_fewest(struct lan_party *party, struct accounts *accounts) {
	int fewest = GAMES_MAX;
	for (int i = 0; i < PLAYERS; i++) {
		read_accounts(&party->daemons[i], &accounts[i]);
		fewest = MIN(fewest, accounts[i].count);
	}
	return fewest;
}

static void pull_lead(int board, int ms) {
	netns_enter(board);
	netns_run("ip link set lan down");
	poll(NULL, 0, ms);
	netns_run("ip link set lan up");
}

TEST(eight_with_drop_outs_keep_the_same_results) {
	struct lan_party *party = lan_party_create(PLAYERS);
	if (party == NULL) {
		skip();
		return;
	}
	long seconds = long_run_count("BAUDCADE_LAN_SECONDS", 20);
	uint32_t longest_ms = seconds >= 300 ? 30000 : 5000;
	struct rng rng;
	rng_init(&rng, 1, 0);

	struct process *host = lan_party_start(party, 1, PLAYER " --host 8 --rules classic");
	for (int board = 2; board <= PLAYERS; board++) {
		process_await_log(lan_party_start(party, board, PLAYER), "connected with");
		if (board == PLAYERS / 2) {
			pull_lead(2, 2000); /* in the lobby */
		}
	}
	int pulls = 0;
	for (int64_t end = loop_now_ms() + seconds * 1000; loop_now_ms() < end; pulls++) {
		int board = pulls % 3 == 1 ? 1 : 2 + (int)rng_below(&rng, PLAYERS - 1);
		pull_lead(board, (int)(2000 + rng_below(&rng, longest_ms - 2000 + 1)));
		poll(NULL, 0, (int)(2000 + rng_below(&rng, longest_ms)));
	}

	/* The match that is under way gets to its end, on every board. */
	static struct accounts accounts[PLAYERS];
	int before = count_fewest(party, accounts);
	int64_t deadline = loop_now_ms() + (int64_t)4 * PROCESS_PATIENCE_MS;
	while (count_fewest(party, accounts) == before) {
		assert_true(loop_now_ms() < deadline && process_running(host));
		poll(NULL, 0, 200);
	}
	read_accounts(host, &accounts[0]);
	int compared = 0;
	for (int i = 1; i < PLAYERS; i++) {
		int count = compare(&accounts[0], &accounts[i]);
		assert_int_not_equal(count, 0);
		compared += count;
	}
	print_message("%d drop-outs, %d matches, %d accounts agree\n", pulls + 1, accounts[0].count,
		      compared);
	for (int i = PLAYERS - 1; i >= 0; i--) {
		assert_int_equal(process_stop(&party->daemons[i], SIGTERM), 0);
	}
	lan_party_destroy(party);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(eight_with_drop_outs_keep_the_same_results),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
