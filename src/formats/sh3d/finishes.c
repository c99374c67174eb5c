// The home's colours and textures, as materials.
#include "base/hash.h"
#include "base/text.h"
#include "formats/sh3d/home.h"
#include "formats/texture.h"
#include "scene/materials.h"

// A screen's white and black are beyond any paint's.
#define WHITE 0.8F
#define BLACK 0.02

lp_color lp_stock_color(const char *name)
{
    static const struct {
        const char *name;
        lp_color color;
    } stock[] = {
        { "white", 0xffffff },     { "flwhite1", 0xffffff },     { "flltgrey", 0xd1d1d1 },
        { "silver", 0x9e9e9e },    { "flgrey", 0x808080 },       { "ltgrey", 0x616161 },
        { "grey", 0x2e2e2e },      { "fldkgrey", 0x171717 },     { "dkgrey", 0x0d0d0d },
        { "dkdkgrey", 0x030303 },  { "black", 0x000000 },        { "amber", 0x944500 },
        { "yellowbrt", 0xffc700 }, { "flyellow", 0xffab00 },     { "yellow", 0xffc700 },
        { "flwhite", 0xfaedd6 },   { "bone2", 0xfadba6 },        { "flblonde", 0x91540a },
        { "flltbrown", 0x471c0d }, { "flbrown", 0x1c0300 },      { "red", 0xc40000 },
        { "iris", 0x000f52 },      { "yellow_green", 0x306900 }, { "sand_stone", 0x211c1a },
    };
    for (int i = 0; name && i < LP_COUNT(stock); i++)
        if (strcmp(stock[i].name, name) == 0) return stock[i].color;
    return LP_NO_COLOR;
}

static const char *add_material(lp_home *h, uint64_t key, lp_material_def *def)
{
    def->id = lp_home_free_id(h, LP_MATERIALS, def->id);
    if (lp_home_ok(h)) lp_home_check(h, NULL, lp_material_add(h->scene, def, NULL, h->error));
    lp_home_remember(h, key, def->id);
    return def->id;
}

// NULL if it cannot be had.
static const lp_texture_def *find_texture(lp_home *h, const char *image, const char *label)
{
    uint64_t key = lp_hash_text(LP_TEXTURES, image);
    const char *known = lp_home_recall(h, key);
    if (known) return lp_texture_get(h->scene, lp_texture_find(h->scene, known));

    const char *entry = lp_home_entry(h, image);
    lp_texture_def def = { .id = lp_home_free_id(h, LP_TEXTURES, label) };
    lp_texture_id id = { 0 };
    lp_bytes file = { 0 };
    lp_status status = entry ? lp_zip_read(h->zip, entry, &file, NULL) : LP_BAD_INPUT;
    if (status == LP_OK) status = lp_texture_decode(h->scene, def, &file, &id, NULL);
    lp_bytes_free(&file);
    h->arena.failed |= status == LP_NO_MEMORY;
    if (status != LP_OK) lp_roll_add(&h->remarks[LP_BAD_TEXTURE], label);
    lp_home_remember(h, key, status == LP_OK ? def.id : "");
    return lp_texture_get(h->scene, id);
}

static void set_color(lp_material_def *def, lp_rgb linear)
{
    float most = fmaxf(linear.r, fmaxf(linear.g, linear.b));
    def->color = lp_color_encode(lp_rgb_scale(linear, WHITE / fmaxf(most, WHITE)));
    if (lp_luminance(linear) < BLACK) def->reflectance = BLACK;
}

const char *lp_home_material(lp_home *h, lp_paint paint)
{
    lp_material_def def = lp_material_defaults();
    const char *image = paint.texture ? lp_attribute(paint.texture, "image") : paint.image;
    if (paint.texture) {
        double scale = lp_home_number(h, paint.texture, "scale", 1);
        def.texture_size = lp_tidy_point(
            (lp_vec2){ lp_clamp(scale * lp_home_length(h, paint.texture, "width", 1), 1e-3, 1000),
                       lp_clamp(scale * lp_home_length(h, paint.texture, "height", 1), 1e-3, 1000) });
        def.texture_rotation =
            lp_to_micrometre(fmod(lp_home_number(h, paint.texture, "angle", 0) / LP_DEGREE, 360));
    }
    // The program's highlight is Phong's, with an exponent of 128 at a shininess of 1.
    int gloss = (int)lround(100 * lp_clamp(paint.shininess, 0, 1));
    if (gloss > 0) def.roughness = round(100 * pow(2 / (1.28 * gloss + 2), 0.25)) / 100;

    uint64_t key =
        lp_hash(lp_hash_text(LP_MATERIALS, image ? image : ""), (uint64_t)gloss << 32 | (uint32_t)paint.color);
    key = lp_hash_number(lp_hash_number(lp_hash_number(key, def.texture_size.x), def.texture_size.z),
                         def.texture_rotation);
    const char *known = lp_home_recall(h, key), *name = paint.texture ? lp_home_name(h, paint.texture) : NULL;
    if (known) return known;
    const lp_texture_def *texture =
        image ? find_texture(h, image, name ? name : lp_home_print(h, "%.200s", lp_base_name(image))) : NULL;
    if (!texture && paint.color == LP_NO_COLOR) return NULL;
    def.texture = texture ? texture->id : NULL;
    def.id = lp_home_print(h, gloss > 0 ? "%s gloss %d" : "%s",
                           texture ? texture->id : lp_home_print(h, "#%06x", (unsigned)paint.color), gloss);
    set_color(&def, texture ? lp_texture_mean(texture) : lp_color_linear(paint.color));
    return add_material(h, key, &def);
}

const char *lp_home_surface(lp_home *h, const lp_element *element, const char *prefix)
{
    int64_t color = lp_home_color(h, element, lp_home_print(h, "%sColor", prefix));
    lp_paint paint = { color < 0 ? LP_NO_COLOR : (lp_color)(color & 0xffffff),
                       lp_home_number(h, element, lp_home_print(h, "%sShininess", prefix), 0), NULL, NULL };
    LP_EACH_CHILD(texture, element, "texture")
    if (lp_attribute_is(texture, "attribute", lp_home_print(h, "%sTexture", prefix))) paint.texture = texture;
    return lp_home_material(h, paint);
}

const char *lp_home_mirror(lp_home *h)
{
    lp_material_def def = lp_material_defaults();
    def.id = "mirror";
    def.reflectance = LP_MIRROR;
    def.mirror = true;
    const char *known = lp_home_recall(h, lp_hash_text(LP_MATERIALS, def.id));
    return known ? known : add_material(h, lp_hash_text(LP_MATERIALS, def.id), &def);
}

const char *lp_home_glass(lp_home *h, double opacity)
{
    lp_material_def def = lp_material_defaults();
    def.transmittance = round(100 * lp_clamp(1 - opacity, 0.01, 0.9)) / 100;
    def.id = lp_home_print(h, "glass %.0f%%", 100 * def.transmittance);
    const char *known = lp_home_recall(h, lp_hash_text(LP_MATERIALS, def.id));
    return known ? known : add_material(h, lp_hash_text(LP_MATERIALS, def.id), &def);
}
