# The one program that links OpenVDB; see gas/vdb.hpp.
find_library(OPENVDB openvdb)
set(OPENVDB_NEEDS "" CACHE STRING "The libraries that a static OpenVDB needs")
option(PFX_WITH_OPENVDB "Build pfxrender-vdb, which reads and writes OpenVDB files" ON)
if(PFX_WITH_OPENVDB AND OPENVDB)
  find_package(Imath QUIET) # only some builds of OpenVDB use it
  find_package(ZLIB REQUIRED)
  pfx_layer(vdb USES gas LINKS ${OPENVDB} ${OPENVDB_NEEDS} $<TARGET_NAME_IF_EXISTS:Imath::Imath>
            TBB::tbb ZLIB::ZLIB)
  if(PFX_SANITIZE) # oneTBB, in OpenVDB's headers, casts tagged pointers and has its own locks
    target_compile_options(pfx_vdb PRIVATE -fno-sanitize=alignment,vptr,thread)
  endif()
  add_executable(pfxrender-vdb main.cpp)
  target_link_libraries(pfxrender-vdb PRIVATE pfx_vdb)
  set_target_properties(pfxrender-vdb PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_dependencies(pfxrender pfxrender-vdb)
endif()
