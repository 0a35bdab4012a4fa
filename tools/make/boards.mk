# Tests on emulated boards. Their systems are built once, into the user's cache.

BOARD_TESTS := $(wildcard tests/boards/test_*.py)
BOARD_PACKAGES := python3 mmdebstrap qemu-system-x86 qemu-system-arm qemu-user-static kmod cpio \
	e2fsprogs
# Helpers that tests put into a guest.
CHECK_PROGRAMS += $(basename $(wildcard tests/boards/*.c))

board-setup: test-setup
	@tools/need-packages $(BOARD_PACKAGES)

# A test builds what it needs. Before a whole run, it is quicker to build everything side by side.
test-boards: board-setup ## Boot emulated boards and play on them
	@$(if $(ONLY),:,$(MAKE) $(AGAIN) guest-pc guest-armv7 board-amd64 board-armhf board-arm64)
	@TEST_SECONDS=1200 tools/run-tests $(BUILD)/logs/boards $(call only,$(BOARD_TESTS))

guest-pc guest-armv7: guest-%:
	@tests/boards/harness/make-guest $* >/dev/null

board-amd64 board-armhf board-arm64: board-%:
	+@tools/cross-make $* all

.PHONY: board-setup test-boards guest-pc guest-armv7 board-amd64 board-armhf board-arm64
