# The text font is X11's misc-fixed 10x20, which is in the public domain (Debian: xfonts-base).

FONT_PCF ?= /usr/share/fonts/X11/misc/10x20.pcf.gz
GENERATED += $(BUILD)/gen/font_rows.inc

$(BUILD)/gen/font_rows.inc: tools/font.awk $(FONT_PCF)
	@mkdir -p $(@D)
	@pcf2bdf -o $@.bdf $(FONT_PCF)
	@awk -f tools/font.awk $@.bdf >$@.new
	@mv $@.new $@ && rm $@.bdf

$(FONT_PCF):
	@echo "There is no $@. Run 'make setup', or name the 10x20 font in FONT_PCF." >&2; false
