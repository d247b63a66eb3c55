# Only EGL's headers are needed to build: the library is opened at run time.
find_path(EGL_INCLUDE_DIR EGL/eglext.h REQUIRED)
find_package(glm REQUIRED GLOBAL)

# The python3 on the PATH may be one that cannot see the distribution's glad.
find_program(GLAD_PYTHON python3 HINTS /usr/bin REQUIRED)
execute_process(COMMAND ${GLAD_PYTHON} -c "import glad.generator.c"
                RESULT_VARIABLE no_glad OUTPUT_QUIET ERROR_QUIET)
if(no_glad)
  message(FATAL_ERROR "${GLAD_PYTHON} has no glad 2: install python3-glad, or set GLAD_PYTHON")
endif()

# With nothing past 3.3 but the question whether the GPU was reset,
# a newer call cannot be made by accident.
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
  COMMAND ${GLAD_PYTHON} -m glad --quiet --reproducible --api gl:core=3.3
          --extensions GL_ARB_robustness --out-path ${glad} c
  VERBATIM)
add_library(glad STATIC ${glad}/src/gl.c)
target_include_directories(glad SYSTEM PUBLIC ${glad}/include)

# Private here and in render, so that no other layer can include GL.
pfx_layer(gl LINKS glad)
target_include_directories(pfx_gl SYSTEM PRIVATE ${EGL_INCLUDE_DIR})
target_link_libraries(pfx_gl PUBLIC glm::glm)
