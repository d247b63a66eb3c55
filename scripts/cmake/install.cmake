# `cmake --install`, and a Debian package from `cpack`.
include(GNUInstallDirs)

install(TARGETS pfxrender)
if(TARGET pfxrender-vdb)
  install(TARGETS pfxrender-vdb)
endif()
install(FILES README.md TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

# pfx_install_output(FILE ARGUMENT...)
# Installs what the program prints for those arguments. Running it at install time keeps this out
# of every build, and leaves no file of root's in the build folder.
function(pfx_install_output file)
  list(JOIN ARGN " " arguments)
  install(CODE "
    set(file [[${file}]])
    cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY \"\${CMAKE_INSTALL_PREFIX}\")
    cmake_path(GET file PARENT_PATH folder)
    message(STATUS \"Installing: \$ENV{DESTDIR}\${file}\")
    file(INSTALL DESTINATION \"\${folder}\" TYPE DIRECTORY FILES \"\")
    execute_process(COMMAND [[$<TARGET_FILE:pfxrender>]] ${arguments}
                    OUTPUT_FILE \"\$ENV{DESTDIR}\${file}\" COMMAND_ERROR_IS_FATAL ANY)
    file(CHMOD \"\$ENV{DESTDIR}\${file}\" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES \"\${file}\")")
endfunction()

pfx_install_output(${CMAKE_INSTALL_MANDIR}/man1/pfxrender.1 manual)
pfx_install_output(${CMAKE_INSTALL_DATADIR}/bash-completion/completions/pfxrender completion bash)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The pfxrender project")
set(CPACK_PACKAGE_DESCRIPTION
    "Simulates particle effects described in YAML, and renders them to frames,
sprite sheets and animations. It needs neither a display nor a GPU.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# EGL is opened at run time, and opens Mesa in turn, so dpkg-shlibdeps sees neither.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libegl-mesa0, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, www-browser")
include(CPack)
