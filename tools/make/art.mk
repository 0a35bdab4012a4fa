# The sheets in art/, as headers, and the gallery. See docs/art.md.

SHEETS := $(patsubst %.txt,$(BUILD)/gen/%.h,$(wildcard art/*.txt))
GENERATED += $(SHEETS)

$(SHEETS): $(BUILD)/gen/art/%.h: tools/sheet.awk art/%.txt
	@mkdir -p $(@D)
	$(Q)LC_ALL=C awk -f $^ >$@.$$$$ && mv $@.$$$$ $@

CHECK_PROGRAMS += tests/gallery/contact_sheets
GALLERY := $(BUILD)/gallery
SCENES = $(call only,$(basename $(wildcard tests/gallery/test_*.c)))

gallery: test-setup ## Draw every screen and effect into build/gallery; ONLY=word draws some
	@$(MAKE) $(AGAIN) $(addprefix $(BUILD)/opt/,$(SCENES) tests/gallery/contact_sheets)
	@rm -rf $(GALLERY) && mkdir -p $(GALLERY)/frames
	@status=0; for scenes in $(SCENES); do \
		BAUDCADE_PICTURES=$(GALLERY)/frames $(BUILD)/opt/$$scenes || status=1; done; \
		$(BUILD)/opt/tests/gallery/contact_sheets $(GALLERY) $(GALLERY)/frames/*.png && exit $$status

.PHONY: gallery
