#!/bin/sh
# Starts baudcade from MiSTer's Scripts menu, which shows the framebuffer and lets go of the
# keyboards and pads until this ends. Over SSH it takes the program's commands and options.

GAME=/media/fat/baudcade
# Every write to the card is synchronous, so the log stays in memory.
LOG=/tmp/baudcade.log

# With fb_terminal=0, the menu shows a script's output in its own window, 29 letters wide.
if [ $# = 0 ] && [ -p /dev/stdout ] && ! tty | grep -q '^/dev/tty[1-9]'; then
	printf '%s\n' 'baudcade needs the screen.' 'In MiSTer.ini, set' 'fb_terminal=1'
	exit 1
fi
if [ ! -f $GAME/program/baudcade ]; then
	echo "There is no $GAME/program. Unzip the whole archive at the top of the card."
	exit 1
fi

# The archive holds none of the player's files, so unzipping an update overwrites none.
[ -e $GAME/baudcade.conf ] || cp $GAME/program/baudcade.conf $GAME
export STATE_DIRECTORY=$GAME
[ $# = 0 ] || exec $GAME/program/baudcade "$@" --config $GAME/baudcade.conf

# MiSTer keeps itself, and so its scripts, to one of the two processors.
taskset -p 3 $$ >/dev/null 2>&1
$GAME/program/baudcade --config $GAME/baudcade.conf 2>$LOG && exit
echo "baudcade has failed. The end of $LOG:"
tail -n 10 $LOG
exit 1
