# Compiled once.
set(pila_shared_sources
  base/call.c
  base/memory.c
  base/pool.c
  base/settings.c
  base/sort.c
  base/version.c
  base/workers.c
  lanes/cpu.c
  geometry/references.c
  bodies/extras.c
  bodies/store.c
  graph/colours.c
  graph/constraints.c
  graph/edges.c
  graph/island_pass.c
  graph/islands.c
  graph/order.c
  graph/tile_assignment.c
  contacts/compaction.c
  contacts/pair_set.c
  contacts/pairs.c
  contacts/parking.c
  loads/requests.c
  solve/step_context.c
  solve/tile.c
  draw/buffer.c
  draw/clock.c
  draw/groups.c
  draw/ranges.c
  draw/write.c
  query/filter.c
  world/events.c
  world/snapshot.c
  world/state.c
  schedule/prefetch.c
  schedule/scratch.c
  schedule/tiles.c
  step/contacts.c
  step/stage_names.c
  batch/plan.c
  batch/workspace.c
  reference/contacts.c
  reference/friction.c
  reference/impacts.c
  reference/interpolate.c
  reference/step.c
  reference/tumbling.c
)

# Compiled once for each dimension, at one lane. Each file in shapes/ and calls/ is.
file(GLOB pila_dimension_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  shapes/*.c calls/*.c)
list(APPEND pila_dimension_sources
  geometry/compound.c
  geometry/compound_measures.c
  geometry/hull.c
  geometry/measures.c
  geometry/part_tree.c
  geometry/principal.c
  broad/broad_phase.c
  broad/tree_build.c
  broad/tree_edit.c
  broad/tree_upkeep.c
  collide/near_parts.c
  collide/single_pair.c
  loads/hub_shares.c
  loads/load_paths.c
  loads/loans.c
  draw/interpolate.c
  kernels/choice.c
  continuous/sweep.c
  step/children.c
  step/parking.c
  step/report.c
  step/seam_rule.c
  step/seams.c
  step/sleep.c
  step/step.c
  batch/check.c
  batch/solve.c
  reference/solve.c
)
if(PILA_ASSERTIONS)
  list(APPEND pila_dimension_sources
    validate/bodies.c validate/graph.c validate/tiles.c validate/trees.c)
endif()

# Compiled for each dimension and width. `@` stands for the dimension's folder.
set(pila_kernel_sources
  broad/kernels.c
  collide/@/boxes.c
  collide/@/convex.c
  collide/capsules.c
  collide/narrow_phase.c
  collide/spheres.c
  solve/bodies.c
  solve/face_rows.c
  solve/point_rows.c
  draw/kernels.c
  query/kernels.c
  publish/kernels.c
  kernels/table.c
)
