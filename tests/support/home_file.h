// Writes homes as Sweet Home 3D does.
#ifndef TESTS_HOME_FILE_H
#define TESTS_HOME_FILE_H

#include "support/support.h"

// Four joined walls, 20 cm thick, around 4 m by 3 m of axes; and the room between their faces.
#define FOUR_WALLS(more)                                                                                        \
    "<wall id='n' wallAtStart='w' wallAtEnd='e' xStart='0' yStart='0' xEnd='400' yEnd='0' thickness='20' " more \
    "/>"                                                                                                        \
    "<wall id='e' wallAtStart='n' wallAtEnd='s' xStart='400' yStart='0' xEnd='400' yEnd='300' "                 \
    "thickness='20' " more "/>"                                                                                 \
    "<wall id='s' wallAtStart='e' wallAtEnd='w' xStart='400' yStart='300' xEnd='0' yEnd='300' "                 \
    "thickness='20' " more "/>"                                                                                 \
    "<wall id='w' wallAtStart='s' wallAtEnd='n' xStart='0' yStart='300' xEnd='0' yEnd='0' thickness='20' " more \
    "/>"
#define INNER_ROOM(more) \
    "<room " more        \
    "><point x='10' y='10'/><point x='390' y='10'/><point x='390' y='290'/><point x='10' y='290'/></room>"

// `entries` has names and texts in turn, and then NULL.
void write_zip(const char *path, const char *const *entries);

// As "home.sh3d", with these inside <home>. Its models are unit cubes, but for what their names say:
//   cube     of the material "white"
//   window   a pane, which is a box
//   door     a leaf on a hinge, toward its front, which leaves a crack of a fiftieth all round
//   frame    two jambs
//   ball     a marker around a bare light
void write_home(const char *format, ...) LP_PRINTF(1, 2);

#endif
