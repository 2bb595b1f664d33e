# shellcheck shell=bash disable=SC2034,SC2154
seed '$ cat\nAutoDetect=off\nNodeName=n[01-04],m7 Name=n02 \\\n File="/dev/nvidia[0-1]" Cores=0-3 # GPU0\n'
seed 'Include a\nName=gpu Type=t File=/dev/nvidia2 Count=1 Flags=amd_gpu_env CPUs=4-7\nName=mps MultipleFiles=/a,/b\n'
