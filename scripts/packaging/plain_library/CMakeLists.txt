# Builds and installs a library that has no CMake build of its own to cross-compile with.
# FILES and HEADERS are patterns below SOURCE, and pkg-config will know it as PACKAGE.
cmake_minimum_required(VERSION 3.24)
project(plain_library LANGUAGES C CXX)

list(TRANSFORM FILES PREPEND ${SOURCE}/)
list(TRANSFORM HEADERS PREPEND ${SOURCE}/)
list(TRANSFORM INCLUDES PREPEND ${SOURCE}/)
file(GLOB files ${FILES})
file(GLOB headers ${HEADERS})

add_library(${NAME} ${files})
target_include_directories(${NAME} PRIVATE ${INCLUDES} ${CMAKE_INSTALL_PREFIX}/include
                           ${CMAKE_INSTALL_PREFIX}/include/stb)
target_compile_definitions(${NAME} PRIVATE ${DEFINITIONS})

install(TARGETS ${NAME})
install(FILES ${headers} DESTINATION include/${HEADER_FOLDER})
file(WRITE ${PROJECT_BINARY_DIR}/${PACKAGE}.pc "Name: ${PACKAGE}
Description: ${NAME}
Version: 0
Libs: -L${CMAKE_INSTALL_PREFIX}/lib -l${NAME}
Cflags: -I${CMAKE_INSTALL_PREFIX}/include
")
install(FILES ${PROJECT_BINARY_DIR}/${PACKAGE}.pc DESTINATION lib/pkgconfig)
