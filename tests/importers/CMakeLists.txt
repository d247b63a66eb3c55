# What an effect imports as is judged by simulating it.
target_link_libraries(importers_tests PRIVATE pfx_sim)
