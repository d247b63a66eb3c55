# What an effect imports as is judged by simulating it.
target_link_libraries(importers_tests PRIVATE pfx_sim)

find_program(TEST_PYTHON python3 HINTS /usr/bin)
add_test(NAME e2e_import COMMAND ${TEST_PYTHON} -B -m unittest test_import_command test_engine_files
         test_engine_limits test_engine_settings test_engine_meshes test_godot4_figures
         test_unity_fields
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_property(TEST e2e_import PROPERTY ENVIRONMENT
  PFXRENDER=$<TARGET_FILE:pfxrender> PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/e2e
  PFX_WITH_PLIST=$<BOOL:${PFX_WITH_PLIST}> PFX_WITH_TIFF=$<BOOL:${PFX_WITH_TIFF}>)

add_test(NAME fidelity COMMAND ${PROJECT_SOURCE_DIR}/tests/fidelity/run $<TARGET_FILE:pfxrender>)
set_tests_properties(fidelity PROPERTIES RESOURCE_LOCK npm)
