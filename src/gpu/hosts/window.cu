/*
 * Shows the image as it converges. Each frame adds one block of samples to totals on the device, and a kernel writes
 * them to the OpenGL texture that is drawn, so no pixel passes through the CPU.
 */

#include <cuda_gl_interop.h>

#include "arguments.h"
#include "batches.h"
#include "device-cuda.h"
#include "screen.h"

static const char USAGE[] =
    "Shows the exported scene as it converges. Escape or Q closes the window.\n"
    "  --frames N            close after N frames, each of one block of samples\n"
    "  --screenshot FILE     on closing, save the window as a PPM\n" FRAME_USAGE;

static __device__ unsigned char srgb_byte(float linear) {
  float x = __saturatef(linear);
  return (unsigned char)(255 * (x <= 0.0031308f ? 12.92f * x : 1.055f * powf(x, 1 / 2.4f) - 0.055f) + 0.5f);
}

static __global__ void add_and_show(Batch batch, const uint32_t *sums, double *totals, cudaSurfaceObject_t surface) {
  uint32_t item = blockIdx.x * blockDim.x + threadIdx.x;
  if (item >= batch.pixels) return;
  uint32_t pixel = batch.first_pixel + item;
  unsigned char rgb[3];
  for (int channel = 0; channel < 3; channel++) {
    double total = totals[3 * pixel + channel] += __uint_as_float(sums[item * SUM_WORDS + SUM_RADIANCE + channel]);
    rgb[channel] = srgb_byte((float)(total / (batch.first_sample + batch.samples)));
  }
  surf2Dwrite(make_uchar4(rgb[0], rgb[1], rgb[2], 255), surface, pixel % WIDTH * sizeof(uchar4), pixel / WIDTH);
}

/* OpenGL may touch the texture only while CUDA does not have it mapped. */
static void render_frame(uint32_t frame, double *totals, cudaGraphicsResource_t texture) {
  cudaResourceDesc target = {};
  target.resType = cudaResourceTypeArray;
  cudaSurfaceObject_t surface;
  CUDA(cudaGraphicsMapResources(1, &texture));
  CUDA(cudaGraphicsSubResourceGetMappedArray(&target.res.array.array, texture, 0, 0));
  CUDA(cudaCreateSurfaceObject(&surface, &target));

  const uint32_t most = largest_batch(ORDER_PATH, SUM_BLOCK).pixels;
  const uint32_t *sums = device_address(ARENA_work) + uniforms.batch_sums;
  for (uint32_t first = 0; first < WIDTH * HEIGHT; first += most) {
    Batch batch = {first, least(most, WIDTH * HEIGHT - first), frame * SUM_BLOCK, SUM_BLOCK};
    run_batch(ORDER_PATH, batch);
    add_and_show<<<(unsigned)workgroups_for(batch.pixels), WORKGROUP_SIZE>>>(batch, sums, totals, surface);
    CUDA(cudaGetLastError());
  }

  CUDA(cudaDeviceSynchronize());
  CUDA(cudaDestroySurfaceObject(surface));
  CUDA(cudaGraphicsUnmapResources(1, &texture));
}

static unsigned device_of_window() {
  unsigned count = 0;
  int device;
  cudaError_t status = cudaGLGetDevices(&count, &device, 1, cudaGLDeviceListAll);
  if (status == cudaSuccess && count > 0) return device;
  fail("no CUDA device draws this window (%s); with two GPUs, set __NV_PRIME_RENDER_OFFLOAD=1 and "
       "__GLX_VENDOR_LIBRARY_NAME=nvidia",
       cudaGetErrorString(status));
}

int main(int count, char **words) {
  uint32_t frames = MAX_SPP / SUM_BLOCK;
  const char *screenshot = NULL;
  for (words += count > 0; *words; words += 2) {
    Option option = option_at(words, USAGE);
    if (is_named(option, "--frames")) frames = whole_number(option, 1, MAX_SPP / SUM_BLOCK);
    else if (is_named(option, "--screenshot")) check_output(screenshot = option.value);
    else take_frame_option(option);
  }

  unsigned image = screen_open(WIDTH, HEIGHT);
  fprintf(stderr, "device: %s\n", device_open(device_of_window()).name);
  upload_scene(ORDER_PATH);
  cudaGraphicsResource_t texture;
  CUDA(cudaGraphicsGLRegisterImage(&texture, image, GL_TEXTURE_2D, cudaGraphicsRegisterFlagsSurfaceLoadStore));
  double *totals;
  const size_t bytes = 3 * sizeof *totals * WIDTH * HEIGHT;
  CUDA(cudaMalloc(&totals, bytes));
  CUDA(cudaMemset(totals, 0, bytes));

  const double started = clock_ms();
  uint32_t done = 0;
  for (bool last = false; !last;) {
    render_frame(done++, totals, texture);
    last = screen_is_dismissed() || done == frames;
    char title[64];
    snprintf(title, sizeof title, "Etalon: %u spp", done * SUM_BLOCK);
    screen_show(title, last ? screenshot : NULL);
  }
  printf("%u frames, %u spp, %.3f ms a frame\n", done, done * SUM_BLOCK, (clock_ms() - started) / done);
  CUDA(cudaGraphicsUnregisterResource(texture));
  return 0;
}
