/* The screens as one whole, for the console to drive: controls and time in, a picture out. */
#ifndef BAUDCADE_UI_FRONTEND_H
#define BAUDCADE_UI_FRONTEND_H

#include "baudcade/ui/ui.h"

/* Opens the title screen, and over it whatever the options, the settings or a power cut ask for. */
void frontend_start(struct ui *ui);

void frontend_control(struct ui *ui, const struct control *control);

/* Follows whatever has just happened. Returns when it next needs to, which may be TIME_NEVER. */
int64_t frontend_tick(struct ui *ui);

void frontend_draw(const struct ui *ui, struct draw_list *list);

/* A person here is playing a game that can be paused. */
bool frontend_can_pause(const struct ui *ui);

#endif
