# `sweep` shows what iterations buy, and picks a setting that meets the tolerance.
include(${CMAKE_CURRENT_LIST_DIR}/tool.cmake)

foreach(dimension 2 3)
  tool(0 sweep --${dimension}d --rounds 1 --tolerance 0.002 --format json)
  expect_picture(pila-sweep.png)
  expect_between(0.005 0.05 settings 0 sinking_m)
  expect_between(0 0.001 settings 1 sinking_m)
  expect_between(0 0.00005 settings 2 sinking_m)
  expect_field(over settings 0 verdict)
  expect_field(soft settings 3 solver)
  expect_field(30 settings 3 contact_hertz)
  string(REGEX MATCHALL "cheapest" marks "${out}")
  expect_match("${marks}" "^cheapest$")
endforeach()

# Stiffness follows the substeps. No soft contact is perfectly rigid.
tool(1 sweep --solver soft --substeps 1,2 --backend scalar,simd128 --error penetration --tolerance 0
  --rounds 1 --no-picture --format json)
expect_field(7.5 settings 1 contact_hertz)
expect_field(simd128 settings 1 backend)
expect_field(15 settings 2 contact_hertz)
expect_match("${err}" "no setting keeps penetration within 0")

# A body in free fall for half a second drops 1.25 m, reaches 5 m/s and keeps its energy.
file(WRITE ${SCRATCH}/fall.csv "y,vx\n0,2\n")
tool(0 sweep fall.csv --steps 29 --solver soft --rounds 1 --no-picture --format json)
expect_between(1.25 1.27 settings 0 sinking_m)
expect_between(0.999 1.001 settings 0 drift_m)
expect_between(5.38 5.39 settings 0 speed_m_s)
expect_between(-0.11 0 settings 0 energy_j_kg)
