# Finds GMP, gmpxx, MPFR and FLINT with Arb and Calcium, as the imported target exacta::numbers.
# FLINT 2 has no pkg-config file and keeps Arb, Calcium and Antic in libraries of their own.
# FLINT 3 contains all three.

set(exacta_number_failure "exacta needs the development files of GMP and of FLINT with Arb and Calcium.")
find_path(EXACTA_GMPXX_INCLUDE gmpxx.h)
find_path(EXACTA_FLINT_INCLUDE flint/flint.h)
find_library(EXACTA_GMP gmp)
find_library(EXACTA_GMPXX gmpxx)
find_library(EXACTA_MPFR mpfr)
find_library(EXACTA_FLINT flint)

if(EXISTS "${EXACTA_FLINT_INCLUDE}/flint/flint.h")
  file(STRINGS "${EXACTA_FLINT_INCLUDE}/flint/flint.h" exacta_flint_version
    REGEX "^#define[ \t]+__FLINT_VERSION(_MINOR)?[ \t]+[0-9]+")
  list(TRANSFORM exacta_flint_version REPLACE "^[^0-9]*([0-9]+).*$" "\\1")
  list(JOIN exacta_flint_version "." exacta_flint_version)
  if(exacta_flint_version AND exacta_flint_version VERSION_LESS 2.9)
    file(READ "${CMAKE_CURRENT_LIST_DIR}/systems.txt" exacta_systems)
    string(CONCAT exacta_number_failure "exacta needs FLINT 2.9 or later, but "
      "${EXACTA_FLINT_INCLUDE}/flint/flint.h is FLINT ${exacta_flint_version}.\n${exacta_systems}")
    # The next run must look again, since it may be given a prefix that has a later FLINT.
    unset(EXACTA_FLINT_INCLUDE CACHE)
    unset(EXACTA_FLINT CACHE)
  endif()
endif()

set(exacta_number_libraries EXACTA_FLINT EXACTA_MPFR EXACTA_GMPXX EXACTA_GMP)
set(exacta_number_includes EXACTA_FLINT_INCLUDE EXACTA_GMPXX_INCLUDE)

if(EXACTA_FLINT_INCLUDE AND NOT EXISTS "${EXACTA_FLINT_INCLUDE}/flint/arb.h")
  find_path(EXACTA_ARB_INCLUDE arb.h)
  find_library(EXACTA_ARB NAMES flint-arb arb)
  find_path(EXACTA_CALCIUM_INCLUDE calcium/qqbar.h)
  find_library(EXACTA_CALCIUM calcium)
  find_library(EXACTA_ANTIC antic)
  list(PREPEND exacta_number_libraries EXACTA_CALCIUM EXACTA_ANTIC EXACTA_ARB)
  list(APPEND exacta_number_includes EXACTA_ARB_INCLUDE EXACTA_CALCIUM_INCLUDE)
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ExactaNumbers
  REQUIRED_VARS ${exacta_number_libraries} ${exacta_number_includes}
  REASON_FAILURE_MESSAGE "${exacta_number_failure}")

if(ExactaNumbers_FOUND AND NOT TARGET exacta::numbers)
  add_library(exacta::numbers INTERFACE IMPORTED GLOBAL)
  foreach(library IN LISTS exacta_number_libraries)
    target_link_libraries(exacta::numbers INTERFACE "${${library}}")
  endforeach()
  foreach(include IN LISTS exacta_number_includes)
    target_include_directories(exacta::numbers INTERFACE "${${include}}")
  endforeach()
endif()
