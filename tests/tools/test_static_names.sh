#!/bin/sh
# A static link fails on a name that we and a library both define, even one that the library hides
# in its shared form.
set -eu

names() {
	nm --defined-only --extern-only --format=just-symbols "$@" 2>/dev/null | sort -u
}

archives=$(for library in drm evdev serialport inih png z jansson ncursesw tinfo; do
	cc -print-file-name="lib$library.a"
done | grep ^/) || exit 77

ours=$(names "${BAUDCADE%/*}/libbaudcade.a")
echo "$ours" | grep -qx utf8_next
# shellcheck disable=SC2086
shared=$( (echo "$ours" && names $archives) | sort | uniq -d | grep -v '^$' || :)
[ -z "$shared" ] || { echo "Also defined by a library: $shared" && exit 1; }
