# The window loads SDL2 when it is asked for, so the program is never linked against it.

ifeq ($(WITH_SDL2),1)
PROJECT_LIBS := $(filter-out -lSDL2,$(PROJECT_LIBS)) -ldl
else
LIBRARY_SOURCES := $(filter-out src/platform/display/window/%,$(LIBRARY_SOURCES))
endif
