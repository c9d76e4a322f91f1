// SPDX-License-Identifier: ISC

#include "model/plugin.h"
