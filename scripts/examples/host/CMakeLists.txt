# The example host, built with CMake: from an installed scenegraph, or from the source tree that
# -DSCENEGRAPH_SOURCE=<folder> names.
cmake_minimum_required(VERSION 3.21)
project(host C)

# The game's Lua. One that it compiles for itself would do as well.
find_package(Lua 5.4 REQUIRED)
add_library(game_lua INTERFACE)
target_include_directories(game_lua INTERFACE ${LUA_INCLUDE_DIR})
target_link_libraries(game_lua INTERFACE ${LUA_LIBRARIES})

if(SCENEGRAPH_SOURCE)
  set(SCENEGRAPH_LUA game_lua)
  add_subdirectory("${SCENEGRAPH_SOURCE}" scenegraph)
else()
  find_package(scenegraph 1.1 REQUIRED)
endif()

add_executable(host host.c)
target_link_libraries(host PRIVATE scenegraph::scenegraph game_lua)

add_executable(characters characters.c)
target_link_libraries(characters PRIVATE scenegraph::scenegraph)
