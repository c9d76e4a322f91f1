// SPDX-License-Identifier: ISC

// Arithmetic on points.

#ifndef DEZIP_VEC3_H
#define DEZIP_VEC3_H

#include "dezip.h"

#include <math.h>

static inline DezipVec3
vec3_minus(DezipVec3 a, DezipVec3 b)
{
  return (DezipVec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline DezipVec3
vec3_times(DezipVec3 a, double k)
{
  return (DezipVec3){a.x * k, a.y * k, a.z * k};
}

/// a + b · k
static inline DezipVec3
vec3_plus_times(DezipVec3 a, DezipVec3 b, double k)
{
  return (DezipVec3){a.x + b.x * k, a.y + b.y * k, a.z + b.z * k};
}

static inline double
vec3_dot(DezipVec3 a, DezipVec3 b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double
vec3_length(DezipVec3 a)
{
  return sqrt(vec3_dot(a, a));
}

#endif
