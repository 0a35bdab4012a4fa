# The terminal view loads ncursesw when it is asked for. Only a static program is linked against it.

BUILD_PACKAGES += libncurses-dev

ifeq ($(STATIC),)
PROJECT_LIBS += -ldl
else
PROJECT_FLAGS += -DSTATIC_NCURSES=1
PROJECT_LIBS += $(shell $(PKG_CONFIG) --libs --static ncursesw 2>/dev/null)
endif
