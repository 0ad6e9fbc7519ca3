#pragma once

#include <es/detail/patch.h>

namespace es::detail {

/// The arms of a state, and the branches and defers that a frame there is past.
std::vector<std::uint32_t> parts_at(const ProcedureModel &procedure, std::size_t state);

/// Pairs the parts of the saved frames from `first_saved` to `last_saved` with those of the planned frames
/// from `first_planned` on. Adds their fates to the plan, and a remark for each that comes or goes.
void match_parts(StrandPlan &plan, std::size_t first_saved, std::size_t last_saved,
                 std::size_t first_planned);

} // namespace es::detail
