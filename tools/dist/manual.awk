# Fills in the manual page from what the program says of itself.
# Usage: awk -f manual.awk HELP SETTINGS TEMPLATE
# HELP is the output of --help, and SETTINGS that of `baudcade settings`.

# Returns the text so that roff prints it as it is.
function roff(text) {
	gsub(/\\/, "\\\\e", text)
	gsub(/-/, "\\\\-", text)
	return "\\&" text
}

function add_item(part, tag, body) {
	parts[part] = parts[part] ".TP\n\\fB" roff(tag) "\\fR\n" body
}

FNR == 1 { file++ }

# In the help, each blank line starts another table, whose columns are two spaces or more apart.
file == 1 && /^$/ { table++ }
file == 1 && /^  [^ ]/ {
	split(substr($0, 3), columns, /  +/)
	split("@COMMANDS@ @OPTIONS@ @GAMES@", names, " ")
	add_item(names[table], columns[1], roff(columns[2]) "\n")
}

file == 2 && /^\[/ { parts["@SETTINGS@"] = parts["@SETTINGS@"] ".SS " roff($0) "\n"; help = "" }
file == 2 && /^# / { help = help roff(substr($0, 3)) "\n" }
file == 2 && /^[a-z]/ {
	if (help != "")
		add_item("@SETTINGS@", $1, help)
	else
		parts["@SETTINGS@"] = parts["@SETTINGS@"] "\\fB" roff($1) "\\fR" roff(substr($0, length($1) + 1)) "\n.br\n"
	help = ""
}

file == 3 && /^@[A-Z]+@$/ {
	if (!($0 in parts)) {
		print "manual.awk: the program said nothing to put in " $0 >"/dev/stderr"
		exit 1
	}
	printf "%s", parts[$0]
	next
}
file == 3
