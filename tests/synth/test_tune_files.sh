#!/bin/sh
# The manual's example tune compiles, and each slip in it is named with its line.
set -eu

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
sed -n "/^...tune$/,/^...$/p" docs/tunes.md | sed '1d;$d' >"$folder/example"

compile() {
	sed "$1" "$folder/example" >"$folder/1-example.tune"
	LC_ALL=C awk -v list_name=list -f tools/tune.awk "$folder/1-example.tune" 2>"$folder/said"
}

refuses() {
	if compile "$1" >/dev/null; then
		echo "accepted after $1"
		exit 1
	fi
	grep "1-example.tune:$2" "$folder/said"
}

compile '' >"$folder/plain"
grep -F '" A4--- D5- E5- A5------- ' "$folder/plain"
compile 's/$/\r/' | cmp - "$folder/plain"

refuses 's/A4 - D5/A4 D5/' '.*: the 7 words .* do not divide a bar of 16 steps'
refuses 's/ Bm / Bx /' '.*: unknown chord "Bx"'
refuses 's/major/mayor/' '2: unknown mode'
refuses 's/echo=/ecco=/' '3: a voice has no "ecco=3"'
refuses 's/^drums/drum/' '.*: "drum" is neither a keyword nor a voice'
refuses 's/^order verse/order vers/' '.*: the section vers lacks chords'
refuses 's/^bass .*/bass 1 | 1 | 1/' '.*: bass does not divide the 4 bars'
refuses '/^tempo/d' '.*: a "tempo" line must come first'
