#pragma once

#include <es/world.h>
