#include "emit/resume_paths.h"

namespace ecc::emit {

ResumePaths::ResumePaths(const graph::Procedure &procedure) {
  for (const graph::Block &block : procedure.blocks)
    firstStops_.push_back(block.latestStatic == graph::kNone ? static_cast<graph::BlockId>(firstStops_.size())
                                                             : firstStops_[block.latestStatic]);
  for (const graph::State &state : procedure.states) {
    if (!procedure.isEnterable(state)) continue;
    const graph::BlockId destination = procedure.labels[state.label].block;
    graph::BlockId stop = procedure.blocks[destination].latestStatic;
    if (stop == graph::kNone) continue;
    onward_[stop].destinations.insert(destination);
    for (graph::BlockId outer = procedure.blocks[stop].latestStatic;
         outer != graph::kNone && onward_[outer].statics.insert(stop).second;
         outer = procedure.blocks[stop].latestStatic)
      stop = outer;
  }
}

const ResumePaths::Onward *ResumePaths::onwardFrom(graph::BlockId block) const {
  const auto found = onward_.find(block);
  return found == onward_.end() ? nullptr : &found->second;
}

} // namespace ecc::emit
