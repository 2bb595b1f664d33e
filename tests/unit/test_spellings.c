/* Sets as tools print them and as people type them. */
#include "support.h"

static const struct spelling {
    topoidx_format_t format;
    const char *text, *result;
} accepted[] =
    {
        {TOPOIDX_LIST,
         "\xef\xbb\xbf"
         "2-5,9\r\n",
         "2-5,9"},
        {TOPOIDX_LIST, "\n\n  7 ,\t9 - 11 \n", "7,9-11"},
        {TOPOIDX_LIST, "4\n5\n9\n", "4-5,9"},
        {TOPOIDX_LIST, ",6,7", "6-7"},
        {TOPOIDX_LIST, "6,7, ", "6-7"},
        {TOPOIDX_LIST, "300,64,1-2,64", "1-2,64,300"},
        {TOPOIDX_LIST, "[ 10, 11, 40 ]", "10-11,40"},
        {TOPOIDX_LIST, "{9,3}", "3,9"},
        {TOPOIDX_LIST, "(1,)", "1"},
        {TOPOIDX_LIST, "{}", ""},
        {TOPOIDX_LIST, "1,60-72:3", "1,60,63,66,69,72"},
        {TOPOIDX_LIST, "100-400:2/128", "100-101,228-229,356-357"},
        {TOPOIDX_LIST, "007,0019", "7,19"},
        {TOPOIDX_LIST, "[03]", "3"},
        {TOPOIDX_LIST, "00-03", "0-3"},
        {TOPOIDX_LIST, "65530-65535", "65530-65535"},
        {TOPOIDX_MASK, " 0XaB\r\n", "0-1,3,5,7"},
        {TOPOIDX_MASK, "10", "4"},
        {TOPOIDX_KERNEL_MASK, "3,80000000", "31-33"},
        {TOPOIDX_KERNEL_MASK, "0x3,80000000", "31-33"},
        {TOPOIDX_HWLOC_MASK, "0x00000002,,,0x0", "97"},
},
  refused[] = {
      {TOPOIDX_LIST, "0,9-2", "\"9-2\" at position 3: the range runs backwards"},
      {TOPOIDX_LIST, "1,2,3-", "\"3-\" at position 5: the range has no end"},
      {TOPOIDX_LIST, "4,-2", "\"-2\" at position 3: an id cannot be negative"},
      {TOPOIDX_LIST, "10,7q", "\"7q\" at position 4: letters in a number"},
      {TOPOIDX_LIST, "1,,2", "position 3: a comma with no id"},
      {TOPOIDX_LIST, "1.5", "\"1.5\" at position 1: not a list"},
      {TOPOIDX_LIST, "{0:4}", "\"0:4\" at position 2: not a list"},
      {TOPOIDX_LIST, "2-9:0", "stride or group of zero"},
      {TOPOIDX_LIST, "2-9:3/2", "more ids are used"},
      {TOPOIDX_LIST, "{4,5", "never closed"},
      {TOPOIDX_LIST, "[4,5}", "closing bracket"},
      {TOPOIDX_LIST, "[1] [2]", "position 5: several sets"},
      {TOPOIDX_LIST, "[[1],[2]]", "several sets"},
      {TOPOIDX_LIST,
       "1,4\xe2\x80\x94"
       "7",
       "\"4\xe2\x80\x94"
       "7\" at position 3: an en dash"},
      {TOPOIDX_LIST, "00000300", "kernel mask"},
      {TOPOIDX_LIST, "ffffffff,0000000f", "kernel mask"},
      {TOPOIDX_LIST, "03\n", "kernel-mask"},
      {TOPOIDX_LIST, "0003", "kernel-mask"},
      {TOPOIDX_LIST, " 00100", "kernel-mask"},
      {TOPOIDX_LIST, "ff,ffffffff", "kernel-mask"},
      {TOPOIDX_LIST, "1,80000000", "kernel-mask"},
      {TOPOIDX_LIST, "3c", "hexadecimal mask"},
      {TOPOIDX_LIST, "0X3", "hexadecimal mask"},
      {TOPOIDX_LIST, "Cpus_allowed_list: 3", "a word or label"},
      {TOPOIDX_LIST, "ALL", "belongs to no machine"},
      {TOPOIDX_LIST, "1,70000", "\"70000\" at position 3: past the largest id"},
      {TOPOIDX_LIST, "0-18446744073709551617", "past the largest id"},
      {TOPOIDX_LIST, "1\033[2J", "\"1?[2J\""},
      {TOPOIDX_MASK, "0xff,0xff00", "several masks to Slurm"},
      {TOPOIDX_MASK, "0xffff,0xffff0000", "several masks to Slurm"},
      {TOPOIDX_MASK, "0x0000000F,0x000000F0", "capitals"},
      {TOPOIDX_MASK, "0X00000003,0X00000030", "capitals"},
      {TOPOIDX_MASK, "00000003,0000000C", "capitals"},
      {TOPOIDX_MASK, "ff,,00000001", "the kernel and hwloc read differently"},
      {TOPOIDX_MASK, "0xf...f,0x0", "infinite"},
      {TOPOIDX_MASK, "", "a mask needs digits"},
      {TOPOIDX_MASK, "4-7", "looks like a list"},
      {TOPOIDX_MASK, "4,7", "looks like a list"},
      {TOPOIDX_MASK, "0xfg", "not a hexadecimal mask"},
};

static void spellings_that_are_read(void **state)
{
    for (size_t i = 0; i < countof(accepted); i++) {
        topoidx_set_t *set = set_of("1,5000");
        assert_ok(topoidx_set_parse(set, accepted[i].text, accepted[i].format));
        assert_set(set, accepted[i].result);
    }
}

static void check_refused(topoidx_format_t format, const char *spelling, const char *words)
{
    topoidx_set_t *set = set_of("1,5000");
    int result = topoidx_set_parse(set, spelling, format);
    assert_fails(result,
                 strstr(topoidx_last_error(), "largest id") ? TOPOIDX_ELIMIT : TOPOIDX_EFORMAT,
                 words);
    assert_set(set, "1,5000");
}

static void refusals_quote_the_token_and_name_the_cause(void **state)
{
    for (size_t i = 0; i < countof(refused); i++)
        check_refused(refused[i].format, refused[i].text, refused[i].result);
    check_refused(TOPOIDX_MASK, text("0x1%016384d", 0), "past the largest id");
}

static void strides_and_groups_equal_a_plain_loop(void **state)
{
    uint64_t seed = 3;
    for (int round = 0; round < 500; round++) {
        int first = random_below(&seed, 200), last = first + random_below(&seed, 400);
        int group = 1 + random_below(&seed, 80), used = random_below(&seed, group + 1);
        topoidx_set_t *expected = set_of("");
        for (int id = first; id <= last; id++)
            if ((id - first) % group < used)
                topoidx_set_add(expected, id);
        assert_set(set_of(text("%d-%d:%d/%d", first, last, used, group)), list_of(expected));
    }
}

static char *unescaped(char *field)
{
    for (char *at = field; (at = strchr(at, '\\')); at++) {
        *at = at[1] == 'n' ? '\n' : '\r';
        memmove(at + 1, at + 2, strlen(at + 1));
    }
    return field;
}

static void the_shared_table_of_spellings(void **state)
{
    size_t size, rows = 0;
    char *table = read_file(shared_path("spellings.tsv"), &size);
    strsep(&table, "\n");
    for (char *row; (row = strsep(&table, "\n")) && *row; rows++) {
        topoidx_format_t format = strcmp(strsep(&row, "\t"), "list") ? TOPOIDX_MASK : TOPOIDX_LIST;
        const char *spelling = unescaped(strsep(&row, "\t")), *result = strsep(&row, "\t");
        if (!strcmp(result, "refuse")) {
            check_refused(format, spelling, "at position");
            continue;
        }
        topoidx_set_t *set = set_of("");
        assert_ok(topoidx_set_parse(set, spelling, format));
        assert_set(set, result);
    }
    assert_true(rows >= 50);
}

static void names_of_levels_and_spaces(void **state)
{
    for (topoidx_level_t level = 0; level < LEVEL_COUNT; level++)
        assert_int_equal(topoidx_level_parse(topoidx_level_name(level)), level);
    assert_null(topoidx_level_name(LEVEL_COUNT));
    assert_int_equal(topoidx_level_parse("Package"), TOPOIDX_SOCKET);
    assert_int_equal(topoidx_level_parse("hwloc://NUMANode"), TOPOIDX_NUMA);
    assert_int_equal(topoidx_level_parse(" L3CACHE\r\n"), TOPOIDX_L3);
    assert_int_equal(topoidx_level_parse("hwthread"), TOPOIDX_PU);
    assert_int_equal(topoidx_level_parse("home_numa"), TOPOIDX_HOME_NUMA);
    assert_fails(topoidx_level_parse("l4"), TOPOIDX_EFORMAT, "no level \"l4\"");
    assert_int_equal(topoidx_space_parse("Abstract:Core"), A | TOPOIDX_CORE);
    assert_fails(topoidx_space_parse("visible:l3"), TOPOIDX_EINVAL, "they have pu and core");
    assert_fails(topoidx_space_parse("logicals"), TOPOIDX_EFORMAT, "no space");
    assert_fails(topoidx_space_parse("L3cache"), TOPOIDX_EFORMAT, "logical:l3");
    assert_fails(topoidx_space_parse("abstract:numa"), TOPOIDX_EINVAL, "logical:numa");
    assert_fails(topoidx_level_parse("logical:l3"), TOPOIDX_EFORMAT, "alone, as l3");
}

RUN_TESTS(TEST(spellings_that_are_read), TEST(refusals_quote_the_token_and_name_the_cause),
          TEST(strides_and_groups_equal_a_plain_loop), TEST(the_shared_table_of_spellings),
          TEST(names_of_levels_and_spaces))
