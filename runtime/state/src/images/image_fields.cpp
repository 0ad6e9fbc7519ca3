// An image as named texts. `es::checksum` is made of these names and texts, so they must not change.
#include <es/shared/image.h>

#include "description/text_form.h"
#include "images/format.h"

namespace es::detail {
namespace {

using Shapes = std::map<std::uint64_t, std::shared_ptr<const std::string>>;

class FieldLister {
public:
  FieldLister(const Shapes &shapes, std::size_t record_bytes) : shapes_(shapes) {
    // A demo or an update must not be able to unfold into more than memory holds.
    constexpr std::size_t kMostTextForEachByte = 4096;
    for (const auto &[key, shape] : shapes) record_bytes += shape->size();
    allowance_ = record_bytes * kMostTextForEachByte;
  }

  void list(const ImageRecord &record) {
    in_ = ByteReader(record.bytes);
    id_ = record.id;
    owner_ = traits_ = "";
    frames_ = events_ = 0;
    placement_ = "0 0 0 0 0 0";
    const auto first = std::ssize(fields);
    while (!in_.done()) item(static_cast<Item>(in_.u8()));
    if (id_ != 0) add("placement", placement_);
    if (!traits_.empty()) add("list of traits", traits_);
    const auto own = std::span(fields).subspan(first);
    for (StateField &field : own) {
      spend(owner_.size());
      field.owner = owner_;
    }
    std::ranges::sort(own, {}, &StateField::name);
  }

  std::vector<StateField> fields;

private:
  void spend(std::size_t size) {
    if (size >= allowance_) in_.corrupt("its text would be far longer than its bytes");
    allowance_ -= size + 1;
  }

  void add(std::string name, std::string value) {
    spend(sizeof(StateField) + name.size());
    fields.push_back({id_, "", std::move(name), std::move(value)});
  }

  std::string floats(int count) {
    TextForm out;
    for (TextForm::List list(out, /*is_sequence=*/false); count > 0; --count) {
      list.next();
      out.number(in_.f32());
    }
    return out.text;
  }

  std::string reference() {
    const auto id = static_cast<ULONG>(in_.at_most(~ULONG{0}, "an entity's id"));
    TextForm out;
    out.reference(id == 0 ? std::nullopt : std::optional(id));
    return out.text;
  }

  void item(Item kind) {
    switch (kind) {
    case Item::Header:
      add("flags", formatted("0x%llx", static_cast<unsigned long long>(in_.varint())));
      add("render type", std::to_string(in_.u8()));
      return add("initialised", in_.u8() != 0 ? "true" : "false");
    case Item::Health: return add("health", floats(1));
    case Item::Placement: placement_ = floats(6); return;
    case Item::Parent: add("parent", reference()); return add("relative placement", floats(6));
    case Item::Children: {
      std::string children;
      for (std::uint64_t left = in_.varint(); left > 0; --left)
        children.append(children.empty() ? "" : " ").append(reference());
      return add("children", std::move(children));
    }
    case Item::Values: return values();
    case Item::Timer: {
      const std::string due = "tick " + std::to_string(in_.varint());
      const std::string before = reference();
      return add("timer", before == "null" ? due : due + ", set after " + before);
    }
    case Item::Receiver: return add(formatted("queue[%zu].receiver", events_++), reference());
    case Item::Text: {
      std::string name(in_.blob());
      return add(std::move(name), std::string(in_.blob()));
    }
    }
    in_.corrupt("a record has an item of no known kind");
  }

  void values() {
    const auto found = shapes_.find(in_.u64());
    if (found == shapes_.end()) in_.corrupt("a record has values of no known shape");
    ByteReader shape(*found->second);
    const auto kind = static_cast<Layout::Kind>(
        shape.at_most(static_cast<std::uint8_t>(Layout::Kind::Event), "a shape's kind"));
    const std::string title(shape.blob());
    spend(title.size());
    std::string prefix;
    if (kind == Layout::Kind::Class) add("class", owner_ = title);
    if (kind == Layout::Kind::Trait) traits_.append(traits_.empty() ? "" : " ").append(title);
    if (kind == Layout::Kind::Frame) add(prefix = formatted("stack[%zu]", frames_++), title);

    std::string members;
    while (!shape.done()) {
      const std::string name(shape.blob());
      TextForm value;
      fill(value, shape.blob(), {}, 0);
      spend(name.size());
      if (kind == Layout::Kind::Event)
        members.append(members.empty() ? "" : ", ").append(name).append(" = ").append(value.text);
      else
        add(prefix.empty() ? name : prefix + "." + name, std::move(value.text));
    }
    if (kind == Layout::Kind::Event) add(formatted("queue[%zu]", events_), title + "{" + members + "}");
  }

  /// `around` has the patterns of the sequences that this one lies in.
  void fill(TextForm &out, std::string_view pattern, const std::vector<std::string_view> &around, int depth) {
    spend(pattern.size());
    for (ByteReader rest(pattern); !rest.done();) {
      if (const auto next = static_cast<char>(rest.u8()); next != kHole) {
        out.text += next;
        continue;
      }
      switch (static_cast<Hole>(rest.u8())) {
      case Hole::Bool: out.integer(ValueType::Kind::Bool, in_.u8()); break;
      case Hole::Signed: out.number(in_.signed_varint()); break;
      case Hole::Unsigned: out.number(in_.varint()); break;
      case Hole::Float: out.number(in_.f32()); break;
      case Hole::Double: out.number(std::bit_cast<double>(in_.u64())); break;
      case Hole::Reference: out.text += reference(); break;
      case Hole::Quoted: out.string(in_.blob()); break;
      case Hole::Verbatim: out.text += in_.blob(); break;
      case Hole::Sequence: {
        std::vector<std::string_view> inner = around;
        inner.push_back(rest.blob());
        fill_elements(out, inner, depth + 1);
        break;
      }
      case Hole::Recurring: {
        const std::uint64_t index = rest.varint();
        if (index >= around.size()) in_.corrupt("a pattern repeats one that is not there");
        fill_elements(out, {around.begin(), around.begin() + static_cast<std::ptrdiff_t>(index) + 1},
                      depth + 1);
        break;
      }
      default: in_.corrupt("a pattern has a hole of no known kind");
      }
    }
  }

  void fill_elements(TextForm &out, const std::vector<std::string_view> &around, int depth) {
    if (depth > kDeepestSequence) in_.corrupt("containers lie too deep in each other");
    TextForm::List list(out, /*is_sequence=*/true);
    for (std::uint64_t left = in_.at_most(kLongestSequence, "the length of a container"); left > 0; --left) {
      list.next();
      fill(out, around.back(), around, depth);
    }
    list.end();
  }

  const Shapes &shapes_;
  std::size_t allowance_ = 0;
  // Of the record being read.
  ByteReader in_{""};
  ULONG id_ = 0;
  std::string owner_;
  std::string placement_;
  std::string traits_;
  std::size_t frames_ = 0;
  std::size_t events_ = 0;
};

} // namespace

std::vector<StateField> StateImage::fields() const {
  FieldLister lister(shapes_, records_.size());
  for (ByteReader in(records_.bytes()); !in.done();) lister.list(ImageRecord(in));
  return std::move(lister.fields);
}

} // namespace es::detail
