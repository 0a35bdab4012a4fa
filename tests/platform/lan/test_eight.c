/* Eight real daemons, each in a network namespace that loses packets, play a match to its end. */
#include "support/lan_party.h"
#include "support/test.h"

#define PLAYERS 8
#define LOSS_PERCENT 5

/* The shortest matches are those of the best bots, with no cancelling. */
#define PLAYER "--play stack:lan --bot 5 --matches 1"

TEST(eight_find_the_room_and_agree_on_attacks_and_places) {
	struct lan_party *party = lan_party_create(PLAYERS);
	if (party == NULL) {
		skip();
		return;
	}
	for (int board = PLAYERS; board >= 1; board--) {
		netns_enter(board);
		netns_lose(LOSS_PERCENT);
		lan_party_start(party, board,
				board == 1 ? PLAYER " --host 8 --rules classic --seed 2" : PLAYER);
	}
	struct process *host = &party->daemons[0];
	int64_t sent = 0;
	int64_t received = 0;
	int64_t winners = 0;
	for (int i = 0; i < PLAYERS; i++) {
		struct process *daemon = &party->daemons[i];
		assert_int_equal(process_wait(daemon), 0);
		if (strstr(daemon->err, "error") != NULL) {
			fail_msg("P%d: %s", i + 1, daemon->err);
		}
		assert_string_equal(process_value(daemon, "peer"), "lan");
		assert_string_equal(process_value(daemon, "places"), process_value(host, "places"));
		assert_null(strchr(process_value(daemon, "places"), '0'));
		winners += process_number(daemon, "place") == 1;
		sent += process_number(daemon, "rows_sent");
		received += process_number(daemon, "rows_received");
		netns_enter(i + 1);
		assert_int_not_equal(netns_lost(), 0);
	}
	assert_int_not_equal(winners, 0);
	assert_true(sent > 20);
	assert_int_equal(sent, received);
	lan_party_destroy(party);
}

int main(void) {
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(eight_find_the_room_and_agree_on_attacks_and_places),
	};
	return cmocka_run_group_tests(tests, NULL, NULL);
}
