#include "driver/session.h"

#include <llvm/Support/raw_ostream.h>

#include <cstdlib>
#include <exception>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>

/// Touching fresh pages one by one is a large part of a short run. So freed memory is kept, and what the
/// smallest run needs is fetched at once, before the parser's tables are built.
[[gnu::constructor(101)]] static void prepareHeap() {
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  mallopt(M_TOP_PAD, 1 << 20);
  mallopt(M_MXFAST, 0);
#ifdef MADV_POPULATE_WRITE
  constexpr std::size_t kFirstBytes = 768 << 10;
  void *volatile first = aligned_alloc(4096, kFirstBytes);
  madvise(first, kFirstBytes, MADV_POPULATE_WRITE);
  free(first);
#endif
}
#endif

int main(int argc, char **argv) try {
  const auto parsed = ecc::parseCommandLine({argv, argv + argc});
  if (const int *exitCode = std::get_if<int>(&parsed)) return *exitCode;
  const auto &options = std::get<ecc::Options>(parsed);
  switch (options.command) {
  case ecc::Command::Run: return ecc::run(options);
  case ecc::Command::Explain: return ecc::explain(options);
  case ecc::Command::Schema: return ecc::writeSchema(options);
  case ecc::Command::Compat: return ecc::checkCompatibility(options);
  case ecc::Command::Graph: return ecc::drawGraph(options);
  case ecc::Command::Lsp: return ecc::serveEditor(options);
  default: return ecc::compile(options);
  }
} catch (const std::exception &error) {
  llvm::errs() << "ecc: internal error: " << error.what() << '\n';
  return ecc::kExitFailure;
}
