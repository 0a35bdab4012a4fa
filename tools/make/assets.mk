# What is installed beside the program: the Pi's overlays, the settings file and the manual.

ASSETS := $(BUILD)/assets
BUILD_PACKAGES += device-tree-compiler

# The settings file and the manual come from the program itself, so a cross build has them only if
# it is given a baudcade that runs on this machine. Buildroot and Yocto set CC, not CROSS_COMPILE.
target_of = $(subst -pc-,-,$(subst -unknown-,-,$(shell $(1) -dumpmachine 2>/dev/null)))
IS_CROSS := $(or $(CROSS_COMPILE),$(filter-out $(call target_of,cc),$(call target_of,$(CC))))
HOST_PROGRAM ?= $(if $(IS_CROSS),,$(BUILD)/baudcade)

# Only a Raspberry Pi has a use for the overlays, so they are left out where there is no dtc.
DTC ?= $(shell command -v dtc)
OVERLAYS := $(patsubst tools/dist/%.dts,$(ASSETS)/%.dtbo,$(wildcard tools/dist/overlays/*.dts))

$(ASSETS)/overlays/%.dtbo: tools/dist/overlays/%.dts
	@mkdir -p $(@D)
	$(Q)$(CC) -E -P -undef -x assembler-with-cpp $< -o $(@:.dtbo=.dts)
	$(Q)$(or $(DTC),dtc) -O dtb -o $@ $(@:.dtbo=.dts)

$(ASSETS)/defaults: $(HOST_PROGRAM)
	@mkdir -p $(@D)/no-state
	$(Q)$< settings --config /dev/null --state-dir $(@D)/no-state >$@

# The values are commented out, so that the file does not pin this version's defaults.
$(ASSETS)/baudcade.conf: $(ASSETS)/defaults
	$(Q)sed -e '1i# Settings for baudcade(6). To change one, remove the # before its name.\n' \
		-e 's/^[a-z]/#&/' $< >$@

$(ASSETS)/baudcade.6: tools/dist/baudcade.6.in tools/dist/manual.awk $(ASSETS)/defaults
	$(Q)$(HOST_PROGRAM) --help | awk -f tools/dist/manual.awk - $(ASSETS)/defaults $< >$@
