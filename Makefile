# `make help` lists the targets. Sources, tests, benchmarks and fuzzers are found by name, so a new
# file needs no line here. Everything but the program itself is in tools/make.

VERSION := 0.2.0
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= $(firstword $(shell command -v $(CROSS_COMPILE)pkg-config) pkg-config)
ifeq ($(origin CC),default)
CC := $(if $(CROSS_COMPILE),$(CROSS_COMPILE)gcc,cc)
endif
ifeq ($(origin AR),default)
AR := $(CROSS_COMPILE)ar
endif

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:

find = $(sort $(shell find $(1) -name '$(2)' 2>/dev/null))
found = $(shell $(PKG_CONFIG) --exists $(1) 2>/dev/null && echo 1 || echo 0)
# For a target that installs packages first: only a new make sees the libraries that came.
AGAIN = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))
# V=1 shows the commands.
Q := $(if $(V),,@)

PROGRAM_SOURCES := $(wildcard src/*.c)
LIBRARY_SOURCES := $(filter-out $(PROGRAM_SOURCES),$(call find,src,*.c))

# Each of these is built in if it is there. WITH_ALSA=0 leaves it out, and WITH_ALSA=1 insists.
# Debian has no static alsa-lib, and a static program cannot load SDL2.
WITH_ALSA := $(or $(WITH_ALSA),$(if $(STATIC),0),$(call found,alsa))
WITH_ENET := $(or $(WITH_ENET),$(call found,libenet))
WITH_SDL2 := $(or $(WITH_SDL2),$(if $(STATIC),0),$(call found,sdl2))
with = $(if $(filter 1,$(WITH_$(1))),$(2))

LIBRARIES := libdrm libevdev libserialport inih libpng \
	$(call with,ALSA,alsa) $(call with,ENET,libenet) $(call with,SDL2,sdl2)
BUILD_PACKAGES := gcc libc6-dev pkgconf libdrm-dev libevdev-dev libserialport-dev libinih-dev \
	libpng-dev libasound2-dev libenet-dev $(call with,SDL2,libsdl2-dev)

WERROR ?= -Werror
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
	-Wformat=2 -Wno-format-nonliteral -Wno-missing-field-initializers -Wundef -Wwrite-strings $(WERROR)
PROJECT_FLAGS := -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -pthread $(WARNINGS) \
	-Iinclude -Itests -I$(BUILD)/gen -DBAUDCADE_VERSION='"$(VERSION)"' \
	$(foreach name,ALSA ENET SDL2,$(call with,$(name),-DHAVE_$(name)=1)) \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(LIBRARIES) 2>/dev/null))
PROJECT_LIBS := -pthread -Wl,--as-needed $(if $(STATIC),-static) \
	$(shell $(PKG_CONFIG) --libs $(if $(STATIC),--static) $(LIBRARIES) 2>/dev/null)

all: $(BUILD)/baudcade ## Build build/baudcade

$(BUILD)/baudcade: $(BUILD)/opt/baudcade
	$(Q)cp -f $< $@
	@echo "Built $@"

setup: ## Install the packages that the build needs
	@tools/need-packages $(BUILD_PACKAGES) $(if $(DISPLAY)$(WAYLAND_DISPLAY),libsdl2-dev)

run: setup ## Set up, build and play; ARGS='...' passes options
	@$(MAKE) $(AGAIN) all
	@tools/play $(BUILD)/baudcade $(BUILD)/demo $(ARGS)

clean: ## Remove everything that was built
	rm -rf $(BUILD)

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.* ## /\1\t/p' Makefile tools/make/*.mk | expand -t 14

libraries:
	@$(PKG_CONFIG) --exists --print-errors --short-errors $(LIBRARIES) || { \
		echo "Run 'make setup', or install the equivalents of: $(BUILD_PACKAGES)" >&2; false; }

.PHONY: all setup run clean help libraries

# A flavour is the whole tree compiled one way, into a folder of its own, by NAME_CC with NAME_FLAGS.
FLAVOURS := opt
opt_FLAGS = $(CFLAGS)

include $(sort $(wildcard tools/make/*.mk))

compiler = $(or $($(1)_CC),$(CC))
compile = $(call compiler,$(1)) $(PROJECT_FLAGS) $(CPPFLAGS) $($(1)_FLAGS)
link = $(call compiler,$(1)) $($(1)_FLAGS) $(LDFLAGS) $(2) $(PROJECT_LIBS) $(LDLIBS)
quote = '$(subst ','\'',$(1))'

define flavour
# Rewritten only when a command changes, so that other flags or libraries rebuild everything.
$(BUILD)/$(1)/commands: libraries
	@mkdir -p $$(@D)
	@echo $$(call quote,$$(call compile,$(1)) $$(call link,$(1))) >$$@.$$$$$$$$; \
		cmp -s $$@.$$$$$$$$ $$@ && rm $$@.$$$$$$$$ || mv $$@.$$$$$$$$ $$@

# Without -MT, ccache may spell the object's path another way, and no header would rebuild it.
$(BUILD)/$(1)/%.o: %.c $(BUILD)/$(1)/commands | $(GENERATED)
	@mkdir -p $$(@D)
	$(Q)$$(call compile,$(1)) -MMD -MP -MT $$@ -c $$< -o $$@

$(BUILD)/$(1)/libbaudcade.a: $(LIBRARY_SOURCES:%.c=$(BUILD)/$(1)/%.o)
$(BUILD)/$(1)/libsupport.a: $(SUPPORT_SOURCES:%.c=$(BUILD)/$(1)/%.o)
$(BUILD)/$(1)/libbaudcade.a $(BUILD)/$(1)/libsupport.a:
	$(Q)rm -f $$@ && $$(AR) qcsT $$@ $$^

$(BUILD)/$(1)/baudcade: $(PROGRAM_SOURCES:%.c=$(BUILD)/$(1)/%.o) $(BUILD)/$(1)/libbaudcade.a
	$(Q)$$(call link,$(1),$$^) -o $$@

$(CHECK_PROGRAMS:%=$(BUILD)/$(1)/%): %: %.o $(BUILD)/$(1)/libsupport.a $(BUILD)/$(1)/libbaudcade.a
	$(Q)$$(call link,$(1),$$^) $$(PROGRAM_FLAGS) -lcmocka -o $$@
endef
$(foreach name,$(FLAVOURS),$(eval $(call flavour,$(name))))

-include $(call find,$(FLAVOURS:%=$(BUILD)/%),*.d)
