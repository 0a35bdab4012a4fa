"""The Pi image's system, booted from a copy of the card."""

import subprocess
import unittest

from pi_card import COPIES, SAVES, Card, GenericBoard, Pi3, Zero2, await_copy
from products import await_title, switch_off

SECRETS = ["shadow", "ssh*", "dropbear*", "*.key", "*.pem", "machine-id", "*seed"]

# What the kernel asks for when each is plugged in, and the driver that should answer.
PADS = {
    "Xbox 360": ("usb:v045Ep028Ed0114dcFFdscFFdpFFicFFisc5Dip01in00", "xpad"),
    "Xbox One": ("usb:v045Ep02EAd0301dcFFdsc47dpD0icFFisc47ipD0in00", "xpad"),
    "DualShock 3": ("hid:b0003g0001v0000054Cp00000268", "hid_sony"),
    "DualShock 4 and DualSense": ("hid:b0003g0001v0000054Cp00000CE6", "hid_playstation"),
    "Switch Pro": ("hid:b0003g0001v0000057Ep00002009", "hid_nintendo"),
    "SNES-style": ("hid:b0003g0001v00000079p00000011", "hid_dr"),
    "PDP, Hori, PowerA and 8BitDo": ("hid:b0003g0001v00000E6Fp00000180", "hid_generic"),
}

# Two network cards on one hub that leads nowhere else.
TWO_NETWORK_CARDS = [
    word for number in range(2) for word in (
        "-netdev", f"hubport,id=wire{number},hubid=0",
        "-device", f"virtio-net-pci,netdev=wire{number},romfile=",
    )
]

# The router is a network namespace in the guest, with the second card or the second radio.
MAKE_ROUTER = "setsid unshare -n sleep 1000 >/dev/null 2>&1 & echo $! >/run/router"
IN_ROUTER = "nsenter -n -t $(cat /run/router)"
ACCESS_POINT = """network={
mode=2
frequency=2412
ssid="Ada's den"
key_mgmt=WPA-PSK
proto=RSN
pairwise=CCMP
psk="o#pen "sesame" $1"
}
"""


def serve_addresses(board: GenericBoard, interface: str) -> None:
    board.write("/run/udhcpd.conf", f"interface {interface}\nstart 192.0.2.10\nend 192.0.2.20\n"
                "option dns 192.0.2.1\nlease_file /run/leases\npidfile /run/udhcpd.pid\n")
    board.run(f"{IN_ROUTER} sh -c 'ip link set {interface} up;"
              f" ip address add 192.0.2.1/24 dev {interface}; udhcpd /run/udhcpd.conf'")


class Image(unittest.TestCase):
    def setUp(self) -> None:
        self.card = self.enterContext(Card())

    def test_it_boots_into_the_game_read_only_and_with_no_way_to_log_in(self) -> None:
        with GenericBoard("image", self.card) as board:
            await_title(board)
            board.screenshot("title")
            disks = board.run("awk '/^.dev.(loop|card-boot)/ { print $2, substr($4, 1, 2) }'"
                              " /proc/mounts")
            self.assertEqual(disks, "/ ro")
            status = board.run("cat /proc/$(pidof baudcade)/status")
            self.assertRegex(status, r"(?s)Uid:\t[1-9].*CapEff:\t0+\n.*NoNewPrivs:\t1")
            self.assertEqual(board.run("cut -d : -f 2 /etc/passwd | sort -u"), "*")
            secrets = " -o ".join(f"-name '{name}'" for name in SECRETS)
            self.assertEqual(board.run(f"find / -xdev {secrets} -o -type f -perm -4000"), "")
            self.assertNotIn("LISTEN", board.run("netstat -tln"))

    def test_the_game_comes_back_after_a_crash_and_can_switch_the_board_off(self) -> None:
        with GenericBoard("image-off", self.card) as board:
            await_title(board)
            crashed = board.run("pidof baudcade")
            board.run(f"kill -KILL {crashed}")
            board.await_success("[ $(dmesg | grep -c 'first frame') = 2 ]")
            await_title(board)
            switch_off(board)

    def test_settings_saved_by_notepad_take_effect_and_an_adapter_can_come_later(self) -> None:
        self.card.edit("settings.txt", ("start = title", "start = stack:sprint"),
                       ("port = auto", "port = /dev/ttyUSB0"))
        with GenericBoard("image-settings", self.card) as board:
            board.await_text("sprint")
            board.plug_serial("adapter")
            board.await_success("ls -l /proc/$(pidof baudcade)/fd | grep ttyUSB0")

    def test_the_game_starts_although_the_scores_partition_is_ruined(self) -> None:
        for name, text in ("saves/history", b"all that is left"), (".copied", b"./history\n"):
            self.card.mtools("mcopy", "-", f"::{name}", given=text, drive=COPIES)
        with self.card.path.open("r+b") as card:
            card.seek(self.card.offset(SAVES))
            card.write(b"\xff" * 65536)
        with GenericBoard("image-ruined", self.card) as board:
            await_title(board)
            await_copy(board, "log.txt", "The scores partition is damaged")
        self.assertEqual(self.card.read("saves/history", COPIES), b"all that is left")

    def test_a_fault_that_the_kernel_found_is_repaired_and_the_files_stay(self) -> None:
        damage = ["write /dev/null kept", "freei kept", "ssv error_count 1", "ssv state 3"]
        partition = f"{self.card.path}?offset={self.card.offset(SAVES)}"
        subprocess.run(["/sbin/debugfs", "-w", partition],
                       input="\n".join(damage), text=True, capture_output=True, check=True)
        with GenericBoard("image-repaired", self.card) as board:
            await_title(board)
            self.assertIn("Inode bitmap differences", board.run("dmesg"))
            self.assertEqual(board.run("cat /sys/fs/ext4/vda3/errors_count"), "0")
            board.run("test -f /var/lib/baudcade/kept")

    def test_a_wired_network_gives_a_link_local_address_until_a_router_answers(self) -> None:
        with GenericBoard("image-wired", self.card, qemu=TWO_NETWORK_CARDS) as board:
            board.await_success("ip address show eth0 | grep 'inet 169.254.'")
            board.run(MAKE_ROUTER)
            board.run("ip link set eth1 netns $(cat /run/router)")
            serve_addresses(board, "eth1")
            board.await_success("ip address show eth0 | grep 'inet 192.0.2.'", 180)
            board.await_success("grep -x 'nameserver 192.0.2.1' /etc/resolv.conf")

    def test_it_joins_the_wifi_network_that_wifi_txt_names(self) -> None:
        self.card.edit("wifi.txt", ("name =", "name = Ada's den"), ("country =", "country = gb"),
                       ("password =", 'password = o#pen "sesame" $1'))
        with GenericBoard("image-wifi", self.card) as board:
            board.run(MAKE_ROUTER)
            board.run("/sbin/modprobe mac80211_hwsim radios=2")
            board.run("/sbin/iw phy phy1 set netns $(cat /run/router)")
            board.write("/run/access-point.conf", ACCESS_POINT)
            board.run(f"{IN_ROUTER} /sbin/wpa_supplicant -B -i wlan1 -c /run/access-point.conf")
            serve_addresses(board, "wlan1")
            board.await_success("ip address show wlan0 | grep 'inet 192.0.2.'", 180)

    def test_a_pi_3_boots_from_its_sd_card_with_the_cable_and_the_buttons_ready(self) -> None:
        self.card.edit("settings.txt", ("start = title", "start = stack:cable"))
        with Pi3("image-pi3", self.card) as board:
            opened = "ls -l /proc/$(pidof baudcade)/fd"
            board.await_success(f"{opened} | grep ttyAMA0")
            self.assertIn("mmcblk", board.run("readlink /dev/card-saves"))
            with board.connect() as cable:
                self.assertTrue(cable.recv(1))
            buttons = "basename /sys/devices/platform/baudcade-buttons/input/*/event*"
            board.await_success(f'{opened} | grep -F "$({buttons})"')

    def test_a_pi_3_boots_from_usb_and_keeps_its_scores_there(self) -> None:
        with Pi3("image-pi3-usb", self.card, usb=True) as board:
            await_title(board)
            self.assertEqual(board.run("readlink /dev/card-saves"), "/dev/sda3")
            board.run("grep 'card-saves /var/lib/baudcade ext4 rw' /proc/mounts")

    def test_it_boots_from_a_uas_disk_on_the_kind_of_usb_that_a_pi_4_has(self) -> None:
        with GenericBoard("image-uas", self.card, slot="scsi-hd,bus=uas.0",
                          qemu=["-device", "usb-uas,id=uas"]) as board:
            await_title(board)
            self.assertEqual(board.run("readlink /dev/card-saves"), "/dev/sda3")

    def test_a_zero_2_w_shows_the_title_and_takes_a_keyboard(self) -> None:
        with Zero2("image-zero2", self.card) as board:
            await_title(board)
            self.assertIn("Zero 2 W", board.run("cat /sys/firmware/devicetree/base/model"))
            board.await_success("dmesg | grep 'USB Keyboard, a keyboard'")

    def test_it_is_debian_13_with_a_driver_for_every_kind_of_pad(self) -> None:
        with GenericBoard("image-drivers", self.card) as board:
            self.assertIn("deb13", board.run("uname -r"))
            board.await_success("test -d /sys/module/g_serial && /sbin/modprobe usbfunc:acm")
            for pad, (alias, driver) in PADS.items():
                with self.subTest(pad):
                    board.run(f"/sbin/modprobe {alias} && test -d /sys/module/{driver}")
