/*
 * The virtual terminal on standard input, and no other: no cursor or text over the game, and a say
 * in when the monitor is handed on. The keyboard's mode is left alone, because it would outlive a
 * crash; evdev's grabs keep keys from the shell.
 */
#ifndef PLATFORM_DISPLAY_VT_H
#define PLATFORM_DISPLAY_VT_H

#include <termios.h>

#include "../backend.h"

enum vt_state {
	VT_AWAY,
	VT_SHOWING,
	VT_LEAVING, /* the kernel waits for vt_let_go() */
};

struct vt {
	struct loop *loop;
	void (*changed)(void *context);
	void *context;
	struct loop_watch signals;
	struct termios saved;
	enum vt_state state;
};

/* The number of the virtual terminal on standard input, or 0 if that is something else. */
int vt_number(void);

/* Returns false, having logged why and changed nothing. */
bool vt_init(struct vt *vt, struct loop *loop, void (*changed)(void *context), void *context);

/* Gives the text console back, without the keys that were typed meanwhile. */
void vt_finish(struct vt *vt);

void vt_let_go(struct vt *vt);

/* Asks the kernel to show another terminal. */
void vt_switch(int number);

/*
 * evdev reports only where a key is, so what is printed on it comes from the kernel's keymap, which
 * loadkeys and console-setup fill in. This reads that through the terminal, and tells the host.
 */
void vt_keymap_report(struct display *display);

/* The character of an entry as KDGKBENT returns it, as INPUT_LAYOUT has it, or 0. */
uint32_t vt_keymap_character(uint16_t entry);

#endif
