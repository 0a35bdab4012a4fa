# Sources, tests and benchmarks are found by name, so a new file needs no line here.

BUILD ?= build
PKG_CONFIG ?= pkg-config
CFLAGS ?= -O2 -g

find = $(sort $(shell find $(1) -name '$(2)' 2>/dev/null))

PROGRAM_SOURCES := $(wildcard src/*.c)
LIBRARY_SOURCES := $(filter-out $(PROGRAM_SOURCES),$(call find,src,*.c))
SUPPORT_SOURCES := $(wildcard tests/support/*.c)
TESTS := $(patsubst %.c,$(BUILD)/san/%,$(call find,tests,test_*.c))
BENCHES := $(patsubst %.c,$(BUILD)/opt/%,$(call find,tests/bench,bench_*.c))

LIBRARIES := libdrm libevdev libserialport inih libpng alsa libenet
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
	-Wformat=2 -Wno-format-nonliteral -Wundef -Wwrite-strings -Werror
PROJECT_FLAGS := -std=c11 -D_GNU_SOURCE -pthread -Iinclude -Itests -I$(BUILD)/gen $(WARNINGS) \
	-DHAVE_ALSA=1 -DHAVE_ENET=1 -DBAUDCADE_VERSION='"0.1.0"' \
	$(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(LIBRARIES)))
LDLIBS := -pthread -Wl,--as-needed $(shell $(PKG_CONFIG) --libs $(LIBRARIES))

opt_FLAGS = $(CFLAGS)
san_FLAGS = -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

all: $(BUILD)/baudcade

-include tools/make/*.mk

$(BUILD)/baudcade: $(BUILD)/opt/baudcade
	cp -f $< $@

define flavour
$(BUILD)/$(1)/%.o: %.c | $(GENERATED)
	@mkdir -p $$(@D)
	@$$(CC) $$(PROJECT_FLAGS) $$($(1)_FLAGS) -MMD -MP -c $$< -o $$@

$(BUILD)/$(1)/libbaudcade.a: $(LIBRARY_SOURCES:%.c=$(BUILD)/$(1)/%.o)
	@rm -f $$@ && $$(AR) qcsT $$@ $$^

$(BUILD)/$(1)/libsupport.a: $(SUPPORT_SOURCES:%.c=$(BUILD)/$(1)/%.o)
	@rm -f $$@ && $$(AR) qcsT $$@ $$^

$(BUILD)/$(1)/baudcade: $(PROGRAM_SOURCES:%.c=$(BUILD)/$(1)/%.o) $(BUILD)/$(1)/libbaudcade.a
	@$$(CC) $$($(1)_FLAGS) $$(LDFLAGS) $$^ $$(LDLIBS) -o $$@

$(patsubst $(BUILD)/san/%,$(BUILD)/$(1)/%,$(TESTS)) $(patsubst $(BUILD)/opt/%,$(BUILD)/$(1)/%,$(BENCHES)): \
		%: %.o $(BUILD)/$(1)/libsupport.a $(BUILD)/$(1)/libbaudcade.a
	@$$(CC) $$($(1)_FLAGS) $$(LDFLAGS) $$^ $$(LDLIBS) -lcmocka -o $$@
endef
$(foreach name,opt san,$(eval $(call flavour,$(name))))

test: $(TESTS)
	@set -e; for test in $^; do BAUDCADE=$(BUILD)/san/baudcade $$test; done

clean:
	rm -rf $(BUILD)

.PHONY: all test clean
-include $(call find,$(BUILD)/opt $(BUILD)/san,*.d)
