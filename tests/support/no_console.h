/*
 * Proves that a program has linked no screens, settings, input or console. A weak reference pulls
 * nothing out of the library, so it stays NULL unless something else has needed that module.
 */
#ifndef TESTS_SUPPORT_NO_CONSOLE_H
#define TESTS_SUPPORT_NO_CONSOLE_H

#include "baudcade/console/console.h"
#include "baudcade/ui/widgets.h"

#pragma weak console_init
#pragma weak controls_init
#pragma weak screen_open
#pragma weak settings_number
#pragma weak ui_notify
#pragma weak ui_page

static inline bool links_no_console(void) {
	return console_init == NULL && controls_init == NULL && screen_open == NULL &&
	       settings_number == NULL && ui_notify == NULL && ui_page == NULL;
}

#endif
