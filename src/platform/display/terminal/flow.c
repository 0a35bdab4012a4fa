#include "flow.h"

#include "baudcade/base/util.h"

/* How old the picture may grow by waiting in queues. */
#define QUEUE_US 100000
#define WINDOW_FIRST 2048

void flow_init(struct flow *flow) {
	*flow = (struct flow){.window = WINDOW_FIRST, .least_delay_us = TIME_NEVER};
}

size_t flow_room(const struct flow *flow) {
	int64_t room = flow->window - (flow->sent - flow->received);
	return flow->outstanding < FLOW_MARKS ? (size_t)MAX(room, 0) : 0;
}

void flow_send(struct flow *flow, size_t bytes) {
	flow->sent += (int64_t)bytes;
}

int flow_mark(struct flow *flow, int64_t now_us) {
	if (flow->sent > flow->marks[flow->latest].offset && flow->outstanding < FLOW_MARKS) {
		flow->latest = (flow->latest + 1) % FLOW_MARKS;
		flow->outstanding++;
		flow->marks[flow->latest] =
			(struct flow_mark){now_us, flow->sent, flow->sent - flow->received};
	}
	return flow->latest;
}

static void adjust_window(struct flow *flow, int64_t in_flight, int64_t delay_us) {
	flow->least_delay_us = MIN(flow->least_delay_us, delay_us);
	int64_t allowed_us = flow->least_delay_us + QUEUE_US;
	int64_t fitting = in_flight * allowed_us / delay_us;
	/* A quick answer to a few bytes is no reason to shrink, and one late answer only to halve.
	 */
	int64_t window = delay_us > allowed_us ? CLAMP(fitting, flow->window / 2, flow->window)
					       : CLAMP(fitting, flow->window, flow->window * 2);
	/* No queue explains a delay at the smallest window: the route has become longer. */
	if (window < FLOW_WINDOW_MIN && in_flight <= FLOW_WINDOW_MIN) {
		flow->least_delay_us = delay_us;
	}
	flow->window = CLAMP(window, FLOW_WINDOW_MIN, FLOW_WINDOW_MAX);
}

void flow_acknowledge(struct flow *flow, int mark, int64_t now_us) {
	if (mark < 0 || mark >= FLOW_MARKS) {
		return;
	}
	int newer = (flow->latest - mark + FLOW_MARKS) % FLOW_MARKS;
	if (newer < flow->outstanding) {
		const struct flow_mark *arrived = &flow->marks[mark];
		flow->outstanding = newer;
		flow->received = arrived->offset;
		adjust_window(flow, arrived->in_flight, MAX(now_us - arrived->time_us, 1));
	}
}
