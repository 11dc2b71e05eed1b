#!/bin/sh
# Prints what top.py prints.
tr '[:upper:] ' '[:lower:]\n' <"$1" | grep -vxFf common.txt | sort | uniq -c | sort -rn | awk 'NR <= 5 { print $1, $2 }'
