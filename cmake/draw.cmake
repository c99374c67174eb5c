# lumenplan::draw, and the shaders that are built into it.

# Adds a source that defines the bytes `name` to the list `sources`.
function(lumenplan_embed sources name plain)
  set(output ${PROJECT_BINARY_DIR}/embedded/${name}.c)
  string(REPLACE ";" "|" inputs "${ARGN}")
  add_custom_command(OUTPUT ${output} ${plain}
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DINPUTS=${inputs} -DOUTPUT=${output} -DPLAIN=${plain}
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${ARGN} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake VERBATIM)
  set(${sources} ${${sources}} ${output} PARENT_SCOPE)
endfunction()

set(shaders ${PROJECT_SOURCE_DIR}/src/draw/shaders)
set(formulas beam.h rect.h gloss.h ball.h bearing.h)
list(TRANSFORM formulas PREPEND ${PROJECT_SOURCE_DIR}/src/light/)
lumenplan_embed(shader_sources lp_lights_glsl ${PROJECT_BINARY_DIR}/lumenplan.glsl
  ${shaders}/lanes.glsl ${formulas} ${shaders}/records.glsl ${shaders}/visibility.glsl ${shaders}/shading.glsl)
lumenplan_embed(shader_sources lp_output_glsl "" ${PROJECT_SOURCE_DIR}/src/light/tone.h ${PROJECT_SOURCE_DIR}/src/light/map_light.h
  ${shaders}/output.glsl)
foreach(file lanes.glsl scene.glsl screen.vert mesh.vert resolve.frag surface.frag prop.frag plain.frag outdoors.frag)
  string(REPLACE "." "_" name lp_${file})
  lumenplan_embed(shader_sources ${name} "" ${shaders}/${file})
endforeach()
add_custom_target(lumenplan_shaders DEPENDS ${shader_sources})
lumenplan_sources(draw_sources draw)

find_library(gles_library GLESv2)
find_path(gles_headers GLES3/gl3.h)
if(NOT gles_library OR NOT gles_headers)
  message(STATUS "OpenGL ES was not found, so lumenplan::draw is not built")
  return()
endif()
add_library(lumenplan_draw STATIC ${draw_sources} ${shader_sources})
add_library(lumenplan::draw ALIAS lumenplan_draw)
add_dependencies(lumenplan_draw lumenplan_shaders)
lumenplan_own_code(lumenplan_draw)
target_link_libraries(lumenplan_draw PUBLIC lumenplan_core ${gles_library})
install(FILES ${PROJECT_BINARY_DIR}/lumenplan.glsl ${PROJECT_SOURCE_DIR}/src/draw/ltc_table.c ${PROJECT_SOURCE_DIR}/src/draw/ltc.h
  ${PROJECT_SOURCE_DIR}/docs/live.md DESTINATION share/lumenplan)
