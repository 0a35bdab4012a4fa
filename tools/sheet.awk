# Turns a sheet from art/ into a header of constants. docs/art.md describes the sheets.

function fail(cause) {
	printf "%s:%d: %s\n", FILENAME, FNR, cause >"/dev/stderr"
	failed = 1
	exit 1
}

function colour(word, parts) {
	if (word !~ /^[a-z]+:[0-7]$/)
		fail("\"" word "\" is not a colour such as red:4")
	split(word, parts, ":")
	return "COLOUR(HUE_" toupper(parts[1]) ", " parts[2] ")"
}

# Adds this line to each of the pictures that stand side by side.
function add_row(i, x, dot) {
	if (rows > 0 && NF != count)
		fail("this row has " NF " pictures, and the one above has " count)
	count = NF
	for (i = 1; i <= NF; i++) {
		if (rows == 0) {
			width[i] = length($i)
			dots[i] = ""
		}
		if (length($i) != width[i])
			fail("picture " i " is " length($i) " dots wide here, and " width[i] " above")
		for (x = 1; x <= width[i]; x++) {
			dot = substr($i, x, 1)
			if (dot !~ (kind == "font" ? "[.#F7LJ]" : "[.0-7a-h]") && !(dot in ink))
				fail("no ink is called " dot)
			dots[i] = dots[i] "'" dot "',"
		}
		dots[i] = dots[i] "\n"
	}
	rows++
}

function sprite(i) {
	return "{" width[i] ", " rows ", (const char[]){\n" dots[i] "}, " (inks ? inks : "NULL") "}"
}

function end_band(i) {
	if (rows > 0 && kind != "frames" && count != named)
		fail("the band above has " named " names for " count " pictures")
	for (i = 1; i <= count && rows > 0; i++) {
		if (kind == "sprite")
			print "static const struct sprite " names[i] " = " sprite(i) ";"
		else if (kind == "frames")
			print sprite(i) ","
		else
			print "[0x" names[i] "] = (const char[]){\n" dots[i] "},"
	}
	rows = 0
}

function end_block() {
	end_band()
	if (kind == "backdrop")
		print "{0}}};"
	else if (kind != "" && kind != "sprite")
		print "};"
	kind = ""
}

# The sprites after an `ink` line share a table of all the inks so far.
function print_inks(dot) {
	if (!new_inks)
		return
	inks = sheet "_inks_" FNR
	print "static const uint8_t " inks "[SPRITE_INKS] = {"
	for (dot = 33; dot < 127; dot++)
		if (sprintf("%c", dot) in ink)
			print "[" dot "] = " ink[sprintf("%c", dot)] ","
	print "};"
	new_inks = 0
}

function add_layer(i, fields, colours, many) {
	for (i = 2; i <= NF; i++) {
		if ($i ~ /^sprite=/) {
			fields = fields ", .sprite = &" substr($i, 8)
		} else if ($i ~ /^(x|y|width|height|size|seed)=-?[0-9]+$/) {
			fields = fields ", ." $i
		} else {
			colours = colours colour($i) ","
			many++
		}
	}
	if (many)
		fields = fields ", .colours = {" colours "}, .count = " many
	print "{.kind = BACKDROP_" toupper($1) fields "},"
}

FNR == 1 {
	sheet = FILENAME
	gsub(/.*\/|\.txt$/, "", sheet)
	sub(/^\357\273\277/, "")
	print "/* Made from " FILENAME ". */\n#include \"baudcade/gfx/backdrop.h\""
}

{ sub(/\r$/, "") }
/^[ \t]*;/ { next }
NF == 0 { end_band(); next }

$1 == "ink" {
	end_block()
	for (i = 2; i <= NF; i++) {
		if ($i !~ /^[A-Zi-z89#@*+%&~^]=/)
			fail("an ink is one of A-Z i-z 8 9 # @ * + % & ~ ^, and then = and a colour")
		ink[substr($i, 1, 1)] = colour(substr($i, 3))
	}
	new_inks = 1
	next
}

$1 ~ /^(sprite|frames|backdrop|palette|font)$/ {
	end_block()
	print_inks()
	kind = $1
	for (named = 0; named < NF - 1; named++)
		names[named + 1] = $(named + 2)
	if (kind == "frames")
		print "static const struct sprite " $2 "[] = {"
	else if (kind == "backdrop")
		print "static const struct backdrop " $2 " = {(const struct backdrop_layer[]){"
	else if (kind == "palette")
		print "static const uint32_t " $2 "[PALETTE_HUES][PALETTE_SHADES] = {"
	else if (kind == "font")
		print "static const char *const " $2 "[UINT8_MAX + 1] = {"
	next
}

kind == "" { fail("expected ink, sprite, frames, backdrop, palette or font") }
kind == "backdrop" { add_layer(); next }

kind == "palette" {
	printf "[HUE_%s] = {", toupper($1)
	for (i = 2; i <= NF; i++)
		printf "0x%s,", $i
	print "},"
	next
}

kind == "font" && /^[0-9A-F][0-9A-F]:/ {
	for (named = 0; named < NF; named++)
		names[named + 1] = substr($(named + 1), 1, 2)
	next
}

{ add_row() }

END {
	if (!failed)
		end_block()
}
