/*
 * A model of the original FPGA board's end of the cable, written from the description of the
 * classic dialect. It shares no code with baudcade's own.
 */
#ifndef TESTS_SUPPORT_FPGA_MODEL_H
#define TESTS_SUPPORT_FPGA_MODEL_H

#include <stdbool.h>
#include <stdint.h>

#define FPGA_MODEL_ROWS 18
#define FPGA_MODEL_FRAME_SIZE 38

/* Zeroed, it has just been reset. */
struct fpga_model {
	int counter;
	uint8_t shown[2 * FPGA_MODEL_ROWS];
	uint8_t pending; /* attack */
	int rows_taken;

	/* What a test wants to know, and the board does not. */
	int frames;       /* that were exact */
	int rows_offered; /* by them */
	int rows_lost;    /* overwritten by a later one */
	int greetings;
	int strays;  /* bytes that were part of neither */
	int wipes;   /* pending attacks that anything but a frame overwrote */
	int cells;   /* half rows since the last count */
	int marks;   /* FF 00 pairs in a row */
	bool marked; /* the last byte was FF */
};

void fpga_model_receive(struct fpga_model *board, uint8_t byte);

/* A piece locks: it takes its pending attack, and makes a frame of `height` rows. */
void fpga_model_lock(struct fpga_model *board, int height, int cleared,
		     uint8_t frame[FPGA_MODEL_FRAME_SIZE]);

/* The rows of such a frame, and what the board shows of us, as the summary writes them. */
const char *fpga_model_rows(const uint8_t *half_rows);

#endif
