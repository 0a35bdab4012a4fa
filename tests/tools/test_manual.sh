#!/bin/sh
# The manual lists all that the program offers, the README links every page, and no link is dead.
set -eu

missing() {
	grep -qF -e "$2" "$1" || echo "$1 lacks $2"
}

check_help() {
	"$BAUDCADE" --help | awk '
		/^$/ { table++ }
		table == 1 && /^  baudcade [a-z]/ { print $1, $2 }
		table == 2 && /^  --/ { print "`" $1 }
		table >= 3 && /^  / { $1 = ""; print "`" substr($0, 2) "`" }' |
		while read -r words; do missing docs/command-line.md "$words"; done
}

# The games' keys are one row of the page.
check_settings() {
	"$BAUDCADE" settings --config /dev/null --state-dir /nonexistent | awk '
		/^\[/ { section = substr($0, 2, length - 2) }
		/^[a-z]/ && section !~ /[.]/ { print "`" section "." $1 "`" }' |
		while read -r name; do missing docs/settings.md "$name"; done
}

anchors() {
	sed -n 's/^##* //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

# \x60 is the backquote around code, which holds no link.
links() {
	sed 's/\x60[^\x60]*\x60//g' "$1" | grep -o '\]([^)]*)' | sed 's/^..//; s/.$//; /^http/d'
}

check_links() {
	links "$1" | while IFS='#' read -r path anchor; do
		target=${path:+$(dirname "$1")/$path}
		if [ ! -e "${target:=$1}" ]; then
			echo "$1 links to $path, which is not there"
		elif [ -n "$anchor" ] && ! anchors "$target" | grep -qxF -e "$anchor"; then
			echo "$1 links to $path#$anchor, which is no heading"
		fi
	done
}

"$BAUDCADE" --version
faults=$(
	check_help
	check_settings
	for page in docs/*.md; do missing README.md "($page)"; done
	for page in ./*.md docs/*.md; do check_links "$page"; done
)
echo "$faults"
[ -z "$faults" ]
