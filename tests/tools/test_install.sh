#!/bin/sh
# `make install` fills DESTDIR under PREFIX and spares edited settings. `make uninstall` undoes that,
# and the work of baudcade-setup.
set -eu

root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT

# The program under test stands in for a build of its own.
mkdir "$root/build"
cp "$BAUDCADE" "$root/build/baudcade"
run_make() {
	MAKEFLAGS='' make --silent --old-file="$root/build/baudcade" BUILD="$root/build" \
		DESTDIR="$root/to" PREFIX=/opt/games "$1"
}

set -x
run_make install
cd "$root/to"
opt/games/bin/baudcade settings --config etc/baudcade.conf --state-dir "$root/state" >/dev/null
grep -x ExecStart=/opt/games/bin/baudcade opt/games/lib/systemd/system/baudcade.service
grep -w baudcade opt/games/lib/sysusers.d/baudcade.conf
echo '# mine' >etc/baudcade.conf
cd -
# Under sudo, anything new here would belong to root.
[ "$(ls "$root/build")" = baudcade ]

run_make install
mkdir -p "$root/to/etc/systemd/system" "$root/to/var/lib"
ln -s ../../../opt/games/lib/systemd/system/baudcade.service "$root/to/etc/systemd/system"
"$root/to/opt/games/sbin/baudcade-setup" enable --yes --root "$root/to"
rm "$root/to/etc/systemd/system/baudcade.service"
run_make uninstall
[ "$(find "$root/to" ! -type d)" = "$root/to/etc/baudcade.conf" ]
grep -x '# mine' "$root/to/etc/baudcade.conf"
