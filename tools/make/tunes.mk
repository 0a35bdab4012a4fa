# Each folder of .tune files becomes a list, which the sounds.c beside it includes: those in
# src/games/stack/tunes are stack_tunes, in stack_tunes.inc.

define tunes
GENERATED += $(BUILD)/gen/$(2).inc

$(BUILD)/gen/$(2).inc: tools/tune.awk $(1) $(sort $(wildcard $(1)/*.tune))
	@mkdir -p $$(@D)
	$(Q)LC_ALL=C awk -v list_name=$(2) -f $$< $$(filter %.tune,$$^) >$$@.$$$$$$$$ && mv $$@.$$$$$$$$ $$@
endef
$(foreach folder,$(call find,src,tunes),\
	$(eval $(call tunes,$(folder),$(notdir $(folder:/tunes=))_tunes)))
