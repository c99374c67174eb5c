#!/usr/bin/env bash
# The command line, as a user meets it. Usage: test_cli.sh LUMENPLAN SOURCE_DIR
set -u
home=$2/examples/home.json card=$2/examples/houseplan.json data=$2/tests/data
office=$2/examples/office.json downlight=$2/examples/downlight.ies
# shellcheck source=tests/support/cli.sh
. "$2/tests/support/cli.sh"

expect 0 out 'Usage: lumenplan COMMAND' --help
expect 0 out '--sensors FILE' lux --help
expect 0 out '^<svg' plan "$home"
expect 0 out '"id": "mirror", "position": \[6.5, 2, 1.3\], "on": true, "status": "ok", "lit_area": 7\.' plan "$home" --json -o plan.png
[ "$(head -c 4 plan.png | tail -c 3)" = PNG ] || fail "plan.png is not a PNG"
expect 0 out '^Store +2\.6 +0 +0 +0 ' lux "$home" -o lux.png
expect 0 out '^Error reached: [01]\.[0-9]+% RMS' lux "$home" -o lux.csv
grep -q '^ground,kitchen,Kitchen,room,22\.' lux.csv || fail "lux.csv lacks the kitchen"
expect 0 out '"id": "study", "level": "ground", "area": 10\.' lux "$home" --json
expect 0 out '"id": "kitchen", "outline_area": 24.32' check "$home" --json

# Switches, states and what is assumed.
expect 0 out '"bedside-south", "lumens": 470, "on": true' check "$home" --json --on bedside --off all
grep -q '"living", "lumens": 2800, "on": false' out || fail "--off all left a lamp on"
expect 1 err 'no lamp has the id, group or entity "attic"' plan "$home" --on attic
expect 0 out '800 lumens for 2 lamps' lux "$card"
expect 0 out '800 lumens for 2 lamps' check "$card"
echo '{"light.mirror": "off", "light.ceiling": "on", "binary_sensor.bath_door": "off"}' >states.json
expect 0 out '^Bathroom +[0-9.]+ +0 +0 +0 ' lux "$card" --states states.json

# Saving twice, and two thread counts, give the same bytes.
"$lumenplan" convert "$card" -o once.json --quiet && "$lumenplan" convert once.json -o twice.json --quiet
cmp -s once.json twice.json || fail "converting again changed the file"
for threads in 1 2; do
    expect 0 out '^x,y,z,nx,ny,nz,lux,status' lux "$data/flat-bulbs.plan.json" --sensors "$data/flat.sensors" --threads $threads
    mv out sensors$threads.csv
    "$lumenplan" lux "$home" --threads $threads -o map$threads.png >table$threads.txt
done
for name in sensors?.csv map?.png table?.txt; do cmp -s "$name" "${name/2/1}" || fail "$name differs by thread count"; done

# A designer's job: the report, polar curves and a Radiance scene.
expect 0 out '^Meeting room .* 300 met' lux "$office" -o report.html
for part in '<h1>Studio at Harbour Street' 'Targets met: 4 of 4' 'class="pass"' '<td>6.0</td>' '80/50/20' 'Error reached: [01]\.' \
    'Assumed: .*a floor reflectance of 0.2' 'Panel, 600 . 600 mm' '<title>Polar curve' 'id="lp-legend"' 'no certificate'; do
    LC_ALL=C.UTF-8 grep -q -- "$part" report.html || fail "the report lacks $part"
done
grep -Eq '<script|<link|<img|@import' report.html && fail "the report loads something"
printf '%s' '{"lumenplan": 1, "import": "'"$office"'", "title": "<script>", "levels": [{"id": "first", "rooms": [{"id": "studio", "name": "</td><script>", "target_lux": 900}]}],
    "lights": [{"id": "\n!<script>", "position": [1, 2, 1]}]}' >hostile.json
expect 0 out 'missed' lux hostile.json -o hostile.html --error 0.1
grep -q '<script' hostile.html && fail "text in the report became markup"
grep -q 'class="fail">fail' hostile.html || fail "the report does not fail a room"
"$lumenplan" convert hostile.json -o office.rad --quiet
grep -q '^!' office.rad && fail "text in a Radiance scene became a command"
# A panel's flux is pi times its luminance times the area of its parts, and a watt is 179 lm.
panel_is() { # file, lumens, parts
    awk -v lumens="$2" -v parts="$3" '
        function side(a, b) { return sqrt(($a - $b) ^ 2 + ($(a + 1) - $(b + 1)) ^ 2 + ($(a + 2) - $(b + 2)) ^ 2) }
        /^void illum l0 / { luminance = 179 * (0.265 * $7 + 0.67 * $8 + 0.065 * $9) }
        /^l0 polygon / { area += side(7, 10) * side(7, 16); count++ }
        END { exit !(count == parts && (3.14159265 * luminance * area / lumens - 1) ^ 2 < 1e-6) }' "$1" ||
        fail "the first panel of $1 is not $2 lm in $3 parts"
}
panel_is office.rad 3440 6 # 4,300 lm at a maintenance factor of 0.8
printf '%s' '{"lumenplan": 1, "import": "'"$office"'", "materials": {"ceiling": {"reflectance": 0}}}' >black.json
"$lumenplan" convert black.json -o black.rad --quiet
panel_is black.rad 3440 1
expect 0 out 'flux +1200\.9 lm' check "$downlight" -o polar.svg
if ! grep -q 'watts  *11 W' out || ! grep -q 'beam angle  60\.' out; then fail "check lacks the watts or the beam angle"; fi
grep -q 'C90.*C270' polar.svg || fail "polar.svg lacks its curves"
cp "$downlight" lamp.ies && ln -s lamp.ies lamp.svg
expect 2 err 'one of the inputs' check lamp.ies -o lamp.svg
head -c 400 "$downlight" >cut.ies
expect 1 err '^lumenplan: cut.ies: line [0-9]+: the file ends' check cut.ies

# Bad usage is 2; bad input is 1, and leaves the old output as it was.
expect 2 err 'needs a building' plan
expect 2 err 'no command "draw"' draw "$home"
expect 2 err 'no option "--sensors"' plan "$home" --sensors x
expect 2 err 'from 0.0005 to 0.5' lux "$home" --error 2
expect 2 err 'ends in one of .svg .png' plan "$home" -o plan.gif
echo '{"lumenplan": 1, "import": "once.json"}' >overlay.json
expect 2 err 'one of the inputs' convert overlay.json -o once.json
expect 1 err 'no level "attic"' plan "$home" --level attic
expect 1 err 'nowhere/plan.svg: cannot write it' plan "$home" -o nowhere/plan.svg
echo old >kept.svg
sed 's/"at": \[7.4, 8.6\]/"at": [7.4, 7]/' "$home" >stray.json
expect 1 err '^lumenplan: stray.json: level "ground", opening "front-door": at: .* is on no wall; move it' plan stray.json -o kept.svg
[ "$(cat kept.svg)$(find . -name '.lumenplan*')" = old ] || fail "a failed run touched its output"
echo '{"lumenplan": 1, "import": "once.json", "sky": {"model": "cie_overcast", "horizontal_lux": 10000}}' >day.json
expect 0 out '^Lamps alone' lux day.json --sky none

exit $((failures > 0))
