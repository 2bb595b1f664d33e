#include "support.h"

static topoidx_t *open_with_devices(const char *name)
{
    topoidx_options_t *options = new_options();
    assert_ok(topoidx_options_set_devices(options, true));
    return open_machine(name, options);
}

static const char *nearest(const topoidx_t *t, unsigned kinds, const char *cpus)
{
    int devices[8], ranks[8];
    const topoidx_set_t *set = cpus ? set_of(cpus) : nullptr;
    int count = assert_ok(topoidx_nearest_devices(t, kinds, set, devices, ranks, 8));
    assert_int_equal(topoidx_nearest_devices(t, kinds, set, nullptr, nullptr, 0), count);
    const char *line = "";
    for (int i = 0; i < count; i++)
        line = text("%s %d:%d", line, devices[i], ranks[i]);
    return line + 1;
}

static const char *distance(const topoidx_t *t, int device, const char *cpus)
{
    int least, greatest;
    assert_ok(topoidx_device_distance(t, device, cpus ? set_of(cpus) : nullptr, &least, &greatest));
    return text("%d-%d", least, greatest);
}

static void devices_are_listed_in_address_order(void **state)
{
    topoidx_t *t = open_with_devices("interleaved-gpus.xml");
    static const int kinds[] = {TOPOIDX_GPU,         TOPOIDX_NIC, TOPOIDX_NIC,
                                TOPOIDX_ACCELERATOR, TOPOIDX_GPU, TOPOIDX_NIC};
    assert_int_equal(topoidx_device_count(t), countof(kinds));
    for (int i = 0; i < (int)countof(kinds); i++)
        assert_int_equal(topoidx_device_kind(t, i), kinds[i]);
    assert_true(topoidx_device_vendor_id(t, 5) == 0x15b3 &&
                topoidx_device_device_id(t, 5) == 0x101b);
    char name[8];
    assert_int_equal(topoidx_device_name_count(t, 5), 2);
    assert_int_equal(topoidx_device_name(t, 5, 1, name, sizeof name), 6);
    assert_string_equal(name, "mlx5_0");
    assert_fails(topoidx_device_name(t, 5, 2, name, sizeof name), TOPOIDX_ENOTFOUND, "no name 2");
    assert_fails(topoidx_device_address(t, 5, name, sizeof name), TOPOIDX_ENOSPACE, "13 bytes");
    assert_fails(topoidx_device_kind(t, 6), TOPOIDX_ENOTFOUND, "no device 6");
    topoidx_set_t *nodes = set_of("");
    assert_ok(topoidx_device_nodes(t, 0, nodes));
    assert_set(nodes, "1");
}

static void lookup_takes_the_usual_spellings(void **state)
{
    topoidx_t *t = open_with_devices("interleaved-gpus.xml");
    static const char *const spellings[] = {"0000:3b:00.0",
                                            "3B:00.0",
                                            "00000000:3B:00.0",
                                            "0:3b:0",
                                            "3b:00",
                                            "pci@0000:3b:00.0",
                                            " 0000:3b:00.0\r\n",
                                            "NVML0",
                                            "22222222-AAAA-bbbb-cccc-000000000002"};
    for (size_t i = 0; i < countof(spellings); i++)
        assert_int_equal(topoidx_device_find(t, spellings[i]), 0);
    assert_int_equal(topoidx_device_find(t, "3c:00.1"), 2);
    static const char *const unknown[] = {"0001:3b:00.0", "13b:00.0", "88:00.0", "mlx5",
                                          "mlx5_00",      "3b",       "",        "3b:00.0.0"};
    for (size_t i = 0; i < countof(unknown); i++)
        assert_fails(topoidx_device_find(t, unknown[i]), TOPOIDX_ENOTFOUND,
                     "no GPU, accelerator or network card");
}

static void distances_are_the_firmwares(void **state)
{
    topoidx_t *t = open_with_devices("amd-gpus.xml");
    assert_string_equal(distance(t, 0, "2"), "10-10");
    assert_string_equal(distance(t, 0, "0"), "12-12");
    assert_string_equal(distance(t, 0, "1,7"), "12-32");
    assert_string_equal(distance(t, 0, nullptr), "10-32");
    int locality = topoidx_device_locality(t, 0, set_of("0"));
    assert_true(topoidx_shares(locality, TOPOIDX_SOCKET) &&
                !topoidx_shares(locality, TOPOIDX_NUMA));
}

static void without_a_table_distances_are_10_and_20(void **state)
{
    size_t size;
    char *xml = read_file(machine_path("amd-gpus.xml"), &size);
    char *start = strstr(xml, "<distances"),
         *end = strstr(xml, "</distances>") + strlen("</distances>");
    memset(start, ' ', (size_t)(end - start));
    topoidx_t *t = open_with_devices(write_scratch("no-table.xml", xml, size));
    assert_string_equal(distance(t, 0, "0,2"), "10-20");
}

static void distances_survive_the_export_to_xml_1(void **state)
{
    size_t size;
    char *xml = read_file(machine_path("interleaved-gpus.xml"), &size);
    strstr(xml, "relative_depth=\"1")[strlen("relative_depth=\"")] = '2';
    assert_string_equal(
        distance(open_with_devices(write_scratch("exported.xml", xml, size)), 0, "0"), "21-21");
}

static void nearest_first_with_ties(void **state)
{
    topoidx_t *t = open_with_devices("interleaved-gpus.xml");
    assert_string_equal(nearest(t, TOPOIDX_NIC, "0"), "5:0 1:1 2:2");
    assert_string_equal(nearest(t, TOPOIDX_NIC, "1"), "1:0 2:1 5:2");
    assert_string_equal(nearest(t, TOPOIDX_GPU | TOPOIDX_ACCELERATOR, nullptr), "0:0 3:0 4:0");
    int devices[2] = {7, 7};
    assert_fails(topoidx_nearest_devices(t, TOPOIDX_NIC, nullptr, devices, nullptr, 2),
                 TOPOIDX_ENOSPACE, "there are 3");
    assert_fails(topoidx_nearest_devices(t, 16, nullptr, devices, nullptr, 2), TOPOIDX_EINVAL,
                 "not a kind");
    assert_int_equal(devices[0], 7);
}

static const char *object(const char *type, int os_index, int cpus, int nodes, const char *inside)
{
    return text(
        "<object type=\"%s\" os_index=\"%d\" cpuset=\"%#x\" complete_cpuset=\"%#x\" "
        "online_cpuset=\"%#x\" allowed_cpuset=\"%#x\" "
        "nodeset=\"0x%x\" complete_nodeset=\"0x%x\" allowed_nodeset=\"0x%x\">\n%s</object>\n",
        type, os_index, cpus, cpus, cpus, cpus, nodes, nodes, nodes, inside);
}

/* Two packages of one PU. The first has 299 cards and no node; the second has the last card. */
static void many_devices_and_a_package_without_a_node(void **state)
{
    const char *cards[] = {"", ""};
    for (int i = 0; i < 300; i++)
        cards[i / 299] = text("%s<object type=\"PCIDev\" pci_busid=\"0000:%02x:%02x.0\" "
                              "pci_type=\"0200 [15b3:101b] [0000:0000] 00\"/>\n",
                              cards[i / 299], 1 + i / 32, i % 32);
    const char *first =
        object("Package", 0, 1, 0, text("%s%s", object("PU", 0, 1, 0, ""), cards[0]));
    const char *second =
        object("Package", 1, 2, 1, text("%s%s", object("PU", 1, 2, 1, ""), cards[1]));
    const char *xml =
        text("<topology>\n%s</topology>",
             object("Machine", 0, 3, 1, text("%s%s", first, object("NUMANode", 0, 2, 1, second))));
    topoidx_t *t = open_with_devices(write_scratch("cards.xml", xml, strlen(xml)));
    assert_string_equal(distance(t, 0, "0"), "10-10");
    assert_string_equal(distance(t, 0, "1"), "20-20");
    assert_string_equal(distance(t, 299, "0-1"), "10-20");
    int devices[300], ranks[300];
    assert_int_equal(topoidx_nearest_devices(t, TOPOIDX_NIC, set_of("1"), devices, ranks, 300),
                     300);
    for (int i = 0; i < 300; i++)
        assert_true(devices[i] == (i + 299) % 300 && ranks[i] == (i > 0));
}

static void devices_must_be_asked_for(void **state)
{
    topoidx_t *t = open_machine("interleaved-gpus.xml", nullptr);
    assert_fails(topoidx_device_count(t), TOPOIDX_EUNSUPPORTED, "opened without devices");
    assert_fails(topoidx_device_find(t, "mlx5_0"), TOPOIDX_EUNSUPPORTED, "opened without devices");
    assert_int_equal(topoidx_device_count(open_with_devices("hbm.xml")), 0);
}

static void names_from_a_topology_stay_text(void **state)
{
    size_t size;
    char *xml = read_file(machine_path("interleaved-gpus.xml"), &size), *at = strstr(xml, "eth0"),
         name[16];
    xml = text("%.*sa&#10;b c%s", (int)(at - xml), xml, at + 4);
    assert_ok(topoidx_device_name(open_with_devices(write_scratch("odd.xml", xml, strlen(xml))), 2,
                                  0, name, sizeof name));
    assert_string_equal(name, "a?b?c");
}

RUN_TESTS(TEST(devices_are_listed_in_address_order), TEST(lookup_takes_the_usual_spellings),
          TEST(distances_are_the_firmwares), TEST(without_a_table_distances_are_10_and_20),
          TEST(distances_survive_the_export_to_xml_1), TEST(nearest_first_with_ties),
          TEST(many_devices_and_a_package_without_a_node), TEST(devices_must_be_asked_for),
          TEST(names_from_a_topology_stay_text))
