# Without ENet, no_network.c stands in.

ifneq ($(WITH_ENET),1)
LIBRARY_SOURCES := $(filter-out src/platform/lan/enet.c,$(LIBRARY_SOURCES))
endif

# The static program asks DNS itself. See src/platform/lan/resolver.c.
ifneq ($(STATIC),)
PROJECT_FLAGS += -DSTATIC_RESOLVER=1
endif
