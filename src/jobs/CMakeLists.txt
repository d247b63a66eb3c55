pfx_layer(jobs USES golden pipeline importers render output things sim gas loader scene image)

# The gallery is compiled in, so that `new` needs no file beside the program.
file(GLOB gallery CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/assets/*.* ${PROJECT_SOURCE_DIR}/scenes/*.yaml)
list(SORT gallery)
list(JOIN gallery , names)
set_source_files_properties(gallery.cpp PROPERTIES COMPILE_DEFINITIONS PFX_GALLERY_FILES="${names}")
list(TRANSFORM gallery PREPEND ../../)
pfx_embed(jobs ${gallery} godot_plugin/plugin.gd godot_plugin/importer.gd)
