# shellcheck shell=bash
# What the tests of the command line share. They run in a folder of their own.
lumenplan=$1
work=$(mktemp -d) && cd "$work" || exit 1
trap 'rm -rf "$work"' EXIT
failures=0

fail() {
    echo "FAILED: $*"
    failures=$((failures + 1))
}

# expect STATUS STREAM PATTERN ARGUMENTS...: STREAM is out or err.
expect() {
    local status=$1 stream=$2 pattern=$3
    shift 3
    "$lumenplan" "$@" >out 2>err
    local actual=$?
    if [ "$actual" != "$status" ] || ! grep -Eq -- "$pattern" "$stream"; then
        fail "$* gave $actual, and: $(head -c 600 out err)"
    fi
}
