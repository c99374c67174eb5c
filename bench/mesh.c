// A million triangles: once as furniture in a plain hall, and once as the hall itself, cut fine as a scan is.
#include "bench.h"
#include "solve/embree.h"

enum { SENSORS = 160, RUNS = 5 };

typedef lp_vec3 surface(int which, double u, double v);

// The six faces of a hall of 20 x 3 x 12 m.
static lp_vec3 hall(int which, double u, double v)
{
    double side = which % 2;
    return which < 2   ? (lp_vec3){ 20 * u, 3 * side, 12 * v }
           : which < 4 ? (lp_vec3){ 20 * u, 3 * v, 12 * side }
                       : (lp_vec3){ 20 * side, 3 * v, 12 * u };
}

static lp_vec3 ball(int which, double u, double v)
{
    int column = which % 10, row = which / 10;
    double ring = 0.35 * sin(LP_PI * v);
    return (lp_vec3){ 1 + 2 * column + ring * cos(2 * LP_PI * u), 0.35 + 0.35 * cos(LP_PI * v),
                      1.2 + 2.4 * row + ring * sin(2 * LP_PI * u) };
}

static void put_surface(FILE *file, surface *at, int which, int steps)
{
    int side = steps + 1, count = side * side;
    for (int i = 0; i < count; i++) {
        int column = i % side, row = i / side;
        lp_vec3 p = at(which, (double)column / steps, (double)row / steps);
        (void)fprintf(file, "v %.5f %.5f %.5f\n", p.x, p.y, p.z);
    }
    for (int i = 0, k = -count; i < count - side; i++, k++)
        if (i % side < steps)
            (void)fprintf(file, "f %d %d %d\nf %d %d %d\n", k, k + 1, k + side, k + 1, k + side + 1, k + side);
}

static lp_sensor sensor_at(int i)
{
    int column = i % 16, row = i / 16;
    return (lp_sensor){ { 0.6 + 1.25 * column, 0.8, 0.6 + 1.2 * row }, { 0, 1, 0 } };
}

static void write_files(const char *name, bool scanned)
{
    char path[32];
    (void)snprintf(path, sizeof path, "%s.obj", name);
    FILE *file = open_or_end(path, "w");
    for (int i = 0; i < 6; i++) {
        (void)fprintf(file, "usemtl %s\n", i == 0 ? "floor" : i == 1 ? "ceiling" : "wall");
        put_surface(file, hall, i, scanned ? 289 : 1);
    }
    for (int i = 0; i < 50 && !scanned; i++) put_surface(file, ball, i, 100);
    (void)fclose(file);
    (void)snprintf(path, sizeof path, "%s.json", name);
    file = open_or_end(path, "w");
    (void)fprintf(file,
                  "{\"lumenplan\": 1, \"meshes\": [{\"file\": \"%s.obj\"}], \"levels\": [{\"height\": 3, "
                  "\"zones\": [{\"id\": \"z\", "
                  "\"outline\": [[0, 0], [20, 0], [20, 12], [0, 12]]}]}], \"lights\": [{\"kind\": \"rect\", "
                  "\"half_width\": 0.3, \"half_height\": 0.3, "
                  "\"grid\": {\"zone\": \"z\", \"spacing\": 4}}, {\"mounting_height\": 2.2, \"grid\": {\"zone\": "
                  "\"z\", \"spacing\": 6}}]}",
                  name);
    (void)fclose(file);
    file = open_or_end("hall.txt", "w");
    for (int i = 0; i < SENSORS; i++)
        (void)fprintf(file, "%g 0.8 %g 0 1 0\n", sensor_at(i).position.x, sensor_at(i).position.z);
    (void)fclose(file);
}

// With its default settings, on one thread.
static double time_embree(const lp_mesh_def *mesh)
{
    size_t triangles = (size_t)lp_mesh_measure(mesh).triangles, at = 0;
    RTCDevice device = rtcNewDevice("threads=1");
    RTCScene scene = rtcNewScene(device);
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    float *vertices =
        rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, 12, 3 * triangles);
    uint32_t *corners =
        rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 12, triangles);
    for (const lp_mesh_part *part = mesh->parts.parts; part < mesh->parts.parts + mesh->parts.count; part++)
        for (int i = 0; i < part->triangles.count; i++) vertices[at++] = (float)part->triangles.values[i];
    for (uint32_t i = 0; i < 3 * triangles; i++) corners[i] = i;
    double start = cpu_seconds();
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcCommitScene(scene);
    double seconds = cpu_seconds() - start;
    rtcReleaseGeometry(geometry);
    rtcReleaseScene(scene);
    rtcReleaseDevice(device);
    return seconds;
}

static const char *const files[] = { "furnished.json", "scanned.json" };

void bench_mesh_memory(void)
{
    for (int scanned = 0; scanned < 2; scanned++) {
        write_files(scanned ? "scanned" : "furnished", scanned);
        usage whole = run_program((const char *[]){ LUMENPLAN, "lux", files[scanned], "--sensors", "hall.txt",
                                                    "--threads", "1", "--quiet", NULL },
                                  NULL, NULL, 1);
        printf("A million triangles in %s, read from OBJ. Whole process %.2f s\n", files[scanned], whole.cpu);
        judge("memory", whole.megabytes, " MB", false, 500);
    }
}

void bench_mesh_speed(void)
{
    lp_sensor points[SENSORS];
    for (int i = 0; i < SENSORS; i++) points[i] = sensor_at(i);
    const lp_sensors sensors = { .items = points, .count = SENSORS };
    for (int scanned = 0; scanned < 2; scanned++) {
        lp_scene *scene;
        double converged[SENSORS], builds[RUNS];
        MUST(lp_scene_load(files[scanned], NULL, &scene, &fault));
        const lp_mesh_def *mesh = lp_mesh_get(scene, lp_mesh_find(scene, "mesh-1"));
        for (int i = 0; i < RUNS; i++) builds[i] = time_embree(mesh);
        printf("%d triangles in %s, to 2%% on one thread\n  %-12s %7.1f ms\n", lp_mesh_measure(mesh).triangles,
               files[scanned], "Embree's build", 1e3 * median(builds, RUNS));
        time_lux(scene, &sensors, 0.005, 1000, converged);
        judge("first lux against that",
              time_seeds("first lux", scene, &sensors, converged, RUNS) / median(builds, RUNS), "x", false, 5);
        lp_scene_destroy(scene);
    }
}
