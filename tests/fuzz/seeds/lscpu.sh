# shellcheck shell=bash disable=SC2034,SC2154
runs=20000
seed $'$ lscpu -e\nCPU NODE BOOK SOCKET CORE L1d:L1i:L2:L3 ONLINE MAXMHZ MODELNAME\n0 0 0 0 0 0:0:0:0 yes 9.0 A b\n1 1 1 0 1 1:1:1 yes 8.0 C\n2 - - - - - no - -\n' \
    $'> # CPU,Core,Socket,Node,,L1d,L1i,L2,L3\r\n> 0,0,0,0,,0,0,0,0\r\n> 1,1,1,1,,1,1,1,1\r\n> 2,0,0,0,,0,0,0,0\r\n> 70,2,1,3,,2,2,1,1\r\n' \
    $'n1: cpu core socket drawer\nn1: 0 0 0 0\nn1: 1 0 0 1\n'
