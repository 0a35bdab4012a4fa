# Turns the packs of a course into C: an array of each pack's lessons, and `packs`.
# A pack's first line is its title and its second its help. Each "---" starts a mode file.

function quote(text) {
	gsub(/["\\]/, "\\\\&", text)
	return "\"" text
}

function end_pack() {
	if (pack) {
		print "};"
		rows = rows "\t{" title "\", " help "\", pack_" pack ", " lessons "},\n"
	}
}

FNR == 1 {
	end_pack()
	pack++
	lessons = 0
	title = quote($0)
	print "static const char *const pack_" pack "[] = {"
	next
}

FNR == 2 { help = quote($0); next }
$0 == "---" { if (lessons++) print ","; next }
NF > 0 { print "\t" quote($0) "\\n\"" }

END {
	end_pack()
	printf "static const struct game_pack packs[] = {\n%s};\n", rows
}
