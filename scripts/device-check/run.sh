#!/usr/bin/env bash
# Builds and runs what check-device.ts wrote here, and saves the raw outputs as results.tar.gz in $OUT, or here.
# Name targets to run only those. CFLAGS, CPPFLAGS, LDFLAGS and ARCH reach make, so give paths in them in full.
# It goes on after a failure, which the archive's logs record.
set -u
shopt -s nullglob
archive=$(cd "${OUT:-$(dirname "$0")}" && pwd)/results.tar.gz || exit 2
cd "$(dirname "$0")" || exit 2
root=$PWD
rm -rf results

# logged NAME COMMAND...
logged() {
  local name=$1
  shift
  "$@" >"$results/$name.log" 2>&1 && return
  echo "$target: $name failed: $(grep -m 1 -i error "$results/$name.log")"
  return 1
}

# build GOAL
build() {
  if [[ $target == wgsl ]]; then npm install --no-audit --no-fund; else make -j 2 "$@"; fi
}

host() {
  if [[ $target == wgsl ]]; then node render.js "$@"; else ./render "$@"; fi
}

run_cases() {
  local suite=${PWD##*/} job
  logged "$suite.build" build render || return
  for job in "$root/jobs/$suite"/*; do
    logged "${job##*/}" host "../../../../jobs/$suite/${job##*/}" "$results/${job##*/}.words"
  done
}

run_scene() {
  local scene=${PWD##*/} order
  logged "$scene.build" build || return
  for order in path wavefront; do
    logged "$scene.$order" host --order $order -o "$results/$scene.$order.pfm"
    [[ $target != cuda ]] || logged "$scene.$order.fast" ./render-fast --order $order -o "$results/$scene.$order.fast.pfm"
  done
}

(($#)) || { cd targets && set -- * && cd ..; }
for target; do
  results=$root/results/$target
  mkdir -p "$results"
  for folder in "targets/$target"/cases/*; do (cd "$folder" && run_cases) & done
  for folder in "targets/$target"/scenes/*; do (cd "$folder" && run_scene) & done
  wait
  echo "$target: done"
done
tar -czf "$archive" -C results . && echo "saved $archive"
