#include "film.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "system.h"

/* A pixel's blocks come in order of sample. */
static void note_spoilt(Film *film, Batch batch, uint32_t sum) {
  uint32_t pixel = batch.first_pixel + sum % batch.pixels, begin = sum / batch.pixels * SUM_BLOCK;
  if (film->spoilt_blocks++ > 0 && film->first_spoilt.pixel <= pixel) return;
  uint32_t end = least(begin + SUM_BLOCK, batch.samples);
  film->first_spoilt = (Block){pixel, batch.first_sample + begin, batch.first_sample + end - 1};
}

/* Blocks are added in f64, in order of sample, and the mean is rounded once. The bits depend on that. */
static void add_sums(Film *film, const uint32_t *sums, uint32_t count, Batch batch, double *totals) {
  for (uint32_t sum = 0; sum < count; sum++, sums += SUM_WORDS) {
    float radiance[3];
    memcpy(radiance, sums + SUM_RADIANCE, sizeof radiance);
    for (int channel = 0; channel < 3; channel++) totals[3 * (sum % batch.pixels) + channel] += radiance[channel];
    if (!isfinite(radiance[0]) || !isfinite(radiance[1]) || !isfinite(radiance[2])) note_spoilt(film, batch, sum);
    film->rays += sums[SUM_RAYS];
  }
}

static void develop(Film *film, Batch batch, const double *totals, uint32_t spp) {
  for (uint32_t i = 0; i < batch.pixels; i++) {
    size_t x = (batch.first_pixel + i) % WIDTH, row = HEIGHT - 1 - (batch.first_pixel + i) / WIDTH;
    for (int channel = 0; channel < 3; channel++) {
      film->pixels[3 * (row * WIDTH + x) + channel] = (float)(totals[3 * i + channel] / spp);
    }
  }
}

Film render_film(Order order, uint32_t spp) {
  const Batch largest = largest_batch(order, spp);
  Film film = {.pixels = allocate(3 * sizeof(float) * WIDTH * HEIGHT)};
  uint32_t *sums = allocate(sizeof(uint32_t) * SUM_WORDS * CAPACITY);
  for (Batch batch = {0}; batch.first_pixel < WIDTH * HEIGHT; batch.first_pixel += batch.pixels) {
    batch.pixels = least(largest.pixels, WIDTH * HEIGHT - batch.first_pixel);
    double *totals = allocate(3 * sizeof(double) * batch.pixels);
    for (batch.first_sample = 0; batch.first_sample < spp; batch.first_sample += batch.samples) {
      batch.samples = least(largest.samples, spp - batch.first_sample);
      device_start_timer();
      uint32_t count = run_batch(order, batch);
      film.ms += device_stop_timer();
      device_read(ARENA_work, uniforms.batch_sums, (size_t)count * SUM_WORDS, sums);
      add_sums(&film, sums, count, batch, totals);
    }
    develop(&film, batch, totals, spp);
    free(totals);
  }
  free(sums);
  return film;
}

void save_film(const Film *film, const char *path) {
  char header[64];
  snprintf(header, sizeof header, "PF\n%u %u\n-1.0\n", WIDTH, HEIGHT);
  replace_file(path, header, film->pixels, 3 * sizeof(float) * WIDTH * HEIGHT);
}
