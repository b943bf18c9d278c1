/* Renders the exported scene to a PFM, or prints the log of one of its paths. */

#include <stdlib.h>
#include <string.h>

#include "arguments.h"
#include "film.h"
#include "system.h"
#include "trace.h"

static const char USAGE[] =
    "Renders the exported scene. The defaults are the export's settings.\n"
    "  -o FILE.pfm           where to save (image.pfm)\n"
    "  --spp N               samples for each pixel\n" FRAME_USAGE
    "  --order NAME          path (the megakernel) or wavefront\n"
    "  --repeat N            after a warm-up, render N times and print the kernels' median time\n"
    "  --trace X,Y,SAMPLE    print the log of one path, and render nothing\n"
    "  --device N            which device to use (0)\n";

typedef struct {
  const char *output;
  uint32_t spp, repeat, device;
  bool has_order, has_trace;
  Order order;
  uint32_t x, y, sample;
} Request;

static Order order_of(Option option) {
  if (strcmp(option.value, "path") == 0) return ORDER_PATH;
  if (strcmp(option.value, "wavefront") == 0) return ORDER_WAVEFRONT;
  refuse("--order must be path or wavefront, not \"%s\"", option.value);
}

static void take_trace(Request *request, Option option) {
  char x[16], y[16], sample[16], extra;
  if (sscanf(option.value, "%15[^,],%15[^,],%15[^,]%c", x, y, sample, &extra) != 3) {
    refuse("--trace must be X,Y,SAMPLE, such as 12,34,0, not \"%s\"", option.value);
  }
  request->has_trace = true;
  request->x = whole_number((Option){"the pixel's x", x}, 0, uniforms.frame_width - 1);
  request->y = whole_number((Option){"the pixel's y", y}, 0, uniforms.frame_height - 1);
  request->sample = whole_number((Option){"the sample", sample}, 0, MAX_SPP - 1);
}

static Request read_request(char **words) {
  Request request = {.output = "image.pfm", .spp = SPP};
  for (; *words; words += 2) {
    Option option = option_at(words, USAGE);
    if (is_named(option, "-o") || is_named(option, "--output")) request.output = option.value;
    else if (is_named(option, "--spp")) request.spp = whole_number(option, 1, MAX_SPP);
    else if (is_named(option, "--repeat")) request.repeat = whole_number(option, 1, 1000000);
    else if (is_named(option, "--device")) request.device = whole_number(option, 0, UINT32_MAX);
    else if (is_named(option, "--order")) request.order = order_of(option), request.has_order = true;
    else if (is_named(option, "--trace")) take_trace(&request, option);
    else take_frame_option(option);
  }
  if (request.has_trace) return request;
  const char *extension = strrchr(request.output, '.');
  if (!extension || strcmp(extension, ".pfm") != 0) refuse("%s: end the name with .pfm", request.output);
  check_output(request.output);
  return request;
}

static int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_timing(const Request *request) {
  const uint32_t runs = request->repeat;
  double *times = allocate(runs * sizeof *times);
  for (uint32_t run = 0; run < runs; run++) {
    Film film = render_film(request->order, request->spp);
    times[run] = film.ms;
    free(film.pixels);
  }
  qsort(times, runs, sizeof *times, ascending);
  double median = (times[(runs - 1) / 2] + times[runs / 2]) / 2;
  printf("kernels %.3f ms, the median of %u (%.3f to %.3f)\n", median, runs, times[0], times[runs - 1]);
  free(times);
}

static void print_summary(const Request *request, const Film *film) {
  double total[3] = {0}, area = (double)WIDTH * HEIGHT;
  for (size_t i = 0; i < (size_t)3 * WIDTH * HEIGHT; i++) total[i % 3] += film->pixels[i];
  printf("%s: %ux%u, %u spp, %s order, %llu rays\n", request->output, WIDTH, HEIGHT, request->spp,
         request->order == ORDER_PATH ? "path" : "wavefront", (unsigned long long)film->rays);
  printf("mean %.6f %.6f %.6f\n", total[0] / area, total[1] / area, total[2] / area);
}

/* The pixel is counted in the whole image, as --trace takes it. */
static void fail_if_spoilt(const Film *film) {
  if (film->spoilt_blocks == 0) return;
  const Block first = film->first_spoilt;
  fflush(stdout);
  fail("blocks of samples with a NaN or infinite sum: %llu. The first is pixel %u,%u, samples %u to %u; see --trace",
       (unsigned long long)film->spoilt_blocks, uniforms.batch_tileX + first.pixel % WIDTH,
       uniforms.batch_tileY + first.pixel / WIDTH, first.first_sample, first.last_sample);
}

int main(int count, char **words) {
  Request request = read_request(words + (count > 0));
  Device device = device_open(request.device);
  fprintf(stderr, "device: %s\n", device.name);
  if (!request.has_order) request.order = device.limits_loops ? ORDER_WAVEFRONT : ORDER_PATH;
  upload_scene(request.order);
  if (request.has_trace) {
    print_trace(request.x, request.y, request.sample);
  } else {
    Film film = render_film(request.order, request.spp);
    save_film(&film, request.output);
    print_summary(&request, &film);
    free(film.pixels);
    fail_if_spoilt(&film);
    if (request.repeat > 0) print_timing(&request);
  }
  if (fflush(stdout) != 0 || ferror(stdout)) fail("standard output could not be written");
  return 0;
}
