#include "discover/survey.h"

#include "discover/xml_text.h"

int tix_read_system_file(const struct survey *survey, const char *path, const char **text)
{
    return tix_system_text(system_of(survey), text, "%s", path);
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
