#!/bin/sh
# On a program of two files: the Makefile leaves no stale object, and STATIC=1 links. The build
# folder is an absolute path, as under `make deb`.
set -eu

checkout=$PWD
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT
cd "$tree"
cp "$checkout/Makefile" .
mkdir src

# Like ccache with a base directory, this makes the path after -o relative.
cat >compiler <<'END'
#!/bin/sh
for word; do
	shift
	[ "$previous" != -o ] || word=$(realpath --relative-to=. "$word")
	set -- "$@" "$word"
	previous=$word
done
exec cc "$@"
END
chmod +x compiler

# Usage: expect STATUS [MAKE_ARGUMENT]...
expect() {
	wanted=$1
	shift
	MAKEFLAGS='' make --silent CC=./compiler CPPFLAGS=-DFLAG=0 BUILD="$tree/build" "$@"
	build/baudcade && status=0 || status=$?
	[ "$status" = "$wanted" ] || { echo "the program gave $status, not $wanted" && exit 1; }
	# The next change is then newer than everything, however coarse the file system's clock.
	find . -type f -exec touch -d '1 minute ago' {} +
}

printf '#include "number.h"\nint main(void) { return NUMBER + FLAG; }\n' >src/main.c
echo '#define NUMBER 1' >src/number.h
expect 1
echo '#define NUMBER 2' >src/number.h
expect 2
expect 12 CPPFLAGS=-DFLAG=10
# A static ENet would have to be downloaded.
expect 2 STATIC=1 WITH_ENET=0
