# shellcheck shell=bash disable=SC2034,SC2154
runs=3000
for machine in amd-gpus nested-nodes uneven interleaved-gpus hybrid.v2; do
    "$build/topoidx" -i "$tests/machines/$machine.xml" save "$corpus/$machine"
done
"$build/topoidx" -i 'pack:2 core:35 pu:2(indexes=2*70:1*2)' save "$corpus/three-words"
cp "$tests"/machines/format-1/{amd-gpus,hybrid,nested-nodes}.snapshot "$corpus"
