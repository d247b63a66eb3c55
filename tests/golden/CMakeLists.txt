set(compare_goldens pfxrender test scenes/ --golden golden/ --quiet)
add_test(NAME golden_images WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND ${compare_goldens} --report ${PROJECT_BINARY_DIR}/golden-report)

# No false alarm: the same goldens pass with the shaders alone, and with the code that llvmpipe
# makes for a CPU without AVX.
add_test(NAME golden_images_gl_sse2 COMMAND ${compare_goldens} --device software-gl
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_property(TEST golden_images_gl_sse2 PROPERTY ENVIRONMENT
             GALLIUM_OVERRIDE_CPU_CAPS=sse2 MESA_SHADER_CACHE_DISABLE=true)

add_test(NAME golden_misses COMMAND ${PROJECT_SOURCE_DIR}/scripts/golden-error-rates
         --only misses --program $<TARGET_FILE:pfxrender>)

# What `scripts/test-builds quick` draws under the sanitizers: gas, shadows, ribbons, models, sheets.
add_test(NAME golden_features WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} CONFIGURATIONS Sanitize
         COMMAND ${compare_goldens} --filter features/*)
set_tests_properties(golden_features PROPERTIES LABELS quick)
