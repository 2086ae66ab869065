# `run` reports what happened, and a saved scene runs to the same hash.
include(${CMAKE_CURRENT_LIST_DIR}/tool.cmake)

foreach(dimension 2 3)
  tool(0 run pyramids --${dimension}d --size 2 --picture ${dimension}.png --format json)
  expect_picture(${dimension}.png)
  expect_field(220 dynamic_bodies)
  expect_between(240 241 frames) # 100 steps at 60 Hz, in frames at 144 Hz
  expect_between(0.001 0.008 furthest_move_m)
  expect_between(0 0.001 mean_speed_m_s)
  expect_between(1 100 lane_occupancy_percent)
  expect_field(solve stages 3 stage)

  set(short --steps 60 --no-picture --format json)
  tool(0 run mixed --${dimension}d --size 100 --shuffle --save-scene saved.csv ${short})
  expect_field(csv saved_scene_format)
  string(JSON hash GET "${out}" state_hash)
  tool(0 run saved.csv --backend scalar --threads=2 ${short})
  expect_field(${dimension} dimension)
  expect_field(scalar backend)
  expect_field(${hash} state_hash)

  tool(0 run stack --${dimension}d --sleep --steps 120 --no-picture --format json)
  expect_field(0 awake_bodies)
endforeach()

expect_saved_as_world("gravity of its own" blast --size 20)

# The sample's ball knocks its arch over.
tool(0 run ${BENCH}/sample.csv --no-picture --format json)
expect_field(6 dynamic_bodies)
expect_between(0 0.8 mean_height_m)

tool(0 run pile --size 0 --steps 1 --format csv)
expect_match("${out}" "^scene,dimension,[a-z_,]*\n\"pile\",3,0,1,")
