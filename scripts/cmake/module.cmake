# The Lua module, for `require "scenegraph"`, linked from the static library's objects. In a game's
# tree it is built only on request. The arguments are the libraries that it needs.

function(scenegraph_add_module)
  # The program that loads the module supplies Lua. Only a DLL must name it.
  if(WIN32 AND TARGET "${SCENEGRAPH_LUA}")
    set(lua ${SCENEGRAPH_LUA})
  elseif(WIN32 AND LUA_LIBRARY)
    set(lua "${LUA_LIBRARY}")
  elseif(WIN32)
    message(STATUS "scenegraph: no Lua module, since LUA_LIBRARY does not name Lua's DLL")
    return()
  endif()

  add_library(scenegraph_module MODULE $<TARGET_OBJECTS:scenegraph>)
  add_library(scenegraph::module ALIAS scenegraph_module)
  add_dependencies(scenegraph_module scenegraph)
  target_link_libraries(scenegraph_module PRIVATE ${ARGN} ${lua})
  set_target_properties(scenegraph_module PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_NAME scenegraph LINKER_LANGUAGE C)
  if(NOT PROJECT_IS_TOP_LEVEL)
    set_target_properties(scenegraph_module PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()

  if(APPLE)
    target_link_options(scenegraph_module PRIVATE "SHELL:-undefined dynamic_lookup")
  elseif(WIN32)
    file(READ src/scenegraph.h header)
    string(REGEX MATCHALL "\nSG_API [^(]*" exports "${header}")
    list(TRANSFORM exports REPLACE ".*[^a-z0-9_]" "")
    list(JOIN exports "\n" exports)
    file(CONFIGURE OUTPUT scenegraph.def CONTENT "EXPORTS\n${exports}\n")
    target_sources(scenegraph_module PRIVATE "${PROJECT_BINARY_DIR}/scenegraph.def")
  else()
    target_link_options(scenegraph_module PRIVATE
      "LINKER:--version-script=${PROJECT_SOURCE_DIR}/scripts/make/exports.map")
  endif()
endfunction()
