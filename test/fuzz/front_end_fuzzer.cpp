#include "front_end.h"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char *>(data), size);
  const bool classic = size % 2 == 0;
  if (!ecc::test::isAccountedFor(
          ecc::test::compileText(bytes, classic ? ecc::Target::Se1 : ecc::Target::Native, classic)))
    std::abort();
  if (!ecc::test::hasTrueView(bytes, classic ? ecc::Target::Se1 : ecc::Target::Native)) std::abort();
  return 0;
}
