#!/bin/sh
# Calls the tool that this file is named after. TASK.md says how.
# The call travels in files, so it needs no network, and no program beyond mktemp, cat, sleep and rm.
tool=${0##*/}
case $0 in */*) folder=${0%/*} ;; *) folder=. ;; esac
case $1 in "" | -h | --help)
    echo "usage: ./ask 'QUESTION' | ./look PICTURE LEFT TOP RIGHT BOTTOM | ./build FILE | ./submit FILE" >&2
    exit 2
esac

[ -d "$folder/.calls" ] || mkdir -p "$folder/.calls" # `git clean` removes an empty folder
call=$(mktemp -d "$folder/.calls/XXXXXX") || exit 2
trap 'rm -rf "$call"' EXIT
{
    echo "$tool"
    case $tool in build | submit) cat -- "$1" || exit 2 ;; *) printf %s "$*" ;; esac
} >"$call/call"
: >"$call/ready"

until [ -e "$call/done" ] || [ -e "$call/failed" ]; do
    [ -d "$call" ] || exit 2
    sleep 0.05 2>/dev/null || sleep 1
done
cat "$call/answer"
[ -e "$call/done" ]
