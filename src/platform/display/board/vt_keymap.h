/*
 * The keyboard's layout on a board. evdev reports only where a key is, so what is printed on it
 * comes from the kernel's keymap, which loadkeys and console-setup fill in.
 */
#ifndef PLATFORM_DISPLAY_VT_KEYMAP_H
#define PLATFORM_DISPLAY_VT_KEYMAP_H

#include "../backend.h"

/* Reads it through the virtual terminal on standard input, and passes it to the host. */
void vt_keymap_report(struct display *display);

/* The character of an entry as KDGKBENT returns it, as INPUT_LAYOUT has it, or 0. */
uint32_t vt_keymap_character(uint16_t entry);

#endif
