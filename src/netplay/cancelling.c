#include "baudcade/netplay/cancelling.h"

#include "baudcade/base/util.h"

uint16_t cancelling_send(struct cancelling *cancelling, uint8_t rows) {
	cancelling->sent++;
	cancelling->rows[cancelling->sent % CANCELLING_KEPT] = rows;
	return cancelling->sent;
}

uint8_t cancelling_receive(struct cancelling *cancelling, uint8_t rows, uint16_t seen) {
	int unseen = MIN((uint16_t)(cancelling->sent - seen), CANCELLING_KEPT);
	for (int age = unseen - 1; age >= 0; age--) {
		uint8_t *ours =
			&cancelling->rows[(uint16_t)(cancelling->sent - age) % CANCELLING_KEPT];
		uint8_t cancelled = MIN(*ours, rows);
		*ours -= cancelled;
		rows -= cancelled;
	}
	return rows;
}
