# The viewer's page and script, which are built into the library if Emscripten and esbuild are there.
find_program(emcc emcc)
find_program(esbuild esbuild PATHS ${PROJECT_SOURCE_DIR}/node_modules/.bin)
if(NOT emcc OR NOT esbuild)
  message(STATUS "Emscripten or esbuild was not found, so \"lumenplan view\" will say what to install")
  return()
endif()

set(wasm_dir ${PROJECT_BINARY_DIR}/wasm)
set(web ${PROJECT_SOURCE_DIR}/web)
file(MAKE_DIRECTORY ${wasm_dir})
# Debian's Emscripten finds its own modules only there when another Node is first on the path.
set(run_emcc ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs ${emcc} -O2 -msimd128)

# Compiles some sources in one run, and adds the object to the list `objects`.
function(lumenplan_wasm objects name options)
  set(object ${wasm_dir}/${name}.o)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*.h ${PROJECT_SOURCE_DIR}/src/*.h ${web}/*.h)
  list(FILTER headers EXCLUDE REGEX "/src/(solve|formats|cli)/")
  add_custom_command(OUTPUT ${object}
    COMMAND ${run_emcc} -r -std=c11 -Wall -Wextra -Wno-missing-field-initializers -DNDEBUG ${options}
            -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/src ${ARGN} -o ${object}
    DEPENDS ${ARGN} ${headers} VERBATIM)
  set(${objects} ${${objects}} ${object} PARENT_SCOPE)
endfunction()

foreach(folder ${core_folders})
  lumenplan_sources(sources ${folder})
  lumenplan_wasm(core_objects ${folder} "" ${sources})
endforeach()
foreach(lanes 1 4)
  lumenplan_wasm(core_objects kernels_${lanes} -DLP_LANES=${lanes} ${PROJECT_SOURCE_DIR}/src/lightmap/kernels.c)
endforeach()
lumenplan_wasm(viewer_objects viewer "" ${draw_sources} ${web}/viewer/bridge.c ${web}/core/tree.c ${shader_sources})

add_custom_command(OUTPUT ${wasm_dir}/viewer-core.js ${wasm_dir}/viewer-core.wasm
  COMMAND ${run_emcc} ${core_objects} ${viewer_objects} -o ${wasm_dir}/viewer-core.js --no-entry --js-library ${web}/core/library.js
          -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sABORTING_MALLOC=0 -sDYNAMIC_EXECUTION=0
          -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=GL,UTF8ToString
  DEPENDS ${core_objects} ${viewer_objects} ${web}/core/library.js VERBATIM)

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS ${web}/*.ts)
add_custom_command(OUTPUT ${wasm_dir}/viewer.js
  COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${wasm_dir} ${esbuild} ${web}/viewer/main.ts --bundle --minify --target=es2022
          --loader:.wasm=binary --log-level=warning --outfile=${wasm_dir}/viewer.js
  DEPENDS ${scripts} ${wasm_dir}/viewer-core.js VERBATIM)

lumenplan_embed(viewer_sources lp_viewer_page "" ${web}/viewer/page.html)
lumenplan_embed(viewer_sources lp_viewer_script "" ${wasm_dir}/viewer.js)
add_library(lumenplan_viewer OBJECT ${viewer_sources})
add_dependencies(lumenplan_viewer lumenplan_shaders)
target_sources(lumenplan_library PRIVATE $<TARGET_OBJECTS:lumenplan_viewer>)
set_source_files_properties(src/formats/viewer.c PROPERTIES COMPILE_DEFINITIONS LP_VIEWER)
