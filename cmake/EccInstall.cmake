# Installs what the libraries of the runtime do not install themselves, and describes the packages to CPack.
#
# The folders are always bin, include and lib, since ecc finds the runtime by its own place.

include(CMakePackageConfigHelpers)
set(staging "${PROJECT_BINARY_DIR}/package")
set(templates "${CMAKE_CURRENT_LIST_DIR}/package")

function(_ecc_write_pkg_config name)
  get_target_property(requires es_${name} ECC_SIBLINGS)
  get_target_property(modules es_${name} ECC_PKG_CONFIG)
  list(TRANSFORM requires PREPEND ecc-)
  list(APPEND requires ${modules})
  list(JOIN requires ", " requires)
  set(cflags "")
  if(name STREQUAL "core")
    set(cflags [[-I${includedir} -I${includedir}/es/prologue ${determinism_flags}]])
  elseif(name STREQUAL "reload" AND CMAKE_DL_LIBS)
    set(system_libraries " -l${CMAKE_DL_LIBS}")
  endif()
  configure_file("${templates}/library.pc.in" "${staging}/ecc-${name}.pc" @ONLY)
  install(FILES "${staging}/ecc-${name}.pc" DESTINATION lib/pkgconfig)
endfunction()

get_property(libraries GLOBAL PROPERTY ECC_LIBRARIES)
list(JOIN libraries ", " library_names)
set(library_imports "")
foreach(name IN LISTS libraries)
  get_target_property(siblings es_${name} ECC_SIBLINGS)
  get_target_property(packages es_${name} ECC_PACKAGES)
  string(APPEND library_imports "_ecc_import_library(${name} \"${siblings}\" \"${packages}\")\n")
  _ecc_write_pkg_config(${name})
endforeach()
configure_file("${templates}/ecc.pc.in" "${staging}/ecc.pc" @ONLY)
install(FILES "${staging}/ecc.pc" DESTINATION lib/pkgconfig)

configure_file("${templates}/ecc-config.cmake.in" "${staging}/ecc-config.cmake" @ONLY)
write_basic_package_version_file("${staging}/ecc-config-version.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES "${staging}/ecc-config.cmake" "${staging}/ecc-config-version.cmake" DESTINATION lib/cmake/ecc)
# All but what serves only ecc's own build, so that a new module or find module needs no entry here.
install(DIRECTORY cmake/ DESTINATION lib/cmake/ecc FILES_MATCHING PATTERN *.cmake
  REGEX "/(package|windows|Ecc(Antlr|Embed|Install|Llvm|ManPage|RuntimeLibrary|Terminals)\\.cmake)$" EXCLUDE)

install(FILES editors/gdb/ecc_gdb.py DESTINATION share/ecc)
install(FILES README.md CONTRIBUTING.md LICENSE DESTINATION share/doc/ecc)
install(DIRECTORY docs DESTINATION share/doc/ecc)
install(DIRECTORY examples DESTINATION share/doc/ecc REGEX "/examples/[^/]+/build[^/]*$" EXCLUDE)

if(ECC_BUILDS_COMPILER AND WIN32)
  install(PROGRAMS "$<TARGET_FILE_DIR:ecc>/ecc-se.exe" DESTINATION bin)
elseif(ECC_BUILDS_COMPILER)
  file(CREATE_LINK ecc "${staging}/ecc-se" SYMBOLIC)
  file(CREATE_LINK ecc.1 "${staging}/ecc-se.1" SYMBOLIC)
  add_custom_command(
    OUTPUT "${staging}/ecc.1"
    COMMAND "${CMAKE_COMMAND}" "-DECC=$<TARGET_FILE:ecc::ecc>" "-DVERSION=${PROJECT_VERSION}"
            "-DTEMPLATE=${templates}/ecc.1.in" "-DPAGE=${staging}/ecc.1" -P "${CMAKE_CURRENT_LIST_DIR}/EccManPage.cmake"
    DEPENDS ecc "${templates}/ecc.1.in" "${CMAKE_CURRENT_LIST_DIR}/EccManPage.cmake"
    COMMENT "Writing the man page"
    VERBATIM)
  add_custom_target(ecc_man_page ALL DEPENDS "${staging}/ecc.1")
  install(FILES "${staging}/ecc-se" DESTINATION bin)
  install(FILES "${staging}/ecc.1" "${staging}/ecc-se.1" DESTINATION share/man/man1)
endif()
if(ECC_BUILDS_COMPILER)
  install(TARGETS ecc es_runner RUNTIME DESTINATION bin ARCHIVE DESTINATION lib)
  if(TARGET es_level_runner)
    install(TARGETS es_level_runner ARCHIVE DESTINATION lib)
  endif()
  install(FILES "${ECC_LAYOUT_DIR}/lib/ecc/libraries.txt" DESTINATION lib/ecc)
  # These libraries are linked into the compiler, and their licences ask to travel with it.
  set(c_library libc6)
  if(WIN32)
    set(c_library mingw-w64-common)
  endif()
  foreach(package libantlr4-runtime-dev llvm-${ECC_LLVM_MAJOR}-dev libfmt-dev libcli11-dev ${c_library})
    install(CODE "
      file(REAL_PATH /usr/share/doc/${package}/copyright notice)
      file(INSTALL \"\${notice}\" DESTINATION \"\${CMAKE_INSTALL_PREFIX}/share/doc/ecc/licences\"
        TYPE FILE OPTIONAL RENAME ${package}.txt)")
  endforeach()
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  find_program(ECC_DPKG_SHLIBDEPS dpkg-shlibdeps)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  elseif(ECC_DPKG_SHLIBDEPS AND ECC_BUILDS_COMPILER)
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  string(TOLOWER "ecc-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
  set(CPACK_PACKAGE_CONTACT "The ecc project")
  set(CPACK_PACKAGE_VENDOR "The ecc project")
  set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
  set(CPACK_STRIP_FILES TRUE)
  set(CPACK_VERBATIM_VARIABLES TRUE)
  set(CPACK_SOURCE_IGNORE_FILES "/\\.git(/|$)" "^${PROJECT_SOURCE_DIR}/build[^/]*/")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "ecc compiles the entity language of Serious Engine 1 to C++, for that\nengine or for a runtime of its own.")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++ | c++-compiler")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang-format, cmake (>= 3.21), graphviz, libenet-dev, libpugixml-dev")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS TRUE)
  include(CPack)
endif()
