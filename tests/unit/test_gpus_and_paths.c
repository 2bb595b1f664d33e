/* GPU indexes from XML, paths, and taking turns, on machines of a few cards each. */
#include "support.h"

#define AMD    "0380 [1002:740c]"
#define NVIDIA "0302 [10de:20b0]"
#define IB     "0207 [15b3:101b]"

/* `names` are those of its OS devices, parted by spaces. */
static const char *card(const char *address, const char *type, const char *names)
{
    const char *inside = "";
    for (char *rest = text("%s", names), *name; (name = strtok_r(rest, " ", &rest));)
        inside = text("%s<object type=\"OSDev\" name=\"%s\" osdev_type=\"1\">"
                      "<info name=\"AMDUUID\" value=\"%s\"/></object>\n",
                      inside, name, strstr(names, "rsmi0") ? "abc" : "0000");
    return text("<object type=\"PCIDev\" pci_busid=\"0000:%s\" pci_type=\"%s [0000:0000] 00\" "
                "pci_link_speed=\"15.753846\">\n%s</object>\n",
                address, type, inside);
}

static const char *host_bridge(const char *inside)
{
    return text("<object type=\"Bridge\" bridge_type=\"0-1\" depth=\"0\" "
                "bridge_pci=\"0000:[00-ff]\">\n%s</object>\n",
                inside);
}

static const char *bridge(const char *inside)
{
    return text("<object type=\"Bridge\" bridge_type=\"1-1\" depth=\"1\" "
                "bridge_pci=\"0000:[01-ff]\" pci_busid=\"0000:00:01.0\" "
                "pci_type=\"0604 [10b5:8747] [0000:0000] 00\">\n%s</object>\n",
                inside);
}

/* A machine of four nodes, with these devices in its last node or in its root. */
static topoidx_t *open_with(const char *devices, bool in_root)
{
    size_t size;
    char *xml = read_file(machine_path("amd-gpus.xml"), &size), *at = xml;
    for (char *start; (start = strstr(at, "<object type=\"Bridge\""));) {
        at = strstr(start, "\n        </object>") + strlen("\n        </object>");
        memset(start, ' ', (size_t)(at - start));
    }
    if (in_root)
        at = strstr(at, "\n  </object>");
    xml = text("%.*s%s%s", (int)(at - xml), xml, devices, at);
    topoidx_options_t *options = new_options();
    assert_ok(topoidx_options_set_devices(options, true));
    return open_machine(write_scratch("cards.xml", xml, strlen(xml)), options);
}

/* The indexes of each device, with ? for unknown. */
static const char *indexes_of(const char *first, const char *second)
{
    const topoidx_t *t = open_with(text("%s%s", first, second), false);
    topoidx_set_t *indexes = set_of("");
    const char *line = "";
    for (int device = 0; device < topoidx_device_count(t); device++) {
        int result = topoidx_device_gpus(t, device, indexes);
        assert_true(result == 0 || result == TOPOIDX_ENOTFOUND);
        line = text("%s[%s]", line, result < 0 ? "?" : list_of(indexes));
        for (int index = -1; result == 0 && (index = topoidx_set_next(indexes, index)) >= 0;)
            assert_int_equal(topoidx_gpu_device(t, index), device);
    }
    return line;
}

static const char *amd_indexes(const char *first, const char *second)
{
    return indexes_of(card("10:00.0", AMD, first), card("20:00.0", AMD, second));
}

static void amd_indexes_in_xml_need_a_witness(void **state)
{
    assert_string_equal(amd_indexes("rsmi1", "rsmi0"), "[1][0]");
    assert_string_equal(amd_indexes("rsmi2 rsmi3", "rsmi0 rsmi1"), "[2-3][0-1]");
    assert_string_equal(amd_indexes("rsmi0 opencl1d0", "rsmi1 opencl1d1"), "[0][1]");
    assert_string_equal(amd_indexes("rsmi0 opencl0d1", "rsmi1 opencl0d0"), "[?][?]");
    assert_string_equal(amd_indexes("rsmi0", "rsmi1"), "[?][?]");
    assert_string_equal(amd_indexes("opencl0d1", "opencl0d0"), "[?][?]");
    assert_string_equal(amd_indexes("", "rsmi0 opencl0d0"), "[?][?]"); /* saved in a job */
    assert_string_equal(amd_indexes("rsmi2", "rsmi0"), "[?][?]");
    assert_string_equal(amd_indexes("rsmi0", "rsmi0"), "[?][?]");
}

static void only_real_gpus_have_indexes(void **state)
{
    const char *nvidia = card("90:00.0", NVIDIA, ""),
               *arc = card("90:00.0", "0380 [8086:0bd5]", "");
    assert_string_equal(indexes_of(card("10:00.0", AMD, "rsmi0 opencl0d0"), nvidia), "[][0]");
    assert_string_equal(indexes_of(card("10:00.0", "0380 [1af4:1050]", ""), nvidia), "[0]");
    assert_string_equal(indexes_of(card("00:02.0", "0300 [8086:4680]", ""), arc), "[][?]");
    assert_string_equal(indexes_of(card("10:00.0", "1200 [1002:74a1]", ""),
                                   card("20:00.0", "0300 [1002:164e]", "")),
                        "[?][]");
    const topoidx_t *t = open_with(card("10:00.0", IB, ""), false);
    assert_int_equal(topoidx_gpu_count(t), 0);
    assert_fails(topoidx_gpu_device(t, -1), TOPOIDX_ENOTFOUND, "no GPU index -1");
    assert_fails(topoidx_nearest_device(t, TOPOIDX_GPU, nullptr, 0), TOPOIDX_ENOTFOUND, "no GPU");
}

static void a_uuid_is_named_once_unless_it_is_zero(void **state)
{
    const topoidx_t *t = open_with(
        text("%s%s", card("10:00.0", AMD, "rsmi0 rsmi1"), card("20:00.0", AMD, "rsmi2")), false);
    assert_int_equal(topoidx_device_name_count(t, 0), 3);
    assert_int_equal(topoidx_device_name_count(t, 1), 1);
    assert_int_equal(topoidx_device_link_speed(t, 1), 15754);
}

static void paths_follow_the_bridges(void **state)
{
    const char *deep = bridge(bridge(card("05:00.0", IB, "")));
    const char *on_switch = bridge(
        text("%s%s%s", bridge(text("%s%s", card("03:00.0", NVIDIA, ""), card("03:00.1", IB, ""))),
             bridge(card("04:00.0", IB, "")), deep));
    const char *first =
        host_bridge(text("%s%s", bridge(on_switch), bridge(card("06:00.0", IB, ""))));
    const topoidx_t *t =
        open_with(text("%s%s", first, host_bridge(card("80:00.0", IB, ""))), false);
    static const int paths[] = {TOPOIDX_PATH_SAME,        TOPOIDX_PATH_SWITCH,
                                TOPOIDX_PATH_SWITCH,      TOPOIDX_PATH_SWITCHES,
                                TOPOIDX_PATH_HOST_BRIDGE, TOPOIDX_PATH_NUMA};
    for (int device = 0; device < (int)countof(paths); device++) {
        assert_int_equal(topoidx_device_path(t, 0, device), paths[device]);
        assert_int_equal(topoidx_device_path(t, device, 0), paths[device]);
    }
    int devices[5] = {7}, ranks[5];
    assert_fails(topoidx_devices_near_device(t, TOPOIDX_FABRIC, 0, devices, ranks, 4),
                 TOPOIDX_ENOSPACE, "there are 5");
    assert_int_equal(devices[0], 7);
    assert_int_equal(topoidx_devices_near_device(t, TOPOIDX_ANY_DEVICE, 0, devices, ranks, 5), 5);
    assert_memory_equal(devices, ((int[]){1, 2, 3, 4, 5}), sizeof devices);
    assert_memory_equal(ranks, ((int[]){0, 0, 1, 2, 3}), sizeof ranks);
    assert_fails(topoidx_device_path(t, 0, 6), TOPOIDX_ENOTFOUND, "no device 6");
    for (unsigned turn = 0; turn < 12; turn++)
        assert_int_equal(topoidx_nearest_device(t, TOPOIDX_NIC, set_of("0"), turn), 1 + turn % 5);
}

static void a_path_is_not_guessed(void **state)
{
    const char *a = card("10:00.0", NVIDIA, ""), *b = card("20:00.0", NVIDIA, "");
    assert_fails(topoidx_device_path(open_with(text("%s%s", a, b), false), 0, 1), TOPOIDX_ENOTFOUND,
                 "no PCI bridges");
    const topoidx_t *guest = open_with(text("%s%s", host_bridge(a), host_bridge(b)), true);
    assert_fails(topoidx_device_path(guest, 0, 1), TOPOIDX_ENOTFOUND, "on one NUMA node");
}

RUN_TESTS(TEST(amd_indexes_in_xml_need_a_witness), TEST(only_real_gpus_have_indexes),
          TEST(a_uuid_is_named_once_unless_it_is_zero), TEST(paths_follow_the_bridges),
          TEST(a_path_is_not_guessed))
