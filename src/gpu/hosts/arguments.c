#include "arguments.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "batches.h"
#include "system.h"

Option option_at(char **words, const char *usage) {
  Option option = {words[0], words[1]};
  if (is_named(option, "-h") || is_named(option, "--help")) {
    fputs(usage, stdout);
    exit(0);
  }
  if (!option.value) refuse("expected an option and its value, but found only %s; see --help", option.name);
  return option;
}

bool is_named(Option option, const char *name) { return strcmp(option.name, name) == 0; }

uint32_t whole_number(Option option, uint32_t least, uint32_t most) {
  char *end;
  unsigned long long value = strtoull(option.value, &end, 10);
  if (isdigit((unsigned char)*option.value) && !*end && value >= least && value <= most) return (uint32_t)value;
  refuse("%s must be a whole number from %u to %u, not \"%s\"", option.name, least, most, option.value);
}

void take_frame_option(Option option) {
  if (is_named(option, "--seed")) uniforms.frame_seed = whole_number(option, 0, UINT32_MAX);
  else if (is_named(option, "--max-bounces")) uniforms.frame_maxBounces = whole_number(option, 0, UINT32_MAX);
  else refuse("unknown option %s; see --help", option.name);
}
