# Reads what from-help collects, and prints it in the `format` man, bash, zsh or fish.
# Commands are numbered from 0, which is the window; their options from 1.

BEGIN { last = 0 }
NR == 1 { version = $0; next }
/^Command: / { command[++last] = $2; commands = commands (last > 1 ? " " : "") $2; section = ""; next }
!(last in summary) { summary[last] = $0; next }
/^Usage: / { next }
/^(Positionals|Options|Subcommands):$/ { section = $0; next }
/^$/ { section = ""; next }
section == "Positionals:" { operand[last] = /folder/ ? "FOLDER" : "FILE" }
section == "Options:" { readOption() }
section == "" { footer[last] = footer[last] $0 "\n" }

END {
    if (format == "man") printManual()
    if (format == "bash") printBash()
    if (format == "zsh") printZsh()
    if (format == "fish") printFish()
}

# The description follows the names after a gap, or else has the next line to itself.
function readOption(    columns, words, n) {
    split(substr($0, 3), columns, /  +/)
    if (columns[1] != "") {
        split(columns[1], words, " ")
        n = ++count[last]
        names[last, n] = words[1]
        value[last, n] = words[2]
    }
    text[last, count[last]] = columns[2]
}

function replaced(string, pattern, replacement) {
    gsub(pattern, replacement, string)
    return string
}

function roff(string) { return replaced(replaced(string, "-", "\\-"), "`", "") }
function choices(kind) { return kind ~ /\|/ ? replaced(kind, "[|]", " ") : "" }

function printManual(    c) {
    print ".TH RANGELENS 1 \"\" \"" version "\" \"User Commands\"\n.nh\n.ad l"
    print ".SH NAME\nrangelens \\- see what image preprocessing does to your values\n.SH SYNOPSIS"
    for (c = 0; c <= last; c++)
        print "\\fBrangelens" (c ? " " command[c] : "") "\\fR" synopsis(c) "\n.br"
    for (c = 0; c <= last; c++)
        printSection(c)
    print ".SH FILES\n.TP\n.I ~/.local/share/rangelens/session.ini\nThe window's layout, recent files and code."
    print ".SH SEE ALSO\nThe full manual starts at\n.I share/doc/rangelens/README.md\nunder the prefix, usually /usr."
}

function synopsis(c) {
    if (c == 0)
        return " [\\fIFILE\\fR | \\fIFOLDER\\fR]... [\\fIoptions\\fR]"
    return c in operand ? " \\fI" operand[c] "\\fR [\\fIoptions\\fR]" : ""
}

function printSection(c,    n, lines, total) {
    print ".SH " (c ? toupper(command[c]) : "DESCRIPTION") "\n" roff(summary[c]) (c ? "." : "")
    for (n = 1; n <= count[c]; n++) {
        print ".TP\n\\fB" roff(replaced(names[c, n], ",", ", ")) "\\fR" (value[c, n] ? " \\fI" value[c, n] "\\fR" : "")
        print roff(text[c, n]) "."
    }
    total = split(footer[c], lines, "\n")
    for (n = 1; n < total; n++)
        print lines[n] ~ /^ / ? ".IP\n" roff(replaced(substr(lines[n], 3), "   +", "  # ")) : ".PP\n" roff(lines[n])
}

function bashValues(kind) {
    if (kind == "FILE" || kind == "FOLDER")
        return kind == "FILE" ? "_filedir" : "_filedir -d"
    return choices(kind) ? "_rangelens_offer '" choices(kind) "'" : ":"
}

function printBash(    c, n, all) {
    print "_rangelens_offer() { mapfile -t -O \"${#COMPREPLY[@]}\" COMPREPLY < <(compgen -W \"$1\" -- \"$cur\"); }"
    print "_rangelens() {\n    local cur prev words cword split\n    _init_completion -s || return"
    print "    case ${words[1]} in"
    for (c = last; c >= 0; c--) {
        print "    " (c ? command[c] : "*") ")\n        case $prev in"
        all = ""
        for (n = 1; n <= count[c]; n++) {
            all = all " " replaced(names[c, n], ",", " ")
            if (value[c, n])
                print "        " replaced(names[c, n], ",", "|") ") " bashValues(value[c, n]) "; return ;;"
        }
        print "        esac\n        [[ $cur == -* ]] && { _rangelens_offer '" substr(all, 2) "'; return; }"
        print "        ((cword > 1)) && " bashValues(operand[c]) " ;;"
    }
    print "    esac\n    ((cword > 1)) || { _filedir; _rangelens_offer '" commands "'; }"
    print "}\ncomplete -F _rangelens rangelens"
}

function zshValues(kind) {
    if (kind == "FILE" || kind == "FOLDER")
        return kind == "FILE" ? "_files" : "_files -/"
    return choices(kind) ? "(" choices(kind) ")" : " "
}

function printZsh(    c, n, i, total, spellings, description) {
    print "#compdef rangelens\n\ncase $words[2] in"
    for (c = last; c >= 0; c--) {
        print (c ? command[c] : "*") ")\n    _arguments \\"
        for (n = 1; n <= count[c]; n++) {
            description = "[" replaced(text[c, n], "'", "'\"'\"'") "]"
            total = split(names[c, n], spellings, ",")
            for (i = 1; i <= total; i++)
                print "        '*" spellings[i] description \
                    (value[c, n] ? ":" value[c, n] ":" zshValues(value[c, n]) : "") "' \\"
        }
        print "        '1: :{_alternative \"commands:command:(" commands ")\" files:file:_files}' \\"
        print "        '*:" operand[c] ":" zshValues(operand[c]) "' ;;"
    }
    print "esac"
}

function fishValues(kind) {
    if (kind == "FILE" || kind == "FOLDER")
        return kind == "FILE" ? " -r" : " -x -a '(__fish_complete_directories)'"
    return kind == "" ? "" : choices(kind) ? " -x -a '" choices(kind) "'" : " -x"
}

function fishText(string) { return " -d '" replaced(string, "'", "'\"'\"'") "'" }

function printFish(    c, n, start, spellings) {
    for (c = 0; c <= last; c++) {
        if (c)
            print "complete -c rangelens -n __fish_use_subcommand -a " command[c] fishText(summary[c])
        start = "complete -c rangelens -n '" (c ? "" : "not ") "__fish_seen_subcommand_from " (c ? command[c] : commands)
        for (n = 1; n <= count[c]; n++) {
            spellings = replaced(replaced(names[c, n], "^-", " -s "), ",--| -s -", " -l ")
            print start "'" spellings fishValues(value[c, n]) fishText(text[c, n])
        }
    }
}
