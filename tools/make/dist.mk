# What goes onto a board: the rest of `make install`, Debian packages, the Pi image and the static
# build. The results land in build/dist, and whatever they are made from in build/dist-work.

DIST := $(BUILD)/dist
DIST_WORK := $(BUILD)/dist-work
SHARE := $(BUILD)/share
BUILD_PACKAGES += device-tree-compiler

# The settings file and the manual come from the program itself, so a cross build has them only if
# it is given a baudcade that runs on this machine.
HOST_PROGRAM ?= $(if $(CROSS_COMPILE),,$(BUILD)/baudcade)
OVERLAYS := $(patsubst tools/dist/%.dts,$(SHARE)/%.dtbo,$(wildcard tools/dist/overlays/*.dts))

$(SHARE)/overlays/%.dtbo: tools/dist/overlays/%.dts
	@mkdir -p $(@D)
	$(Q)$(CC) -E -P -undef -x assembler-with-cpp $< -o $(@:.dtbo=.dts)
	$(Q)dtc -O dtb -o $@ $(@:.dtbo=.dts)

$(SHARE)/defaults: $(HOST_PROGRAM)
	@mkdir -p $(@D)/no-state
	$(Q)$< settings --config /dev/null --state-dir $(@D)/no-state >$@

# The values are commented out, so that the file does not pin this version's defaults.
$(SHARE)/baudcade.conf: $(SHARE)/defaults
	$(Q)sed -e '1i# Settings for baudcade(6). To change one, remove the # before its name.\n' \
		-e 's/^[a-z]/#&/' $< >$@

$(SHARE)/baudcade.6: tools/dist/baudcade.6.in tools/dist/manual.awk $(SHARE)/defaults
	$(Q)$(HOST_PROGRAM) --help | awk -f tools/dist/manual.awk - $(SHARE)/defaults $< >$@

install: install-setup $(if $(HOST_PROGRAM),install-manual)
INSTALLED += $(PREFIX)/sbin/baudcade-setup $(OVERLAYS:$(SHARE)/%=$(PREFIX)/share/baudcade/%) \
	$(PREFIX)/share/man/man6/baudcade.6 $(PREFIX)/share/man/man8/baudcade-setup.8

install-setup: $(OVERLAYS)
	install -D -m 755 -t $(DESTDIR)$(PREFIX)/sbin tools/dist/baudcade-setup
	install -D -m 644 -t $(DESTDIR)$(PREFIX)/share/baudcade/overlays $^
	install -D -m 644 -t $(DESTDIR)$(PREFIX)/share/man/man8 tools/dist/baudcade-setup.8

install-manual: $(SHARE)/baudcade.conf $(SHARE)/baudcade.6
	install -D -m 644 -t $(DESTDIR)$(PREFIX)/share/man/man6 $(SHARE)/baudcade.6
	[ -e $(DESTDIR)$(SYSCONFDIR)/baudcade.conf ] || install -D -m 644 -t $(DESTDIR)$(SYSCONFDIR) $<

# Packages

deb_for = $(DIST)/baudcade_$(VERSION)_$(1).deb

deb: setup ## Build a Debian package; ARCH=amd64, armhf or arm64
	@tools/need-packages debhelper
	@$(MAKE) $(AGAIN) $(call deb_for,$(or $(ARCH),$$(dpkg --print-architecture)))

$(call deb_for,%): $(BUILD)/baudcade $(call find,systemd tools/dist,*)
	$(Q)HOST_PROGRAM=$(abspath $<) tools/dist/make-deb $@ $(DIST_WORK)/deb-$*
	@echo "Built $@"

# The Raspberry Pi image. tiny-initramfs only keeps the kernel from pulling in initramfs-tools.

IMAGE := $(DIST)/baudcade-$(VERSION)-raspberry-pi.img
IMAGE_PACKAGES := linux-image-arm64 tiny-initramfs raspi-firmware busybox-static kmod e2fsprogs \
	dhcpcd-base wpasupplicant iw wireless-regdb firmware-brcm80211

image: setup ## Build the SD-card image for the Raspberry Pi 3 and 4
	@tools/need-packages debhelper mmdebstrap fakeroot kmod cpio fdisk mtools e2fsprogs
	@$(MAKE) $(AGAIN) $(IMAGE)

$(IMAGE): $(call deb_for,arm64) $(SHARE)/defaults
	$(Q)tools/dist/unpack-debian $(DIST_WORK)/debian-arm64 $< $(IMAGE_PACKAGES)
	$(Q)fakeroot tools/dist/make-image $@ $(DIST_WORK)/debian-arm64 $^ $(DIST_WORK)/image
	@echo "Built $@"

# The static build. Debian has no static alsa-lib, and the vendors' systems have no sound card.

STATIC_PROGRAM := $(DIST)/baudcade-armv7

# A static getaddrinfo would load the vendor's libraries. Wrapped in nothing, it cannot be linked in.
ifeq ($(STATIC)$(WITH_ENET),11)
PROJECT_LIBS += -L$(BUILD)/enet -Wl,--gc-sections,--wrap=getaddrinfo
$(BUILD)/opt/baudcade: | $(BUILD)/enet/libenet.a
endif

$(BUILD)/enet/libenet.a: tools/dist/make-enet
	$(Q)CC='$(CC)' AR='$(AR)' $< $(@D)

static: setup ## Build one static ARMv7 file, for the DE10-Nano
	@tools/need-packages dpkg-dev
	+@tools/cross-make armhf $(AGAIN) BUILD=$(DIST_WORK)/static STATIC=1 WITH_ALSA=0 LDFLAGS=-s
	$(Q)install -D $(DIST_WORK)/static/baudcade $(STATIC_PROGRAM)
	$(Q)install -m 755 tools/dist/S99baudcade $(DIST)
	$(Q)install -m 644 systemd/baudcade-legacy.service $(DIST)
	@echo "Built $(STATIC_PROGRAM), with S99baudcade and baudcade-legacy.service to start it"

# Tests of all the above on emulated boards. They run one at a time, since one of them is a race.

test-image: board-setup ## Build the packages, the image and the static file, and boot each
	@tools/need-packages lintian git arch-test dosfstools
	@$(MAKE) $(AGAIN) dist
	@PYTHONPATH=tests/boards TEST_SECONDS=3600 TEST_JOBS=1 \
		tools/run-tests $(BUILD)/logs/image $(call only,$(wildcard tests/dist/test_*.py))

dist: ## Build all of the packages, the image and the static file
	@set -e; for arch in amd64 armhf arm64; do $(MAKE) deb ARCH=$$arch; done
	@$(MAKE) image
	@$(MAKE) static

.PHONY: install-setup install-manual deb image static dist test-image
