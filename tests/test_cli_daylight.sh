#!/usr/bin/env bash
# Daylight on the command line. Usage: test_cli_daylight.sh LUMENPLAN SOURCE_DIR
set -u
home=$2/examples/home.json office=$2/examples/office.json
# shellcheck source=tests/support/cli.sh
. "$2/tests/support/cli.sh"

# Every day is alike in this weather.
awk 'BEGIN {
    print "LOCATION,<b>Flatland,-,-,made up,0,52.2,0.12,0,0"
    split("31 28 31 30 31 30 31 31 30 31 30 31", days)
    for (month = 1; month <= 12; month++) for (day = 1; day <= days[month]; day++) for (hour = 1; hour <= 24; hour++)
        printf "2001,%d,%d,%d,60,?,9,5,80,99999,0,0,0,0,%d,%d,999900,999900,999900,9999,0,0\n", month, day, hour,
            (hour > 9 && hour < 16) * 400, (hour > 8 && hour < 17) * 90
}' >w.epw

# The sun.
expect 0 out '"azimuth": 194\.3[34].*' sun --latitude 39.742476 --longitude -105.1786 --time 2003-10-17T12:30:30-07:00 --json
grep -q '"sunrise": "2003-10-17T06:12:4.-07:00"' out || fail "sun lacks the sunrise"
expect 0 out '^Sunset +2027-03-28T19:2.*\+01:00' sun "$home" --time 2027-03-28T00:30 -o paths.svg
grep -q 'class="sun-paths"' paths.svg || fail "paths.svg lacks the paths"
expect 0 out '^Sunrise +none: polar night' sun --latitude 80 --longitude 0 --time 2027-12-21T12:00Z
expect 0 out '"sun_area": [1-9]' plan "$home" --time 2027-04-10T15:30 --json -o plan.svg
grep -q 'id="lp-sun"' plan.svg || fail "plan.svg lacks the sun"
expect 0 out '"sun_area": 0,' plan "$home" --time 2027-04-10T23:30 --json

# Lux by day, at dusk and at night.
expect 0 out '^Daylight and lamps' lux "$home" --time 2027-04-10T15:30 --error 0.1 -o day.html
grep -q 'Daylight at 2027-04-10T15:30:00+01:00: a clear sky' day.html || fail "the report lacks the sky"
expect 0 out '^Living room .* [3-7]\.[0-9]+% ' lux "$home" --daylight-factor --error 0.1
echo '2 0.8 5' >one.txt
expect 0 out ',lux,status,daylight_factor$' lux "$home" --daylight-factor --sensors one.txt
expect 0 err 'CIE general sky 8 gives 9000 lux' lux "$home" --sky cie8 --sky-lux 9000 --time 2027-04-10T12:00 --sensors one.txt
expect 0 err 'a Perez sky gives 1[0-9]{4} lux' lux "$home" --weather w.epw --time 2027-04-10T12:00 --sensors one.txt
"$lumenplan" lux "$home" --time 2027-01-10T23:00 --sensors one.txt --quiet >night.csv
"$lumenplan" lux "$home" --sensors one.txt --quiet | cmp -s - night.csv || fail "the night is not the lamps alone"
printf '%s' '{"lumenplan": 1, "import": "'"$home"'", "lights": [{"id": "hall", "at_dusk": true}]}' >dusk.json
expect 0 out '"id": "hall", .*"on": false' plan dusk.json --time 2027-04-10T15:30 --json
expect 0 out '"id": "hall", .*"on": true' plan dusk.json --time 2027-04-10T15:30 --json --on hall
expect 0 out 'hall .* from dusk, and now at [3-7][0-9]%' check dusk.json --time 2027-04-10T20:00
"$lumenplan" convert "$home" --time 2027-04-10T15:30 -o day.rad --quiet
grep -q '^solar source sun 0 0 4 -0\.3[78][0-9]* -0\.7[01][0-9]* 0\.59' day.rad || fail "day.rad lacks the sun, turned by the heading"

# A year.
expect 0 out '^Store +2\.6 +0 +0 +0 +0 +0 +none' year "$home" --weather w.epw --error 0.1 -o year.html
for part in 'Day-by-hour chart' 'class="tiles"' '8:00 to 18:00 standard time, every day: 3650 hours' 'at most 2% of' 'over 3,000' '&#60;b&#62;Flatland'; do
    grep -q -- "$part" year.html || fail "the year's report lacks $part"
done
grep -Eq '<script|<link|<img|@import|<b>Flat' year.html && fail "the year's report loads something, or took text for markup"
expect 0 out '^x,y,z,nx,ny,nz,da300,' year "$home" --weather w.epw --sensors one.txt --error 0.1
expect 0 out '"id": "kitchen", "level": "ground", "area": 22\.[0-9]+, "sda": [0-9.]+, "ase": ' year "$home" --weather w.epw --hours 9-17 --error 0.1 --json

# Shards, in any order and from another folder, give the bytes of one run.
same_as_one_run() { # ending, arguments
    local ending=$1
    shift
    rm -f part-*
    "$lumenplan" "$@" --quiet -o "whole.$ending" >whole.txt
    parallel --will-cite --quote --halt now,fail=1 "$lumenplan" "$@" --quiet --threads 1 --shard '{1}/3' -o 'part-{1}' ::: 1 2 3 || fail "a shard of $* failed"
    (mkdir -p elsewhere && cd elsewhere && "$lumenplan" merge ../part-3 ../part-1 ../part-2 --quiet -o "../merged.$ending" >../merged.txt)
    if ! cmp -s "whole.$ending" "merged.$ending" || ! cmp -s whole.txt merged.txt; then fail "the shards of $* differ from one run"; fi
}
awk 'BEGIN { for (i = 0; i < 2400; i++) print 0.2 + i % 60 * 0.21, 0.8, 0.2 + int(i / 60) * 0.2 }' >many.txt
same_as_one_run csv lux "$home" --time 2027-04-10T15:30 --sensors many.txt --error 0.08
same_as_one_run html lux "$office" --spacing 0.2 --error 0.05
same_as_one_run json year "$home" --weather w.epw --sensors one.txt --error 0.1
same_as_one_run html year "$home" --weather w.epw --error 0.1
expect 1 err 'shard 2/3 is missing' merge part-1 part-3
expect 1 err 'shard 1/3 is there twice' merge part-1 part-2 part-3 part-1
"$lumenplan" year "$home" --weather w.epw --error 0.1 --seed 1 --shard 2/3 --quiet >other
expect 1 err '^lumenplan: other: it does not belong with part-1' merge part-1 other part-3
head -c -40 part-2 >other
expect 1 err '^lumenplan: other: line [0-9]+: the part is cut short' merge part-1 other part-3
expect 1 err "not a shard's part" merge w.epw
expect 2 err 'give I/N' lux "$home" --shard 4/3
sed -i 's/,400,/,500,/' w.epw
expect 1 err 'solved for another building, sensors, weather' merge part-1 part-2 part-3

# Bad input.
expect 1 err 'latitude: 91 is out of range' sun --latitude 91 --longitude 0 --time 2027-06-21T12:00Z
expect 1 err 'there is no zone "Mars/Olympus"' lux "$home" --timezone Mars/Olympus --time 2027-06-21T12:00Z
expect 1 err '"noon" is not a date and time' plan "$home" --time noon
expect 1 err 'is skipped in Europe/London' sun "$home" --time 2027-03-28T01:30
expect 1 err 'comes twice in Europe/London' lux "$home" --time 2027-10-31T01:30
for command in lux plan sun; do expect 1 err 'give --latitude and --longitude' $command "$office" --time 2027-06-21T12:00Z; done
expect 1 err 'give --time' lux "$home" --sky clear
expect 1 err 'corner near .* is over no room' check <(sed 's/"at": \[7.4, 5.6\]/"at": [7.4, 8.5]/' "$home")
printf '%s' '{"lumenplan": 1, "import": "'"$home"'", "levels": [{"id": "attic", "rooms": [{"outline": [[6, 4], [9, 4], [9, 7], [6, 7]]}]}]}' >attic.json
expect 0 out 'roof light at .7.4, 5.6. of ground is under the floor of attic' check attic.json
head -c 100000 w.epw >cut.epw
expect 1 err '^lumenplan: cut.epw: line [0-9]+: the (row|file) is cut short' year "$home" --weather cut.epw
expect 2 err 'give --weather' year "$home"
expect 2 err 'no "cloudy"' lux "$home" --sky cloudy

exit $((failures > 0))
