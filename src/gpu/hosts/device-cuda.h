/* What CUDA code may ask besides device.h. */

#pragma once

#include <cuda_runtime.h>

#include "device.h"
#include "system.h"

#define CUDA(call) check_cuda(call, #call)

inline void check_cuda(cudaError_t status, const char *call) {
  if (status != cudaSuccess) fail("%s: %s", call, cudaGetErrorString(status));
}

/* Where an arena lies in the device's memory. */
uint32_t *device_address(Arena arena);
