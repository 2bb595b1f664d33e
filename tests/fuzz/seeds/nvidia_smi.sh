# shellcheck shell=bash disable=SC2034,SC2154
cp "$tests"/command/tables/*.txt "$corpus"
