#include "vt.h"

#include <errno.h>
#include <linux/kd.h>
#include <linux/keyboard.h>
#include <linux/major.h>
#include <linux/vt.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "baudcade/base/keys.h"
#include "baudcade/platform/log.h"
#include "baudcade/platform/signals.h"

#define SIGNAL_RELEASE SIGUSR1
#define SIGNAL_ACQUIRE SIGUSR2

int vt_number(void) {
	/* Unlike fstat(), this sees through /dev/console and /dev/tty. */
	unsigned device;
	if (!isatty(STDIN_FILENO) || ioctl(STDIN_FILENO, TIOCGDEV, &device) != 0) {
		return 0;
	}
	return major(device) == TTY_MAJOR && minor(device) <= MAX_NR_CONSOLES ? (int)minor(device)
									      : 0;
}

static enum vt_state ask_state(void) {
	struct vt_stat terminals;
	bool showing = ioctl(STDIN_FILENO, VT_GETSTATE, &terminals) == 0 &&
		       terminals.v_active == vt_number();
	return showing ? VT_SHOWING : VT_AWAY;
}

/* Waiting signals come in order of number, not of time, so the kernel is asked how things stand. */
static void on_signal(void *context, uint32_t events) {
	(void)events;
	struct vt *vt = context;
	bool leaving = vt->state == VT_LEAVING;
	for (int number; (number = signals_next(&vt->signals)) != 0;) {
		leaving |= number == SIGNAL_RELEASE;
	}
	vt->state = leaving ? VT_LEAVING : ask_state();
	vt->changed(vt->context);
}

/* For a keyboard that could not be grabbed. Ctrl+C still ends the game, but nothing suspends it. */
static void silence(const struct termios *saved) {
	struct termios quiet = *saved;
	quiet.c_lflag &= ~(tcflag_t)(ECHO | ICANON);
	quiet.c_iflag &= ~(tcflag_t)IXON;
	quiet.c_cc[VSUSP] = _POSIX_VDISABLE;
	quiet.c_cc[VQUIT] = _POSIX_VDISABLE;
	tcsetattr(STDIN_FILENO, TCSANOW, &quiet);
}

bool vt_init(struct vt *vt, struct loop *loop, void (*changed)(void *context), void *context) {
	*vt = (struct vt){.loop = loop,
			  .changed = changed,
			  .context = context,
			  .signals = {-1, on_signal, vt}};
	struct vt_mode mode = {
		.mode = VT_PROCESS, .relsig = SIGNAL_RELEASE, .acqsig = SIGNAL_ACQUIRE};
	if (!signals_watch(loop, &vt->signals, (const int[]){SIGNAL_RELEASE, SIGNAL_ACQUIRE, 0}) ||
	    tcgetattr(STDIN_FILENO, &vt->saved) != 0 ||
	    ioctl(STDIN_FILENO, VT_SETMODE, &mode) != 0) {
		log_error("/dev/tty%d: cannot take it over: %s. Start from a login on it, or as "
			  "the service.",
			  vt_number(), strerror(errno));
		signals_unwatch(loop, &vt->signals);
		return false;
	}
	ioctl(STDIN_FILENO, KDSETMODE, KD_GRAPHICS);
	silence(&vt->saved);
	vt->state = ask_state();
	return true;
}

void vt_finish(struct vt *vt) {
	vt_let_go(vt);
	tcflush(STDIN_FILENO, TCIFLUSH);
	tcsetattr(STDIN_FILENO, TCSANOW, &vt->saved);
	/* Not what we found, which a killed game may have left behind. */
	ioctl(STDIN_FILENO, KDSETMODE, KD_TEXT);
	ioctl(STDIN_FILENO, VT_SETMODE, &(struct vt_mode){.mode = VT_AUTO});
	signals_unwatch(vt->loop, &vt->signals);
}

void vt_let_go(struct vt *vt) {
	if (vt->state == VT_LEAVING) {
		/* This fails if no switch was under way after all, and then we still show. */
		ioctl(STDIN_FILENO, VT_RELDISP, 1);
		vt->state = ask_state();
	}
}

void vt_switch(int number) {
	if (ioctl(STDIN_FILENO, VT_ACTIVATE, number) != 0) {
		log_error("cannot switch to /dev/tty%d: %s. Try 'chvt %d' as root.", number,
			  strerror(errno), number);
	}
}

/* An entry is a type and a value, or a Unicode character with these bits inverted. */
#define UNICODE_BITS 0xf000

/* The accents of KT_DEAD, in its order. KT_DEAD2 names one by its own character. */
static const char dead_characters[] = "`'^~\",";
static const uint16_t combining_accents[] = {0x300, 0x301, 0x302, 0x303, 0x308, 0x327};

uint32_t vt_keymap_character(uint16_t entry) {
	if ((entry & UNICODE_BITS) != 0) {
		return entry ^ UNICODE_BITS;
	}
	size_t value = KVAL(entry);
	if (KTYP(entry) == KT_LATIN || KTYP(entry) == KT_LETTER) {
		return (uint32_t)value;
	}
	if (KTYP(entry) == KT_DEAD2) {
		value = (size_t)(strchrnul(dead_characters, (int)value) - dead_characters);
	}
	bool dead = KTYP(entry) == KT_DEAD || KTYP(entry) == KT_DEAD2;
	return dead && value < ARRAY_LENGTH(combining_accents) ? combining_accents[value] : 0;
}

void vt_keymap_report(struct display *display) {
	static const uint8_t tables[INPUT_LEVELS] = {
		[INPUT_PLAIN] = 0, [INPUT_SHIFT] = 1 << KG_SHIFT, [INPUT_ALTGR] = 1 << KG_ALTGR};
	for (uint8_t code = 1; code < KEYS_CODES; code++) {
		for (enum input_level level = 0; level < INPUT_LEVELS; level++) {
			struct kbentry entry = {.kb_table = tables[level], .kb_index = code};
			if (ioctl(STDIN_FILENO, KDGKBENT, &entry) != 0) {
				return;
			}
			display_key_legend(display, code, level,
					   vt_keymap_character(entry.kb_value));
		}
	}
}
