# shellcheck shell=bash disable=SC2034,SC2154
cp "$tests"/command/tables/*.txt "$corpus"
seed '> [2027-01-06T04:57:22.1+01:00] | | GPU0 | CPU Affinity |\nWed Jan  6 04:57:22 UTC 2027: |GPU0|X|0,2|\n'
