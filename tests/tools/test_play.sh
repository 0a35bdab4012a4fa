#!/bin/sh
# The demo of `make run` fails in plain words if its match never starts.
set -eu

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cat >"$folder/unplugged" <<END
#!/bin/sh
exec "$BAUDCADE" "\$@" --link off --exit-after 0.1
END
chmod +x "$folder/unplugged"

status=0
DISPLAY='' WAYLAND_DISPLAY='' tools/play "$folder/unplugged" "$folder/demo" </dev/null \
	>"$folder/said" 2>&1 || status=$?
cat "$folder/said"
set -x
[ $status = 1 ]
grep "never started. $folder/demo/left.png" "$folder/said"
[ -s "$folder/demo/left.png" ]
[ "$(grep -c '[{}]' "$folder/said")" = 0 ]
