#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <new>
#include <vector>

#if defined(__SANITIZE_ADDRESS__)
#define ES_DETAIL_POOL_DISABLED true
#elif defined(__has_feature)
#define ES_DETAIL_POOL_DISABLED __has_feature(address_sanitizer)
#else
#define ES_DETAIL_POOL_DISABLED false
#endif

namespace es::detail {

/// Small blocks for one world, by size and without headers, so that entities are dense and a world in steady
/// state never calls the allocator. Memory goes back only when the pool is destroyed.
class Pool {
public:
  static constexpr std::size_t kAlignment = alignof(std::max_align_t);

  [[gnu::always_inline]] void *allocate(std::size_t size, std::size_t alignment = kAlignment) {
    if (!is_pooled(size, alignment)) return ::operator new(size, std::align_val_t{alignment});
    FreeBlock *&list = free_[size_class(size)];
    if (list == nullptr) return carve(size_class(size) * kAlignment);
    FreeBlock *block = list;
    list = block->next;
    return block;
  }

  [[gnu::always_inline]] void free(void *memory, std::size_t size, std::size_t alignment = kAlignment) {
    if (!is_pooled(size, alignment)) {
      ::operator delete(memory, std::align_val_t{alignment});
      return;
    }
    FreeBlock *&list = free_[size_class(size)];
    list = new (memory) FreeBlock{list};
  }

private:
  static constexpr std::size_t kLargestBlock = 4096;
  static constexpr std::size_t kSlabSize = std::size_t{64} << 10;

  struct FreeBlock {
    FreeBlock *next;
  };

  /// Under AddressSanitizer every block comes from the allocator, so that it sees each use after free.
  static bool is_pooled(std::size_t size, std::size_t alignment) {
    return !ES_DETAIL_POOL_DISABLED && size <= kLargestBlock && alignment <= kAlignment;
  }
  static std::size_t size_class(std::size_t size) { return (size + kAlignment - 1) / kAlignment; }

  [[gnu::noinline]] void *carve(std::size_t size) {
    if (slabs_.empty() || used_ + size > kSlabSize) {
      slabs_.push_back(std::make_unique_for_overwrite<std::byte[]>(kSlabSize));
      used_ = 0;
    }
    used_ += size;
    return slabs_.back().get() + used_ - size;
  }

  std::array<FreeBlock *, kLargestBlock / kAlignment + 1> free_{};
  std::vector<std::unique_ptr<std::byte[]>> slabs_;
  std::size_t used_ = 0;
};

} // namespace es::detail
