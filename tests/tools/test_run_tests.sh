#!/bin/sh
# The test runner counts rightly, and lets no crash, hang or empty program pass.
set -eu

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# Usage: expect 'PASSED FAILED SKIPPED' SCRIPT
expect() {
	printf '#!/bin/sh\n%s\n' "$2" >"$folder/program"
	chmod +x "$folder/program"
	tools/run-tests "$folder/logs" "$folder/program" >/dev/null && status=0 || status=1
	counted="$(cat "$folder"/logs/*.count), exit $status"
	case $1 in
	[1-9]" 0 "*) wanted="$1, exit 0" ;;
	*) wanted="$1, exit 1" ;;
	esac
	if [ "$counted" != "$wanted" ]; then
		echo "counted $counted, not $wanted, for: $2"
		exit 1
	fi
}

begin='echo "[==========] Running 2 test(s)."'
ok='echo "[       OK ] one"'

expect '1 0 0' 'true'
expect '0 1 0' 'false'
expect '0 0 1' 'exit 77'
expect '2 0 0' "$begin; $ok; $ok"
expect '1 0 1' "$begin; $ok; echo '[  SKIPPED ] two'; echo '[  SKIPPED ] 1 test(s), listed below:'"
expect '1 2 0' "$begin; $ok; echo '[  FAILED  ] 2 test(s), listed below:'; exit 2"
expect '0 0 2' "$begin; echo '[  SKIPPED ] tests: 2 test(s), listed below:'"
expect '1 2 0' "$begin; $ok; echo '[  FAILED  ] 3 in 1: 2 test(s), listed below:'; exit 2"
expect '1 1 0' "$begin; $ok; kill -KILL \$\$"
expect '0 1 0' "$begin"
expect '3 0 2' 'echo "Ran 5 tests in 1.0s"; echo "OK (skipped=2)"'
expect '3 1 1' 'echo "FAIL: x"; echo "Ran 5 tests in 1.0s"; echo "FAILED (failures=1, skipped=1)"; false'
expect '0 1 0' 'echo "Ran 0 tests in 0.0s"; echo OK'

# And as this system's own CMocka words it.
cc -x c -o "$folder/cmocka" - -lcmocka <<'END'
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <cmocka.h>
static int failing;
static void one(void **state) { if (failing) fail(); else skip(); }
int main(int argc, char **argv) {
	const struct CMUnitTest tests[] = {cmocka_unit_test(one), cmocka_unit_test(one)};
	failing = argc > 1;
	return cmocka_run_group_tests(tests, NULL, NULL);
}
END
expect '0 0 2' "$folder/cmocka"
expect '0 2 0' "$folder/cmocka failing"

export TEST_SECONDS=0.2
expect '0 1 0' 'exec sleep 60'
