#!/usr/bin/env bash
# Bakes on the command line. Usage: test_cli_bake.sh LUMENPLAN SOURCE_DIR
set -u
home=$2/examples/home.json
# shellcheck source=tests/support/cli.sh
. "$2/tests/support/cli.sh"

expect 0 err '^Daylight at' bake "$home" -o a.lumen --texel 0.4 --error 0.4 --time 2027-04-10T15:30 --off all --layers parts
[ -s parts/daylight.hdr ] || fail "there is no layer"
grep -q '"name": "daylight", "daylight": true' parts/manifest.json || fail "the layers are not there"
printf '2 1 2 1 0 0\n-50 1 2 0 1 0\n' >p.txt
expect 0 out '^2,1,2,lit,[1-9]' probe a.lumen --points p.txt
expect 0 out '^-50,1,2,miss' probe a.lumen --points p.txt --method point
expect 0 out '^2,1,2,lit,0,0,0,' probe a.lumen --points p.txt --off daylight
expect 0 out 'lux,from_x' probe a.lumen --points p.txt --method volume
printf 'daylight 0\n' >s.txt
expect 0 out '^2,1,2,lit,0,0,0,' probe a.lumen --points p.txt --styles s.txt
expect 0 out '^2,1,2,lit,[1-9]' probe a.lumen --points p.txt --off daylight --on all
expect 1 err 'no layer goes by "attic"' probe a.lumen --points p.txt --on attic
"$lumenplan" probe a.lumen -o a.png --size 200
head -c 4 a.png | grep -q PNG || fail "a.png is no PNG"
head -c 5000 a.lumen >cut.lumen
expect 1 err 'cut.lumen: [a-z]+, record [0-9]+: the file ends' probe cut.lumen --points p.txt
expect 1 err 'lumenplan probe' check a.lumen
expect 2 err 'needs a file' bake "$home"
expect 2 err 'texel' bake "$home" -o b.lumen --texel 0
expect 2 err 'holds lux' bake "$home" -o b.lumen --exposure 1
expect 1 err 'site' bake "$2/tests/data/flat-bulbs.plan.json" -o b.lumen --time 2027-04-10T15:30Z

echo '{"lumenplan": 1}' >empty.json
for ending in lumen glb; do "$lumenplan" bake empty.json -o "empty.$ending" --quiet || fail "an empty scene gives no .$ending"; done
expect 0 out 'miss' probe empty.lumen --points p.txt --method volume
exit $((failures > 0))
