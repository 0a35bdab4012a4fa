/*
 * The numbered attacks between a seat here and a seat on another console. Attacks that pass each
 * other on the wire cancel, and by these rules both ends cancel the same rows.
 */
#ifndef BAUDCADE_NETPLAY_CROSSING_H
#define BAUDCADE_NETPLAY_CROSSING_H

#include <stdint.h>

/* Far more than can be sent in the time that it takes to notice a silent peer. */
#define CROSSING_KEPT 64

/* Starts zeroed. Numbers start at 1 and wrap round. */
struct crossing {
	uint16_t sent;               /* the number of our last attack */
	uint16_t applied;            /* ...and of the peer's */
	uint8_t rows[CROSSING_KEPT]; /* not yet cancelled, of our latest, by number */
};

/* Numbers an attack of ours. It carries crossing->applied with it. */
uint16_t crossing_send(struct crossing *crossing, uint8_t rows);

/*
 * Cancels an attack against those of ours that its sender had not seen, which are the ones after
 * number `seen`. Returns the rows that remain.
 */
uint8_t crossing_cancel(struct crossing *crossing, uint8_t rows, uint16_t seen);

#endif
