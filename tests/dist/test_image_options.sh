#!/bin/sh
# How the Pi image reads options.txt.
set -eu
# shellcheck source=tests/dist/cases.sh
. "$(dirname "$0")/cases.sh"

SPLIT=$checkout/tools/dist/image/root/usr/libexec/baudcade/split-options

# words_of TEXT, as printf reads it
words_of() {
	printf '%b' "$1" >options.txt
	ends_with 0 "$SPLIT" options.txt
	paste -s -d '|' said
}

test_the_file_as_shipped_has_no_options() {
	[ -z "$(words_of "$(cat "$checkout/tools/dist/image/boot/options.txt")")" ]
}

test_files_from_notepad_and_textedit_mean_the_same_as_a_clean_one() {
	for text in '--baud 9600\n--link off\n' '\0357\0273\0277 --baud\t9600 \r\n\r\n--link off' \
		"--baud 9600 # Ada's\\r# --seed 1\\r--link off\\r"; do
		[ "$(words_of "$text")" = '--baud|9600|--link|off' ]
	done
}

test_utf_16_and_an_open_quotation_are_refused() {
	printf '\377\376-\0-\0x\0' >options.txt
	ends_with 1 "$SPLIT" options.txt
	says "options.txt is not plain text. Save it as UTF-8."
	echo '--set "a' >options.txt
	! "$SPLIT" options.txt >said 2>&1 || fail "it was taken"
	says quote
}

test_words_stay_text() {
	# shellcheck disable=SC2016 # The dollar is part of the word.
	[ "$(words_of '--set "a=Ada B" * $(c) d#e')" = '--set|a=Ada B|*|$(c)|d#e' ]
}

run_cases
