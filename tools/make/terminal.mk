# The terminal view loads ncursesw when it is asked for. Only a static program is linked against it.

BUILD_PACKAGES += libncurses-dev
WITH_NCURSES := $(or $(WITH_NCURSES),$(call found,ncursesw))
PROJECT_FLAGS += $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags-only-I ncursesw 2>/dev/null))
NOT_BUILT := src/platform/display/$(if $(call with,NCURSES,1),no_terminal.c,terminal/%)
LIBRARY_SOURCES := $(filter-out $(NOT_BUILT),$(LIBRARY_SOURCES))

ifeq ($(STATIC),)
PROJECT_LIBS += -ldl
else
PROJECT_FLAGS += -DSTATIC_NCURSES=1
PROJECT_LIBS += $(shell $(PKG_CONFIG) --libs --static ncursesw 2>/dev/null)
endif
