// Classic scripts begin with `#include "StdH.h"`. This one serves those whose project has none of its own.
#pragma once
#include <es/script.h>
