# Compiled once.
set(pila_shared_sources
  base/call.c
  base/memory.c
  base/pool.c
  base/sort.c
  base/version.c
  base/workers.c
  lanes/cpu.c

  draw/buffer.c
  draw/clock.c
  draw/groups.c
  draw/ranges.c
  draw/write.c
  reference/interpolate.c
)

# Compiled once for each dimension, at one lane.
set(pila_dimension_sources
  draw/interpolate.c
  kernels/choice.c
)
