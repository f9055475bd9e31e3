# Finds isl, the library of integer sets, as the imported target exacta::isl.

find_path(EXACTA_ISL_INCLUDE isl/ilp.h)
find_library(EXACTA_ISL isl)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(ExactaIsl
  REQUIRED_VARS EXACTA_ISL EXACTA_ISL_INCLUDE
  REASON_FAILURE_MESSAGE "exacta needs the development files of isl.")

if(ExactaIsl_FOUND AND NOT TARGET exacta::isl)
  add_library(exacta::isl INTERFACE IMPORTED GLOBAL)
  target_link_libraries(exacta::isl INTERFACE "${EXACTA_ISL}")
  target_include_directories(exacta::isl INTERFACE "${EXACTA_ISL_INCLUDE}")
endif()
