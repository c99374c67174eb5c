#!/usr/bin/env bash
# The example's table shades the floor on the side away from its panel, and not on the other.
set -euo pipefail

green() { "$1" | tail -c $((3 * 256 * 256)) | od -An -tu1 -v -w3 | awk -v at=$((257 * $2 + 1)) 'NR == at { print $2 }'; }

[ "$(green "$1" 176)" -lt 5 ]
[ "$(green "$1" 48)" -gt 80 ]
