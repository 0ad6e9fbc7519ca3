// The unit tests of version 0.1 include this path, and must go on building.
#pragma once

#include "../../../shared/include/es/shared/bytes.h"
