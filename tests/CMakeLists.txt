find_package(Catch2 REQUIRED)
include("${Catch2_DIR}/Catch.cmake")

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(exacta_test_support STATIC ${support})
exacta_configure(exacta_test_support)
target_include_directories(exacta_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(exacta_test_support PUBLIC
  exacta::exacta Catch2::Catch2WithMain nlohmann_json::nlohmann_json)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "EXACTA_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";EXACTA_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

# Each folder that holds *_test.cpp files is one program: games/war becomes test_games_war.
file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM folders REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES folders)
# The programs that test what reads users' input. CI also runs them under sanitizers.
add_custom_target(parser_tests)
foreach(folder IN LISTS folders)
  string(REPLACE "/" "_" name "test_${folder}")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${name} ${sources})
  exacta_configure(${name})
  target_compile_options(${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  target_link_libraries(${name} PRIVATE exacta_test_support)
  if(folder MATCHES "^(cli|released)")
    add_dependencies(${name} exacta_program)
  endif()
  set(label other)
  if(folder MATCHES "^(lang|model|io|audit|games/poker)(/|$)")
    add_dependencies(parser_tests ${name})
    set(label parsers)
  endif()
  catch_discover_tests(${name} TEST_PREFIX "${folder}: " PROPERTIES LABELS ${label})
endforeach()

# The fuzzing harness is compiled in every build, and linked where libFuzzer is asked for.
add_library(exacta_fuzz_harness OBJECT fuzz/harness.cpp)
exacta_configure(exacta_fuzz_harness)
target_link_libraries(exacta_fuzz_harness PUBLIC exacta::exacta)
if(EXACTA_SANITIZE MATCHES "fuzzer")
  add_executable(exacta_fuzz)
  target_link_libraries(exacta_fuzz PRIVATE exacta_fuzz_harness)
  target_link_options(exacta_fuzz PRIVATE -fsanitize=fuzzer)
endif()

# These run CMake themselves, most on other projects that use an installed copy.
function(exacta_add_install_test name script)
  add_test(NAME "${name}"
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR}
      -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} "-DCMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH}")
  set_tests_properties("${name}" PROPERTIES RESOURCE_LOCK install_manifest)
endfunction()
if(NOT EXACTA_SANITIZE)
  exacta_add_install_test("package: an installed copy serves a C++ project, and runs anywhere" package/run)
  exacta_add_install_test("released: each released header offers what it did" released/headers)
  exacta_add_install_test("package: a system that cannot build exacta is refused at once" package/systems)
endif()
