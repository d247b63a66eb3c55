target_link_libraries(render_tests PRIVATE glad)

# Native code draws much of what the first run asks for. This one holds the shaders to the same.
add_test(NAME render_gl COMMAND render_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_property(TEST render_gl PROPERTY ENVIRONMENT PFX_ONLY_GL=1)
