# OpenVDB asks for this target on Windows, and only a search for Boost's compiled parts defines it.
add_library(Boost::disable_autolinking INTERFACE IMPORTED GLOBAL)
