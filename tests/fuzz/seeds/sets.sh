# shellcheck shell=bash disable=SC2034,SC2154
seed '0-3,8,60-130\n' '[1, 2]' '0-99:2/5' '0x0000000f,,0x00000001' 'ff,00000001' 'logical:l3'
