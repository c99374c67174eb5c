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

add_executable(example_walker EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/walker.c)
lumenplan_own_code(example_walker)
target_link_libraries(example_walker PRIVATE lumenplan::core)

# "cmake --build build --target tests" builds them; the default target is the product alone.
add_custom_target(tests DEPENDS lumenplan example_embed example_walker)
function(lumenplan_test source)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  lumenplan_own_code(${name})
  target_link_libraries(${name} PRIVATE test_support)
  add_dependencies(tests ${name})
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endfunction()

file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source ${test_sources})
  lumenplan_test(${source})
endforeach()
if(TARGET lumenplan_draw)
  add_subdirectory(draw)
endif()
target_compile_definitions(test_world PRIVATE LUMENPLAN="$<TARGET_FILE:lumenplan>" WALKER="$<TARGET_FILE:example_walker>")
add_dependencies(test_world lumenplan example_walker)

foreach(name test_cli test_cli_daylight test_cli_render test_cli_bake)
  add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh $<TARGET_FILE:lumenplan> ${PROJECT_SOURCE_DIR})
endforeach()

file(GLOB web_tests CONFIGURE_DEPENDS web/*.test.js)
foreach(source ${web_tests})
  get_filename_component(name ${source} NAME_WE)
  add_test(NAME test_web_${name} COMMAND node ${source})
  set_tests_properties(test_web_${name} PROPERTIES ENVIRONMENT "LUMENPLAN=$<TARGET_FILE:lumenplan>;CASES=${LUMENPLAN_CASES}" TIMEOUT 600)
endforeach()

add_executable(extents EXCLUDE_FROM_ALL web/extents.c)
lumenplan_own_code(extents)
target_link_libraries(extents PRIVATE lumenplan::core)
if(TARGET lumenplan_viewer)
  add_custom_command(OUTPUT extents.cjs
    COMMAND ${run_emcc} -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR}/web/extents.c
            ${core_objects} -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=33554432 -sNODERAWFS -sENVIRONMENT=node -o extents.js
    COMMAND ${CMAKE_COMMAND} -E rename extents.js extents.cjs
    DEPENDS web/extents.c lumenplan_viewer lumenplan_core VERBATIM)
  add_custom_target(extents_wasm DEPENDS extents.cjs)
  add_dependencies(tests extents extents_wasm)
  add_test(NAME test_extents
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/web/test_extents.sh $<TARGET_FILE:extents> ${CMAKE_CURRENT_BINARY_DIR}/extents.cjs ${LUMENPLAN_CASES})
  set_tests_properties(test_extents PROPERTIES SKIP_RETURN_CODE 77)
endif()
