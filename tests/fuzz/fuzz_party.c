/* Any bytes as a party's file: what is accepted is written back the same, and can be finished. */
#include <stdlib.h>
#include <string.h>

#include "baudcade/saves/party_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
	static struct party party, copy;
	static char chars[PARTY_FILE_SIZE];
	TEXT_SET(chars, "%.*s", (int)size, size > 0 ? (const char *)bytes : "");
	if (!party_read(&party, chars)) {
		return 0;
	}
	struct text text = TEXT_IN(chars);
	party_write(&party, &text);
	if (!party_read(&copy, chars) || copy.event_count != party.event_count ||
	    memcmp(copy.events, party.events, (size_t)copy.event_count * sizeof(copy.events[0])) !=
		    0) {
		abort();
	}
	party_undo(&party);
	while (party_apply(&party, (struct party_event){PARTY_WON, party.event_count % 3 == 0})) {
	}
	uint8_t order[PARTY_ENTRANTS_MAX];
	party_rank(&party, order);
	if (party_place(&party, order[0]) != 1) {
		abort();
	}
	return 0;
}
