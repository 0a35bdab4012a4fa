#!/bin/sh
# How the Pi image reads wifi.txt.
set -eu
# shellcheck source=tests/dist/cases.sh
. "$(dirname "$0")/cases.sh"

TAB=$(printf '\t')

# convert STATUS TEXT, as printf reads it
convert() {
	printf '%b' "$2" >wifi.txt
	ends_with "$1" "$checkout/tools/dist/image/root/usr/libexec/baudcade/wifi-config" wifi.txt
}

test_the_file_as_shipped_joins_nothing() {
	convert 0 "$(cat "$checkout/tools/dist/image/boot/wifi.txt")"
	[ ! -s said ]
}

test_a_file_from_notepad_means_the_same_as_a_clean_one() {
	convert 0 'name = Den\npassword = open sesame\ncountry = GB\n'
	has said country=GB
	has said "${TAB}ssid=44656e"
	has said "${TAB}psk=\"open sesame\""
	mv said clean
	convert 0 '\0357\0273\0277Name=Den \r\n\r\n# name = Old\r\n  PASSWORD\t= open sesame\r\ncountry=gb'
	cmp clean said
}

test_no_break_spaces_are_spaces_and_a_strange_line_is_named_by_number() {
	convert 0 'name\0302\0240=\0302\0240Den\r\npasword = open sesame\r\n'
	has said "${TAB}ssid=44656e"
	says "wifi.txt:2 is left out"
	! grep sesame said || fail "the password is in the log"
}

test_names_and_passwords_stay_text() {
	# shellcheck disable=SC2016 # The dollar is part of the password.
	convert 0 'name = "\0303\0251}\npassword = a#b="$(c)";d\n'
	has said "${TAB}ssid=22c3a97d"
	has said "${TAB}psk=\"a#b=\"\$(c)\";d\""
}

test_no_password_means_an_open_network() {
	convert 0 'name = Cafe\npassword =\n'
	has said "${TAB}key_mgmt=NONE"
}

test_values_past_their_limits_are_named() {
	convert 1 'name = Den\npassword = short\n'
	says '8 to 63 characters'
	convert 1 'name = Den\ncountry = Britain\n'
	says 'two letters'
	convert 1 'name = 123456789012345678901234567890123\n'
	says 'at most 32 bytes'
}

run_cases
