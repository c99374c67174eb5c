// Sensor files as people save them.
#include "support/support.h"

TEST(every_form_gives_the_same_sensors)
{
    static const char *const forms[] = {
        "1.5 0.8 -2 0 1 0\n3 0.8 4 0 1 0\n",
        "\357\273\2771.5\t0.8\t-2\t0\t1\t0\r\n\r\n  3  .8  +4e0  0 1 0  # by the door",
        "1.5,0.8,-2,0,1,0\r3, 0.8, 4, 0, 1, 0,,\r,,,,,\r",
        "Flat 3, first floor\n\nX;Y;Z;NX;NY;NZ\n1,5;0,8;-2;0;1;0\n3;0,8;4;0;1;0\n",
        "1,5 0,8 -2 0 1 0\n3 0,8 4 0 1 0\n",
        "'1,5','0,8','-2','0','1','0'\n'3','0,8','4','0','1','0'\n",
        "name,nx,ny,nz,z (m),y (m),x (m)\n'desk, left',0,1,0,-2,0.8,1.5\nbed,0,1,0,4,0.8,3\n",
        "x (m) y (m) z (m) nx ny nz\n1.5 0.8 -2 0 1 0\n3 0.8 4 0 1 0\n",
        "1.5 0.8 -2\n3 0.8 4\n",
    };
    const lp_sensor expected[] = { { { 1.5, 0.8, -2 }, { 0, 1, 0 } }, { { 3, 0.8, 4 }, { 0, 1, 0 } } };
    for (int i = 0; i < LP_COUNT(forms); i++) {
        lp_sensors sensors;
        write_file("points.txt", "%s", forms[i]);
        OK(lp_sensors_load("points.txt", NULL, &telling, &sensors, &last_error));
        assert_int_equal(sensors.count, 2);
        assert_memory_equal(sensors.items, expected, sizeof expected);
        lp_bytes_free(&sensors.storage);
    }
    CONTAINS(told, "line 1 of points.txt, taken for a title");
    CONTAINS(told, "face up");
}

TEST(what_is_unclear_is_refused)
{
    static const char *const cases[][2] = {
        { "1 2 3 0 1 0\n1 2 3 0 1\n", "points.txt: line 2: it has 5 fields" },
        { "1 2 3 0 1 0\n1 2 3\n", "line 2: it has 3 fields" },
        { "1 2 x 0 1 0\n", "line 1: field 3: \"x\" is not a finite number" },
        { "nan nan nan 0 1 0\n1 2 3 0 1 0\n", "line 1: field 1" },
        { "1 2 1e999 0 1 0\n", "not a finite number" },
        { "1 2 3 0 0 0\n", "the normal has no length" },
        { "1,5,0,8,2,0,1,0\n", "it has 8 fields" },
        { "x [mm];y [mm];z [mm]\n1;2;3\n", "convert it to metres" },
        { "1,2,3\n#DIV/0!,2,3\n", "line 2: field 1: \"#DIV/0!\"" },
        { "# nothing\n", "it has no sensors" },
    };
    for (int i = 0; i < LP_COUNT(cases); i++) {
        lp_sensors sensors;
        write_file("points.txt", "%s", cases[i][0]);
        assert_int_equal(lp_sensors_load("points.txt", NULL, NULL, &sensors, &last_error), LP_BAD_INPUT);
        CONTAINS(last_error.text, cases[i][1]);
    }
}

int main(void)
{
    return RUN(CASE(every_form_gives_the_same_sensors), CASE(what_is_unclear_is_refused));
}
