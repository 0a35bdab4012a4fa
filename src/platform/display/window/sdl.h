/*
 * SDL2, loaded only when a window is wanted. Linked in the usual way, it would bring some forty
 * libraries into every start on every display.
 */
#ifndef PLATFORM_DISPLAY_SDL_H
#define PLATFORM_DISPLAY_SDL_H

#include <SDL.h>

#include "baudcade/base/text.h"

/* clang-format off */
#define SDL_FUNCTIONS(each) \
	each(CreateWindow) each(GetCurrentVideoDriver) each(GetError) \
	each(GetDisplayUsableBounds) each(GetWindowFlags) each(GetWindowSurface) each(Init) \
	each(PushEvent) each(Quit) each(SetHint) each(SetWindowFullscreen) \
	each(SetWindowMinimumSize) each(StopTextInput) each(UpdateWindowSurfaceRects) \
	each(TLSCleanup) each(WaitEvent) each(GetKeyFromScancode) each(PeepEvents) \
	each(StartTextInput)
/* clang-format on */

struct sdl {
#define SDL_MEMBER(name) __typeof__(SDL_##name) *(name);
	SDL_FUNCTIONS(SDL_MEMBER)
};

/* The library stays loaded. On failure this adds the cause and the remedy to `problem`. */
bool sdl_load(struct sdl *sdl, struct text *problem);

/* evdev's code for the key in that place, or 0. */
uint16_t sdl_key_code(SDL_Scancode scancode);

#endif
