/* Shells and mines, and what they do to tanks, brick and the base. */
#ifndef GAMES_TANKS_WEAPONS_H
#define GAMES_TANKS_WEAPONS_H

#include "state.h"

/* The earliest that a tank could fire. It may be past. */
int64_t weapons_ready_at(const struct tanks *tanks, int tank);

/* Fires, if the tank can. */
void weapons_fire(const struct moment *moment, int index);

/* Every hit of this millisecond is judged before any takes effect. */
void weapons_land_hits(const struct moment *moment);

/* One tank's shells that meet a wall now, its mines whose time is up, and its reloading. */
void weapons_run_timers(const struct moment *moment, int index);

/* Sets off any rival's mine on the tile that a tank has reached. */
void weapons_tread(const struct moment *moment, int tank);

/* When the weapons next do anything, if that is before `until`. No tank may change course by then.
 */
int64_t weapons_deadline(const struct tanks *tanks, int64_t now, int64_t until);

#endif
