/*
 * In-flight cancelling, between a seat here and a seat on another console. Attacks are numbered,
 * and those that pass each other on the wire cancel: by these rules both ends cancel the same rows.
 */
#ifndef BAUDCADE_NETPLAY_CANCELLING_H
#define BAUDCADE_NETPLAY_CANCELLING_H

#include <stdint.h>

/* Far more than can be sent in the time that it takes to notice a silent peer. */
#define CANCELLING_KEPT 64

/* Starts zeroed. Numbers start at 1 and wrap round. */
struct cancelling {
	uint16_t sent;                 /* the number of our last attack */
	uint16_t applied;              /* ...and of the peer's */
	uint8_t rows[CANCELLING_KEPT]; /* not yet cancelled, of our latest, by number */
};

/* Numbers an attack of ours. It carries cancelling->applied with it. */
uint16_t cancelling_send(struct cancelling *cancelling, uint8_t rows);

/*
 * Cancels an attack against those of ours that its sender had not seen, which are the ones after
 * number `seen`. Returns the rows that remain.
 */
uint8_t cancelling_receive(struct cancelling *cancelling, uint8_t rows, uint16_t seen);

#endif
