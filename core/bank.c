// SPDX-License-Identifier: ISC

/* The bank. In modes 0 to 3 a kernel sets goals and lets time pass. For everything else, each
   value in turn is unpacked into a course, which does the work as it would for a smoother. */

#include "dezip.h"
#include "motion/packed.h"
#include "render/kernels/kernels.h"
#include "settings.h"

#include <string.h>

struct DezipBank {
  const Kernels* kernels;
  size_t n_values;
  bool has_histories; ///< Whether a History for each value follows the groups
  DezipSettings settings;
  Course course; ///< Has the settings and the rate of all, and the state of the last one unpacked
  Group groups[];
};

static size_t
count_groups(size_t n_values)
{
  return (n_values + GROUP_SIZE - 1) / GROUP_SIZE;
}

static void
pack(DezipBank* bank, size_t index)
{
  void* const histories = bank->groups + count_groups(bank->n_values);
  dz_pack(&bank->course, bank->groups, histories, index);
}

static void
unpack(const DezipBank* bank, size_t index, Course* course)
{
  const void* const histories = bank->groups + count_groups(bank->n_values);
  dz_unpack(course, bank->groups, histories, index);
}

/// Does for one value what a kernel does for many, and returns its share of the count.
static bool
serve_value(DezipBank* bank, const BankJob* job, size_t i)
{
  Course* const course = &bank->course;
  const bool is_good = job->goals && isfinite(job->goals[i]);
  unpack(bank, job->first + i, course);

  if (!job->goals) {
    dz_motion_advance(&course->motion, job->elapsed.seconds);
    dz_motion_skip(&course->motion, (uint32_t)job->elapsed.n_frames);
    job->out[i] = to_float(course_value(course));
  } else if (job->jumps) {
    dz_course_reset(course, (double)job->goals[i]);
  } else if (is_good) {
    dz_course_set_goal(course, (double)job->goals[i]);
  }

  pack(bank, job->first + i);
  return job->goals ? is_good : motion_is_moving(&course->motion);
}

/// Has `kernels` do the first `n` values of a job, and leaves the rest in it.
static size_t
serve_first(DezipBank* bank, const Kernels* kernels, BankJob* job, size_t n)
{
  if (!n) {
    return 0;
  }

  const size_t n_after = job->n - n;
  job->n = n;
  const size_t count = kernels->serve_bank(&bank->course, bank->groups, job);
  job->first += n;
  job->n = n_after;
  if (job->goals) {
    job->goals += n;
  } else {
    job->out += n;
  }
  return count;
}

/// Returns how many goals were good, or how many values still move.
static size_t
serve(DezipBank* bank, BankJob job)
{
  const size_t n_there = job.first < bank->n_values ? bank->n_values - job.first : 0;
  job.n = job.n < n_there ? job.n : n_there;

  size_t count = 0;
  if (mode_has_history(bank->settings.mode)) {
    for (size_t i = 0; i < job.n; ++i) {
      count += serve_value(bank, &job, i);
    }
    return count;
  }

  // Values outside whole groups go one at a time, which gives the same bits.
  const size_t n_to_group = (0 - job.first) % GROUP_SIZE;
  count += serve_first(bank, &dz_portable_kernels, &job, job.n < n_to_group ? job.n : n_to_group);
  count += serve_first(bank, bank->kernels, &job, job.n - job.n % GROUP_SIZE);
  return count + serve_first(bank, &dz_portable_kernels, &job, job.n);
}

static DezipStatus
set_goals(DezipBank* bank, size_t first, size_t n, const float* goals, bool jumps)
{
  if (serve(bank, (BankJob){.first = first, .n = n, .goals = goals, .jumps = jumps}) == n) {
    return DEZIP_SUCCESS;
  }
  return first > bank->n_values || n > bank->n_values - first ? DEZIP_BAD_INDEX : DEZIP_BAD_GOAL;
}

/// Moves the counted frames of every value into its phase, and counts at `rate` from now on.
static void
change_rate(DezipBank* bank, double rate)
{
  Motion* const motion = &bank->course.motion;
  const double old_period = motion->period;
  for (size_t i = 0; i < bank->n_values; ++i) {
    Group* const group = &bank->groups[i / GROUP_SIZE];
    const size_t k = i % GROUP_SIZE;
    if (motion->mode == DEZIP_TRACE) {
      motion->period = old_period;
      unpack(bank, i, &bank->course);
      dz_motion_set_rate(motion, rate);
      pack(bank, i);
    } else {
      group->phase[k] += group->n_frames[k] * (group->tempo[k] * old_period);
      group->n_frames[k] = 0.0;
    }
  }
  dz_motion_set_rate(motion, rate);
}

size_t
dezip_bank_size(size_t n_values, DezipMode mode)
{
  const size_t history_size = mode_has_history(mode) ? sizeof(History) : 0;
  if (n_values > (SIZE_MAX - sizeof(DezipBank) - sizeof(Group)) /
                   (sizeof(Group) / GROUP_SIZE + history_size)) {
    return 0;
  }
  return sizeof(DezipBank) + count_groups(n_values) * sizeof(Group) + n_values * history_size;
}

static bool
has_room(size_t size, size_t n_values, DezipMode mode)
{
  const size_t needed = dezip_bank_size(n_values, mode);
  return needed && needed <= size;
}

DezipStatus
dezip_bank_init(DezipBank* bank, size_t size, size_t n_values, DezipSettings settings)
{
  DezipSettings checked = {.mode = DEZIP_SMOOTHSTEP};
  const DezipStatus status = dz_settings_merge(&checked, &settings);
  if (!has_room(size, n_values, checked.mode)) {
    return DEZIP_BAD_SIZE;
  }

  // Writing every byte now spares a later call the faults that page them in.
  const bool has_histories = has_room(size, n_values, DEZIP_TRACE);
  memset(bank, 0, dezip_bank_size(n_values, has_histories ? DEZIP_TRACE : DEZIP_SMOOTHSTEP));
  bank->kernels = dz_best_kernels();
  bank->n_values = n_values;
  bank->has_histories = has_histories;
  bank->settings = checked;
  bank->course.request = (double)NAN;
  dz_course_configure(&bank->course, &checked);
  for (size_t i = 0; i < n_values; ++i) {
    pack(bank, i);
  }
  return status;
}

DezipStatus
dezip_bank_configure(DezipBank* bank, DezipSettings settings)
{
  const DezipSettings old = bank->settings;
  DezipStatus status = dz_settings_merge(&bank->settings, &settings);
  if (mode_has_history(bank->settings.mode) && !bank->has_histories) {
    bank->settings.mode = old.mode;
    status = DEZIP_BAD_SIZE;
  }
  if (dz_settings_equal(&old, &bank->settings)) {
    return status;
  }

  Course* const course = &bank->course;
  const Scale old_scale = course->scale;
  const Pace old_pace = course->motion.pace;
  for (size_t i = 0; i < bank->n_values; ++i) {
    course->scale = old_scale;
    course->motion.pace = old_pace;
    dz_motion_set_mode(&course->motion, old.mode, 1);
    unpack(bank, i, course);
    dz_course_configure(course, &bank->settings);
    pack(bank, i);
  }
  return status;
}

DezipStatus
dezip_bank_set_goals(DezipBank* bank, size_t first, size_t n, const float* goals)
{
  return set_goals(bank, first, n, goals, false);
}

DezipStatus
dezip_bank_reset(DezipBank* bank, size_t first, size_t n, const float* values)
{
  return set_goals(bank, first, n, values, true);
}

size_t
dezip_bank_advance(DezipBank* bank, size_t first, size_t n, double seconds, float* out)
{
  const Elapsed elapsed = {.seconds = is_finite_and_positive(seconds) ? seconds : 0.0};
  return serve(bank, (BankJob){.first = first, .n = n, .elapsed = elapsed, .out = out});
}

size_t
dezip_bank_skip(DezipBank* bank, size_t first, size_t n, double rate, uint32_t n_frames, float* out)
{
  const Elapsed elapsed = {.n_frames = is_finite_and_positive(rate) ? n_frames : 0.0};
  if (elapsed.n_frames > 0.0 && rate != bank->course.motion.rate) {
    change_rate(bank, rate);
  }
  return serve(bank, (BankJob){.first = first, .n = n, .elapsed = elapsed, .out = out});
}

double
dezip_bank_velocity(const DezipBank* bank, size_t index)
{
  if (!dezip_bank_is_moving(bank, index)) {
    return 0.0;
  }
  Course course = bank->course;
  unpack(bank, index, &course);
  return dz_course_velocity(&course);
}

bool
dezip_bank_is_moving(const DezipBank* bank, size_t index)
{
  return index < bank->n_values && bank->groups[index / GROUP_SIZE].tempo[index % GROUP_SIZE] > 0.0;
}
