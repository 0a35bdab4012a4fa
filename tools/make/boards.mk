# Tests on emulated boards. Their systems are built once, into the user's cache.

BOARD_TESTS := $(wildcard tests/boards/test_*.py)
BOARD_PACKAGES := python3 mmdebstrap qemu-system-x86 qemu-system-arm qemu-user-static kmod cpio \
	e2fsprogs gcc-arm-linux-gnueabihf libc6-dev-armhf-cross gcc-aarch64-linux-gnu \
	libc6-dev-arm64-cross xz-utils libelf1
# Helpers that tests put into a guest.
CHECK_PROGRAMS += $(basename $(wildcard tests/boards/*.c))

board-setup: test-setup
	@tools/need-packages $(BOARD_PACKAGES)

# A test builds what it needs. Before a whole run, it is quicker to build everything side by side.
board-systems: board-setup
	@$(MAKE) $(AGAIN) guest-vkms guest-armv7 board-amd64 board-armhf board-arm64

test-boards: $(if $(ONLY),board-setup,board-systems) ## Boot emulated boards and play on them
	@TEST_SECONDS=1200 tools/run-tests $(BUILD)/logs/boards $(call only,$(BOARD_TESTS))

bench-peers: board-setup ## Measure LTris, Block Attack, vitetris and baudcade on one emulated PC
	@python3 -B tests/boards/bench_peers.py $(ONLY)

bench-armv7: board-setup ## Count the instructions of a frame on an emulated ARMv7 board
	@python3 -B tests/boards/bench_armv7.py

guest-pc guest-armv7: guest-%:
	@tests/boards/harness/make-guest $* >/dev/null

# The PC, and a kernel module for it that only this machine's own compiler can build.
guest-vkms: guest-pc
	@[ "$$(dpkg --print-architecture)" != amd64 ] || tests/boards/harness/make-vkms >/dev/null

board-amd64 board-armhf board-arm64: board-%:
	+@tools/cross-make $* all

.PHONY: board-setup board-systems test-boards bench-peers bench-armv7
.PHONY: guest-vkms guest-pc guest-armv7 board-amd64 board-armhf board-arm64
