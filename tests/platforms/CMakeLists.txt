# Natively the probe checks its back ends against each other. `.ci/checks/platforms` compares what it
# prints with what it prints elsewhere.
add_subdirectory(probe)
add_test(NAME platform_probe COMMAND platform_probe)
