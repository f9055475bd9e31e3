file(GLOB sources CONFIGURE_DEPENDS exacta/*.cpp)

# The bundled claim files are compiled in, so that the program needs no folder of data.
file(GLOB claim_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/data/claims/*.toml")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${claim_files})
set(entries "")
foreach(file IN LISTS claim_files)
  cmake_path(GET file FILENAME name)
  file(READ "${file}" text)
  string(APPEND entries "{R\"exacta_toml(${text})exacta_toml\", \"${name}\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/bundled_claims.inc CONTENT "@entries@" @ONLY)

add_executable(exacta_program ${sources})
target_include_directories(exacta_program PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
exacta_configure(exacta_program)
set_target_properties(exacta_program PROPERTIES
  OUTPUT_NAME exacta RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
target_compile_definitions(exacta_program PRIVATE EXACTA_VERSION="${PROJECT_VERSION}")
target_compile_options(exacta_program PRIVATE -Wno-overlength-strings)
target_link_libraries(exacta_program PRIVATE exacta::exacta Boost::program_options)
