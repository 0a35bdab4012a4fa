/*
 * How much may be on its way to the terminal. A pseudo-terminal queues some 18 kB and SSH 2 MB,
 * which on a slow link is seconds or minutes of old pictures. So the output carries marks, and the
 * time that each takes to be acknowledged sets a window, as in TCP Vegas: what the link carries in
 * its shortest round trip and a tenth of a second more.
 */
#ifndef PLATFORM_DISPLAY_FLOW_H
#define PLATFORM_DISPLAY_FLOW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FLOW_MARKS 64
#define FLOW_WINDOW_MIN 512
#define FLOW_WINDOW_MAX 65536

struct flow_mark {
	int64_t time_us;
	int64_t offset;    /* of its end, in all that was sent */
	int64_t in_flight; /* bytes, when it was sent */
};

struct flow {
	int64_t sent, received; /* bytes */
	int64_t window;
	int64_t least_delay_us;
	int latest;      /* the number of the newest mark */
	int outstanding; /* how many, up to that one, are not acknowledged */
	struct flow_mark marks[FLOW_MARKS];
};

void flow_init(struct flow *flow);

/* How many more bytes may be sent now. */
size_t flow_room(const struct flow *flow);

void flow_send(struct flow *flow, size_t bytes);

/*
 * Marks the end of what was sent, and returns the mark's number, below FLOW_MARKS. If nothing has
 * been sent since the latest mark, or none is free, that is the latest one again.
 */
int flow_mark(struct flow *flow, int64_t now_us);

/* All up to this mark has arrived. A number that is not outstanding is ignored. */
void flow_acknowledge(struct flow *flow, int mark, int64_t now_us);

#endif
