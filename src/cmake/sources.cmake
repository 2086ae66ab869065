# Compiled once.
set(pila_shared_sources
  base/call.c
  base/memory.c
  base/pool.c
  base/sort.c
  base/version.c
  base/workers.c
  lanes/cpu.c

  bodies/store.c
  graph/islands.c
  graph/order.c
  graph/pairs.c
  graph/review.c
  graph/seating.c
  query/filter.c
  solve/rules.c
  solve/tile.c
  world/contacts.c
  world/events.c
  world/snapshot.c
  world/stage_names.c
  world/state.c
  world/tile_forecast.c
  world/tile_scratch.c
  world/tiles.c

  draw/buffer.c
  draw/clock.c
  draw/groups.c
  draw/ranges.c
  draw/write.c

  batch/plan.c
  batch/workspace.c
  reference/contacts.c
  reference/friction.c
  reference/interpolate.c
  reference/step.c
)

# Compiled once for each dimension, at one lane.
set(pila_dimension_sources
  draw/interpolate.c
  kernels/choice.c
  batch/check.c
  batch/solve.c
  reference/solve.c

  collide/tree_build.c
  collide/tree_edit.c
  world/broad_phase.c
  world/report.c
  world/rest.c
  world/seams.c
  world/step.c
  world/sweep.c
  calls/body_change.c
  calls/body_life.c
  calls/body_motion.c
  calls/body_read.c
  calls/debug_lines.c
  calls/frames.c
  calls/instances.c
  calls/mass.c
  calls/query_casts.c
  calls/query_overlaps.c
  calls/shapes.c
  calls/world_life.c
  calls/world_read.c
)
