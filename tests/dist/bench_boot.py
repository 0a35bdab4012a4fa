"""Times the image's boot against a stock Debian system, in the same emulated machine."""

import subprocess
import tempfile
import time
from pathlib import Path

from harness import Machine, print_table, wait_for
from harness.waiting import BOOT_SECONDS
from pi_card import GENERIC_MACHINE, Card, GenericBoard
from products import await_keys, await_title

ROUNDS = 3


def boot_stock(stock: Path, disk: Path, more: str = "") -> Machine:
    return Machine("stock-debian", [
        *GENERIC_MACHINE, "-drive", f"file={disk},format=raw,if=virtio",
        "-kernel", f"{stock}/vmlinuz", "-initrd", f"{stock}/initrd.img",
        "-append", f"root=/dev/vda rw quiet console=tty1 console=ttyAMA0 {more}",
    ])


def seconds_to_login(stock: Path, disk: Path) -> float:
    with boot_stock(stock, disk) as board:
        start = time.monotonic()
        wait_for(lambda: b"login:" in (board.folder / "console.log").read_bytes(),
                 "the login prompt", BOOT_SECONDS)
        return time.monotonic() - start


def seconds_to_title(card: Card) -> tuple[float, float]:
    """Until it shows, and until it answers a key."""
    with GenericBoard("image-race", card, shell=False) as board:
        start = time.monotonic()
        await_title(board)
        shown = time.monotonic() - start
        await_keys(board)
        return shown, time.monotonic() - start


def main() -> None:
    script = Path(__file__).with_name("make-stock-debian")
    stock = Path(subprocess.check_output([script], text=True).strip())
    with tempfile.TemporaryDirectory() as folder, Card() as card:
        disk = Path(folder) / "root.img"
        subprocess.run(["cp", "--sparse=always", stock / "root.img", disk], check=True)
        # Debian has extra work to do on its very first boot, which would not be fair to count.
        with boot_stock(stock, disk, "systemd.run=/bin/true systemd.run_success_action=poweroff") \
                as board:
            board.qemu.wait(BOOT_SECONDS)
        rounds = [(*seconds_to_title(card), seconds_to_login(stock, disk)) for _ in range(ROUNDS)]
    # Other work on the host only ever adds time, so the best round of each is the truest.
    names = ["The image's title", "Its answer to a key", "Stock Debian's login prompt"]
    print_table([["From power to", f"Best of {ROUNDS}"],
                 *([name, f"{min(times):.1f} s"] for name, times in zip(names, zip(*rounds)))])


if __name__ == "__main__":
    main()
