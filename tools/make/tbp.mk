# The Tetris Bot Protocol loads Jansson when it is asked for. Only a static program is linked to it.

BUILD_PACKAGES += libjansson-dev
WITH_JANSSON := $(or $(WITH_JANSSON),$(call found,jansson))
PROJECT_FLAGS += $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags-only-I jansson 2>/dev/null))
LIBRARY_SOURCES := $(filter-out src/platform/tbp/$(if $(call with,JANSSON,1),no_json.c,json.c),$(LIBRARY_SOURCES))

ifneq ($(and $(STATIC),$(call with,JANSSON,1)),)
PROJECT_FLAGS += -DSTATIC_JANSSON=1
PROJECT_LIBS += $(shell $(PKG_CONFIG) --libs --static jansson)
endif
