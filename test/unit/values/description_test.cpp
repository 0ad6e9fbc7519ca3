// What the C++ compiler makes of types. Building this file is the test.
#include <es/script.h>
#include <es/values.h>

#include <memory>
#include <unordered_map>

namespace described {

struct Vec {
  union {
    float x, r;
  };
  union {
    float y, g;
  };
};
struct Leaf;
struct Tree {
  std::vector<Tree> children;
  std::map<std::string, Tree> named;
  std::vector<Leaf> leaves;
};
struct Leaf {
  std::optional<Tree> graft;
  int counts[2][2];
};
struct Rotten {
  std::vector<Rotten> children;
  int *pointer;
};
struct Empty {};
struct Unknown {};
struct Fixed {
  const int number = 0;
};
class Later;
struct Early {
  es::Ref<Later> later = nullptr;
};
enum class Small : std::uint8_t { Low, High = 200 };
enum class Wide : std::uint64_t { Huge = std::uint64_t{1} << 40 };
enum class Nothing : bool {};

} // namespace described

ES_FIELDS(described::Vec, x, y)
ES_FIELDS(described::Tree, children, named, leaves)
ES_DETAIL_STRUCT(::described::Leaf, "Leaf", ES_DETAIL_MEMBER(graft, "old older"),
                 ES_DETAIL_MEMBER(counts, ""))
ES_FIELDS(described::Rotten, children, pointer)
ES_FIELDS(described::Empty)
ES_FIELDS(described::Fixed, number)
ES_ENUM(described::Small, Low, High)
ES_ENUM(described::Wide, Huge)
ES_DETAIL_ENUM(::described::Nothing, "Nothing")

namespace described {
namespace {

using Kind = es::ValueType::Kind;
template <class T> constexpr Kind kind = es::value_type<T>.kind;

static_assert(kind<Vec> == Kind::Struct && kind<Empty> == Kind::Struct);
static_assert(kind<std::vector<Leaf>> == Kind::Sequence && kind<Tree> == Kind::Struct);
static_assert(es::value_type<Tree>.fields[0].type->element == &es::value_type<Tree>);
static_assert(kind<std::string> == Kind::String && kind<std::array<Vec, 2>> == Kind::Array);
static_assert(kind<std::vector<bool>> == Kind::Sequence && kind<std::deque<Vec>> == Kind::Sequence);
static_assert(kind<std::set<es::Ref<CEntity>>> == Kind::Sequence);
static_assert(kind<std::map<int, CEntityPointer, std::greater<>>> == Kind::Sequence);
static_assert(kind<std::optional<std::pair<int, EDamage>>> == Kind::Sequence);
static_assert(es::value_type<Small>.enum_type->values.size() == 2);
static_assert(es::value_type<Nothing>.enum_type->values.empty());
static_assert(es::value_type<Wide>.enum_type == nullptr);

static_assert(kind<Rotten> == Kind::Opaque && kind<std::vector<Rotten>> == Kind::Opaque);
static_assert(kind<std::optional<Unknown>> == Kind::Opaque && kind<Fixed> == Kind::Opaque);
static_assert(kind<std::set<std::pair<int, CEntityPointer>>> == Kind::Opaque);
static_assert(kind<std::multiset<int>> == Kind::Opaque && kind<std::unordered_map<int, int>> == Kind::Opaque);
static_assert(kind<std::vector<std::unique_ptr<int>>> == Kind::Opaque);
static_assert(kind<std::wstring> == Kind::Opaque && kind<std::array<int, 0>> == Kind::Opaque);

ES_DETAIL_REQUIRE_VALUE(Tree, "a tree");
ES_DETAIL_WARN_IF_UNSAVABLE(Tree, "a tree");

[[maybe_unused]] bool conversions(es::Ref<CLiveEntity> live, CEntityPointer pointer, CRationalEntity *raw) {
  Early early;
  ClearToDefault(early);
  Leaf leaves[2][2];
  ClearToDefault(leaves);
  Fixed fixed;
  ClearToDefault(fixed);
  es::Ref<CEntity> any = live;
  any = pointer;
  pointer = live;
  live = raw;
  live = es::cast<CRationalEntity>(any);
  live = es::cast<CLiveEntity>(pointer);
  const CEntityPointer copy = live;
  return live == nullptr && nullptr != any && live == any && live != raw && raw == live && any < live &&
         live == copy && copy == any && !early.later && IsOfClass(live, "") != 0;
}

} // namespace
} // namespace described
