find_library(egl_library EGL REQUIRED)

add_executable(example_own_renderer EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/own_renderer.c)
lumenplan_own_code(example_own_renderer)
target_link_libraries(example_own_renderer PRIVATE lumenplan::draw ${egl_library})
add_dependencies(tests example_own_renderer)
add_test(NAME example_own_renderer COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/test_example.sh $<TARGET_FILE:example_own_renderer>)

foreach(name test_shading test_renderer)
  lumenplan_test(${name}.c)
  target_sources(${name} PRIVATE host.c)
  target_link_libraries(${name} PRIVATE lumenplan::draw ${egl_library})
endforeach()
