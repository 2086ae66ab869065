# pila-bench keeps every command, flag, scene, benchmark and output field of release 0.1.
include(${CMAKE_CURRENT_LIST_DIR}/../../bench/tool.cmake)

# Runs the command in each format. The FACTS and the COLUMNS of its TABLE must be in the JSON and in
# the CSV header. Leaves the JSON in `out`.
function(expect_report)
  cmake_parse_arguments(PARSE_ARGV 0 its "" TABLE "COMMAND;FACTS;COLUMNS")
  tool(0 ${its_COMMAND} --format table)
  tool(0 ${its_COMMAND} --format csv)
  string(REGEX MATCH "^[^\n]*" header "${out}")
  foreach(field IN LISTS its_FACTS its_COLUMNS)
    expect_match(",${header}," ",\"?${field}\"?,")
  endforeach()
  tool(0 ${its_COMMAND} --format=json)
  foreach(field IN LISTS its_FACTS)
    string(JSON value GET "${out}" ${field})
  endforeach()
  foreach(field IN LISTS its_COLUMNS)
    string(JSON value GET "${out}" ${its_TABLE} 0 ${field})
  endforeach()
  set(out "${out}" PARENT_SCOPE)
endfunction()

function(expect_rows column)
  foreach(value IN LISTS ARGN)
    expect_match("${out}" "\"${column}\": \"${value}\"")
  endforeach()
endfunction()

set(common stack --2d --3d --size 2 --shuffle --gravity 9 --steps 2 --sleep --backend scalar
  --solver soft --iterations 2 --substeps 2 --contact-hertz 10)
set(scene_facts scene dimension dynamic_bodies steps)
set(solver_facts solver substeps iterations contact_hertz)
set(quality furthest_move_m mean_height_m mean_speed_m_s)
set(stages pairs collide graph solve bounds sweep report)

expect_report(COMMAND run ${common} --threads 2 --picture run.png --no-picture --save-scene run.csv
  FACTS ${scene_facts} ${solver_facts} ${quality} backend threads sleep bodies awake_bodies pairs
    contacts bytes_per_body mean_tiles mean_solved_contacts mean_overflow_contacts
    mean_measured_pairs mean_made_manifolds mean_escaped_bodies mean_swept_bodies
    lane_occupancy_percent creation_ms first_step_ms mean_step_ms median_step_ms slowest_step_ms
    slowest_step slowest_over_median serial_percent frames write_ms_per_frame instances_per_frame
    state_hash picture
  TABLE stages COLUMNS stage stage_ms stage_percent ms_in_slowest_step)
expect_rows(stage ${stages})

expect_report(COMMAND sweep ${common} --threads 2 --picture sweep.png --no-picture --rounds 1
    --tolerance 1 --error drift --solver soft,plain --iterations 1,2 --substeps 1,2
    --backend scalar,auto
  FACTS ${scene_facts} error tolerance picture
  TABLE settings COLUMNS ${solver_facts} row backend step_ms sinking_m penetration_m drift_m
    speed_m_s energy_j_kg verdict)
expect_rows(verdict cheapest)

expect_report(COMMAND compare ${common} --threads 2 --tolerance 1
    --backend auto,scalar,simd128,avx2,avx512
  FACTS ${scene_facts} ${solver_facts} reference_samples position_error_m rotation_error
    velocity_error_m_s spin_error_rad_s relative_impulse_error matrix_rotation_error
    matrix_translation_error_m first_mismatch
  TABLE parts COLUMNS backend part mean_ms speedup greatest_difference result)
expect_rows(part ${stages} step instances batch interpolate)
expect_rows(result baseline identical)
tool(1 compare stack --steps 2 --plant-error 1)

expect_report(COMMAND peers ${common} --peers pila --rounds 1 --rays 10
  FACTS ${scene_facts} ${solver_facts} backend sleep rounds rays
  TABLE engines COLUMNS ${quality} engine version best_step_ms spread_percent step_ratio
    best_rays_ms rays_ratio ray_fraction)

expect_report(COMMAND time ${common} --threads 2 --solver soft,plain --iterations 1,2
    --backend scalar,auto --benchmark_filter=^step/3d/stack/soft:1/scalar --benchmark_min_time=0.001
  TABLE benchmarks COLUMNS name iterations real_time cpu_time time_unit bodies bytes contacts)

foreach(error sinking penetration drift speed energy)
  tool(0 sweep --steps 1 --rounds 1 --no-picture --error ${error})
endforeach()

# A peer may not be installed, so its name is looked for in the help.
foreach(peer box3d box2d jolt bullet)
  tool(0 peers --help)
  expect_match("${out}" "--peers [^\n]* ${peer}[,\n]")
endforeach()
tool(0 -h)
tool(0 --version)

foreach(scene stack pyramid pyramids city million pile balls mixed bricks stirred wall field)
  tool(0 run ${scene} --size 1 --steps 1 --no-picture)
endforeach()

set(benchmarks sleep/@/city/awake sleep/@/city/asleep static/@/field:0 static/@/field:1000000
  churn/@/pyramids:7 collide/@/pile:10000/scalar collide/@/mixed:10000/scalar)
foreach(side 1 4 14)
  foreach(solver soft:1 soft:3 soft:10 soft:50 plain:1 plain:3 plain:10 plain:50)
    list(APPEND benchmarks solve/@/pyramids:${side}/${solver}/scalar)
  endforeach()
endforeach()
foreach(scene pyramids:14 pile:10000)
  list(APPEND benchmarks step/@/${scene}/soft:1/scalar snapshot/@/${scene}/capture
    snapshot/@/${scene}/restore snapshot/@/${scene}/step)
endforeach()
foreach(count 2048 100000 1000000)
  list(APPEND benchmarks write/@/pile:${count}/scalar interpolate/@/${count}/mat4_columns/cglm)
  foreach(layout mat4_columns mat4_rows mat3x4_rows mat3x4_columns mat2x4_rows trs)
    foreach(way scalar copy memcpy)
      list(APPEND benchmarks interpolate/@/${count}/${layout}/${way})
    endforeach()
  endforeach()
endforeach()

tool(0 time --backend scalar --benchmark_list_tests)
foreach(dimension 2 3)
  foreach(name IN LISTS benchmarks)
    string(REPLACE @ ${dimension}d name ${name})
    expect_match("\n${out}" "\n${name}/")
  endforeach()
endforeach()
