cmake_minimum_required(VERSION 3.21)
project(plain C)

set(JANSSON_BUILD_DOCS OFF CACHE BOOL "")
set(JANSSON_WITHOUT_TESTS ON CACHE BOOL "")
set(JANSSON_EXAMPLES OFF CACHE BOOL "")
set(CMAKE_MESSAGE_LOG_LEVEL WARNING)
add_subdirectory("${JANSSON_SOURCE}" jansson)
target_compile_options(jansson PRIVATE -w)

set(SCENEGRAPH_LUA OFF)
set(SCENEGRAPH_MESHOPT OFF)
set(SCENEGRAPH_DRACO OFF)
set(SCENEGRAPH_RECAST OFF)
add_subdirectory(../../.. scenegraph)

add_executable(plain plain.c)
target_link_libraries(plain PRIVATE scenegraph::scenegraph)

add_executable(walker walker.c)
target_link_libraries(walker PRIVATE scenegraph::scenegraph)

add_executable(beside_sokol beside_sokol.c)
target_link_libraries(beside_sokol PRIVATE scenegraph::scenegraph)
