/* How late a frame is at worst, while a port takes 5 s to open and then 5 s to close. */
#include <stdlib.h>

#include "support/bench.h"
#include "support/slow_port.h"

#define FRAMES (5000000 / FRAME_US)

static void measure(const char *figure, const char *port, enum cable_port_state state) {
	slow.latest_us = 0;
	slow_port_hold(port, FRAMES);
	slow.holding = false;
	SLOW_PORT_AWAIT(!slow.held && slow_port_is(state));
	bench_row(figure, "at most 20 ms", "%.1f ms", (double)slow.latest_us / 1000);
}

int main(void) {
	slow_port_init();
	measure("Latest frame, while a port takes 5 s to open", slow.pty.path, PORT_OPEN);
	measure("Latest frame, while a port takes 5 s to close", "off", PORT_OFF);
	slow_port_finish();
	return EXIT_SUCCESS;
}
