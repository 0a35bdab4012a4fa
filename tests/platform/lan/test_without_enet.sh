#!/bin/sh
# The program builds with every optional library left out, plays, and says that it has no LAN.
set -eu

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
MAKEFLAGS='' make -s -j2 BUILD="$folder" CFLAGS=-O0 WITH_ENET=0 WITH_ALSA=0 WITH_SDL2=0 all

run() {
	"$folder/baudcade" --display none --link off --config /dev/null --state-dir "$folder/state" \
		--exit-after 0.2 --summary "$@" >"$folder/output" 2>&1
}

if nm "$folder/baudcade" | grep ' enet_'; then
	exit 1
fi
run --play stack
grep '"game":"stack"' "$folder/output"
status=0
run --host 2 || status=$?
[ $status = 1 ]
grep 'This build has no LAN play' "$folder/output"
