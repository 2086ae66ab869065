# `cores` reports a model for each count of cores, and writes a trace. No time is judged.
include(${CMAKE_CURRENT_LIST_DIR}/tool.cmake)

tool(0 cores pyramid --size 50 --steps 2 --rounds 1 --trace jobs.csv --format json)
expect_field(2 model 0 cores)
expect_field(64 model 5 cores)
expect_between(1e-6 1e6 model 5 working_ms)
file(READ ${SCRATCH}/jobs.csv trace)
expect_match("${trace}" "^step,kind,thread,team,loop,start_us,end_us\n2,fork,0,.*\n3,job,[01],")

# Nothing in it is worth sharing.
tool(0 cores stack --2d --rounds 1 --format json)
expect_between(0 0 model 5 working_ms)
expect_between(99.9 100.1 serial_percent)

tool(2 cores stack --trace missing/jobs.csv)
expect_match("${err}" "missing/jobs.csv")
tool(2 cores stack --threads 4)
