// Gives the linker another name for an event that a script without movers may well declare for itself.
#pragma once

#if defined(__GNUC__)
class [[gnu::abi_tag("es_scene")]] EArrived;
#endif
