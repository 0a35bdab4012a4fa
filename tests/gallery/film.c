/*
 * Makes an animated PNG of the end of a replay, for the README. Each frame holds only the pixels
 * that changed, which keeps it small.
 * Usage: film REPLAY SECONDS >FILE.png
 */
#include <arpa/inet.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "baudcade/gfx/canvas.h"
#include "baudcade/ui/match_view.h"
#include "baudcade/ui/widgets.h"
#include "support/console_fixture.h"

#define FRAME_MS 50
#define REPLAY_SIZE (1 << 20)
#define CHANNELS 3
#define INDEXED 3 /* PNG's colour type */
#define BLEND_OVER 1

/* One colour has to stand for "as before". Where the picture has it, the next shade is shown. */
#define CLEAR COLOUR(HUE_STONE, 0)

static struct {
	size_t size;
	uint8_t bytes[2 * SCREEN_WIDTH * SCREEN_HEIGHT];
} chunk;
static uint32_t sequence;

static void add_number(uint32_t number, int bytes) {
	while (bytes-- > 0) {
		chunk.bytes[chunk.size++] = (uint8_t)(number >> 8 * bytes);
	}
}

static void write_chunk(const char *type) {
	uint32_t size = htonl((uint32_t)chunk.size);
	uint32_t crc = htonl(
		(uint32_t)crc32(crc32(0, (const Bytef *)type, 4), chunk.bytes, (uInt)chunk.size));
	fwrite(&size, sizeof(size), 1, stdout);
	fputs(type, stdout);
	fwrite(chunk.bytes, 1, chunk.size, stdout);
	fwrite(&crc, sizeof(crc), 1, stdout);
	chunk.size = 0;
}

static void write_head(int frames) {
	fputs("\x89PNG\r\n\x1a\n", stdout);
	add_number(SCREEN_WIDTH, 4);
	add_number(SCREEN_HEIGHT, 4);
	add_number(8, 1);
	add_number(INDEXED, 1);
	add_number(0, 3);
	write_chunk("IHDR");
	add_number((uint32_t)frames, 4);
	add_number(0, 4); /* loop for ever */
	write_chunk("acTL");
	for (int colour = 0; colour < PALETTE_SIZE; colour++) {
		add_number(palette_rgb(PALETTE_STANDARD, (uint8_t)colour), CHANNELS);
	}
	write_chunk("PLTE");
	for (int colour = 0; colour <= CLEAR; colour++) {
		add_number(colour == CLEAR ? 0 : UINT8_MAX, 1);
	}
	write_chunk("tRNS");
}

static void write_frame(const struct canvas *canvas, bool first) {
	static uint8_t shown[SCREEN_HEIGHT][SCREEN_WIDTH];
	static uint8_t rows[SCREEN_HEIGHT][1 + SCREEN_WIDTH]; /* each after a filter type of 0 */
	for (int y = 0; y < SCREEN_HEIGHT; y++) {
		for (int x = 0; x < SCREEN_WIDTH; x++) {
			uint8_t colour = canvas->pixels[y][x] + (canvas->pixels[y][x] == CLEAR);
			rows[y][1 + x] = first || colour != shown[y][x] ? colour : CLEAR;
			shown[y][x] = colour;
		}
	}
	const uint32_t control[] = {sequence++, SCREEN_WIDTH,         SCREEN_HEIGHT, 0,
				    0,          FRAME_MS << 16 | 1000};
	for (size_t i = 0; i < ARRAY_LENGTH(control); i++) {
		add_number(control[i], 4);
	}
	add_number(BLEND_OVER, 2);
	write_chunk("fcTL");
	if (!first) {
		add_number(sequence++, 4);
	}
	uLongf size = sizeof(chunk.bytes) - chunk.size;
	compress2(chunk.bytes + chunk.size, &size, rows[0], sizeof(rows), Z_BEST_COMPRESSION);
	chunk.size += size;
	write_chunk(first ? "IDAT" : "fdAT");
}

static void draw_frame_of(const struct runner *runner, struct draw_list *list) {
	draw_begin(list, PALETTE_STANDARD);
	match_view_draw(runner, list);
	ui_hint_bar(list);
	draw_text(list, SCREEN_COLUMNS / 2, UI_HINT_ROW, ALIGN_CENTRE, COLOUR_DIM,
		  "Two boards " GLYPH_DOT " three wires");
}

int main(int argc, char **argv) {
	static char replay[REPLAY_SIZE];
	static struct canvas canvas;
	FILE *file = argc == 3 ? fopen(argv[1], "r") : NULL;
	if (file == NULL || fread(replay, 1, sizeof(replay) - 1, file) == 0) {
		errx(1, "usage: film REPLAY SECONDS >FILE.png");
	}
	fclose(file);
	int64_t length = strtol(argv[2], NULL, 10) * 1000;

	/* Once through to find its end, and again to film it. */
	struct console_fixture *fixture = console_fixture_replay(replay);
	int64_t end = console_fixture_number(fixture, "ms") + RUNNER_ENDING_MS;
	fixture->options.fast_forward = false;
	console_fixture_start(fixture);
	console_fixture_wait(fixture, MAX(end - length, 0));
	int frames = (int)(MIN(length, end) / FRAME_MS);
	write_head(frames);
	for (int frame = 0; frame < frames; frame++) {
		draw_frame_of(console_ui(fixture->console)->runner, &fixture->list);
		canvas_paint(&canvas, &fixture->list);
		write_frame(&canvas, frame == 0);
		console_fixture_wait(fixture, FRAME_MS);
	}
	write_chunk("IEND");
	console_fixture_destroy(fixture);
	return fflush(stdout) != 0 || ferror(stdout);
}
