# How a folder of src/ becomes a target.

add_library(pfx_options INTERFACE)
target_include_directories(pfx_options INTERFACE ${PROJECT_SOURCE_DIR}/src)
# Fused multiply-adds would make the simulation's hash depend on the CPU. The other two flags
# change no result, and let loops with sqrt or a comparison vectorise.
target_compile_options(pfx_options INTERFACE
  -ffp-contract=off -fno-math-errno -fno-trapping-math
  -Wall -Wextra -Wconversion -Wshadow -Wno-sign-conversion -Wno-missing-field-initializers
  $<$<BOOL:${PFX_WERROR}>:-Werror>)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  target_compile_options(pfx_options INTERFACE -fsigned-char) # as on x86-64
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 reports overlapping copies inside correct uses of std::string::operator+.
  target_compile_options(pfx_options INTERFACE -Wno-restrict)
endif()
if(WIN32)
  # GCC cannot align the stack to 32 bytes on Windows, yet spills AVX registers as if it had.
  target_compile_options(pfx_options INTERFACE -Wa,-muse-unaligned-vector-move,-mbig-obj)
  target_link_options(pfx_options INTERFACE -Wl,--stack,8388608) # as on Linux
  set(PFX_SYSTEM windows)
  set(PFX_OTHER_SYSTEM linux)
else()
  set(PFX_SYSTEM linux)
  set(PFX_OTHER_SYSTEM windows)
endif()
if(PFX_SANITIZE)
  add_compile_options(-fsanitize=${PFX_SANITIZE} -fno-sanitize-recover=all -g1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS) # an empty optional then stops a test that reads it
  add_link_options(-fsanitize=${PFX_SANITIZE})
endif()

# pfx_layer(NAME [HOT] [USES layer...] [LINKS library...])
# Makes the library pfx_NAME from the .cpp files in and below the current folder, but for those in a
# folder named after the other system. USES is the complete list of layers that it may include,
# besides base; scripts/check-layers enforces it.
# Only HOT layers, which loop over particles or pixels, are worth the compile time of -O3.
function(pfx_layer name)
  cmake_parse_arguments(ARG HOT "" "USES;LINKS" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  list(FILTER sources EXCLUDE REGEX "(^|/)(main\\.cpp$|${PFX_OTHER_SYSTEM}/)")
  add_library(pfx_${name} STATIC ${sources})
  list(FILTER sources INCLUDE REGEX "_kernels\\.cpp$") # each includes itself; see base/simd.hpp
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  if(NOT name STREQUAL base)
    list(APPEND ARG_USES base)
  endif()
  list(TRANSFORM ARG_USES PREPEND pfx_)
  target_link_libraries(pfx_${name} PUBLIC pfx_options ${ARG_USES} PRIVATE ${ARG_LINKS})
  if(NOT ARG_HOT)
    target_compile_options(pfx_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()

# pfx_embed(NAME FILE...)
# Compiles files of the current folder into the layer NAME, for pfx::NAME_file("path").
# The layer declares that function: std::string_view NAME_file(std::string_view path).
function(pfx_embed name)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}_files.cpp)
  set(script ${PROJECT_SOURCE_DIR}/scripts/cmake/embed.cmake)
  add_custom_command(OUTPUT ${output} DEPENDS ${ARGN} ${script}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DOUTPUT=${output} "-DFILES=${ARGN}" -P ${script}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
  target_sources(pfx_${name} PRIVATE ${output})
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
