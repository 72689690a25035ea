cmake_minimum_required(VERSION 3.21)
project(plain C)

set(SCENEGRAPH_LUA OFF)
set(SCENEGRAPH_MESHOPT OFF)
set(SCENEGRAPH_DRACO OFF)
add_subdirectory(../../.. scenegraph)

add_executable(plain plain.c)
target_link_libraries(plain PRIVATE scenegraph::scenegraph)
