# Compiles for the platform that PFX_PLATFORM names, against the libraries in PFX_PREFIX alone.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES PFX_PLATFORM PFX_PREFIX)

if(PFX_PLATFORM STREQUAL windows-x86_64)
  set(CMAKE_SYSTEM_NAME Windows)
  set(CMAKE_SYSTEM_PROCESSOR x86_64)
  set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
  set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
  set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
  set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
  # MinGW's GCC 12 counts on the registers that its own copy of an inline function leaves alone, but
  # the linker may keep another file's copy. fmt then printed numbers as garbage.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fno-ipa-ra>)
else()
  set(CMAKE_SYSTEM_NAME Linux)
  string(REPLACE linux- "" CMAKE_SYSTEM_PROCESSOR ${PFX_PLATFORM})
  string(REPLACE arm64 aarch64 CMAKE_SYSTEM_PROCESSOR ${CMAKE_SYSTEM_PROCESSOR})
  set(CMAKE_C_COMPILER ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu-gcc)
  set(CMAKE_CXX_COMPILER ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu-g++)
  # A GPU's driver then finds the system's own C++ library, however new it needs it.
  set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc")
endif()

set(CMAKE_FIND_ROOT_PATH ${PFX_PREFIX})
set(CMAKE_PREFIX_PATH ${PFX_PREFIX})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind LIBRARY INCLUDE PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(ENV{PKG_CONFIG_LIBDIR} ${PFX_PREFIX}/lib/pkgconfig)
set(PKG_CONFIG_ARGN --static)
