// For a target's own precompiled header: all that its scripts need of the core, prepared so that they compile
// soonest.
#pragma once

#include <es/detail/warm_modern.h>
