#pragma once

#include <stdint.h>

/* Replays one path on the device, and prints the log that `etalon trace --against` reads. */
void print_trace(uint32_t x, uint32_t y, uint32_t sample);
