// What a saved number or enumerator becomes when its type has changed.
//
// The loader applies these rules to each value, and `ecc compat` asks them about whole types.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>
#include <ranges>
#include <string_view>

namespace es::detail {

/// An enum counts as a signed number.
struct NumberType {
  enum class Kind : std::uint8_t { Bool, Signed, Unsigned, Real };

  Kind kind;
  /// In bytes: 1, 2, 4 or 8.
  std::size_t size;

  bool operator==(const NumberType &) const = default;

  /// Of a type that is not real.
  std::uint64_t highest() const {
    const std::uint64_t all = kind == Kind::Bool ? 1 : ~std::uint64_t{0} >> (64 - 8 * size);
    return kind == Kind::Signed ? all / 2 : all;
  }
};

/// Any whole number that 64 bits hold, signed or not.
struct WholeNumber {
  bool negative = false;
  std::uint64_t magnitude = 0;

  bool operator==(const WholeNumber &) const = default;

  static std::optional<WholeNumber> of(double real) {
    if (!(std::fabs(real) < 0x1p64) || std::trunc(real) != real) return std::nullopt;
    return WholeNumber{real < 0, static_cast<std::uint64_t>(std::fabs(real))};
  }
};

inline std::int64_t sign_extended(std::uint64_t bits, std::size_t size) {
  const std::size_t unused = 64 - 8 * size;
  return static_cast<std::int64_t>(bits << unused) >> unused;
}

inline std::optional<std::uint64_t> bits_of_real(double real, std::size_t size) {
  if (size == sizeof(double)) return std::bit_cast<std::uint64_t>(real);
  if (std::isfinite(real) && std::fabs(real) > std::numeric_limits<float>::max()) return std::nullopt;
  const auto narrow = static_cast<float>(real);
  if (narrow != real && !std::isnan(real)) return std::nullopt;
  return std::bit_cast<std::uint32_t>(narrow);
}

inline std::optional<std::uint64_t> bits_of_whole(WholeNumber whole, NumberType type) {
  if (type.kind == NumberType::Kind::Real) {
    const double real = static_cast<double>(whole.magnitude) * (whole.negative ? -1 : 1);
    return WholeNumber::of(real) == whole ? bits_of_real(real, type.size) : std::nullopt;
  }
  const std::uint64_t lowest_magnitude = type.kind == NumberType::Kind::Signed ? type.highest() + 1 : 0;
  if (whole.magnitude > (whole.negative ? lowest_magnitude : type.highest())) return std::nullopt;
  return whole.negative ? 0 - whole.magnitude : whole.magnitude;
}

/// The bits that mean exactly the same in `to`, if there are any.
inline std::optional<std::uint64_t> convert_number(std::uint64_t bits, NumberType from, NumberType to) {
  using Kind = NumberType::Kind;
  if (from == to && from.kind != Kind::Bool) return bits;
  std::optional<WholeNumber> whole = WholeNumber{false, bits};
  if (from.kind == Kind::Real) {
    const double real = from.size == sizeof(double) ? std::bit_cast<double>(bits)
                                                    : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    if (to.kind == Kind::Real) return bits_of_real(real, to.size);
    whole = WholeNumber::of(real);
  } else if (from.kind == Kind::Signed && sign_extended(bits, from.size) < 0) {
    whole = WholeNumber{true, 0 - static_cast<std::uint64_t>(sign_extended(bits, from.size))};
  }
  return whole ? bits_of_whole(*whole, to) : std::nullopt;
}

/// Whether `convert_number` succeeds for every value. It tries those that need the most range and precision.
inline bool converts_every_number(NumberType from, NumberType to) {
  const auto converts = [&](std::uint64_t bits) { return convert_number(bits, from, to).has_value(); };
  // As bits, 1 is the smallest fraction.
  if (from.kind == NumberType::Kind::Real) return converts(1);
  return converts(from.highest()) && (from.kind != NumberType::Kind::Signed || converts(from.highest() + 1));
}

/// What one of the `saved` enumerators is among the `current` ones, or null. All have a `name`, a `value` and
/// a `label`.
///
/// A value follows its name. One whose name is gone has been renamed if a single new name has its label.
template <class Saved, class Current>
const std::ranges::range_value_t<Current> *successor_of(const std::ranges::range_value_t<Saved> &old,
                                                        const Saved &saved, const Current &current) {
  for (const auto &entry : current)
    if (std::string_view(entry.name) == old.name) return &entry;
  const auto has_label = [&](const auto &entry) { return std::string_view(entry.label) == old.label; };
  if (std::string_view(old.label).empty() || std::ranges::count_if(current, has_label) != 1) return nullptr;
  const auto &entry = *std::ranges::find_if(current, has_label);
  const auto has_name = [&](const auto &known) { return std::string_view(entry.name) == known.name; };
  return std::ranges::any_of(saved, has_name) ? nullptr : &entry;
}

/// The bits of a `flags` property, whose enum numbers them.
struct ConvertedFlags {
  std::uint32_t bits = 0;
  /// Some flag that was set has no successor, or had no name and would have one now.
  bool has_lost = false;
};

template <class Saved, class Current>
ConvertedFlags convert_flags(std::uint32_t bits, const Saved &saved, const Current &current) {
  const auto bit_of = [](const auto &entry) {
    return entry.value >= 0 && entry.value < 32 ? std::uint32_t{1} << entry.value : 0;
  };
  ConvertedFlags result;
  std::uint32_t unnamed = bits;
  std::uint32_t carried = 0;
  for (const auto &old : saved) {
    unnamed &= ~bit_of(old);
    const auto *now = (bits & bit_of(old)) != 0 ? successor_of(old, saved, current) : nullptr;
    if (now == nullptr || bit_of(*now) == 0) continue;
    result.bits |= bit_of(*now);
    carried |= bit_of(old);
  }
  for (const auto &now : current) unnamed &= ~bit_of(now);
  result.bits |= unnamed;
  result.has_lost = (carried | unnamed) != bits;
  return result;
}

} // namespace es::detail
