#include "support/solving.h"

lp_lux_options at_error(double error)
{
    lp_lux_options options = lp_lux_defaults();
    options.error = error;
    options.tasks = lp_threads(2);
    options.notices = telling;
    return options;
}

lp_reading read_one(home h, lp_sensor sensor)
{
    lp_lux_options options = at_error(0.005);
    lp_reading reading;
    OK(lp_lux_at(h.plan, &sensor, 1, &options, &reading, NULL, &last_error));
    return reading;
}

double lux_up(home h, double x, double y, double z)
{
    return read_one(h, (lp_sensor){ { x, y, z }, { 0, 1, 0 } }).lux;
}

void read_table(const char *path, figures *out)
{
    FILE *file = fopen(path, "r");
    char line[512];
    assert_non_null(file);
    assert_non_null(fgets(line, sizeof line, file));
    for (out->count = 0; fgets(line, sizeof line, file); out->count++) {
        assert_true(out->count < LP_COUNT(out->rows));
        const char *field = line;
        for (int k = 0; k < LP_COUNT(out->rows[0]); k++) {
            out->rows[out->count][k] = field && *field != '\t' ? strtod(field, NULL) : 0;
            if (field && (field = strchr(field, '\t'))) field++;
        }
    }
    (void)fclose(file);
}

misfit solve_case(const char *building, const char *sensors, const char *reference, lp_lux_options options)
{
    home h = open_file(building);
    lp_sensors list;
    lp_lux_summary summary;
    figures expected = { 0 };
    read_table(reference, &expected);
    misfit m = { .count = expected.count };
    OK(lp_sensors_load(sensors, NULL, NULL, &list, &last_error));
    assert_int_equal(list.count, m.count);
    OK(lp_lux_at(h.plan, list.items, list.count, &options, m.readings, &summary, &last_error));
    int counted = 0;
    for (int i = 0; i < m.count; i++) {
        if (expected.rows[i][5] == 1) continue; // at the edge of the sun's beam
        double error = m.readings[i].lux / expected.rows[i][3] - 1;
        m.rms += error * error;
        m.mean += error;
        counted++;
    }
    m.rms = sqrt(m.rms / counted);
    m.mean /= counted;
    m.stated = summary.error;
    lp_bytes_free(&list.storage);
    close_home(h);
    return m;
}

void check_case(const char *building, const char *sensors, const char *reference, int seeds)
{
    lp_lux_options options = at_error(0.02);
    double worst = 0, worst_ratio = 0, ratio = 0;
    for (options.seed = 0; options.seed < (uint64_t)seeds; options.seed++) {
        misfit m = solve_case(building, sensors, reference, options);
        assert_true(m.stated <= 0.02);
        worst = lp_max(worst, m.rms);
        worst_ratio = lp_max(worst_ratio, m.rms / m.stated);
        ratio += m.rms / m.stated / seeds;
    }
    misfit m = solve_case(building, sensors, reference, at_error(0.003));
    print_message("%s: worst of %d seeds %.2f%% RMS; true over stated %.2f, at worst %.2f; converged %.2f%% RMS, "
                  "%+.2f%% mean\n",
                  strrchr(building, '/') + 1, seeds, 100 * worst, ratio, worst_ratio, 100 * m.rms, 100 * m.mean);
    assert_true(worst <= 0.02 && worst_ratio <= 1.25 && ratio >= 0.5);
    assert_true(m.rms <= 0.01 && fabs(m.mean) <= 0.006);
}

double rms_between(const lp_reading *readings, const lp_reading *expected, int count)
{
    double squares = 0, mean = 0;
    for (int i = 0; i < count; i++) mean += expected[i].lux / count;
    for (int i = 0; i < count; i++)
        squares += pow((readings[i].lux - expected[i].lux) / lp_max(expected[i].lux, 0.01 * mean), 2);
    return sqrt(squares / count);
}
