#include "baudcade/netplay/crossing.h"

#include "baudcade/base/util.h"

uint16_t crossing_send(struct crossing *crossing, uint8_t rows) {
	crossing->sent++;
	crossing->rows[crossing->sent % CROSSING_KEPT] = rows;
	return crossing->sent;
}

uint8_t crossing_cancel(struct crossing *crossing, uint8_t rows, uint16_t seen) {
	int unseen = MIN((uint16_t)(crossing->sent - seen), CROSSING_KEPT);
	for (int age = unseen - 1; age >= 0; age--) {
		uint8_t *ours = &crossing->rows[(uint16_t)(crossing->sent - age) % CROSSING_KEPT];
		uint8_t cancelled = MIN(*ours, rows);
		*ours -= cancelled;
		rows -= cancelled;
	}
	return rows;
}
