/* Messages that are shown over any screen, one after another. */
#ifndef BAUDCADE_UI_NOTICES_H
#define BAUDCADE_UI_NOTICES_H

#include "baudcade/gfx/draw.h"

#define NOTICES_MAX 4
#define NOTICE_SIZE 232

struct notices {
	int count;
	int64_t until; /* when the first makes way */
	char texts[NOTICES_MAX][NOTICE_SIZE];
};

/* One that is waiting already, or finds no room, is dropped. */
void notices_add(struct notices *notices, int64_t now, const char *text);

void notices_tick(struct notices *notices, int64_t now);
int64_t notices_deadline(const struct notices *notices);
void notices_draw(const struct notices *notices, struct draw_list *list);

#endif
