/* Reads a command line of `--option value` pairs. What is wrong is refused with a message. */

#pragma once

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  const char *name, *value;
} Option;

#define FRAME_USAGE                                                   \
  "  --seed N              picks the noise\n"                         \
  "  --max-bounces N       0 shows emitters only, 1 is direct light\n"

/* The pair that starts at `words`. For -h or --help, prints `usage` and exits. */
Option option_at(char **words, const char *usage);

bool is_named(Option option, const char *name);

uint32_t whole_number(Option option, uint32_t least, uint32_t most);

/* Takes an option of FRAME_USAGE into the uniforms, and refuses any other. */
void take_frame_option(Option option);

#ifdef __cplusplus
}
#endif
