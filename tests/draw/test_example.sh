#!/usr/bin/env bash
# The example's table shades the floor on the side away from its panel, and not on the other.
set -euo pipefail

# Of the pixel at a column and a row.
green() { "$1" | tail -c $((3 * 256 * 256)) | od -An -tu1 -v -w3 | awk -v at=$((256 * $3 + $2 + 1)) 'NR == at { print $2 }'; }

[ "$(green "$1" 152 176)" -lt 5 ]
[ "$(green "$1" 72 48)" -gt 80 ]
