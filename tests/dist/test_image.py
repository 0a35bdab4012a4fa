"""The Pi image's system, booted from a copy of the card."""

import subprocess
import unittest

from pi_card import Card, GenericBoard, Pi3
from products import await_title, switch_off

SECRETS = ["shadow", "ssh*", "dropbear*", "*.key", "*.pem", "machine-id", "*seed"]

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
                "lease_file /run/leases\npidfile /run/udhcpd.pid\n")
    board.run(f"{IN_ROUTER} sh -c 'ip link set {interface} up;"
              f" ip address add 192.0.2.1/24 dev {interface}; udhcpd /run/udhcpd.conf'")


class Image(unittest.TestCase):
    def setUp(self) -> None:
        self.card = self.enterContext(Card())

    def test_it_boots_into_the_game_read_only_and_with_no_way_to_log_in(self) -> None:
        with GenericBoard("image", self.card) as board:
            await_title(board)
            board.screenshot("title")
            disks = board.run("awk '/^.dev.vd/ { print $2, substr($4, 1, 2) }' /proc/mounts")
            self.assertEqual(disks.splitlines(), ["/ ro", "/var/lib/baudcade rw"])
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
        with self.card.path.open("r+b") as card:
            card.seek(self.card.offset(3))
            card.write(b"\xff" * 65536)
        with GenericBoard("image-ruined", self.card) as board:
            await_title(board)
            self.assertIn("The scores partition is damaged", board.run("dmesg"))

    def test_a_fault_that_the_kernel_found_is_repaired_and_the_files_stay(self) -> None:
        damage = ["write /dev/null kept", "freei kept", "ssv error_count 1", "ssv state 3"]
        subprocess.run(["/sbin/debugfs", "-w", f"{self.card.path}?offset={self.card.offset(3)}"],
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
            self.assertIn("mmcblk", board.run("grep ' / ' /proc/mounts"))
            with board.connect() as cable:
                self.assertTrue(cable.recv(1))
            buttons = "basename /sys/devices/platform/baudcade-buttons/input/*/event*"
            board.await_success(f'{opened} | grep -F "$({buttons})"')
