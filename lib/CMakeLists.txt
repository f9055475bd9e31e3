file(GLOB_RECURSE sources CONFIGURE_DEPENDS exacta/*.cpp)

# Each catalog/NAME.cpp defines add_NAME, so a new game needs no entry in any list.
file(GLOB modules CONFIGURE_DEPENDS exacta/catalog/*.cpp)
list(TRANSFORM modules REPLACE ".*/(.*)\\.cpp" "EXACTA_MODULE(add_\\1)")
list(REMOVE_ITEM modules "EXACTA_MODULE(add_catalog)")
list(JOIN modules "\n" modules)
file(CONFIGURE OUTPUT generated/catalog_modules.inc CONTENT "${modules}\n")

# A released header that has moved keeps its path, as a generated header that forwards.
set(forwarding "${CMAKE_CURRENT_BINARY_DIR}/forwarding")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS moved_headers.txt)
file(STRINGS moved_headers.txt moves REGEX "^[a-z]")
foreach(move IN LISTS moves)
  string(REGEX MATCHALL "[^ ]+" headers "${move}")
  list(POP_FRONT headers old_path)
  list(TRANSFORM headers REPLACE ".+" "#include \"exacta/\\0\"\n")
  list(JOIN headers "" includes)
  file(CONFIGURE OUTPUT "${forwarding}/exacta/${old_path}"
    CONTENT "// This header has moved.\n#pragma once\n\n${includes}")
endforeach()

add_library(exacta STATIC ${sources})
add_library(exacta::exacta ALIAS exacta)
exacta_configure(exacta)
set_target_properties(exacta PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(exacta PRIVATE -fno-semantic-interposition)
target_include_directories(exacta
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<BUILD_INTERFACE:${forwarding}>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_link_libraries(exacta
  PUBLIC exacta::numbers Threads::Threads fmt::fmt
  PRIVATE tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json LibXml2::LibXml2 exacta::isl)

# The address sanitizer follows a stack of up to 64 MB, and the thread sanitizer 65,535 frames.
if(EXACTA_SANITIZE MATCHES "address|thread")
  set_source_files_properties(exacta/base/parallel.cpp PROPERTIES COMPILE_DEFINITIONS
    EXACTA_STACK_MEGABYTES=$<IF:$<STREQUAL:${CMAKE_MATCH_0},thread>,6,60>)
endif()
