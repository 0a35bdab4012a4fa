# Pad mappings, taken at build time from the SDL2 of the machine that builds. They are plain text and
# the same for every processor, so a cross build uses them too. Without SDL2 there are none.

SDL2_LIBRARY ?= $(firstword $(wildcard /usr/lib/*/libSDL2-2.0.so.0 /usr/lib*/libSDL2-2.0.so.0))
SDL2_NOTICE ?= $(firstword $(wildcard /usr/share/doc/libsdl2-2.0-0/copyright \
	/usr/share/licenses/SDL2/LICENSE.txt))

# The mappings and SDL's notice always travel together. The program looks beside itself, and in
# ../share/baudcade.
PAD_MAPPING_FILES := gamecontrollerdb.txt gamecontrollerdb.copyright
pad_mappings_in = $(if $(and $(SDL2_LIBRARY),$(SDL2_NOTICE)),$(PAD_MAPPING_FILES:%=$(1)/%))

$(addsuffix /gamecontrollerdb.txt,$(BUILD) $(ASSETS)): tools/extract-pad-mappings $(SDL2_LIBRARY)
	@mkdir -p $(@D)
	$(Q)$^ >$@

$(addsuffix /gamecontrollerdb.copyright,$(BUILD) $(ASSETS)): $(SDL2_NOTICE)
	$(Q)install -D -m 644 $< $@

all: $(call pad_mappings_in,$(BUILD))

INSTALLED += $(PAD_MAPPING_FILES:%=share/baudcade/%)
install-program: | install-pad-mappings
install-pad-mappings: $(call pad_mappings_in,$(ASSETS))
	$(if $^,install -D -m 644 -t $(TO)/share/baudcade $^,@echo "No SDL2 here, so no pad mappings")

# What is built for other people must not depend on what happens to be installed here.
deb image mister board-setup: pad-mappings-setup
pad-mappings-setup:
	@tools/need-packages libsdl2-2.0-0

.PHONY: install-pad-mappings pad-mappings-setup
