pkg_check_modules(cmocka IMPORTED_TARGET cmocka)
if(NOT cmocka_FOUND)
  message(STATUS "cmocka was not found, so the tests are not built")
  return()
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC EXCLUDE_FROM_ALL ${support_sources})
lumenplan_own_code(test_support)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC _XOPEN_SOURCE=700 LP_EMBREE=${embree_VERSION_MAJOR}
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" CASES_DIR="${LUMENPLAN_CASES}")
target_link_libraries(test_support PUBLIC lumenplan::lumenplan embree PkgConfig::cmocka PkgConfig::formats)

add_executable(example_embed EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/embed.c)
lumenplan_own_code(example_embed)
target_link_libraries(example_embed PRIVATE lumenplan::core)
add_test(NAME example_embed COMMAND example_embed)
set_tests_properties(example_embed PROPERTIES PASS_REGULAR_EXPRESSION "lights 20.00 m2")

# "cmake --build build --target tests" builds them; the default target is the product alone.
add_custom_target(tests DEPENDS lumenplan example_embed)
file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source ${test_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  lumenplan_own_code(${name})
  target_link_libraries(${name} PRIVATE test_support)
  add_dependencies(tests ${name})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()

add_test(NAME test_cli COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/test_cli.sh $<TARGET_FILE:lumenplan> ${PROJECT_SOURCE_DIR})
