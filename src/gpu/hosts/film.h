/* Renders the whole image. */

#pragma once

#include "batches.h"

/* The samples of one pixel from `first_sample` to `last_sample`, which a kernel has added up. */
typedef struct {
  uint32_t pixel, first_sample, last_sample;
} Block;

typedef struct {
  /* RGB, with rows from the bottom, as in a PFM. The caller frees it. */
  float *pixels;
  uint64_t rays;
  /* How many blocks have a sum that is NaN or infinite, and the first of them by pixel and then by sample. */
  uint64_t spoilt_blocks;
  Block first_spoilt;
  /* The device's time, without reading the sums back. */
  double ms;
} Film;

Film render_film(Order order, uint32_t spp);

void save_film(const Film *film, const char *path);
