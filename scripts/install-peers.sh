#!/usr/bin/env bash
# Installs, on Debian, the programs that `npm run test:external` checks Etalon against.
# With --bench, also those that only `npm run bench` needs. What is not a Debian package goes into .peers/.
set -euo pipefail
cd "$(dirname "$0")/.."

case "$*" in
  '' | --bench) ;;
  *) echo "usage: $0 [--bench]" >&2; exit 2 ;;
esac

debian_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
}

# python_environment FOLDER REQUIREMENT...
python_environment() {
  local folder=$1
  shift
  [[ -x $folder/bin/python && $(cat "$folder/installed" 2>/dev/null) == "$*" ]] && return 0
  python3 -c 'import ensurepip' 2>/dev/null || debian_packages python3-venv
  python3 -m venv "$folder"
  "$folder/bin/python" -m pip install --quiet --disable-pip-version-check "$@"
  echo "$*" >"$folder/installed"
}

debian_packages libatomic1
python_environment .peers/venv mitsuba==3.9.1 OpenEXR==3.5.6 numpy==2.4.6
