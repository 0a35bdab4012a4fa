# Tests, benchmarks and fuzzers. ONLY=word keeps those that have the word in their path.

only = $(foreach path,$(1),$(if $(ONLY),$(if $(findstring $(ONLY),$(path)),$(path)),$(path)))

SUPPORT_SOURCES := $(wildcard tests/support/*.c)
TESTS := $(basename $(call find,tests,test_*.c))
SCRIPT_TESTS := $(call find,tests,test_*.sh)
BENCHES := $(basename $(wildcard tests/bench/bench_*.c))
FUZZERS := $(basename $(wildcard tests/fuzz/fuzz_*.c))
CHECK_PROGRAMS += $(TESTS) $(BENCHES) $(FUZZERS)
TEST_PACKAGES := libcmocka-dev iproute2 nftables socat

SANITIZERS ?= address,undefined
FLAVOURS += san fuzz
san_FLAGS = -O1 -g1 -fsanitize=$(SANITIZERS) -fno-sanitize-recover=all -fno-omit-frame-pointer
fuzz_CC := clang
fuzz_FLAGS = $(san_FLAGS) -fsanitize=fuzzer-no-link
$(FUZZERS:%=$(BUILD)/fuzz/%): PROGRAM_FLAGS := -fsanitize=fuzzer

test-setup: setup
	@tools/need-packages $(TEST_PACKAGES)

test: test-setup ## Set up, then run the unit and process tests under ASan and UBSan
	@$(MAKE) $(AGAIN) run-tests

run-tests: $(addprefix $(BUILD)/san/,$(call only,$(TESTS))) $(call only,$(SCRIPT_TESTS)) \
		| $(if $(PROGRAM_SOURCES),$(BUILD)/san/baudcade)
	@BAUDCADE=$(BUILD)/san/baudcade tools/run-tests $(BUILD)/logs/tests $^

test-chroot: ## Build, play and test as a user of a fresh Debian; ARCH=armhf, SUITE=trixie
	@tools/need-packages mmdebstrap $(if $(ARCH),qemu-user-static arch-test)
	@tools/as-root tools/test-chroot $(or $(ARCH),$$(dpkg --print-architecture)) \
		$(or $(SUITE),$$(tools/debian-suite))

test-portable: setup ## Cross-build with musl and unpatched libraries, and play the result
	@tools/need-packages python3 mmdebstrap dpkg-dev meson autoconf automake libtool \
		gcc-arm-linux-gnueabihf qemu-user-static
	@$(MAKE) $(AGAIN) all
	@TEST_SECONDS=3600 tools/run-tests $(BUILD)/logs/portable tests/portable/test_portable.py

bench: test-setup ## Measure, and print one table
	@$(MAKE) $(AGAIN) run-benches

run-benches: $(addprefix $(BUILD)/opt/,$(call only,$(BENCHES))) | $(BUILD)/baudcade
	@printf '| %-64s | %-24s | %-24s |\n' Figure Measured Goal --- --- ---
	@status=0; for bench in $^; do BAUDCADE=$(BUILD)/baudcade $$bench || status=1; done; exit $$status

FUZZ_SECONDS ?= 600

fuzz: test-setup ## Fuzz each parser for FUZZ_SECONDS
	@tools/need-packages clang libclang-rt-dev
	@$(MAKE) $(AGAIN) $(patsubst tests/fuzz/fuzz_%,fuzz-%,$(call only,$(FUZZERS)))

# What a run learns stays in the build folder. tests/fuzz/NAME/ seeds it, and NAME.dict gives words.
$(FUZZERS:tests/fuzz/fuzz_%=fuzz-%): fuzz-%: $(BUILD)/fuzz/tests/fuzz/fuzz_%
	@mkdir -p $(BUILD)/corpus/$*
	@$< -max_total_time=$(FUZZ_SECONDS) -timeout=20 -artifact_prefix=$(BUILD)/corpus/$*- \
		$(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) $(BUILD)/corpus/$* \
		$(wildcard tests/fuzz/$*/) >$(BUILD)/corpus/$*.log 2>&1 || \
		{ tail -n 60 $(BUILD)/corpus/$*.log; false; }
	@echo "$*: no finding. $$(grep -a '^Done' $(BUILD)/corpus/$*.log)"

.PHONY: test-setup test run-tests test-chroot test-portable bench run-benches fuzz
