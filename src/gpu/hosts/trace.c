#include "trace.h"

#include <stdlib.h>
#include <string.h>

#include "batches.h"
#include "system.h"

static const struct {
  const char *name;
  int words;
  bool is_float;
  const char *format;
} FIELDS[] = {
#define FIELD(name, words, is_float, format) {name, words, is_float, " " format},
    FOR_EACH_LOG_FIELD(FIELD)};

static void print_entry(uint32_t bounce, uint32_t field, const uint32_t *words) {
  if (field >= sizeof FIELDS / sizeof *FIELDS) fail("the log holds an unknown field, %u", field);
  printf("%u %s", bounce, FIELDS[field].name);
  for (int i = 0; i < FIELDS[field].words; i++) {
    float value;
    memcpy(&value, &words[i], sizeof value);
    if (FIELDS[field].is_float) printf(FIELDS[field].format, value);
    else printf(FIELDS[field].format, words[i]);
  }
  putchar('\n');
}

void print_trace(uint32_t x, uint32_t y, uint32_t sample) {
  uniforms.replay_x = x;
  uniforms.replay_y = y;
  uniforms.replay_sample = sample;
  run_stage(STAGE_replayPath, 1);
  uint32_t count;
  device_read(ARENA_work, uniforms.replay_log, 1, &count);
  if (count > uniforms.replay_capacity) {
    fail("the path's log has %u entries, past the limit of %u; use --max-bounces", count, uniforms.replay_capacity);
  }
  uint32_t *entries = allocate(sizeof(uint32_t) * ENTRY_WORDS * count);
  device_read(ARENA_work, uniforms.replay_log + 1, (size_t)count * ENTRY_WORDS, entries);

  const double origin[] = ORIGIN;
  printf(LOG_FORMAT "\npixel %u %u\nsample %u\n", x, y, sample);
  printf("origin %.17g %.17g %.17g\n", origin[0], origin[1], origin[2]);
  for (uint32_t i = 0, bounce = 0; i < count; i++) {
    const uint32_t *entry = entries + i * ENTRY_WORDS;
    print_entry(bounce, entry[ENTRY_FIELD], entry + ENTRY_VALUE);
    if (entry[ENTRY_FIELD] == LOG_LAST_FIELD) bounce++;
  }
  free(entries);
}
