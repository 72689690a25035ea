cmake_minimum_required(VERSION 3.21)
project(plain C)

set(SCENEGRAPH_LUA OFF)
set(SCENEGRAPH_MESHOPT OFF)
set(SCENEGRAPH_DRACO OFF)
set(SCENEGRAPH_RECAST OFF)
add_subdirectory(../../.. scenegraph)

add_executable(plain plain.c)
target_link_libraries(plain PRIVATE scenegraph::scenegraph)

add_executable(walker walker.c)
target_link_libraries(walker PRIVATE scenegraph::scenegraph)
