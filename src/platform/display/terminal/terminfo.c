#include "terminfo.h"

#include <dlfcn.h>
#include <linux/input-event-codes.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>
#include <unistd.h>

#include "../surroundings.h"

#define LIBRARY "libncursesw.so.6"
#define FUNCTIONS(each)                                                                   \
	each(del_curterm) each(set_curterm) each(setupterm) each(tigetnum) each(tigetstr) \
		each(tiparm) each(tputs)

#define XTERM_COLOURS 256
#define DIRECT_RGB "%p1%{65536}%/%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%dm"

#define FUNCTION_KEYS 12

static struct {
#define MEMBER(name) __typeof__(name) *(name);
	FUNCTIONS(MEMBER)
} library;

/* tputs() passes its callback no context. */
static struct {
	char bytes[64];
	size_t length;
} expansion;

static const struct {
	const char *name;
	const char *xterm;
} capabilities[CAPABILITIES] = {
	[CAP_SCREEN_ENTER] = {"smcup", "\033[?1049h"},
	[CAP_SCREEN_LEAVE] = {"rmcup", "\033[?1049l"},
	[CAP_CURSOR_HIDE] = {"civis", "\033[?25l"},
	[CAP_CURSOR_SHOW] = {"cnorm", "\033[?25h"},
	[CAP_WRAP_OFF] = {"rmam", "\033[?7l"},
	[CAP_WRAP_ON] = {"smam", "\033[?7h"},
	[CAP_KEYPAD_ON] = {"smkx"},
	[CAP_KEYPAD_OFF] = {"rmkx"},
	[CAP_CLEAR] = {"clear", "\033[H\033[2J"},
	[CAP_PLAIN] = {"sgr0", "\033[m"},
	[CAP_REVERSE] = {"rev"},
	[CAP_ASK_POSITION] = {"u7", "\033[6n"},
	[CAP_ASK_IDENTITY] = {"u9", "\033[c"},
	[CAP_MOVE] = {"cup", "\033[%i%p1%d;%p2%dH"},
	[CAP_INK] = {"setaf", "\033[38;5;%p1%dm"},
	[CAP_PAPER] = {"setab", "\033[48;5;%p1%dm"},
};

/* Each key alone, then with Shift. That name with a 5 or a 6 is the key with Ctrl, or with both. */
static const struct {
	const char *alone, *shifted;
	uint16_t code;
} keys[] = {
	{"kcub1", "kLFT", KEY_LEFT},   {"kcuf1", "kRIT", KEY_RIGHT}, {"kcuu1", "kUP", KEY_UP},
	{"kcud1", "kDN", KEY_DOWN},    {"khome", "kHOM", KEY_HOME},  {"kend", "kEND", KEY_END},
	{"kich1", "kIC", KEY_INSERT},  {"kdch1", "kDC", KEY_DELETE}, {"kpp", "kPRV", KEY_PAGEUP},
	{"knp", "kNXT", KEY_PAGEDOWN}, {"kcbt", "kcbt2", KEY_TAB},
};

bool terminfo_load(struct text *problem) {
#ifdef STATIC_NCURSES
	(void)problem;
#define LINK(name) library.name = name;
	FUNCTIONS(LINK)
	return true;
#else
	void *handle = dlopen(LIBRARY, RTLD_LAZY | RTLD_LOCAL);
	bool whole = handle != NULL;
#define LOOK_UP(name) whole = whole && (*(void **)&library.name = dlsym(handle, #name)) != NULL;
	FUNCTIONS(LOOK_UP)
	if (!whole) {
		text_add(problem, "cannot load ncursesw: %s. Install libncursesw6.", dlerror());
	}
	return whole;
#endif
}

/* For a name that the entry does not define as a string, tigetstr() gives -1. */
static const char *string_named(const char *name) {
	const char *string = library.tigetstr(name);
	return (intptr_t)string == -1 ? NULL : string;
}

static void add_key(struct terminfo *terminfo, const char *name, uint16_t code) {
	const char *sequence = string_named(name);
	if (sequence != NULL && sequence[0] == '\033' && terminfo->key_count < TERMINFO_KEYS_MAX) {
		terminfo->keys[terminfo->key_count++] = (struct terminfo_key){sequence, code};
	}
}

static void read_keys(struct terminfo *terminfo) {
	char name[16];
	for (size_t i = 0; i < ARRAY_LENGTH(keys); i++) {
		add_key(terminfo, keys[i].alone, keys[i].code);
		for (const char *const *ending = (const char *const[]){"", "5", "6", NULL};
		     *ending != NULL; ending++) {
			TEXT_SET(name, "%s%s", keys[i].shifted, *ending);
			add_key(terminfo, name, keys[i].code);
		}
	}
	for (int number = 1; number <= FUNCTION_KEYS; number++) {
		TEXT_SET(name, "kf%d", number);
		add_key(terminfo, name,
			(uint16_t)(number <= 10 ? KEY_F1 + number - 1 : KEY_F11 + number - 11));
	}
}

/* GNU screen hands on the COLORTERM of the terminal round it, and cannot show such colours. */
static bool promises_direct_colour(void) {
	const char *promise = getenv("COLORTERM");
	const char *name = getenv("TERM");
	bool in_screen = surroundings_have("STY") ||
			 (name != NULL && strncmp(name, "screen", strlen("screen")) == 0);
	return promise != NULL && !in_screen &&
	       (text_equal(promise, "truecolor") || text_equal(promise, "24bit"));
}

void terminfo_init(struct terminfo *terminfo) {
	/* xterm, PuTTY and containers all give the plain name, whose entry has only 8 colours. */
	const char *name = getenv("TERM");
	name = name != NULL && strcmp(name, "xterm") == 0 ? "xterm-256color" : name;
	int status;
	library.del_curterm(library.set_curterm(NULL));
	bool known = library.setupterm(name, STDOUT_FILENO, &status) == 0 &&
		     string_named(capabilities[CAP_MOVE].name) != NULL;
	*terminfo = (struct terminfo){.colours = XTERM_COLOURS};
	for (int i = 0; i < CAPABILITIES; i++) {
		terminfo->strings[i] =
			known ? string_named(capabilities[i].name) : capabilities[i].xterm;
	}
	if (known) {
		bool has_colours = terminfo->strings[CAP_INK] && terminfo->strings[CAP_PAPER];
		terminfo->colours = has_colours ? library.tigetnum("colors") : 0;
		read_keys(terminfo);
	}
	terminfo->is_ansi = strncmp(terminfo->strings[CAP_MOVE], "\033[", 2) == 0;
	if (terminfo->colours > 0 && promises_direct_colour()) {
		terminfo->colours = TERMINFO_DIRECT_COLOURS;
		terminfo->strings[CAP_INK] = "\033[38;2;" DIRECT_RGB;
		terminfo->strings[CAP_PAPER] = "\033[48;2;" DIRECT_RGB;
	}
}

/* Zeros are padding, which only printers and the slowest of glass terminals need. */
static int add_byte(int byte) {
	if (byte != '\0' && expansion.length < sizeof(expansion.bytes)) {
		expansion.bytes[expansion.length++] = (char)byte;
	}
	return byte;
}

static void add_string(const char *string, struct text *out) {
	if (string != NULL) {
		expansion.length = 0;
		library.tputs(string, 1, add_byte);
		text_add(out, "%.*s", (int)expansion.length, expansion.bytes);
	}
}

void terminfo_add(const struct terminfo *terminfo, enum capability capability, struct text *out) {
	add_string(terminfo->strings[capability], out);
}

void terminfo_add_move(const struct terminfo *terminfo, int row, int column, struct text *out) {
	add_string(library.tiparm(terminfo->strings[CAP_MOVE], row, column), out);
}

void terminfo_add_colour(const struct terminfo *terminfo, enum capability ink_or_paper, int colour,
			 struct text *out) {
	add_string(library.tiparm(terminfo->strings[ink_or_paper], colour), out);
}
