/* Undoing what terminals, mail, web pages and loggers do to a line of a program's output. */
#include <stdcountof.h>
#include <string.h>
#include <topoidx.h>

#include "base/ascii.h"

static size_t count_digits(const char *text)
{
    size_t count = 0;
    while (is_digit(text[count]))
        count++;
    return count;
}

static char *skip_spaces(char *text)
{
    while (*text == ' ')
        text++;
    return text;
}

/* The length of what pagers, loggers and browsers show for ESC, if the text so far ends in it. */
static size_t shown_escape_length(const char *start, const char *end)
{
    static const char *const forms[] = {"^[",    "\\033",   "#033",   "\\e",   "\\x1b",
                                        "\\x1B", "\\u001b", "\u241b", "\ufffd"};
    for (size_t i = 0; i < countof(forms); i++) {
        size_t length = strlen(forms[i]);
        if ((size_t)(end - start) >= length && !memcmp(end - length, forms[i], length))
            return length;
    }
    return 0;
}

static size_t escape_sequence_length(const char *escape)
{
    if (escape[1] == '(' && escape[2]) /* `tput sgr0` also chooses a character set */
        return 3;
    if (escape[1] != '[')
        return 1;
    size_t length = 2 + strspn(escape + 2, DIGITS ";:?");
    return length + (escape[length] != '\0');
}

/* A colour code that has lost its ESC, as "[4m" has, but not the start of "[4m1:77]". */
static size_t bare_code_length(const char *bracket)
{
    const char *end = bracket + 1;
    while (is_digit(*end) || *end == ';')
        end++;
    if (*end != 'm' || end == bracket + 1 || end[strcspn(end, " \t[]")] == ']')
        return 0;
    return (size_t)(end + 1 - bracket);
}

/* The length of an invisible character, and whether it takes the room of a space. */
static size_t invisible_length(const char *text, bool *is_space)
{
    static const struct {
        char bytes[4];
        bool is_space;
    } characters[] = {{"\r", true},     {"\u00a0", true},  {"\u2007", true},
                      {"\u202f", true}, {"\u200b", false}, {"\ufeff", false}};
    for (size_t i = 0; i < countof(characters); i++) {
        size_t length = strlen(characters[i].bytes);
        if (!strncmp(text, characters[i].bytes, length)) {
            *is_space = characters[i].is_space;
            return length;
        }
    }
    return 0;
}

/* Returns the line's new end. */
static char *remove_invisible(char *line)
{
    char *kept = line;
    for (const char *at = line;;) {
        size_t plain = strcspn(at, "\033[\r\xc2\xe2\xef");
        if (kept != at)
            memmove(kept, at, plain);
        kept += plain;
        at += plain;
        if (!*at)
            return kept;
        bool is_space = false;
        size_t length = *at == '\033' ? escape_sequence_length(at)
                        : *at == '['  ? bare_code_length(at)
                                      : invisible_length(at, &is_space);
        if (!length)
            *kept++ = *at++;
        else if (is_space)
            *kept++ = ' ';
        else if (*at == '[')
            kept -= shown_escape_length(line, kept);
        at += length;
    }
}

static bool is_day_or_month(const char *word)
{
    static const char names[] = "MonTueWedThuFriSatSunJanFebMarAprMayJunJulAugSepOctNovDec";
    if (is_letter(*word))
        for (const char *name = names; *name; name += 3)
            if (*name == *word && !strncmp(name, word, 3))
                return true;
    return false;
}

/* The length of "4:57:22" or "04:57:22,123", or 0. */
static size_t clock_length(const char *text)
{
    size_t hours = count_digits(text);
    const char *at = text + hours;
    if (!hours || hours > 2 || at[0] != ':' || count_digits(at + 1) != 2 || at[3] != ':' ||
        count_digits(at + 4) != 2)
        return 0;
    at += 6;
    if ((*at == '.' || *at == ',') && count_digits(at + 1))
        at += 1 + count_digits(at + 1);
    return (size_t)(at - text);
}

/* Passes over what may follow a clock: "Z", "+01:00", " +0100", " PM", " UTC". */
static char *skip_zone(char *at)
{
    if (*at == 'Z')
        return at + 1;
    if (!strncmp(at, " AM", 3) || !strncmp(at, " PM", 3))
        at += is_letter(at[3]) || is_digit(at[3]) ? 0 : 3;
    char *word = at + (*at == ' ');
    if ((*word == '+' || *word == '-') && count_digits(word + 1) >= 2) {
        word += 1 + count_digits(word + 1);
        return *word == ':' && count_digits(word + 1) == 2 ? word + 3 : word;
    }
    size_t letters = strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    bool is_zone = letters >= 3 && letters <= 4 && strchr(" :]\t", word[letters]) &&
                   (word[letters - 1] == 'T' || !strncmp(word, "UTC", 3));
    return is_zone ? word + letters : at;
}

/* Passes over a clock with the date around it, in ISO's order or in that of `date`. */
static char *skip_date_and_clock(char *start)
{
    constexpr size_t LONGEST_DATE = sizeof "Wed, 06 Jan 2027 ";
    char *at = start;
    size_t length;
    bool is_date = false;
    while (!(length = clock_length(at))) {
        size_t part = is_day_or_month(at) ? 3 : count_digits(at);
        if (!part || (size_t)(at - start) > LONGEST_DATE)
            return start;
        is_date |= !is_digit(*at) || part == strlen("20270106") || at[part] == '-' ||
                   at[part] == '/' || (at[part] == '.' && part <= 2);
        at += part;
        at = skip_spaces(at + (*at && strchr("-/.,T_", *at)));
    }
    /* A row of lscpu's has ids and then caches, as in "5 2 1 5 10:10:10". */
    if ((at > start && !is_date) || (at[length] == ':' && is_digit(at[length + 1])))
        return start;
    at = skip_zone(at + length);
    bool has_year = is_day_or_month(start + strlen("Wed ")) && !strncmp(at, " 20", 3) &&
                    count_digits(at + 1) == 4 && strchr(" :]<\t", at[5]);
    return has_year ? at + 5 : at;
}

/* Seconds since 1970 or since boot. Only a fraction or a bracket tells them from a mask. */
static char *skip_seconds(char *start)
{
    size_t whole = count_digits(start);
    size_t fraction = whole && start[whole] == '.' ? count_digits(start + whole + 1) : 0;
    char *end = start + whole + (fraction ? fraction + 1 : 0);
    bool is_time = fraction >= 3 || (whole == 10 && *end == ']');
    return is_time && *end && strchr(" :]\t", *end) ? end : start;
}

static char *skip_time_stamp(char *line)
{
    bool in_brackets = *line == '[';
    char *start = in_brackets ? skip_spaces(line + 1) : line;
    char *end = skip_date_and_clock(start);
    if (end == start)
        end = skip_seconds(start);
    if (end == start || (in_brackets && *end++ != ']'))
        return line;
    if (*end == ':' || *end == '\t')
        return end + 1;
    return !strncmp(end, " - ", 3) || !strncmp(end, " | ", 3) ? end + 3 : end;
}

/* A fence alone, or with a language's name, leaves nothing. One before text leaves the text. */
static char *skip_fence(char *line)
{
    if (*line != '`' && strncmp(line, "~~~", 3) != 0)
        return line;
    char *text = line + strspn(line, "`~"), *end = text;
    while (*end >= 'a' && *end <= 'z')
        end++;
    return text - line >= 3 && !*end ? end : text;
}

char *topoidx_clean_line(char *line)
{
    if (!line)
        return nullptr;
    char *end = remove_invisible(line);
    while (end > line && (end[-1] == ' ' || end[-1] == '`'))
        end--;
    *end = '\0';
    for (char *before = nullptr; line != before;) {
        before = line;
        line = skip_spaces(line + (*line == '>'));
        line = skip_time_stamp(skip_fence(line));
    }
    return line;
}
