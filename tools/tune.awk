# Turns .tune files, which docs/tunes.md describes, into C: a struct tune_list called `list_name`.
# A file's name, less its number, is the tune's.

function fail(cause) {
	printf "%s:%d: %s\n", FILENAME, FNR, cause >"/dev/stderr"
	failed = 1
	exit 1
}

# The semitone above C of a word that starts with a note's name. The remainder goes in `suffix`.
function pitch_class(word,    semitone) {
	if (!match(word, /^[A-G][#b]?/))
		fail("\"" word "\" does not start with a note from A to G")
	suffix = substr(word, RLENGTH + 1)
	semitone = index("C D EF G A B", substr(word, 1, 1)) - 1
	return (semitone + (word ~ /^.#/) - (word ~ /^.b/) + 12) % 12
}

function chord(word,    root) {
	root = pitch_class(word)
	if (!(suffix in chord_tones))
		fail("unknown chord \"" word "\"")
	return "{" root ", {0, " chord_tones[suffix] "}}, "
}

function voice_field(word,    pair) {
	split(word, pair, "=")
	if (pair[1] == "lowest")
		return ".lowest = " (pitch_class(pair[2]) + 12 * (suffix - 1))
	if (word == "left" || word == "right")
		return ".pan = PAN_" toupper(word)
	if (word == "close")
		return ".close = true"
	if (word ~ /^(square|pulse|thin|pwm|triangle|sine|saw|noise)$/)
		return ".wave = WAVE_" toupper(word)
	if (word !~ /^(volume|attack|decay|sustain|slide|vibrato|echo|enters)=-?[0-9]+$/)
		fail("a voice has no \"" word "\"")
	return "." pair[1] (word ~ /^(attack|decay)/ ? "_ms" : "") " = " pair[2]
}

# The words of a bar share its steps equally, but for swung quavers, which take two and one.
function bar(text,    words, count, swung, i, held, notes) {
	if (steps == 0)
		fail("a \"tempo\" line must come first")
	count = split(text, words, " ")
	swung = swing && count * 3 == steps * 2
	if (count == 0 || (!swung && steps % count != 0))
		fail("the " count " words of \"" text "\" do not divide a bar of " steps " steps")
	for (i = 1; i <= count; i++) {
		notes = notes (words[i] == "-" ? "" : " ") words[i]
		for (held = swung ? 1 + i % 2 : steps / count; held > 1; held--)
			notes = notes "-"
	}
	return notes
}

# A line continues the one before it in the section, and replaces what the section inherited.
function add(line, text, bars) {
	if (section == "")
		fail("\"" line "\" comes before any section")
	if (!((section, line) in written))
		lines[section, line] = lengths[section, line] = ""
	written[section, line] = 1
	lines[section, line] = lines[section, line] text
	lengths[section, line] += bars
}

function print_section(name,    bars, i) {
	bars = lengths[name, "chords"]
	if (bars == 0 || keys[name] == "")
		fail("the section " name " lacks chords or a key")
	printf "static const struct tune_section %s_%s = {%d, %s,\n", id, name, bars, keys[name]
	printf "\t(const struct tune_chord[]){%s}, {\n", lines[name, "chords"]
	for (i = 1; i <= voice_count; i++) {
		if (lengths[name, voices[i]] > 0 && bars % lengths[name, voices[i]] != 0)
			fail(voices[i] " does not divide the " bars " bars of the section " name)
		print "\t" (lines[name, voices[i]] == "" ? "NULL" : "\"" lines[name, voices[i]] "\"") ","
	}
	print "}};"
}

function print_tune(    count, names, printed, i, list) {
	count = split(order, names, " ")
	for (i = 1; i <= count; i++) {
		if (!(names[i] in printed))
			print_section(names[i])
		printed[names[i]] = 1
		list = list "&" id "_" names[i] ", "
	}
	tunes = tunes sprintf("\t{\"%s\", %d, %d,\n\t (const struct tune_section *const[]){%sNULL},\n" \
	                      "\t {%s}},\n", tune, step_ms + 0.5, steps, list, instruments)
	tune_names = tune_names "\"" tune "\", "
}

BEGIN {
	chord_tones[""] = "4, 7, 12";     chord_tones["m"] = "3, 7, 12"
	chord_tones["7"] = "4, 7, 10";    chord_tones["m7"] = "3, 7, 10"
	chord_tones["maj7"] = "4, 7, 11"; chord_tones["m7b5"] = "3, 6, 10"
	chord_tones["sus"] = "5, 7, 12";  chord_tones["dim"] = "3, 6, 12"
	scales["major"] = "0, 2, 4, 5, 7, 9, 11";    scales["minor"] = "0, 2, 3, 5, 7, 8, 10"
	scales["dorian"] = "0, 2, 3, 5, 7, 9, 10";   scales["phrygian"] = "0, 1, 3, 5, 7, 8, 10"
	scales["lydian"] = "0, 2, 4, 6, 7, 9, 11";   scales["mixolydian"] = "0, 2, 4, 5, 7, 9, 10"
	scales["harmonic"] = "0, 2, 3, 5, 7, 8, 11"
	print "#include <stddef.h>"
}

FNR == 1 {
	if (tune != "")
		print_tune()
	tune = FILENAME
	gsub(/^.*\/[0-9]*-?|\.tune$/, "", tune)
	id = "tune_" tune
	gsub(/-/, "_", id)
	section = instruments = order = key = ""
	voice_count = steps = 0
	split("", keys); split("", lines); split("", lengths); split("", written); split("", is_voice)
}

{ sub(/\r$/, ""); rest = $0; sub(/^[ \t]*[^ \t]+/, "", rest) }

NF == 0 || $1 ~ /^#/ { next }

$1 == "tempo" {
	if ($0 !~ /^tempo +[0-9]+ +beats +[0-9]+ +steps +[0-9]+( +swing)? *$/)
		fail("expected \"tempo 120 beats 4 steps 16\"")
	steps = $6
	step_ms = 60000 * $4 / ($2 * steps)
	swing = $7 == "swing"
	next
}

$1 == "key" {
	if (!($3 in scales))
		fail("unknown mode \"" $3 "\"")
	keys[section] = "{" pitch_class($2) ", {" scales[$3] "}}"
	next
}

$1 == "voice" {
	voices[++voice_count] = $2
	is_voice[$2] = 1
	instruments = instruments "{"
	for (field = 3; field <= NF; field++)
		instruments = instruments voice_field($field) ", "
	instruments = instruments "},\n\t  "
	next
}

$1 == "order" { order = order rest; next }

$1 == "section" {
	if (NF != 2 && !(NF == 4 && $3 == "like" && $4 in keys))
		fail("expected \"section NAME\" or \"section NAME like EARLIER\"")
	section = $2
	keys[section] = keys[$4]
	voices[0] = "chords"
	for (field = 0; NF == 4 && field <= voice_count; field++) {
		lines[section, voices[field]] = lines[$4, voices[field]]
		lengths[section, voices[field]] = lengths[$4, voices[field]]
	}
	next
}

$1 == "chords" {
	for (field = 2; field <= NF; field++) {
		halves = split($field, half, "+")
		add("chords", chord(half[1]) chord(half[halves]), 1)
	}
	next
}

$1 in is_voice {
	bar_count = split(rest, bar_texts, "|")
	for (field = 1; field <= bar_count; field++)
		add($1, bar(bar_texts[field]), 1)
	next
}

{ fail("\"" $1 "\" is neither a keyword nor a voice") }

END {
	if (failed)
		exit 1
	print_tune()
	print "const struct tune_list " list_name " = {(const struct tune[]){\n" tunes "},"
	print "\t" (ARGC - 1) ", (const char *const[]){\"rotate\", " tune_names "NULL}};"
}
