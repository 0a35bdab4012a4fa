# The Raspberry Pi image. It is Debian 13 whatever the host runs.

IMAGE_SUITE := trixie
IMAGE := $(DIST)/baudcade-$(VERSION)-raspberry-pi.img
IMAGE_UPDATE := $(IMAGE:.img=.update)
CARRY_OVER := $(DIST)/carry-over.img
IMAGE_SUMS := $(IMAGE:.img=.sha256)

# tiny-initramfs only keeps the kernel from pulling in initramfs-tools.
IMAGE_PACKAGES := linux-image-arm64 tiny-initramfs raspi-firmware busybox-static kmod e2fsprogs \
	dosfstools inotify-tools libncursesw6 ncurses-base dhcpcd-base wpasupplicant iw \
	wireless-regdb firmware-brcm80211

image-setup: setup
	@tools/need-packages debhelper mmdebstrap debian-archive-keyring binutils kmod \
		xz-utils cpio squashfs-tools fdisk mtools dosfstools e2fsprogs

image: image-setup ## Build the SD-card image for the Raspberry Pi 3, 4, 400 and Zero 2 W
	@$(MAKE) $(AGAIN) $(IMAGE_SUMS)

$(IMAGE) $(IMAGE_UPDATE) &: $(call deb_for,arm64,$(IMAGE_SUITE)) $(ASSETS)/defaults
	$(Q)SUITE=$(IMAGE_SUITE) tools/dist/unpack-debian $(DIST_WORK)/debian-arm64 $< $(IMAGE_PACKAGES)
	$(Q)tools/dist/make-system $(DIST_WORK)/system $(DIST_WORK)/debian-arm64 $<
	$(Q)tools/dist/make-update $(IMAGE_UPDATE) $(DIST_WORK)/system
	$(Q)tools/dist/make-image $(IMAGE) $(DIST_WORK)/system $(DIST_WORK)/debian-arm64 \
		$(ASSETS)/defaults

$(IMAGE).xz: $(IMAGE)
	$(Q)xz --threads=0 --stdout $< >$@

$(CARRY_OVER): tools/dist/image/carry-over/init
	@mkdir -p $(@D)
	$(Q)echo $(<F) | cpio --quiet --create --format=newc --owner=0:0 --directory=$(<D) >$@

$(IMAGE_SUMS): $(IMAGE).xz $(IMAGE_UPDATE) $(CARRY_OVER)
	$(Q)cd $(@D) && sha256sum $(^F) >$(@F)
	@printf 'Built %s\n' $^ $@

bench-boot: board-setup image ## Time the image's boot beside stock Debian's
	@PYTHONPATH=tests/boards python3 -B tests/dist/bench_boot.py

.PHONY: image-setup image bench-boot
