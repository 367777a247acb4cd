# What the package tests share.

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Usage: expect STATUS TEXT COMMAND... The command must exit with STATUS, and print TEXT on either stream.
expect() {
    local output status=0
    output=$("${@:3}" 2>&1) || status=$?
    [[ $status == "$1" && $output == *"$2"* ]] || fail "${*:3}: expected status $1 and \"$2\", got $status: $output"
}
