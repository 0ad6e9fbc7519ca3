// What is precompiled for a script that needs es/values.h.
#pragma once

#include <es/detail/strand_words.h>
#include <es/detail/warm_classic.h>
#include <es/values.h>

static_assert(es::detail::warm::tables<es::detail::Cleanup>());
