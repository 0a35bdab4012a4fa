# Stack's lessons, which src/games/stack/course.c includes.

COURSE := src/games/stack/course
GENERATED += $(BUILD)/gen/stack_course.inc

$(BUILD)/gen/stack_course.inc: tools/course.awk $(COURSE) $(sort $(wildcard $(COURSE)/*.pack))
	@mkdir -p $(@D)
	$(Q)LC_ALL=C awk -f $< $(filter %.pack,$^) >$@.$$$$ && mv $@.$$$$ $@
