/* "Check this board": the findings, a row to each, and all there is to say of the chosen one. */
#ifndef BAUDCADE_UI_DOCTOR_SCREEN_H
#define BAUDCADE_UI_DOCTOR_SCREEN_H

#include "baudcade/base/report.h"
#include "baudcade/ui/ui.h"

/* The room for the chosen finding and its remedy. */
#define DOCTOR_DETAIL_COLUMNS 58
#define DOCTOR_DETAIL_ROWS 10

extern const struct screen doctor_screen;

/* The player is waiting for a fresh report. This stays true until one is shown. */
bool doctor_screen_is_waiting(const struct ui *ui);
void doctor_screen_show(struct ui *ui, const struct report *report);

#endif
