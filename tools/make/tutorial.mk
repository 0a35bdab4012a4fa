# The game of docs/adding-a-game.md, added as that page says, for `make test`. Its list of games is
# linked before the library, and so takes the place of the real one.

EXAMPLE := $(BUILD)/gen/example
EXAMPLE_OBJECTS := $(BUILD)/san/$(EXAMPLE)/reflex.o $(BUILD)/san/$(EXAMPLE)/list.o
EXAMPLE_TEST := $(BUILD)/san/tests/games/test_every_game_with_example

$(EXAMPLE)/reflex.c: docs/adding-a-game.md
	@mkdir -p $(@D)
	$(Q)awk '/^```/ && copying { exit } copying; /^```c$$/ { copying = 1 }' $< >$@

$(EXAMPLE)/list.c: src/games/list.c
	@mkdir -p $(@D)
	$(Q)sed 's/GAME(tanks)/& GAME(reflex)/' $< >$@

$(BUILD)/san/baudcade-example: $(PROGRAM_SOURCES:%.c=$(BUILD)/san/%.o) $(EXAMPLE_OBJECTS) \
		$(BUILD)/san/libbaudcade.a
	$(Q)$(call link,san,$^) -o $@

$(EXAMPLE_TEST): $(BUILD)/san/tests/games/test_every_game.o $(EXAMPLE_OBJECTS) \
		$(BUILD)/san/libsupport.a $(BUILD)/san/libbaudcade.a
	$(Q)$(call link,san,$^) -lcmocka -o $@

run-tests: $(call only,$(EXAMPLE_TEST)) \
	| $(if $(call only,tests/games/test_example),$(BUILD)/san/baudcade-example)
