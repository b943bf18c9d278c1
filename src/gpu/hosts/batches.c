#include "batches.h"

#include <stdlib.h>

#include "system.h"

Uniforms uniforms = INITIAL_UNIFORMS;

static void upload_file(Arena arena, const char *name, size_t words) {
  size_t bytes;
  uint32_t *content = read_own_file(name, &bytes);
  if (bytes != 4 * words) fail("%s has %zu bytes, not %zu; export the scene again and rebuild", name, bytes, 4 * words);
  device_upload(arena, content, words);
  free(content);
}

void upload_scene(Order order) {
#define UPLOAD(name, words) upload_file(ARENA_##name, #name ".bin", words);
  FOR_EACH_SCENE_ARENA(UPLOAD)
  device_upload(ARENA_work, NULL, order == ORDER_PATH ? PATH_WORK_WORDS : WAVEFRONT_WORK_WORDS);
}

void run_stage(Stage stage, uint32_t items) {
  uniforms.launch_items = items;
  device_run(stage, &uniforms);
}

static uint32_t groups_of(uint32_t size, uint32_t count) { return (count + size - 1) / size; }

Batch largest_batch(Order order, uint32_t spp) {
  uint32_t budget = order == ORDER_PATH ? LAUNCH_SAMPLES : CAPACITY;
  uint32_t pixels = least(least(WIDTH * HEIGHT, CAPACITY), budget / least(spp, SUM_BLOCK));
  uint32_t blocks = budget / pixels / SUM_BLOCK;
  return (Batch){.pixels = pixels, .samples = least(spp, SUM_BLOCK * (blocks > 0 ? blocks : 1))};
}

static void run_wavefront(uint32_t alive) {
  run_stage(STAGE_generatePaths, alive);
  while (alive > 0) {
    uniforms.queue_count = alive;
#define STEP(stage, level, span) \
  uniforms.queue_level = level;  \
  run_stage(STAGE_##stage, groups_of(span, alive));
    FOR_EACH_BOUNCE_STEP(STEP)
    uint32_t kept = uniforms.queue_kept;
    uniforms.queue_kept = uniforms.queue_items;
    uniforms.queue_items = kept;
    device_read(ARENA_work, uniforms.queue_totals, 1, &alive);
    if (alive > uniforms.queue_count) fail("compaction kept %u of %u paths", alive, uniforms.queue_count);
  }
}

uint32_t run_batch(Order order, Batch batch) {
  uniforms.batch_firstPixel = batch.first_pixel;
  uniforms.batch_pixels = batch.pixels;
  uniforms.batch_firstSample = batch.first_sample;
  uniforms.batch_samples = batch.samples;
  uint32_t sums = batch.pixels * groups_of(SUM_BLOCK, batch.samples);
  if (order == ORDER_WAVEFRONT) run_wavefront(batch.pixels * batch.samples);
  run_stage(order == ORDER_WAVEFRONT ? STAGE_sumEndedPaths : STAGE_sumWholePaths, sums);
  return sums;
}
