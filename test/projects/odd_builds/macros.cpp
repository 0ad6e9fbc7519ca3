#include <X11/Xlib.h>
#include <X11/Xutil.h>
// As raylib has it.
#define PI 3.14159265358979323846f

#include "Flag.h"
#include "all_headers.h"

// Our headers must leave the macros as they were.
static_assert(None == 0 && std::is_same_v<Bool, Status> && PI > 3 &&
              es::PropertyType::Boolean == es::PropertyType{2});
#ifndef PI
#error "PI is gone"
#endif
