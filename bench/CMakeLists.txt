enable_language(CXX)
set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE TRUE)
find_package(CGAL REQUIRED)
pkg_check_modules(ode REQUIRED IMPORTED_TARGET ode)

add_library(cgal_peer STATIC cgal_peer.cpp)
target_include_directories(cgal_peer PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(cgal_peer PRIVATE CGAL::CGAL)

file(GLOB bench_sources CONFIGURE_DEPENDS *.c)
add_executable(lumenplan_bench ${bench_sources} ${PROJECT_SOURCE_DIR}/tests/support/map_file.c
  ${PROJECT_SOURCE_DIR}/tests/support/tree_walk.c)
lumenplan_own_code(lumenplan_bench)
target_include_directories(lumenplan_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(lumenplan_bench PRIVATE _DEFAULT_SOURCE LP_EMBREE=${embree_VERSION_MAJOR}
  SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  CASES_DIR="${LUMENPLAN_CASES}" LUMENPLAN="$<TARGET_FILE:lumenplan>")
target_link_libraries(lumenplan_bench PRIVATE lumenplan::lumenplan cgal_peer embree PkgConfig::formats PkgConfig::ode)
add_dependencies(lumenplan_bench lumenplan)

add_executable(bench_froxels froxels/main.c)
lumenplan_own_code(bench_froxels)
target_link_libraries(bench_froxels PRIVATE lumenplan::core)
if(TARGET lumenplan_viewer)
  add_custom_target(bench_froxels_wasm
    COMMAND ${run_emcc} -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR}/froxels/main.c
            ${core_objects} -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -sENVIRONMENT=web -o bench_froxels.js
    DEPENDS lumenplan_viewer VERBATIM)
endif()
