/* The half of the link that decides what goes onto the wire next. */
#ifndef LINK_SENDER_H
#define LINK_SENDER_H

#include "baudcade/link/link.h"

/* Marks the packets from one session number to another. The way back never has the same tag. */
uint16_t sender_tag(uint32_t from, uint32_t to);

/* Hands over all that is due and that the line has room for. */
void sender_run(struct link *link);
int64_t sender_deadline(const struct link *link);

#endif
