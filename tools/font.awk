# Turns a 10x20 BDF font into the rows of src/gfx/font.c's table.

BEGIN {
	for (code = 32; code < 127; code++)
		slot[code] = code
	# The GLYPH_ characters of draw.h: four triangles and a bullet.
	slot[9664] = 17
	slot[9654] = 18
	slot[9650] = 19
	slot[9660] = 20
	slot[8226] = 21
}

$1 == "ENCODING" { code = $2 }
!(code in slot) { next }
$1 == "ENDCHAR" { print "},"; in_bitmap = 0 }
in_bitmap { printf "0x%s, ", $1 }
$1 == "BITMAP" { printf "[%d] = {", slot[code]; in_bitmap = 1 }
