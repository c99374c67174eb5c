#!/usr/bin/env bash
# Usage: test_extents.sh NATIVE SCRIPT CASES
# Each face's extents place its luxels in the atlas, so the same atlas means the same extents.
set -euo pipefail
[ -d "$3/bsp" ] || exit 77

for map in "$3"/bsp/*.bsp; do
    native=$("$1" <"$map")
    wasm=$(node "$2" <"$map")
    [ "$native" = "$wasm" ] || { echo "$map: $native natively, and $wasm in WebAssembly"; exit 1; }
done
