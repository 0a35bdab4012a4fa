/* Teaching a pad, one button at a time, with nothing but that pad if need be. */
#include "baudcade/ui/input_screens.h"
#include "baudcade/ui/ui.h"
#include "baudcade/ui/widgets.h"

/* Someone who has only the pad cannot press Back, and leaves by waiting. */
#define TIMEOUT_MS 15000

#define BODY_WIDTH 360
#define BODY_HEIGHT 150
#define BODY_TOP 20
#define PICTURE_X ((SCREEN_WIDTH - BODY_WIDTH) / 2)
#define PICTURE_Y 190

/* In the order of asking, the essentials first, with the place of each in the picture. */
static const struct step {
	enum pad_button button;
	const char *request;
	int x, y, width, height;
} steps[] = {
	{PAD_UP, "Up on the d-pad or stick", 60, 50, 30, 30},
	{PAD_DOWN, "Down", 60, 110, 30, 30},
	{PAD_LEFT, "Left", 30, 80, 30, 30},
	{PAD_RIGHT, "Right", 90, 80, 30, 30},
	{PAD_SOUTH, "the bottom button, or the main one", 270, 110, 30, 30},
	{PAD_START, "Start", 185, 100, 35, 14},
	{PAD_EAST, "the button on the right", 300, 80, 30, 30},
	{PAD_WEST, "the button on the left", 240, 80, 30, 30},
	{PAD_NORTH, "the top button", 270, 50, 30, 30},
	{PAD_L, "the left shoulder button", 45, 6, 80, 14},
	{PAD_R, "the right shoulder button", 235, 6, 80, 14},
	{PAD_SELECT, "Select", 140, 100, 35, 14},
};

#define FACE_SCALE 3

static const struct sprite face_button = {
	10,
	10,
	"...1111..."
	".11566511."
	".16765441."
	"1576444431"
	"1664444431"
	"1654444431"
	"1544444321"
	".14444321."
	".11333211."
	"...1111...",
};

struct teach_page {
	int pad; /* or NO_DEVICE, while it asks which */
	int step;
	struct pad_mapping mapping; /* so far */
	int64_t give_up_at;
};

static const struct screen teach_screen;

static bool is_essential(enum pad_button button) {
	return (PAD_ESSENTIALS & BIT(button)) != 0;
}

static void begin_mapping(struct ui *ui, struct teach_page *page, int pad) {
	*page = (struct teach_page){pad, .give_up_at = ui->now + TIMEOUT_MS};
	controls_teach(ui->controls, true, pad);
}

static void end_mapping(struct ui *ui) {
	controls_teach(ui->controls, false, NO_DEVICE);
}

static void record_answer(struct ui *ui, uint16_t code) {
	struct teach_page *page = screen_state(ui, &teach_screen);
	enum pad_button button = steps[page->step++].button;
	page->mapping.switches[button][0] = code;
	page->give_up_at = ui->now + TIMEOUT_MS;
	ui_sound(ui, SOUND_CONFIRM);
	/* Without a second button it plays as push buttons do, and has no use for more. */
	if (page->step == ARRAY_LENGTH(steps) || (button == PAD_EAST && code == SWITCH_NONE)) {
		controls_save_mapping(ui->controls, page->pad, &page->mapping);
		screen_close(ui, &teach_screen);
		ui_notify(ui, "The pad is ready");
	}
}

/* Whether a switch that has just come on can be the button that was asked for. */
static bool is_answer(const struct controls *controls, const struct teach_page *page,
		      uint16_t code) {
	for (int button = 0; button < PAD_BUTTONS; button++) {
		uint16_t known = page->mapping.switches[button][0];
		/* One press may work two switches, as on a d-pad that is both hat and buttons. */
		if (known == code || controls_switch_is_on(controls, page->pad, known)) {
			return false;
		}
	}
	/* A trigger rests at its low end, and goes back there when it is let go. */
	bool low_end = code >= KEY_CNT && code == SWITCH_LOW(SWITCH_AXIS(code));
	return !low_end || steps[page->step].button < PAD_SOUTH;
}

static bool take_control(struct ui *ui, const struct control *control) {
	struct teach_page *page = screen_state(ui, &teach_screen);
	struct press press = controls_latest(ui->controls);
	if (control->key == MENU_UNPLUGGED) {
		return true;
	}
	if (page->pad == NO_DEVICE) {
		bool pad = press.kind == INPUT_PAD && control->key != MENU_BACK;
		if (pad) {
			begin_mapping(ui, page, press.device);
		}
		return pad;
	}
	bool own = press.device == page->pad;
	bool skip = own ? press.code == page->mapping.switches[PAD_SOUTH][0]
			: control->key == MENU_CONFIRM;
	if (skip && !is_essential(steps[page->step].button)) {
		record_answer(ui, SWITCH_NONE);
	} else if (own && is_answer(ui->controls, page, press.code)) {
		record_answer(ui, press.code);
	}
	return own;
}

static int64_t tick(struct ui *ui) {
	const struct teach_page *page = screen_state(ui, &teach_screen);
	bool gone = page->pad != NO_DEVICE && controls_pad_name(ui->controls, page->pad) == NULL;
	if (!gone && ui->now < page->give_up_at) {
		return page->give_up_at;
	}
	screen_close(ui, &teach_screen);
	ui_notify(ui, "The pad stays as it was");
	return TIME_NEVER;
}

static void draw_part(struct draw_list *list, const struct step *step, enum hue hue) {
	int x = PICTURE_X + step->x;
	int y = PICTURE_Y + step->y;
	if (step->button < PAD_SOUTH) {
		draw_cell(list, x, y, step->width, hue, CELL_SOLID);
	} else if (step->width == step->height) {
		draw_sprite(list, x, y, FACE_SCALE, &face_button, hue, 0);
	} else {
		draw_rect(list, x, y, step->width, step->height, COLOUR(hue, 4));
		draw_frame(list, x, y, step->width, step->height, 2, COLOUR(hue, 1));
	}
}

/* Overlapping rectangles, each narrower and taller than the last, round the ends off. */
static void draw_body(struct draw_list *list, int inset, uint8_t colour) {
	static const int corner[] = {0, 4, 10, 18, 28, 42};
	for (size_t i = 0; i < ARRAY_LENGTH(corner); i++) {
		int x = inset + corner[i];
		int y = inset + corner[ARRAY_LENGTH(corner) - 1 - i];
		draw_rect(list, PICTURE_X + x, PICTURE_Y + BODY_TOP + y, BODY_WIDTH - 2 * x,
			  BODY_HEIGHT - 2 * y, colour);
	}
}

static void draw_pad(struct draw_list *list, const struct teach_page *page) {
	draw_body(list, 0, COLOUR_DIM);
	draw_body(list, 3, COLOUR_EDGE);
	draw_rect(list, PICTURE_X + 60, PICTURE_Y + 80, 30, 30, COLOUR_PANEL);
	for (int i = 0; i < (int)ARRAY_LENGTH(steps); i++) {
		bool asked = i == page->step && page->pad != NO_DEVICE;
		bool known = page->mapping.switches[steps[i].button][0] != SWITCH_NONE;
		draw_part(list, &steps[i], known ? HUE_TEAL : HUE_GREY);
		if (asked) {
			draw_part(list, &steps[i], HUE_YELLOW);
			draw_frame(list, PICTURE_X + steps[i].x - 4, PICTURE_Y + steps[i].y - 4,
				   steps[i].width + 8, steps[i].height + 8, 2, COLOUR_TEXT);
		}
	}
}

static void draw(const struct ui *ui, struct draw_list *list) {
	const struct teach_page *page = screen_state(ui, &teach_screen);
	const struct step *step = &steps[page->step];
	int middle = SCREEN_COLUMNS / 2;
	ui_page(list, HUE_TEAL, "TEACH A PAD");
	draw_pad(list, page);
	const char *name =
		page->pad != NO_DEVICE ? controls_pad_name(ui->controls, page->pad) : NULL;
	if (name == NULL) {
		draw_text(list, middle, 7, ALIGN_CENTRE, COLOUR_ACCENT,
			  "Press any button on the pad");
	} else {
		draw_text(list, middle, 5, ALIGN_CENTRE, COLOUR_DIM, "%.60s", name);
		draw_text(list, middle, 7, ALIGN_CENTRE, COLOUR_ACCENT, "Press %s", step->request);
		draw_text(list, middle, 19, ALIGN_CENTRE, COLOUR_DIM, "%d of %zu", page->step + 1,
			  ARRAY_LENGTH(steps));
	}
	ui_help(list, is_essential(step->button)
			      ? "To leave the pad as it was, wait 15 seconds."
			      : "No such button? Press the bottom button to skip it.");
	if (controls_count(ui->controls, INPUT_KEYBOARD) > 0) {
		UI_HINTS(list, ui->controls, {MENU_BACK, "Cancel"});
	}
}

static const struct screen teach_screen = {
	.state_size = sizeof(struct teach_page),
	.leave = end_mapping,
	.control = take_control,
	.tick = tick,
	.draw = draw,
};

void teach_open(struct ui *ui) {
	begin_mapping(ui, screen_open(ui, &teach_screen), controls_latest(ui->controls).device);
}

void teach_open_any(struct ui *ui) {
	begin_mapping(ui, screen_open(ui, &teach_screen), NO_DEVICE);
}
