#include "support/fpga_model.h"

#include <string.h>

#include "baudcade/base/text.h"

static void audit_count(struct fpga_model *board, uint8_t count) {
	bool exact = board->cells == 2 * FPGA_MODEL_ROWS && count <= 4;
	bool pair = board->cells == 0 && count == 0;
	if (exact) {
		board->frames++;
		board->rows_offered += count;
		board->rows_lost += board->pending;
	} else {
		board->wipes += board->pending != 0;
		board->strays += pair ? 0 : board->cells + 2;
	}
	board->strays += pair ? 0 : 2 * board->marks;
	board->marks = pair ? (board->marks + 1) % 3 : 0;
	board->greetings += pair && board->marks == 0;
	board->cells = 0;
}

static void audit(struct fpga_model *board, uint8_t byte) {
	if (byte == 0xff) {
		board->strays += board->marked;
	} else if (board->marked) {
		audit_count(board, byte);
	} else if (byte < 0x20) {
		board->cells++;
	} else {
		board->strays++;
	}
	board->marked = byte == 0xff;
}

void fpga_model_receive(struct fpga_model *board, uint8_t byte) {
	audit(board, byte);
	if (byte == 0xff) {
		board->counter = 37;
	} else if (board->counter == 37) {
		board->pending = byte;
		board->counter = 0;
	} else if (board->counter <= 35) {
		board->shown[board->counter++] = byte & 0x1f;
	} else {
		board->counter++;
	}
}

/* The first two half rows are those that a tty takes for XON and XOFF, then for line ends. */
void fpga_model_lock(struct fpga_model *board, int height, int cleared,
		     uint8_t frame[FPGA_MODEL_FRAME_SIZE]) {
	static const uint8_t half_rows[] = {0x11, 0x13, 0x0d, 0x0a, 0x03, 0x1c, 0x04, 0x1a, 0x1f};
	board->rows_taken += board->pending > 3 ? 4 : board->pending;
	board->pending = 0;
	memset(frame, 0, FPGA_MODEL_FRAME_SIZE);
	for (int i = 0; i < 2 * height; i++) {
		frame[i] = half_rows[i % (int)sizeof(half_rows)];
	}
	frame[36] = 0xff;
	frame[37] = (uint8_t)cleared;
}

const char *fpga_model_rows(const uint8_t *half_rows) {
	static char json[FPGA_MODEL_ROWS * 13 + 3];
	struct text text = TEXT_IN(json);
	text_add(&text, "[");
	for (int y = FPGA_MODEL_ROWS - 1; y >= 0; y--) {
		int row = half_rows[2 * y] << 5 | half_rows[2 * y + 1];
		if (row == 0 && text.length == 1) {
			continue;
		}
		text_add(&text, "\"");
		for (int x = 0; x < 10; x++) {
			text_add(&text, "%c", row >> (9 - x) & 1 ? '#' : '.');
		}
		text_add(&text, y > 0 ? "\"," : "\"");
	}
	text_add(&text, "]");
	return json;
}
