set(compare_goldens pfxrender test scenes/ --golden golden/ --quiet)
add_test(NAME golden_images WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
         COMMAND ${compare_goldens} --report ${PROJECT_BINARY_DIR}/golden-report)

# No false alarm: the same goldens pass with the code that llvmpipe makes for an older CPU.
add_test(NAME golden_images_128_bits COMMAND ${compare_goldens}
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(golden_images_128_bits PROPERTIES ENVIRONMENT LP_NATIVE_VECTOR_WIDTH=128)

add_test(NAME golden_misses COMMAND ${PROJECT_SOURCE_DIR}/scripts/golden-error-rates
         --only misses --program $<TARGET_FILE:pfxrender>)
