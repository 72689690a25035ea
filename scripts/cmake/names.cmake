# A static library's private functions are still global names, and could clash with the game's:
# sokol_gfx uses sg_ too, and sokol_gl uses sgl_. So each gets the prefix scenegraph_private_, from
# a header of macros that is included before every source file.

function(scenegraph_rename_private_names header)
  set(name "sg[a-z]?_[a-z0-9_]+")
  file(GLOB_RECURSE headers "${PROJECT_SOURCE_DIR}/src/*.h")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(names)
  set(kept)
  foreach(file IN LISTS headers)
    file(READ "${file}" text)
    string(REGEX REPLACE "/\\*[^*]*\\*+([^*/][^*]*\\*+)*/" "" text "${text}") # comments
    string(REGEX MATCHALL "${name}" found "${text}")
    string(REGEX MATCHALL "#define ${name}" macros "${text}")
    list(TRANSFORM macros REPLACE "#define " "")
    list(APPEND names ${found})
    list(APPEND kept ${macros})
    if(file STREQUAL "${PROJECT_SOURCE_DIR}/src/scenegraph.h")
      list(APPEND kept ${found})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES names)
  list(REMOVE_ITEM names ${kept})
  list(TRANSFORM names REPLACE ".+" "#define \\0 scenegraph_private_\\0\n")
  list(JOIN names "" text)
  file(CONFIGURE OUTPUT "${header}" CONTENT "${text}")
  target_compile_options(scenegraph PRIVATE "$<IF:$<BOOL:${MSVC}>,/FI,-include>${header}")
endfunction()
