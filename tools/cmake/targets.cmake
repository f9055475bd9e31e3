# Gives a target the project's warnings, and compiles each folder of its sources as one unit.
function(exacta_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
    -Wno-missing-field-initializers -ffp-contract=off
    # GCC 12 reports overlaps that cannot happen inside std::string's operator+.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
    $<$<BOOL:${EXACTA_WERROR}>:-Werror>)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF UNITY_BUILD ${EXACTA_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(ABSOLUTE_PATH folder)
    cmake_path(RELATIVE_PATH folder OUTPUT_VARIABLE group)
    string(REGEX REPLACE "^exacta/" "" group "${group}")
    string(MAKE_C_IDENTIFIER "${group}" group)
    # Catalog files stay apart, so that a new game cannot clash with another's private names.
    if(NOT folder MATCHES "lib/exacta/catalog$")
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${group}")
    endif()
  endforeach()
endfunction()
