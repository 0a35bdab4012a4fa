/* `baudcade sniff`: the bytes of a cable in readable form. It never sends any. */
#ifndef SNIFF_H
#define SNIFF_H

#include <stdint.h>

/*
 * Reads a serial port until it goes or SIGINT or SIGTERM comes, or a capture ("-" is standard
 * input) to its end. Returns the exit status, having logged any failure.
 */
int sniff_run(const char *path, uint32_t baud);

#endif
