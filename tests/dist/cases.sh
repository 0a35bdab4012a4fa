#!/bin/sh
# Shared by the shell tests: runs each test_* function of a script in a scratch folder of its own.

# shellcheck disable=SC2034 # The scripts that source this use it.
checkout=$(cd "$(dirname "$0")/../.." && pwd)

fail() {
	echo "$*" >&2
	exit 1
}

# has FILE LINE
has() {
	grep -qxF -- "$2" "$1" || fail "$1 lacks the line \"$2\": $(cat "$1")"
}

# says WORDS: the output of the latest command that was run with `>said` holds them.
says() {
	grep -qF -- "$1" said || fail "\"$1\" was not said: $(cat said)"
}

# ends_with STATUS COMMAND...
ends_with() {
	expected=$1
	shift
	status=0
	"$@" >said 2>&1 || status=$?
	[ $status = "$expected" ] || fail "$* ended with $status, not $expected: $(cat said)"
}

# The lines are those of CMocka, which the test runner counts.
run_cases() {
	scratch=$(mktemp -d)
	trap 'rm -rf "$scratch"' EXIT
	cases=$(sed -n 's/^\(test_[a-z_0-9]*\)() {$/\1/p' "$0")
	echo "[==========] Running $0"
	for name in $cases; do
		echo "[ RUN      ] $name"
		mkdir "$scratch/$name"
		(cd "$scratch/$name" && "$name")
		echo "[       OK ] $name"
	done
}
