# The sheets in art/, as headers, and the gallery. See docs/art.md.

SHEETS := $(patsubst %.txt,$(BUILD)/gen/%.h,$(wildcard art/*.txt))
GENERATED += $(SHEETS)

$(SHEETS): $(BUILD)/gen/art/%.h: tools/sheet.awk art/%.txt
	@mkdir -p $(@D)
	$(Q)LC_ALL=C awk -f $^ >$@.$$$$ && mv $@.$$$$ $@

CHECK_PROGRAMS += tests/gallery/contact_sheets tests/gallery/film
GALLERY := $(BUILD)/gallery
SCENES = $(call only,$(basename $(wildcard tests/gallery/test_*.c)))

gallery: test-setup ## Draw every screen and effect into build/gallery; ONLY=word draws some
	@$(MAKE) $(AGAIN) $(addprefix $(BUILD)/opt/,$(SCENES) tests/gallery/contact_sheets)
	@rm -rf $(GALLERY) && mkdir -p $(GALLERY)/frames
	@status=0; for scenes in $(SCENES); do \
		BAUDCADE_PICTURES=$(GALLERY)/frames $(BUILD)/opt/$$scenes || status=1; done; \
		$(BUILD)/opt/tests/gallery/contact_sheets $(GALLERY) $(GALLERY)/frames/*.png && exit $$status

$(BUILD)/opt/tests/gallery/film: PROGRAM_FLAGS := -lz

film: test-setup ## Make the README's animation, docs/match.png, from art/match.replay
	@$(MAKE) $(AGAIN) $(BUILD)/opt/tests/gallery/film
	$(Q)$(BUILD)/opt/tests/gallery/film art/match.replay 10 >$(BUILD)/match.png
	$(Q)mv $(BUILD)/match.png docs/match.png

.PHONY: gallery film
