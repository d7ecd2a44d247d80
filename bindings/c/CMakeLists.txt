# Builds and installs stelp for C and C++: the header, both libraries, and files for pkg-config and find_package.
cmake_minimum_required(VERSION 3.24)

get_filename_component(root "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
file(STRINGS "${root}/Cargo.toml" version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
file(STRINGS include/stelp.h abi REGEX "define STELP_ABI_VERSION")
string(REGEX MATCH "[0-9]+" abi "${abi}")
project(stelp VERSION ${version} LANGUAGES C)

set(STELP_FEATURES default CACHE STRING "Cargo features of stelp-native, separated by commas")
set(STELP_PROFILE release CACHE STRING "The cargo profile: release, or small")
set(STELP_NATIVE "" CACHE PATH "A folder with a libstelp_native.a that is already built")

if(STELP_NATIVE)
    set(archive "${STELP_NATIVE}/libstelp_native.a")
else()
    set(archive "${root}/target/${STELP_PROFILE}/libstelp_native.a")
    add_custom_target(cargo ALL BYPRODUCTS "${archive}" WORKING_DIRECTORY "${root}" USES_TERMINAL VERBATIM
        COMMAND cargo build --locked --package stelp-native --profile ${STELP_PROFILE} --target-dir target
            --no-default-features --features ${STELP_FEATURES})
endif()

# The shared library is linked from the archive, so that it has a soname and exports the header's functions alone.
file(GENERATE OUTPUT empty.c CONTENT "")
add_library(stelp SHARED empty.c)
set_target_properties(stelp PROPERTIES SOVERSION ${abi})
if(APPLE)
    set(system_libraries -liconv)
    target_link_options(stelp PRIVATE "LINKER:-dead_strip,-exported_symbol,_stelp_*")
else()
    set(system_libraries -lpthread -ldl -lm)
    file(GENERATE OUTPUT exports.map CONTENT "{ global: stelp_*; local: *; };\n")
    target_link_options(stelp PRIVATE "LINKER:--gc-sections,--no-undefined,--version-script=exports.map")
endif()
target_link_libraries(stelp PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,${archive}>" ${system_libraries})
if(NOT STELP_NATIVE)
    add_dependencies(stelp cargo)
endif()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package "${CMAKE_INSTALL_LIBDIR}/cmake/stelp")
list(JOIN system_libraries " " system_flags)
file(RELATIVE_PATH prefix_from_pc "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
configure_file(stelp.pc.in stelp.pc @ONLY)
configure_package_config_file(stelp-config.cmake.in stelp-config.cmake INSTALL_DESTINATION "${package}"
    PATH_VARS CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(stelp-config-version.cmake COMPATIBILITY SameMajorVersion)

install(TARGETS stelp EXPORT stelp-targets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT stelp-targets NAMESPACE stelp:: DESTINATION "${package}")
install(FILES "${archive}" TYPE LIB RENAME libstelp.a)
install(FILES include/stelp.h TYPE INCLUDE)
install(FILES "${PROJECT_BINARY_DIR}/stelp.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES "${PROJECT_BINARY_DIR}/stelp-config.cmake" "${PROJECT_BINARY_DIR}/stelp-config-version.cmake"
    DESTINATION "${package}")
