/* `baudcade tbp`: our bot, speaking the Tetris Bot Protocol on standard input and output. */
#ifndef TBP_BOT_H
#define TBP_BOT_H

#include <stdint.h>

/* Runs until `quit` or the end of the input. Returns the exit status, having logged any failure. */
int tbp_bot_run(int rung, int rules, uint32_t seed);

#endif
