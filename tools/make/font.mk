# The text font, from its sheet.

GENERATED += $(BUILD)/gen/font_rows.inc

$(BUILD)/gen/font_rows.inc: tools/font.awk src/gfx/font.txt
	@mkdir -p $(@D)
	$(Q)LC_ALL=C awk -f $^ >$@.$$$$ && mv $@.$$$$ $@
