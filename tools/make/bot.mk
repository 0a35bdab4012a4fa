# The tools that make the weights of Stack's computer player. See docs/bot.md.

BOT := src/games/stack/bot
BOT_TOOLS := $(BUILD)/bot/train $(BUILD)/bot/tune

# They run for minutes, so the search is compiled with them as one program, for this processor.
BOT_FLAGS ?= -O3 -march=native -ffast-math -flto
BOT_SOURCES := $(addprefix $(BOT)/,evaluation.c features.c move_generator.c network.c search.c) \
	$(addprefix src/games/stack/,bitboard.c piece.c rotation.c rules.c)

$(BUILD)/bot/tune: tools/bot/arena.c
$(BOT_TOOLS): $(BUILD)/bot/%: tools/bot/%.c $(BOT_SOURCES) $(BUILD)/opt/libbaudcade.a
	@mkdir -p $(@D)
	$(Q)$(CC) $(PROJECT_FLAGS) $(BOT_FLAGS) $(filter %.c,$^) $(filter %.a,$^) -lm -o $@

bot-train: $(BUILD)/bot/train ## Train the network of Stack's levels 5.5 and 6 anew
	$(Q)$< $(ARGS) >$(BUILD)/bot/network_trained.c
	$(Q)mv $(BUILD)/bot/network_trained.c $(BOT)/network_trained.c

bot-tune: $(BUILD)/bot/tune ## Tune Stack's weights by matches; ARGS='--level 6 sent volley'
	$(Q)$< $(ARGS)

bench-bot: board-setup ## Count the instructions of Stack's level 6 on an emulated ARMv7 board
	@python3 -B tests/boards/bench_bot.py

.PHONY: bot-train bot-tune bench-bot
