#!/bin/sh
# What the image's scripts know of the card, and how they talk to its owner.
# shellcheck disable=SC2034 # The scripts that source this use these.

# The boot partition's serial number, which stays when an owner renames the drive.
BOOT_SERIAL=BA0D-CADE
# Links to the card's three partitions. The first is written by an update and at no other time.
BOOT_DEVICE=/dev/card-boot
COPIES_DEVICE=/dev/card-copies
SAVES_DEVICE=/dev/card-saves
# The third partition. The game sees it as its state directory, with the owner's files laid over it.
SAVES=/run/saves
STATE=/var/lib/baudcade
CHOICE_SIZE=128

# Prints system.txt, which tells the firmware to boot from the given folder. It is always of one
# length and within one sector, so that a single write changes it.
system_choice() {
	{
		echo '# Written by updates. Delete it to go back to the system that the card came with.'
		[ -z "$1" ] || printf 'os_prefix=%s/\ncmdline=/cmdline.txt\n' "$1"
		yes '' 2>/dev/null
	} | head -c $CHOICE_SIZE
}

# Shows a line before the game starts, and logs it.
tell() {
	echo "$*" | tee /dev/kmsg | fold -s -w 78 >/dev/tty1
}

# The same, with time to read it.
warn() {
	tell "$*"
	sleep 8
}

# Usage: as_player ARGUMENT...
as_player() {
	STATE_DIRECTORY=$STATE setpriv --no-new-privs su -s /usr/bin/baudcade -- baudcade "$@"
}

# Usage: mount_for_writing DEVICE FOLDER
# FAT has no journal. After a power cut, writing to it unchecked could spoil files that are whole.
mount_for_writing() {
	/sbin/fsck.fat -a "$1" >/dev/null 2>&1
	mount -t vfat -o nosuid,nodev,noexec,noatime "$1" "$2" && rm -f "$2"/FSCK????.REC
}

# Usage: replace FILE <CONTENTS
# A power cut leaves no part of the new contents under the file's name.
replace() {
	mkdir -p "${1%/*}" && dd of="${1%/*}/.draft" bs=64k conv=fsync status=none &&
		mv "${1%/*}/.draft" "$1"
}

# Usage: list_files FOLDER STAT_FORMAT
# Leaves out hidden files: the game's drafts, and the notes that macOS and Windows leave everywhere.
list_files() {
	(cd "$1" && find . \( -name '.?*' -o -name lost+found -o -iname desktop.ini -o \
		-iname Thumbs.db \) -prune -o -type f -exec stat -c "$2" {} + | sort)
}

# Runs a command with the words of options.txt after its own.
with_options() {
	while IFS= read -r word; do
		set -- "$@" "$word"
	done </run/boot/options
	"$@"
}
