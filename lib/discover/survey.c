#include "discover/survey.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "discover/xml_text.h"

int tix_read_system_file(const struct survey *survey, const char *path, const char **text)
{
    char full_path[PATH_MAX], *content, *copy;
    size_t size;
    *text = nullptr;
    if (!survey->system_root ||
        snprintf(full_path, sizeof full_path, "%s%s", survey->system_root, path) >= PATH_MAX ||
        access(full_path, R_OK) < 0)
        return 0;
    int result = tix_read_file(full_path, &content, &size);
    if (result < 0) {
        tix_name_source(full_path);
        return result;
    }
    if ((copy = tix_arena_allocate(survey->discovery->arena, size + 1)))
        *text = memcpy(copy, content, size);
    free(content);
    return copy ? 0 : FAIL_NO_MEMORY();
}

int tix_survey(struct survey *survey)
{
    struct discovery *discovery = survey->discovery;
    if (!survey->online)
        survey->online = tix_hwloc_online(survey->topology);
    TRY(tix_survey_objects(survey));
    TRY(tix_survey_cpusets(survey));
    if (!discovery->devices)
        return 0;
    TRY(tix_survey_devices(survey));
    struct distances *distances = &discovery->tree.distances;
    TRY(tix_hwloc_distances(discovery->arena, survey->topology, distances));
    return survey->xml && !distances->count
               ? tix_xml_distances(discovery->arena, survey->xml, distances)
               : 0;
}
