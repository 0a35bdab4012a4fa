# The packs in src/games/NAME/course become NAME_course.inc, for that game to include.

define course
GENERATED += $(BUILD)/gen/$(1)_course.inc
$(BUILD)/gen/$(1)_course.inc: tools/course.awk src/games/$(1)/course \
		$(sort $(wildcard src/games/$(1)/course/*.pack))
	@mkdir -p $$(@D)
	$(Q)LC_ALL=C awk -f $$< $$(filter %.pack,$$^) >$$@.$$$$$$$$ && mv $$@.$$$$$$$$ $$@
endef
$(foreach name,$(patsubst src/games/%/course,%,$(wildcard src/games/*/course)),\
	$(eval $(call course,$(name))))
