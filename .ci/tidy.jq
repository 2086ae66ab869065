# Picks the compile commands that clang-tidy sees. The library is seen in both dimensions, and its
# kernels once at each width; any other file is seen once, in 3D if it has a choice.
def is_library: .file | startswith($root + "/src/");
def is_kernels: .command | test("pila[23]_kernels_");

map(select(.file | startswith($root + "/") and (startswith($root + "/build") | not)))
| map(select(is_library and ((is_kernels | not)
                             or (.command | test("pila2_kernels_(1|8)\\b|pila3_kernels_(4|16)\\b")))))
  + (map(select(is_library | not)) | group_by(.file) | map(max_by(.command | test("_3d"))))
