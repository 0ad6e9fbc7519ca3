// The unit tests of version 0.1 include this path, and must go on building.
#pragma once

#include "../../../../common/include/es/detail/outline.h"
