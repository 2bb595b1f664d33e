/* Open MPI's locality strings: fields such as "L317", a tag and a list, parted by colons. */
#ifndef TOPOIDX_QUERY_STRING_FORMAT_H
#define TOPOIDX_QUERY_STRING_FORMAT_H

constexpr int TAG_LENGTH = 2;
constexpr int FIELD_COUNT = 7;

/* By level, from PU to NUMA. */
static const char field_tags[FIELD_COUNT][TAG_LENGTH] = {
    {'H', 'T'}, {'C', 'R'}, {'L', '1'}, {'L', '2'}, {'L', '3'}, {'S', 'K'}, {'N', 'M'}};

#endif
