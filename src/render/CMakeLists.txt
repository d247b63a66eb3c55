pfx_layer(render USES gl sim gas world scene assets image LINKS glad)
# Only these loop over particles, cells or texels.
file(GLOB volumes CONFIGURE_DEPENDS volumes/*.cpp liquids/*.cpp shadows/*.cpp native/*.cpp)
set_source_files_properties(${volumes} atlas.cpp texels.cpp particles/sprite_kernels.cpp particles/depth_order.cpp
  particles/draw_plan.cpp particles/ribbons.cpp particles/splat_painter.cpp particles/facet_painter.cpp
  particles/mesh_painter.cpp
  PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.glsl)
pfx_embed(render ${shaders} ../image/color.glsl)
