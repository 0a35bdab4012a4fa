# Formatting, static analysis, and the rule that the core is pure.

C_FILES = $(call find,src include tests tools,*.[ch])
PYTHON_FILES = $(call find,tests tools,*.py)
SHELL_FILES = $(shell grep -rlE '^\#! ?/bin/(ba)?sh' .ci systemd tests tools)
CORE_SOURCES := $(filter-out src/platform/%,$(LIBRARY_SOURCES))

# Unoptimised, so that nothing impure is folded away, and with no registers for floating point.
FLAVOURS += lint
lint_FLAGS := -O0 -fno-stack-protector
$(CORE_SOURCES:%.c=$(BUILD)/lint/%.o): private lint_FLAGS += -mgeneral-regs-only

lint-setup: test-setup
	@tools/need-packages clang-format clang-tidy shellcheck flake8 mypy libsdl2-dev

lint: lint-setup ## Check format, static analysis, scripts and the purity of the core
	@$(MAKE) $(AGAIN) lint-format lint-shell lint-python lint-purity lint-layers lint-tidy
	@echo "No findings"

lint-format:
	$(Q)clang-format --dry-run --Werror $(C_FILES)

lint-shell:
	$(Q)shellcheck --external-sources $(SHELL_FILES)

lint-python:
	$(Q)flake8 --max-line-length=100 tests tools
	$(Q)$(if $(PYTHON_FILES),mypy --strict --no-error-summary --cache-dir=$(BUILD)/mypy $(PYTHON_FILES))

lint-purity: $(CORE_SOURCES:%.c=$(BUILD)/lint/%.o)
	$(Q)tools/check-purity $^

lint-layers: $(LIBRARY_SOURCES:%.c=$(BUILD)/lint/%.o)
	$(Q)python3 -B tools/check_layers.py $^

lint-tidy: $(patsubst %.c,$(BUILD)/lint/%.tidy,$(call find,src tests,*.c))

# The object stands for the source and every header that it includes.
$(BUILD)/lint/%.tidy: $(BUILD)/lint/%.o .clang-tidy
	$(Q)clang-tidy --quiet $*.c -- $(PROJECT_FLAGS) -fno-caret-diagnostics
	@touch $@

.PRECIOUS: $(BUILD)/lint/%.o
.PHONY: lint-setup lint lint-format lint-shell lint-python lint-purity lint-layers lint-tidy
