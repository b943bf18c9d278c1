/* Takes the paths of a job, from this program's folder, and of its output. job.ts describes both files. */

#include <stdlib.h>
#include <string.h>

#include "device.h"
#include "system.h"

int main(int count, char **words) {
  if (count != 3) refuse("give a job and an output");
  const uint32_t *next = read_own_file(words[1], NULL);
  const uint32_t size = *next++, launches = *next++;
  fprintf(stderr, "device: %s\n", device_open(0).name);
  for (int arena = 0; arena < ARENA_COUNT; arena++) device_upload(arena, next, arena == ARENA_work ? size : 0);
  next += size;
  for (uint32_t launch = 0; launch < launches; launch++) {
    const Stage stage = *next++;
    Uniforms uniforms;
    memcpy(&uniforms, next, sizeof uniforms);
    next += sizeof uniforms / sizeof *next;
    device_run(stage, &uniforms);
  }
  uint32_t *work = allocate(size * sizeof *work);
  device_read(ARENA_work, 0, size, work);
  replace_file(words[2], "", work, size * sizeof *work);
  return 0;
}
