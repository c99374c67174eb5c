#!/usr/bin/env bash
# Pictures on the command line. Usage: test_cli_render.sh LUMENPLAN SOURCE_DIR
set -u
home=$2/examples/home.json
# shellcheck source=tests/support/cli.sh
. "$2/tests/support/cli.sh"
quick=(--size 64x36 --error 0.3)

expect 0 err 'an exposure of' render "$home" -o a.png "${quick[@]}"
head -c 4 a.png | grep -q PNG || fail "a.png is no PNG"
expect 0 err '^Daylight at 2027-04-10T15:30' render "$home" -o a.hdr "${quick[@]}" --time 2027-04-10T15:30 --view eye:kitchen
head -n 6 a.hdr | grep -aq -- '-Y 36 +X 64' || fail "a.hdr has the wrong size"
for view in top eye sofa 1,1.5,1:5,1,5; do
    expect 0 err '.' render "$home" -o "$view.png" "${quick[@]}" --view "$view" --false-color --illuminance --time 2027-04-10T15:30
done
cmp -s top.png eye.png && fail "the views are the same"

# A lamp's id is only ever a name in the folder.
cat >odd.json <<EOF
{"lumenplan": 1, "import": "$home", "lights": [{"id": "../up", "position": [1, 2, 1]}, {"id": "Daylight", "position": [2, 2, 1]}]}
EOF
expect 0 err '.' render odd.json --layers layers -o b.png "${quick[@]}"
for name in daylight Daylight-2 _._up porch kitchen; do
    [ -s "layers/$name.hdr" ] || fail "there is no layer $name"
done

expect 0 err '.' render "$home" -o day.png "${quick[@]}" --time 2027-04-10T15:30 --until 2027-04-10T16:30 --every 30
[ "$(echo day*.png)" = "day-0001.png day-0002.png day-0003.png" ] || fail "the frames are $(echo day*.png)"

echo '{"lumenplan": 1, "levels": [{"rooms": [{"id": "r", "outline": [[0, 0], [3, 0], [3, 3]]}]}]}' >dark.json
expect 0 out 'lamp-r' check dark.json --assume-lamps
expect 0 err 'a high sun' render dark.json -o c.png "${quick[@]}"

expect 2 err 'needs a file' render "$home"
expect 2 err 'there is no "attic"' render "$home" -o c.png --view attic
expect 1 err 'there is no room "attic"' render "$home" -o c.png --view eye:attic
expect 2 err 'is for a screen' render "$home" -o c.hdr --false-color
expect 2 err 'give --time' render "$home" -o c.png --until 2027-04-10T16:30
expect 2 err 'before --time' render "$home" -o c.png --time 2027-04-10T17:30 --until 2027-04-10T16:30
expect 1 err 'cannot make the folder' render "$home" --layers a.png
expect 1 err 'cannot write' render "$home" -o nowhere/c.png "${quick[@]}"
echo nothing >home.sh3d
expect 1 err 'home.sh3d: it is not a zip' render home.sh3d -o c.png

exit $((failures > 0))
