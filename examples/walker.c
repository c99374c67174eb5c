// Lights an object that crosses a map while its lamps flicker. It needs only lumenplan::core.
// Usage: walker MAP.bsp
#include <lumenplan/world.h>

#include <stdio.h>
#include <stdlib.h>

static void *read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file) return NULL;
    long end = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    void *bytes = end > 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)end) : NULL;
    *size = bytes ? fread(bytes, 1, (size_t)end, file) : 0;
    (void)fclose(file);
    return bytes;
}

int main(int argc, char **argv)
{
    lp_bsp_files files = { 0 };
    void *bytes = argc == 2 ? read_file(argv[1], &files.bsp_size) : NULL;
    files.bsp = bytes;
    lp_world *world;
    lp_error error = { "give the name of a .bsp file" };
    lp_status status = bytes ? lp_world_from_bsp(&files, NULL, NULL, &world, &error) : LP_IO_ERROR;
    free(bytes);
    if (status != LP_OK) {
        (void)fprintf(stderr, "%s\n", error.text);
        return 1;
    }

    const lp_world_facts *facts = lp_world_describe(world);
    lp_style styles[256];
    for (int frame = 0; frame < 20; frame++) {
        double seconds = frame / 10.0, way = (frame + 0.5) / 20;
        lp_world_animate(world, seconds, styles, 256);
        lp_vec3 at = { facts->min.x + way * (facts->max.x - facts->min.x), (facts->min.y + facts->max.y) / 2,
                       (facts->min.z + facts->max.z) / 2 };
        lp_light_sample light = lp_world_smooth(world, at, LP_UNSET, (lp_styles){ styles, 256 });
        if (light.found == LP_FOUND_NOTHING)
            printf("%.1f s: no floor\n", seconds);
        else
            printf("%.1f s: %.0f %.0f %.0f\n", seconds, light.r, light.g, light.b);
    }
    lp_world_destroy(world);
    return 0;
}
