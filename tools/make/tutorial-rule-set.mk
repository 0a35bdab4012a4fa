# Stack with the rule set that docs/stack-rules.md adds, for `make test`. Each source is compiled
# again after the longer table, whose include guard then keeps the real one out.

BLEND := $(BUILD)/gen/blend
BLEND_SOURCES := $(call find,src/games/stack,*.c) tests/games/stack/test_every_rule_set.c \
	tests/support/stack_table.c
BLEND_TEST := $(BUILD)/san/tests/games/stack/test_every_rule_set_with_example

$(BLEND)/rule_sets.h: docs/stack-rules.md src/games/stack/rule_sets.h
	@mkdir -p $(@D)
	$(Q)awk 'NR == FNR { if (/^```/) copying = /^```c$$/; else if (copying) row = row "\n" $$0; next } \
		/^#define RULE_SET_TABLE/ { table = 1 } \
		table && !/\\$$/ { $$0 = $$0 " \\" row; table = 0 } 1' $^ >$@
	$(Q)grep -q RULES_BLEND $@

.SECONDARY: $(BLEND_SOURCES:%=$(BLEND)/%)
$(BLEND)/%.c: %.c $(BLEND)/rule_sets.h
	@mkdir -p $(@D)
	$(Q)printf '#include "%s"\n' $(abspath $(BLEND)/rule_sets.h $<) >$@

$(BLEND_TEST): $(BLEND_SOURCES:%.c=$(BUILD)/san/$(BLEND)/%.o) $(BUILD)/san/libsupport.a \
		$(BUILD)/san/libbaudcade.a
	@mkdir -p $(@D)
	$(Q)$(call link,san,$^) -lcmocka -o $@

run-tests: $(call only,$(BLEND_TEST))
