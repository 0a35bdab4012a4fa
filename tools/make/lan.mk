# Without ENet, no_network.c stands in.

ifneq ($(WITH_ENET),1)
LIBRARY_SOURCES := $(filter-out src/platform/lan/enet.c,$(LIBRARY_SOURCES))
endif
