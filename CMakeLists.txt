# For games that build with CMake: the static library, as scenegraph::scenegraph, and the Lua module,
# as scenegraph::module.
# docs/building.md shows their use. The Makefile is the way to develop scenegraph itself.
cmake_minimum_required(VERSION 3.21)

file(STRINGS src/scenegraph.h version REGEX "define SG_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(scenegraph VERSION ${version} LANGUAGES C)

set(SCENEGRAPH_LUA AUTO CACHE STRING "The target of the game's own Lua; or ON, OFF or AUTO to find one")
option(SCENEGRAPH_MESHOPT "Read compressed glTF, if meshoptimizer is found" ON)
option(SCENEGRAPH_DRACO "Read Draco meshes, if that library and a C++ compiler are found" ON)
option(SCENEGRAPH_RECAST "Navigate, if Recast, Detour and a C++ compiler are found" ON)
option(SCENEGRAPH_INSTALL "Install the library, its header and its CMake package" ${PROJECT_IS_TOP_LEVEL})
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" src/*.c)
list(FILTER sources EXCLUDE REGEX "^src/(lua|lineedit|server)/")
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "^src/platform/posix/")
else()
  list(FILTER sources EXCLUDE REGEX "^src/platform/windows/")
endif()

add_library(scenegraph STATIC ${sources})
add_library(scenegraph::scenegraph ALIAS scenegraph)
# A game sees a folder that holds only the public header, since src has names such as core/.
configure_file(src/scenegraph.h include/scenegraph.h COPYONLY)
target_include_directories(scenegraph
  PRIVATE src INTERFACE "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>")
target_link_libraries(scenegraph PRIVATE $<$<BOOL:${UNIX}>:m>)
set_target_properties(scenegraph PROPERTIES
  C_STANDARD 11 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)

# The Makefile says why: exact maths, MinGW's sqrt, and gcc's misaligned stack on Windows.
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  set(exact_maths -fno-fast-math -ffp-contract=off -fno-math-errno)
  if(MSVC) # clang-cl, which ignores these without the prefix
    list(TRANSFORM exact_maths PREPEND /clang:)
  endif()
  target_compile_options(scenegraph PRIVATE ${exact_maths})
endif()
if(MINGW)
  target_compile_definitions(scenegraph PRIVATE $<$<COMPILE_LANGUAGE:C>:sqrt=__builtin_sqrt>)
endif()
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  target_compile_options(scenegraph PRIVATE -Wa,-muse-unaligned-vector-move)
endif()

include(scripts/cmake/names.cmake)
scenegraph_rename_private_names("${PROJECT_BINARY_DIR}/private_names.h")

include(scripts/cmake/dependencies.cmake)
scenegraph_use(cglm HEADER cglm/cglm.h REQUIRED)
scenegraph_use(jansson HEADER jansson.h LIBRARY REQUIRED)
if(SCENEGRAPH_MESHOPT)
  scenegraph_use(meshoptimizer HEADER meshoptimizer.h LIBRARY DEFINE SG_HAVE_MESHOPT)
endif()
if(SCENEGRAPH_DRACO)
  scenegraph_use_shim(src/gltf/read/geometry/draco_shim.cpp
    HEADER draco/compression/decode.h DEFINE SG_HAVE_DRACO LIBRARIES draco)
endif()
if(SCENEGRAPH_RECAST)
  scenegraph_use_shim(src/navigation/recast/recast.cpp
    HEADER Recast.h SUFFIX recastnavigation DEFINE SG_HAVE_RECAST LIBRARIES Recast Detour)
endif()

get_target_property(libraries_but_lua scenegraph LINK_LIBRARIES)
scenegraph_use_lua(with_lua)
if(with_lua)
  file(GLOB_RECURSE binding CONFIGURE_DEPENDS src/lua/*.c)
  include(scripts/cmake/embed.cmake)
  scenegraph_embed_lua("${PROJECT_BINARY_DIR}/scripts.c")
  target_sources(scenegraph PRIVATE ${binding} "${PROJECT_BINARY_DIR}/scripts.c")
  include(scripts/cmake/module.cmake)
  scenegraph_add_module(${libraries_but_lua})
endif()

if(SCENEGRAPH_INSTALL)
  include(GNUInstallDirs)
  include(CMakePackageConfigHelpers)
  set(package "${CMAKE_INSTALL_LIBDIR}/cmake/scenegraph")
  write_basic_package_version_file(scenegraphConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
  install(TARGETS scenegraph EXPORT scenegraph INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(EXPORT scenegraph NAMESPACE scenegraph:: FILE scenegraphConfig.cmake DESTINATION "${package}")
  install(FILES "${PROJECT_BINARY_DIR}/scenegraphConfigVersion.cmake" DESTINATION "${package}")
  install(FILES src/scenegraph.h TYPE INCLUDE)
endif()
