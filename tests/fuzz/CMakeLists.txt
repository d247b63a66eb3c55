option(PFX_FUZZ "Build the libFuzzer program, which needs Clang; see scripts/fuzz" OFF)

add_library(fuzz_targets STATIC checks.cpp requests.cpp stored.cpp targets.cpp)
target_include_directories(fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzz_targets PUBLIC pfx_editor)
target_compile_options(fuzz_targets PUBLIC $<$<CONFIG:Release>:-O0>)

add_executable(fuzz_replay replay.cpp)
target_link_libraries(fuzz_replay PRIVATE fuzz_targets)
add_test(NAME fuzz_replay COMMAND ${TEST_PYTHON} -B -m unittest test_replay
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(fuzz_replay PROPERTIES ENVIRONMENT
  "FUZZ_REPLAY=$<TARGET_FILE:fuzz_replay>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/e2e")

if(PFX_FUZZ)
  add_executable(fuzzer fuzzer.cpp)
  target_link_libraries(fuzzer PRIVATE fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
