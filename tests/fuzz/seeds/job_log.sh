# shellcheck shell=bash disable=SC2034,SC2154
runs=30000
# A log that ends in a space is read in a cpuset.
seed '0: cpu-bind-cores=MASK - n1, task  0  0 [7]: mask 0x3 set\r\ncpu_bind=NONE - n2, task  1  0 [8]: mask 0xff\ncpu-bind=MAP  - n1, task  0  0 [9]: mask 0x1 set\n' \
    'srun --cpu-bind=verbose,mask_cpu:0f,f0*2 a.out\nSLURM_CPU_BIND_LIST=0x1,4*2\nSLURM_CPU_BIND_TYPE=map_cpu:\nSLURM_CPU_BIND="quiet,map_cpu:1,2"\n' \
    '> [n1:77] MCW rank 0 bound to socket 0[core 0[hwt 0-1]]:\n> [BB/..][../..]\n[n1:77] MCW rank 1 not bound\n[n1:77] MCW rank 2 bound to SK0:CR1:HT2-3\n' \
    '[n1:77] Rank 0 bound to package[0][core:1] package[1][core:2-3]\n[n1:77] Rank 1 bound to package[1][hwt:L4]\n ' \
    '[n1:77] Rank 0 bound to package[0][core:L0]\n[n1:77] Rank 1 is not bound (or bound to all available processors)\n' \
    "[n1:77] MCW rank 0 bound to socket 0[core 0[hwt 0-1]], socket 1[core 3[hwt 1]]: $(printf '[]%.0s' {1..509})[BB/." \
    '$ cat sets\n0-1\n0x18\nall\n5,6\n'
