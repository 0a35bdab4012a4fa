/* --cpu tbp:COMMAND: an outside bot in the computer's seat. A worker does all the waiting for it.
 */
#ifndef OUTSIDE_CPU_H
#define OUTSIDE_CPU_H

#include "baudcade/console/console.h"
#include "baudcade/games/rivals.h"
#include "baudcade/platform/loop.h"

struct outside_cpu;

/* It goes by the name of its program. */
void outside_cpu_describe(const char *command, struct outside_rival *rival);

/* Starts the bot. Returns NULL, having logged why. */
struct outside_cpu *outside_cpu_create(struct loop *loop, struct console *console,
				       const char *command);

/* Takes NULL. */
void outside_cpu_destroy(struct outside_cpu *cpu);

/* Call after each console_advance(). Returns true if it changed the picture. Takes NULL. */
bool outside_cpu_follow(struct outside_cpu *cpu);

#endif
