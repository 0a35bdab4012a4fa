#!/usr/bin/env python3
"""Sound through the kernel's own drivers, to an emulated card whose output QEMU captures."""

import itertools
import re
import unittest
from typing import Sequence

from harness import Pc, wait_for

CAPTURE_RATE = 44100
CARD_FRAMES_PER_MS = 48
FULL_SCALE = 32767
STREAM = "/proc/asound/card0/pcm0p/sub0"
NOTES = {"D5": 587, "A5": 880, "D6": 1175}

TELEVISION, MUTE_MONITOR = "16,0,6,0,100,16,0,1", "16,0,5,0,100,0,0,0"
# No tool adds a control of bytes. This is an ioctl with a struct snd_ctl_elem_info, or just its ID.
ELD_IOCTL = """perl -e 'open(C, "+</dev/snd/controlC0"); \
    ioctl(C, {}, $i = pack("L4 a44 L4 x196", 0, 3, 0, 0, "ELD", 0, 4, 3, 8)) or die $!'"""
ELEM_ADD, ELEM_REMOVE = 0xc1105517, 0xc0405519


def notes_in(samples: Sequence[int]) -> str:
    """Names the notes of one voice. A busy emulator leaves gaps, so a few cycles are enough."""
    left = samples[::2]
    rises = [i for i in range(1, len(left)) if left[i - 1] <= 0 < left[i]]
    cycles = (
        next((name for name, hertz in NOTES.items()
              if abs(CAPTURE_RATE / (end - start) - hertz) < hertz * 0.04), "")
        for start, end in itertools.pairwise(rises)
    )
    held = (name for name, run in itertools.groupby(cycles) if name and len(list(run)) >= 5)
    return " ".join(name for name, _ in itertools.groupby(held))


class Sound(unittest.TestCase):
    pc: Pc

    @classmethod
    def setUpClass(cls) -> None:
        cls.pc = cls.enterClassContext(
            Pc("sound", sound=True, options=None, qemu=["-audiodev", "none,id=usb"]))
        cls.pc.run("udevadm settle")
        cls.pc.await_success("amixer --quiet set Master 100% unmute")

    def await_card(self, state: str) -> None:
        self.pc.await_success(f"grep -q {state} {STREAM}/status")

    def notes_of(self, key: str) -> str:
        start = len(self.pc.samples()) // 2 * 2
        self.pc.tap(key)
        wait_for(lambda: any(self.pc.samples()[start:]), f"the sound of {key}")
        self.await_card("closed")
        return notes_in(self.pc.samples()[start:])

    def test_keys_have_their_effects_and_the_card_is_free_in_between(self) -> None:
        self.pc.start("--set sound.music=0")
        self.pc.await_keyboard()
        self.await_card("closed")
        self.assertEqual(self.notes_of("right"), "A5")
        self.assertEqual(self.notes_of("ret"), "D5 A5 D6")
        self.assertEqual(self.notes_of("esc"), "A5 D5")

    def await_buffer(self, underruns_at_least: int) -> None:
        """A busy emulator has underruns of its own, so the log has to say how many there are."""
        def is_as_logged() -> bool:
            lines = re.findall(r"buffer of (\d+) ms(?:; underruns so far: (\d+))?", self.pc.log())
            ms, underruns = (int(word or 0) for word in (lines or [("", "")])[-1])
            frames = self.pc.run(f"sed -n 's/^buffer_size: //p' {STREAM}/hw_params")
            return (underruns >= underruns_at_least and ms == min(20 + 10 * underruns, 80)
                    and frames == str(ms * CARD_FRAMES_PER_MS))
        wait_for(is_as_logged, "a buffer that fits the underruns", show=self.pc.log)

    def test_the_buffer_is_20_ms_and_grows_with_each_underrun(self) -> None:
        self.pc.start("--play stack:marathon --bot 1")
        self.await_buffer(0)
        self.pc.run(f"kill -STOP {self.pc.pid()}; sleep 0.2; kill -CONT {self.pc.pid()}")
        self.await_buffer(1)

    def assert_it_coasts_and_is_heard_again(self) -> None:
        def sleeps() -> str:
            return self.pc.run(f"grep -lx sound /proc/{self.pc.pid()}/task/*/comm |"
                               " sed 's/comm$/status/' | xargs grep ^voluntary")

        def coasts() -> bool:
            before = sleeps()
            self.pc.run("sleep 1")
            return sleeps() == before

        self.pc.await_keyboard()
        wait_for(coasts, "the sound thread to sleep")
        self.await_card("RUNNING")
        start = len(self.pc.samples()) // 2 * 2
        self.pc.tap("right")
        wait_for(lambda: notes_in(self.pc.samples()[start:]) == "A5", "the sound of a key")
        wait_for(coasts, "the sound thread to sleep again")

    def test_auto_keeps_a_television_awake_and_leaves_a_monitor_without_speakers(self) -> None:
        """QEMU has no HDMI sound, so the card is given an ELD as a user's control."""
        def plug_monitor(eld: str) -> None:
            self.pc.run(f"amixer --quiet -c 0 cset iface=PCM,name=ELD {eld} &&"
                        " echo change >/sys/class/drm/card0/uevent")

        self.pc.run(ELD_IOCTL.format(ELEM_ADD))
        self.addCleanup(self.pc.run, ELD_IOCTL.format(ELEM_REMOVE))
        plug_monitor(TELEVISION)
        self.pc.start("--set console.demo_after_s=0 --set sound.music=0")
        self.pc.await_log("baudcade: sound on plughw:0,0")
        self.assert_it_coasts_and_is_heard_again()
        plug_monitor(MUTE_MONITOR)
        self.await_card("closed")

        self.pc.start("--play stack:marathon --bot 1")
        self.pc.await_log("baudcade: sound on plughw:0,0")
        self.pc.plug("usb-audio", "desk", audiodev="usb")
        self.addCleanup(self.pc.unplug, "desk")
        self.pc.await_success(f"grep -q RUNNING {STREAM.replace('card0', 'card1')}/status")
        plug_monitor(TELEVISION)
        self.await_card("RUNNING")

    def test_a_fast_game_at_full_volume_does_not_clip(self) -> None:
        self.pc.start("--play stack:cpu --bot 5 --cpu 5 --seed 1"
                      " --set sound.music=100 --set sound.effects=100")
        start = len(self.pc.samples())
        wait_for(lambda: len(self.pc.samples()) > start + 2 * 7 * CAPTURE_RATE, "7 s of sound")
        peak = max(abs(sample) for sample in self.pc.samples()[start:])
        self.assertGreater(peak, FULL_SCALE // 2)
        self.assertLess(peak, FULL_SCALE * 0.95)

        self.pc.run("chvt 2")
        self.addCleanup(self.pc.run, "chvt 1")
        self.await_card("closed")

    def test_a_card_may_come_and_go_during_a_game(self) -> None:
        self.pc.start("--play stack:marathon --bot 3 --set sound.device=sysdefault:1")
        self.pc.await_log("no sound on sysdefault:1")
        self.pc.plug("usb-audio", "speakers", audiodev="usb")
        self.pc.await_log("baudcade: sound on sysdefault:1")
        self.pc.unplug("speakers")
        self.pc.await_log("no sound on sysdefault:1", times=2)

        self.assert_game_goes_on()

    def test_a_device_that_never_answers_holds_up_neither_the_game_nor_its_exit(self) -> None:
        """ALSA's file device blocks for ever in opening a FIFO that nobody reads."""
        self.pc.run("mkfifo -m 666 /run/stalled")
        self.pc.start("--play stack:marathon --bot 3 --set sound.device=file:/run/stalled,raw")
        self.pc.await_success(f"grep -E 'partner|fifo' /proc/{self.pc.pid()}/task/*/wchan")
        self.assert_game_goes_on()
        self.assertEqual(self.pc.run("systemctl show --value -p Result baudcade"), "success")

    def assert_game_goes_on(self) -> None:
        self.pc.await_play()
        before = self.pc.screen_text()
        wait_for(lambda: self.pc.screen_text() != before, "the game to go on")
        self.assertFalse(self.pc.stop()["over"])


if __name__ == "__main__":
    unittest.main()
