// SPDX-License-Identifier: ISC

#include "measure/finding.h"

#include <glib.h>

#include <math.h>

const char*
verdict_name(Verdict verdict)
{
  static const char* const names[] = {"skipped", "zippers", "smooth", "unheard", "worse"};
  return names[verdict];
}

void
finding_conclude(Finding* finding, Verdict verdict, const char* reason)
{
  finding->verdict = verdict;
  finding->handling = verdict == VERDICT_WORSE ? HANDLING_WORSE : HANDLING_SMOOTHED;
  g_strlcpy(finding->reason, reason, sizeof(finding->reason));
}

Finding
finding_new(Verdict verdict, const char* reason)
{
  Finding finding = {.slice = SLICE_NONE};
  finding.depth = finding.load = (double)NAN;
  finding.before_db = finding.after_db = finding.floor_db = (double)NAN;
  finding_conclude(&finding, verdict, reason);
  return finding;
}

bool
finding_is_over_floor(const Finding* finding)
{
  return isnan(finding->floor_db) || finding->before_db > finding->floor_db + FINDING_MARGIN_DB;
}
