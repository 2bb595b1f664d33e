/* Sources: good ones in the forms that users save, and bad ones with their messages. */
#include <hwloc.h>

#include "support.h"

static void check_refused(const char *data, size_t size, int code, const char *words)
{
    topoidx_t *t = nullptr;
    assert_fails(topoidx_open_buffer(&t, data, size, nullptr), code, words);
    assert_fails(topoidx_open_file(&t, write_scratch("bad.xml", data, size), nullptr), code,
                 "bad.xml: ");
    assert_null(t);
}

static void bad_files_name_their_cause(void **state)
{
    static const char *const cases[][2] = {
        {"", "empty"},
        {" \r\n", "empty"},
        {"<!DOCTYPE html>\n<html><body>404</body></html>", "HTML page"},
        {"Machine (24GB total)\n  Package L#0\n", "lstopo's text output"},
        {"\xff\xfe<", "UTF-16"},
        {"\x1f\x8b\x08", "compressed"},
        {"<?xml version=\"1.0\"?>\n<svg/>", "not hwloc's"},
        {"hello", "not hwloc XML or a snapshot"},
        {"<topology><object type=\"Machine\"</topology>", "malformed"},
    };
    for (size_t i = 0; i < countof(cases); i++)
        check_refused(cases[i][0], strlen(cases[i][0]), TOPOIDX_EFORMAT, cases[i][1]);
    const char *future = "<topology version=\"9.0\"></topology>";
    check_refused(future, strlen(future), TOPOIDX_EUNSUPPORTED, "--export-xml-flags");
    topoidx_t *t = nullptr;
    assert_fails(topoidx_open_file(&t, "/no/such.xml", nullptr), TOPOIDX_EIO,
                 "/no/such.xml: cannot open: No such file");
    assert_fails(topoidx_open_file(&t, scratch_folder(), nullptr), TOPOIDX_EIO, "is a directory");
}

static void every_cut_of_a_file_is_refused(void **state)
{
    size_t size;
    const char *xml = read_file(machine_path("saved-in-job.xml"), &size);
    topoidx_t *t = nullptr;
    for (size_t cut = 5; cut < size - 1; cut++)
        assert_fails(topoidx_open_buffer(&t, xml, cut, nullptr), TOPOIDX_EFORMAT, "cut off");
}

static void xml_as_users_save_it(void **state)
{
    size_t size;
    char *rest = read_file(machine_path("hbm.xml"), &size);
    const char *saved = "\xef\xbb\xbf$ lstopo --of xml\r\n\r\n";
    for (char *line; (line = strsep(&rest, "\n"));)
        saved = text("%s%s\r\n", saved, line);
    topoidx_t *t;
    assert_ok(topoidx_open_buffer(&t, saved, strlen(saved) + 1, nullptr));
    assert_string_equal(layout_of(keep(t)), "4 = 1x2x2x1");
}

static void xml_saved_in_a_job_needs_the_partial_option(void **state)
{
    topoidx_t *t = nullptr;
    assert_fails(topoidx_open_file(&t, machine_path("saved-in-job.xml"), nullptr), TOPOIDX_EPARTIAL,
                 "lacks CPUs 0-1");
    assert_non_null(strstr(topoidx_last_error(), "lstopo --disallowed"));
    topoidx_options_t *options = new_options();
    assert_ok(topoidx_options_set_partial(options, true));
    assert_int_equal(topoidx_translate(open_machine("saved-in-job.xml", options), P, 2, L), 0);
}

static void a_recorded_job_is_refused_in_xml_1(void **state)
{
    topoidx_t *t = nullptr;
    assert_fails(topoidx_open_file(&t, shared_path("machines/power9-v100.v1.xml"), nullptr),
                 TOPOIDX_EPARTIAL, "0-7,88-95");
}

static void only_topoidx_open_follows_the_environment(void **state)
{
    topoidx_t *t = nullptr;
    setenv("HWLOC_XMLFILE", "/no/such.xml", 1);
    assert_fails(topoidx_open(&t, nullptr), TOPOIDX_EIO, "HWLOC_XMLFILE: /no/such.xml");
    setenv("HWLOC_XMLFILE", machine_path("interleaved-gpus.xml"), 1);
    assert_ok(topoidx_open(&t, nullptr));
    assert_int_equal(topoidx_count(keep(t), L), 40);
    setenv("HWLOC_SYNTHETIC", "pack:3 core:5 pu:1", 1);
    assert_ok(topoidx_open(&t, nullptr));
    assert_int_equal(topoidx_count(keep(t), L), 15);
    assert_int_equal(topoidx_count(open_machine("hbm.xml", nullptr), L), 4);
    assert_int_equal(topoidx_count(open_machine("core:7 pu:1", nullptr), L), 7);
}

static void an_allowed_set_must_fit_the_machine(void **state)
{
    topoidx_t *t = nullptr;
    topoidx_options_t *options = new_options();
    assert_fails(topoidx_options_set_allowed(options, set_of("")), TOPOIDX_EINVAL, "empty");
    assert_ok(topoidx_options_set_allowed(options, set_of("1,99")));
    assert_fails(topoidx_open_synthetic(&t, "core:2 pu:1", options), TOPOIDX_ENOTFOUND,
                 "P#99: this machine has 0-1");
}

/* Past 10 MB, libxml2 refuses a buffer that it would read as a file. */
static void large_xml_opens(void **state)
{
    size_t size;
    const char *xml = read_file(machine_path("hbm.xml"), &size);
    const char *inside = strchr(strstr(xml, "<object"), '\n') + 1;
    const char *root_end = strstr(xml, "</object>\n</topology>");
    const char *note = text("<userdata name=\"%*s\" length=\"1\">x</userdata>\n", 80, "");
    const size_t count = 100000;
    char *large = text("%*s", (int)(size + (count + 10) * strlen(note)), "");
    char *at = mempcpy(large, xml, (size_t)(inside - xml));
    for (size_t i = 0; i < count; i++)
        at = stpcpy(at, note);
    at = mempcpy(at, inside, (size_t)(root_end - inside));
    /* It notices the size only if the last few hundred bytes begin within a tag. */
    at = stpcpy(at, text("<object type=\"Misc\" name=\"%*s\"/>\n%s", 600, "", root_end));
    topoidx_t *t;
    assert_ok(topoidx_open_buffer(&t, large, (size_t)(at - large), nullptr));
    assert_string_equal(layout_of(keep(t)), "4 = 1x2x2x1");
}

/* hwloc 2.9 would crash on it. */
static void xml_trimmed_by_hand_is_refused(void **state)
{
    const char *xml =
        "<topology version=\"2.0\">\n<object type=\"Machine\" cpuset=\"0x1\" nodeset=\"0x1\" "
        "complete_nodeset=\"0x1\"></object></topology>";
    check_refused(xml, strlen(xml),
                  HWLOC_API_VERSION < 0x20000 ? TOPOIDX_EUNSUPPORTED : TOPOIDX_EFORMAT,
                  HWLOC_API_VERSION < 0x20000 ? "too new" : "lacks complete_cpuset");
}

RUN_TESTS(TEST(bad_files_name_their_cause), TEST(every_cut_of_a_file_is_refused),
          TEST(xml_as_users_save_it), TEST(xml_saved_in_a_job_needs_the_partial_option),
          TEST(a_recorded_job_is_refused_in_xml_1), TEST(only_topoidx_open_follows_the_environment),
          TEST(an_allowed_set_must_fit_the_machine), TEST(large_xml_opens),
          TEST(xml_trimmed_by_hand_is_refused))
