# shellcheck shell=bash disable=SC2034,SC2154
seed '$ cat\nAutoDetect=off\nNodeName=n[01-04],m7 Name=n02 \\\n File="/dev/nvidia[0-1]" Cores=0-3 # GPU0\n'
