// Prints a fingerprint of a map's lightmap extents. It is built natively and as WebAssembly, and reads the map
// from standard input.
#include "base/hash.h"
#include "lumenplan/atlas.h"

#include <stdio.h>

int main(void)
{
    static unsigned char bytes[1 << 24];
    const lp_bsp_files files = { .bsp = bytes, .bsp_size = fread(bytes, 1, sizeof bytes, stdin) };
    lp_world *world;
    lp_mixer *mixer;
    if (lp_world_from_bsp(&files, NULL, NULL, &world, NULL) != LP_OK ||
        lp_mixer_create(world, 1, &mixer, NULL) != LP_OK)
        return 1;
    const lp_atlas *atlas = lp_mixer_mix(mixer, (lp_styles){ 0 });
    uint64_t hash = 1;
    for (int i = 0; i < atlas->width * atlas->height; i++) hash = lp_hash(hash, atlas->texels[i]);
    printf("%d by %d: %llx\n", atlas->width, atlas->height, (unsigned long long)hash);
    lp_mixer_destroy(mixer);
    lp_world_destroy(world);
    return 0;
}
