// Usage: drive-embree POSITIONS INDICES RAYS, each a raw array. Speaks the protocol of driver-process.ts.
#include <embree3/rtcore.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct { void *data; size_t count; } Array;

static Array read_array(const char *path, size_t stride) {
  FILE *file = fopen(path, "rb");
  if (!file) { perror(path); exit(1); }
  fseek(file, 0, SEEK_END);
  size_t count = ftell(file) / stride;
  rewind(file);
  void *data = calloc(count + 1, stride); // Embree reads 16 bytes at the last vertex.
  if (fread(data, stride, count, file) != count) { perror(path); exit(1); }
  fclose(file);
  return (Array){data, count};
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + 1e-9 * time.tv_nsec;
}

static void fail(void *unused, enum RTCError code, const char *message) {
  fprintf(stderr, "Embree error %d: %s\n", code, message);
  exit(1);
}

static RTCScene build(RTCDevice device, Array positions, Array indices, enum RTCBuildQuality quality) {
  RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  rtcSetSharedGeometryBuffer(mesh, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, positions.data, 0, 12, positions.count);
  rtcSetSharedGeometryBuffer(mesh, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, indices.data, 0, 12, indices.count);
  rtcCommitGeometry(mesh);
  RTCScene scene = rtcNewScene(device);
  rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
  rtcSetSceneBuildQuality(scene, quality);
  rtcAttachGeometry(scene, mesh);
  rtcReleaseGeometry(mesh);
  rtcCommitScene(scene);
  return scene;
}

static size_t count_hits(RTCScene scene, Array rays) {
  struct RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  size_t hits = 0;
  for (size_t i = 0; i < rays.count; i++) {
    const float *r = (float *)rays.data + 6 * i;
    struct RTCRayHit query = {
      .ray = {.org_x = r[0], .org_y = r[1], .org_z = r[2], .dir_x = r[3], .dir_y = r[4], .dir_z = r[5],
              .tfar = INFINITY, .mask = -1},
      .hit = {.geomID = RTC_INVALID_GEOMETRY_ID},
    };
    rtcIntersect1(scene, &context, &query);
    hits += query.hit.geomID != RTC_INVALID_GEOMETRY_ID;
  }
  return hits;
}

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  Array positions = read_array(argv[1], 12), indices = read_array(argv[2], 12), rays = read_array(argv[3], 24);
  RTCDevice device = rtcNewDevice("threads=1");
  rtcSetDeviceErrorFunction(device, fail, NULL);
  RTCScene scene = build(device, positions, indices, RTC_BUILD_QUALITY_HIGH);
  dprintf(3, "Embree %s robust\n", RTC_VERSION_STRING);
  for (char request[16]; fgets(request, sizeof request, stdin);) {
    double start = now();
    RTCScene built = strstr(request, "build") ? build(device, positions, indices, RTC_BUILD_QUALITY_MEDIUM) : NULL;
    size_t hits = built ? 0 : count_hits(scene, rays);
    dprintf(3, "{\"seconds\": %g, \"hits\": %zu}\n", now() - start, hits);
    if (built) rtcReleaseScene(built);
  }
}
