target_link_libraries(gl_tests PRIVATE glad)
