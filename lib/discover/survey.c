#include "discover/survey.h"

#include "discover/nodes.h"

int tix_survey(struct survey *survey)
{
    struct discovery *discovery = survey->discovery;
    if (!survey->online)
        survey->online = tix_hwloc_online(survey->topology);
    TRY(tix_survey_objects(survey));
    TRY(tix_survey_cpusets(survey));
    if (tix_hwloc_abilities.newest_xml > 1) /* hwloc 1.x has another tree than today's Slurm sees */
        TRY(tix_view_as_slurm(discovery->arena, &discovery->tree, &discovery->facts.slurm));
    TRY(tix_survey_nodes_and_kinds(survey));
    return discovery->devices ? tix_survey_devices(survey) : 0;
}
