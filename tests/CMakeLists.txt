find_package(Catch2 REQUIRED)

# CTest reads every test's time limit from here. `ctest --timeout SECONDS` overrides it.
file(WRITE ${PROJECT_BINARY_DIR}/DartConfiguration.tcl "TimeOut: 900\n")

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC pfx_base Catch2::Catch2)
# Tests spend their time in the layers, so optimising them would only slow the build.
target_compile_options(test_support PUBLIC -O0)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_compile_definitions(test_support PUBLIC PFX_CATCH2_V3)
endif()
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# One program a layer: tests/NAME/*.cpp, and those in its folder for this system, become NAME_tests.
# A CMakeLists.txt there may add to it.
foreach(layer IN LISTS PFX_LAYERS)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp ${layer}/${PFX_SYSTEM}/*.cpp)
  if(sources)
    add_executable(${layer}_tests ${sources})
    target_link_libraries(${layer}_tests PRIVATE pfx_${layer} test_support)
    if(layer MATCHES "^(world|sim|render)$") # their tests write scenes as YAML
      target_link_libraries(${layer}_tests PRIVATE pfx_loader)
    endif()
    add_test(NAME ${layer} COMMAND ${layer}_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${layer} PROPERTIES LABELS quick)
  endif()
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${layer}/CMakeLists.txt)
    add_subdirectory(${layer})
  endif()
endforeach()

# The real program, end to end, with NumPy and Pillow as independent readers. The distribution's
# Python has them; one that is earlier on the PATH may not.
find_program(TEST_PYTHON python3 PATHS /usr/bin NO_DEFAULT_PATH)
find_program(TEST_PYTHON python3)
file(GLOB scripts CONFIGURE_DEPENDS e2e/test_*.py)
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  string(REPLACE "test_" "e2e_" test ${name})
  add_test(NAME ${test} COMMAND ${TEST_PYTHON} -B -m unittest ${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/e2e)
  set_tests_properties(${test} PROPERTIES ENVIRONMENT PFXRENDER=$<TARGET_FILE:pfxrender>)
endforeach()

add_test(NAME engines COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/engines/run $<TARGET_FILE:pfxrender>)
# These install npm packages into one folder, so they take turns.
set_tests_properties(engines PROPERTIES RESOURCE_LOCK npm)

add_subdirectory(fuzz)

# `scripts/test-builds quick` optimises only these, whose tests would otherwise take minutes.
foreach(layer gas sim)
  target_compile_options(pfx_${layer} PRIVATE $<$<CONFIG:Sanitize>:-O1>)
endforeach()
