/* The cleaning of pasted lines. */
#include "support.h"

static void expect(const char *pasted, const char *clean)
{
    char *line = strdup(pasted);
    assert_string_equal(topoidx_clean_line(line), clean);
    free(line);
}

static void invisible_characters_go(void **state)
{
    expect("\ufeffGPU0\u00a0X\u200b\t0-3 \r", "GPU0 X\t0-3");
    expect("\t\033[4mGPU0\tCPU Affinity\033[0m", "\tGPU0\tCPU Affinity");
    expect("ma\033[01;31m\033[Ksk\033(B\033[m 0x3", "mask 0x3");
    expect("[4mGPU0 ^[[0m\\033[1ma#033[0m \ufffd[4mb\u241b[0m", "GPU0 a b");
    expect("cut \033[1", "cut");
}

static void quoting_and_fences_go(void **state)
{
    expect("> >> \t0-3", "\t0-3");
    expect("> ```console", "");
    expect("~~~", "");
    expect("```GPU0 X```", "GPU0 X");
    expect("`0-3`", "0-3");
}

static void time_stamps_go(void **state)
{
    static const char *const stamps[] = {"[2027-01-06T04:57:22.123] ",
                                         "2027-01-06 04:57:22,123 - ",
                                         "2027-01-06T04:57:22.1234567Z ",
                                         "2027-01-06T04:57:22+01:00\t",
                                         "2027/01/06 4:57:22 PM | ",
                                         "Jan  6 04:57:22 ",
                                         "Wed Jan  6 04:57:22 UTC 2027: ",
                                         "[Wed, 06 Jan 2027 04:57:22 +0100] ",
                                         "04:57:22 ",
                                         "[   12.345678] ",
                                         "1799211442.123 ",
                                         "> [04:57:22] > "};
    static const char *const texts[] = {"3: cpu-bind=MASK", "0-3,8", "2048", "GPU0\tX", "[n1:7] a"};
    for (size_t i = 0; i < countof(stamps); i++)
        for (size_t j = 0; j < countof(texts); j++) {
            char line[100];
            snprintf(line, sizeof line, "%s%s", stamps[i], texts[j]);
            expect(line, texts[j]);
        }
}

static void text_that_only_looks_like_them_stays(void **state)
{
    static const char *const lines[] = {"",
                                        "[",
                                        "12: task 1",
                                        "[10m1:77] Rank 0",
                                        "0-63:2/8",
                                        "10",
                                        "1000000000",
                                        "0000:10:00.0 gpu",
                                        "[10.1.2.3:77] MCW r",
                                        "5 2 1 5 10:10:10:5 yes",
                                        "Mar1: caf\u00e9 \u2014"};
    for (size_t i = 0; i < countof(lines); i++)
        expect(lines[i], lines[i]);
}

RUN_TESTS(TEST(invisible_characters_go), TEST(quoting_and_fences_go), TEST(time_stamps_go),
          TEST(text_that_only_looks_like_them_stays))
