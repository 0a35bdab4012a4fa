# Turns the sheet src/gfx/font.txt into the rows of src/gfx/font.c's table.

/^;/ || NF == 0 { next }

/^[0-9A-F][0-9A-F]:/ {
	for (i = 1; i <= NF; i++)
		codes[i] = substr($i, 1, 2)
	row = 0
	next
}

{
	for (i = 1; i <= NF; i++) {
		bits = 0
		for (x = 1; x <= 16; x++)
			bits = 2 * bits + (substr($i, x, 1) == "#")
		printf "[0x%s][%d] = %d,\n", codes[i], row, bits
	}
	row++
}
