"""
The build away from Debian: a cross toolchain with musl and unpatched libraries, on a machine with
only the commonest tools.
"""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
TOOLS = """awk cat cmp cp echo env find grep install make mkdir mktemp mv rm sed sh tr basename
           realpath""".split()
SETTINGS = "\ufeff[console]\r\nname = Ada # a comment\r\n  blank_after_s = 77 ; another\r\n" \
           f"# {'long ' * 45}\r\nwhat is this\r\n[link]\r\nbaud = 9600\r\n"


class Portable(unittest.TestCase):
    folder: Path
    toolchain: Path
    program: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        script = Path(__file__).with_name("make-toolchain")
        cls.toolchain = Path(subprocess.check_output([script, "armhf"], text=True).strip())
        (cls.folder / "tools").mkdir()
        for tool in TOOLS:
            (cls.folder / "tools" / tool).symlink_to(str(shutil.which(tool)))
        # As Buildroot and Yocto name their tools.
        cls.make("CC=armhf-musl-gcc", "AR=armhf-musl-ar", "PKG_CONFIG=armhf-musl-pkg-config",
                 "WITH_ALSA=1", "WITH_ENET=1", "WITH_NCURSES=1", "WITH_JANSSON=1",
                 f"DESTDIR={cls.folder}/root", "all", "install")
        cls.program = cls.folder / "root/usr/local/bin/baudcade"

    @classmethod
    def make(cls, *arguments: str) -> None:
        subprocess.run(["make", "--silent", f"--jobs={os.cpu_count()}", f"BUILD={cls.folder}/build",
                        *arguments], cwd=ROOT, check=True,
                       env={"PATH": f"{cls.folder}/tools:{cls.toolchain}/bin"})

    def assert_same(self, program: Path, *arguments: str | Path) -> str:
        """Runs it and this machine's own build. Returns what both printed, errors last."""
        def output_of(*command: str | Path) -> str:
            with tempfile.TemporaryDirectory() as state:
                done = subprocess.run([*command, *arguments, "--state-dir", state], text=True,
                                      capture_output=True, timeout=300)
            return done.stdout + "".join(line for line in done.stderr.splitlines(keepends=True)
                                         if str(self.folder) in line)

        output = output_of("qemu-arm-static", program)
        self.assertEqual(output, output_of(ROOT / "build/baudcade"))
        return output

    def play_a_sprint(self, program: Path) -> Any:
        return json.loads(self.assert_same(
            program, *"--display none --link off --config /dev/null --play stack:sprint".split(),
            *"--bot 5 --seed 8 --matches 1 --summary".split()))

    def test_it_is_linked_against_musl_and_an_inih_without_debians_additions(self) -> None:
        def facts(file: Path) -> str:
            return subprocess.check_output(["readelf", "--wide", "--dynamic", "--dyn-syms", file],
                                           text=True)

        self.assertIn("[libc.so]", facts(self.program))
        self.assertNotIn("GLIBC", facts(self.program))
        inih = facts(self.toolchain / "lib/libinih.so")
        self.assertIn("ini_parse_stream", inih)
        self.assertNotIn("ini_max_line", inih)

    def test_nothing_is_installed_that_only_running_it_could_have_made(self) -> None:
        self.assertFalse((self.folder / "root/etc/baudcade.conf").exists())

    def test_it_reads_a_settings_file_as_debians_build_does(self) -> None:
        (self.folder / "settings").write_text(SETTINGS)
        output = self.assert_same(self.program, "settings", "--config", self.folder / "settings")
        for part in ("name = ADA", "blank_after_s = 77", "baud = 9600", "settings:5: "):
            self.assertIn(part.lower(), output.lower())

    def test_it_plays_the_same_game(self) -> None:
        self.assertGreaterEqual(self.play_a_sprint(self.program)["lines"], 40)

    def test_it_builds_without_any_optional_library_and_says_what_it_lacks(self) -> None:
        self.make("CROSS_COMPILE=armhf-musl-", "CFLAGS=-O0", "WITH_ALSA=0", "WITH_ENET=0",
                  "WITH_NCURSES=0", "WITH_JANSSON=0")
        program = self.folder / "build/baudcade"
        self.assertGreaterEqual(self.play_a_sprint(program)["lines"], 40)
        said = subprocess.run(
            ["qemu-arm-static", program, "--state-dir", self.folder / "state",
             *"--display terminal --link off --set sound.device=off --exit-after 0.1".split()],
            text=True, capture_output=True).stderr
        self.assertIn("this build has no terminal view", said)

    def test_a_static_build_takes_the_toolchains_own_enet_and_plays(self) -> None:
        self.make("CROSS_COMPILE=armhf-musl-", "STATIC=1", "WITH_ENET=1")
        self.assertFalse((self.folder / "build/enet").exists())
        self.assertGreaterEqual(self.play_a_sprint(self.folder / "build/baudcade")["lines"], 40)
