# Debian packages, the Pi image and the static build. The results land in build/dist, and whatever
# they are made from in build/dist-work.

DIST := $(BUILD)/dist
DIST_WORK := $(BUILD)/dist-work

# Packages

# A package fits one Debian release, and has that release's number in its version.
SUITES := bookworm trixie
bookworm_RELEASE := 12
trixie_RELEASE := 13
release = $(or $($(1)_RELEASE),$(error cannot build for "$(1)": set SUITE to one of: $(SUITES)))
suite = $(or $(SUITE),$(shell tools/debian-suite))

# Usage: $(call deb_for,ARCH,SUITE)
deb_for = $(DIST)/baudcade_$(VERSION)+deb$(call release,$(2))_$(1).deb

deb: setup ## Build a Debian package; ARCH=amd64, armhf or arm64; SUITE=bookworm or trixie
	@tools/need-packages debhelper
	@$(MAKE) $(AGAIN) $(call deb_for,$(or $(ARCH),$$(dpkg --print-architecture)),$(suite))

define deb_rule
$(call deb_for,%,$(1)): $(BUILD)/baudcade Makefile LICENSE $(call find,systemd tools,*)
	$(Q)SUITE=$(1) HOST_PROGRAM=$$(abspath $$<) tools/dist/make-deb $$@ $(DIST_WORK)/deb-$(1)-$$*
	@echo "Built $$@"
endef
$(foreach name,$(SUITES),$(eval $(call deb_rule,$(name))))

# The static build, for the DE10-Nano. It has no ALSA, which MiSTer's sound does not need.

STATIC_PROGRAM := $(DIST)/baudcade-armv7

# Debian has no static ENet, so it is built unless the toolchain has one. A static getaddrinfo would
# load the vendor's libraries. Wrapped in nothing, it cannot be linked in.
ifeq ($(STATIC)$(WITH_ENET),11)
ifeq ($(wildcard $(shell $(CC) -print-file-name=libenet.a) \
	$(patsubst -L%,%/libenet.a,$(filter -L%,$(LDFLAGS) $(PROJECT_LIBS)))),)
PROJECT_LIBS += -L$(BUILD)/enet -Wl,--gc-sections,--wrap=getaddrinfo
$(BUILD)/opt/baudcade: | $(BUILD)/enet/libenet.a
endif
endif

$(BUILD)/enet/libenet.a: tools/dist/make-enet
	$(Q)CC='$(CC)' AR='$(AR)' $< $(@D)

static: setup ## Build one static ARMv7 file, for the DE10-Nano
	@tools/need-packages dpkg-dev
	+@tools/cross-make armhf $(AGAIN) BUILD=$(DIST_WORK)/static STATIC=1 LDFLAGS=-s
	$(Q)install -D $(DIST_WORK)/static/baudcade $(STATIC_PROGRAM)
	$(Q)install -m 755 tools/dist/S99baudcade $(DIST)
	$(Q)install -m 644 systemd/baudcade-legacy.service $(DIST)
	@echo "Built $(STATIC_PROGRAM), with S99baudcade and baudcade-legacy.service to start it"

MISTER_ZIP := $(DIST)/baudcade-$(VERSION)-mister.zip

mister: static ## Build the zip to unzip on a MiSTer's card
	@tools/need-packages zip
	@$(MAKE) $(AGAIN) $(MISTER_ZIP)

$(MISTER_ZIP): $(STATIC_PROGRAM) $(ASSETS)/baudcade.conf \
		$(ASSETS)/gamecontrollerdb.txt $(ASSETS)/gamecontrollerdb.copyright
	$(Q)tools/dist/make-mister $@ $(DIST_WORK)/mister $^
	@echo "Built $@"

# Tests of all the above on emulated boards. They run one at a time, since one of them is a race.

test-image: board-setup ## Build the packages, the image and the static file, and boot each
	@tools/need-packages lintian git arch-test dosfstools exfatprogs
	@$(MAKE) $(AGAIN) dist
	@PYTHONPATH=tests/boards TEST_SECONDS=3600 TEST_JOBS=1 \
		tools/run-tests $(BUILD)/logs/image $(call only,$(wildcard tests/dist/test_*.py))

dist: ## Build all of the packages, the image and the static file
	@set -e; for suite in $(SUITES); do for arch in amd64 armhf arm64; do \
		$(MAKE) deb SUITE=$$suite ARCH=$$arch; done; done
	@$(MAKE) image
	@$(MAKE) mister

.PHONY: mister deb image static dist test-image
