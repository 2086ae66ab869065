# shellcheck shell=sh disable=SC2034
# Sourced: how clang builds for ASan, UBSan and libFuzzer. With no build type these are the only
# flags. Tracing each comparison would take most of the time, and finds little in arithmetic.
fuzz_flags="-O1 -gline-tables-only -fsanitize=address,undefined,fuzzer-no-link"
fuzz_flags="$fuzz_flags -fno-sanitize-recover=all -fno-sanitize-coverage=trace-cmp"
fuzz_options="-DCMAKE_BUILD_TYPE=None -DPILA_FUZZ=ON"
