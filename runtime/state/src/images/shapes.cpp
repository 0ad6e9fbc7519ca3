#include "description/text_form.h"
#include "images/format.h"

namespace es::detail {
namespace {

using Kind = ValueType::Kind;

/// It goes by types, as a sequence may have no element to look at.
class PatternWriter {
public:
  std::string of(const ValueType &type, bool quotes_text) {
    TextForm out;
    add(out, type, quotes_text);
    return std::move(out.text);
  }

private:
  static void hole(TextForm &out, Hole kind) { (out.text += kHole) += static_cast<char>(kind); }

  void add(TextForm &out, const ValueType &type, bool quotes_text) {
    switch (type.kind) {
    case Kind::Bool: return hole(out, Hole::Bool);
    case Kind::Enum: return hole(out, type.enum_type != nullptr ? Hole::Verbatim : Hole::Signed);
    case Kind::Signed: return hole(out, Hole::Signed);
    case Kind::Unsigned: return hole(out, Hole::Unsigned);
    case Kind::Real:
      return hole(out, type.size == sizeof(float)    ? Hole::Float
                       : type.size == sizeof(double) ? Hole::Double
                                                     : Hole::Verbatim);
    case Kind::String: return hole(out, Hole::Quoted);
    case Kind::EntityPointer: return hole(out, Hole::Reference);
    case Kind::Text:
    case Kind::Opaque: return hole(out, quotes_text ? Hole::Quoted : Hole::Verbatim);
    case Kind::Event:
    case Kind::Struct:
      return out.structure(
          type.event_type != nullptr ? type.event_type->name : type.name, type.members(),
          [&](const Field &member) { add(out, *member.type, quotes_text || type.kind == Kind::Struct); });
    case Kind::Array: {
      TextForm::List list(out, /*is_sequence=*/false);
      for (std::size_t left = type.element_count(); left > 0; --left) {
        list.next();
        add(out, *type.element, quotes_text);
      }
      return;
    }
    case Kind::Sequence: return add_sequence(out, *type.element);
    }
  }

  void add_sequence(TextForm &out, const ValueType &element) {
    ByteWriter rest;
    if (const auto around = std::ranges::find(open_, &element); around != open_.end()) {
      hole(out, Hole::Recurring);
      rest.varint(around - open_.begin());
    } else {
      hole(out, Hole::Sequence);
      open_.push_back(&element);
      rest.blob(of(element, /*quotes_text=*/true));
      open_.pop_back();
    }
    out.text += rest.bytes();
  }

  /// The elements of the sequences around the hole being written.
  std::vector<const ValueType *> open_;
};

} // namespace

void describe_shape(const Layout &layout, const Plan &plan) {
  ByteWriter out;
  out.u8(static_cast<std::uint8_t>(layout.kind));
  out.blob(layout.title);
  for (const ValueSlot *slot : plan.slots) {
    out.blob(slot->field_name);
    // A mirror reads properties back. The text of other arrays is part of checksums that must not change.
    const bool is_property = layout.kind == Layout::Kind::Class || layout.kind == Layout::Kind::Trait;
    out.blob(PatternWriter().of(*slot->type, is_property && slot->type->kind == Kind::Array));
  }
  plan.shape = std::make_shared<const std::string>(out.bytes());
  plan.shape_key = hash64(out.bytes());
}

} // namespace es::detail
