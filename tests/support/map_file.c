#include "support/map_file.h"

#include "formats/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool read_part(const char *cases, const char *name, const char *ending, lp_bytes *out)
{
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/visibility/%s.%s", cases, name, ending);
    return lp_file_read(path, &(lp_allocator){ 0 }, out, NULL) == LP_OK;
}

static lp_vec2 read_point(char **text)
{
    double x = strtod(*text, text);
    return (lp_vec2){ x, strtod(*text, text) };
}

bool map_file_read(const char *cases, const char *name, map_file *out)
{
    lp_bytes rings, queries;
    *out = (map_file){ 0 };
    if (!read_part(cases, name, "map", &rings) || !read_part(cases, name, "queries", &queries)) return false;
    char *text = rings.data;
    out->ring_count = (int)strtol(text, &text, 10);
    out->rings = calloc(out->ring_count, sizeof *out->rings);
    for (int r = 0; r < out->ring_count; r++) {
        int count = (int)strtol(text, &text, 10);
        lp_vec2 *points = calloc(count, sizeof *points);
        for (int i = 0; i < count; i++) points[i] = read_point(&text);
        out->rings[r] = (lp_ring){ points, count };
    }
    out->queries = calloc(queries.size / 8, sizeof *out->queries);
    for (text = queries.data; strchr(text, ' '); text += strspn(text, "\r\n")) {
        map_query *q = &out->queries[out->query_count++];
        q->ordinary = strncmp(text, "uniform", 7) == 0;
        text = strchr(text, ' ');
        q->at = read_point(&text);
        q->area = strtod(text, &text);
    }
    lp_bytes_free(&rings);
    lp_bytes_free(&queries);
    return true;
}

void map_file_free(map_file *map)
{
    for (int r = 0; r < map->ring_count; r++) free((void *)map->rings[r].points);
    free(map->rings);
    free(map->queries);
}

lp_scene *map_file_scene(const map_file *map)
{
    map_file metres = { calloc(map->ring_count, sizeof(lp_ring)), NULL, map->ring_count, 0 };
    for (int r = 0; r < map->ring_count; r++) {
        lp_vec2 *points = calloc(map->rings[r].count, sizeof *points);
        for (int i = 0; i < map->rings[r].count; i++)
            points[i] = (lp_vec2){ map->rings[r].points[i].x * MAP_UNIT, map->rings[r].points[i].z * MAP_UNIT };
        metres.rings[r] = (lp_ring){ points, map->rings[r].count };
    }
    lp_scene *scene;
    lp_error error = { "out of memory" };
    lp_level_def level = { .id = "map", .height = 2.5 };
    lp_room_def room = lp_room_defaults();
    room.id = "map";
    room.outline = metres.rings[0];
    room.holes = (lp_rings){ metres.rings + 1, metres.ring_count - 1 };
    if (lp_scene_create(NULL, &scene) || lp_level_add(scene, &level, &room.level, &error) ||
        lp_room_add(scene, &room, NULL, &error)) {
        puts(error.text);
        lp_scene_destroy(scene);
        scene = NULL;
    }
    map_file_free(&metres);
    return scene;
}
