#include "sdl.h"

#include <dlfcn.h>
#include <linux/input-event-codes.h>

#define LIBRARY "libSDL2-2.0.so.0"

bool sdl_load(struct sdl *sdl, struct text *problem) {
	void *library = dlopen(LIBRARY, RTLD_NOW | RTLD_LOCAL);
	bool whole = library != NULL;
#define SDL_LOOK_UP(name) \
	whole = whole && (*(void **)&sdl->name = dlsym(library, "SDL_" #name)) != NULL;
	SDL_FUNCTIONS(SDL_LOOK_UP)
	if (!whole) {
		text_add(problem, "cannot load SDL2: %s. Install libsdl2-2.0-0.", dlerror());
	}
	return whole;
}

uint16_t sdl_key_code(SDL_Scancode scancode) {
	/* Scancodes are the usages of a USB keyboard, so they come in runs. */
	/* clang-format off */
	static const uint8_t codes[] = {
		[SDL_SCANCODE_A] = KEY_A, KEY_B, KEY_C, KEY_D, KEY_E, KEY_F, KEY_G, KEY_H, KEY_I,
		KEY_J, KEY_K, KEY_L, KEY_M, KEY_N, KEY_O, KEY_P, KEY_Q, KEY_R, KEY_S, KEY_T, KEY_U,
		KEY_V, KEY_W, KEY_X, KEY_Y, KEY_Z,
		[SDL_SCANCODE_1] = KEY_1, KEY_2, KEY_3, KEY_4, KEY_5, KEY_6, KEY_7, KEY_8, KEY_9,
		KEY_0, KEY_ENTER, KEY_ESC, KEY_BACKSPACE, KEY_TAB, KEY_SPACE, KEY_MINUS, KEY_EQUAL,
		KEY_LEFTBRACE, KEY_RIGHTBRACE, KEY_BACKSLASH,
		[SDL_SCANCODE_SEMICOLON] = KEY_SEMICOLON, KEY_APOSTROPHE, KEY_GRAVE, KEY_COMMA,
		KEY_DOT, KEY_SLASH, KEY_CAPSLOCK, KEY_F1, KEY_F2, KEY_F3, KEY_F4, KEY_F5, KEY_F6,
		KEY_F7, KEY_F8, KEY_F9, KEY_F10, KEY_F11, KEY_F12,
		[SDL_SCANCODE_PAUSE] = KEY_PAUSE, KEY_INSERT, KEY_HOME, KEY_PAGEUP, KEY_DELETE,
		KEY_END, KEY_PAGEDOWN, KEY_RIGHT, KEY_LEFT, KEY_DOWN, KEY_UP,
		[SDL_SCANCODE_KP_DIVIDE] = KEY_KPSLASH, KEY_KPASTERISK, KEY_KPMINUS, KEY_KPPLUS,
		KEY_KPENTER, KEY_KP1, KEY_KP2, KEY_KP3, KEY_KP4, KEY_KP5, KEY_KP6, KEY_KP7, KEY_KP8,
		KEY_KP9, KEY_KP0, KEY_KPDOT, KEY_102ND,
		[SDL_SCANCODE_LCTRL] = KEY_LEFTCTRL, KEY_LEFTSHIFT, KEY_LEFTALT, KEY_LEFTMETA,
		KEY_RIGHTCTRL, KEY_RIGHTSHIFT, KEY_RIGHTALT, KEY_RIGHTMETA,
	};
	/* clang-format on */
	return scancode < ARRAY_LENGTH(codes) ? codes[scancode] : 0;
}
