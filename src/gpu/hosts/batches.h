/* Puts the scene on the device, and runs the stages on batches of its samples. */

#pragma once

#include "device.h"
#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { ORDER_PATH, ORDER_WAVEFRONT } Order;

/* Pixels are numbered row by row, from the top left. */
typedef struct {
  uint32_t first_pixel, pixels, first_sample, samples;
} Batch;

extern Uniforms uniforms;

void upload_scene(Order order);

void run_stage(Stage stage, uint32_t items);

/* The pixels and samples of the largest batch that one launch may take. Its samples are `spp`, or whole blocks. */
Batch largest_batch(Order order, uint32_t spp);

/* Leaves the batch's sums at `batch_sums`: the first block of each pixel, then the second. Returns their number. */
uint32_t run_batch(Order order, Batch batch);

#ifdef __cplusplus
}
#endif

static inline uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }
