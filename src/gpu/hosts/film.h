/* Renders the whole image. */

#pragma once

#include "batches.h"

typedef struct {
  /* RGB, with rows from the bottom, as in a PFM. The caller frees it. */
  float *pixels;
  uint64_t rays;
  /* The device's time, without reading the sums back. */
  double ms;
} Film;

Film render_film(Order order, uint32_t spp);

void save_film(const Film *film, const char *path);
