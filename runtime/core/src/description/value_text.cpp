#include "description/text_form.h"
#include "description/values.h"

#include <es/shared/value_text.h>

#include <es/shared/text.h>

#include <utility>

namespace es {
namespace detail {
namespace {

using Kind = ValueType::Kind;

class ValuePrinter : public ValueVisitor<ValuePrinter> {
public:
  void integer(const ValueType &type, void *value) {
    const std::int64_t number = read_integer(type, value);
    if (type.enum_type != nullptr)
      out.enumerator(number, type.enum_type->values);
    else
      out.integer(type.kind, number);
  }
  void real(const ValueType &type, void *value) {
    if (type.size == sizeof(float))
      out.number(load_as<float>(value));
    else if (type.size == sizeof(double))
      out.number(load_as<double>(value));
    else
      out.number(load_as<long double>(value));
  }
  void string(const ValueType &type, void *value) { out.string(read_string(type, value)); }
  void reference(const CEntityPointer &pointer) {
    out.reference(pointer == nullptr ? std::nullopt : std::optional(pointer->en_ulID));
  }
  void structure(const ValueType &type, void *value) {
    const bool outer = std::exchange(quotes_text_, quotes_text_ || type.kind == Kind::Struct);
    out.structure(type.event_type != nullptr ? type.event_type->name : type.name, type.members(),
                  [&](const Field &member) { visit(*member.type, member.address(value)); });
    quotes_text_ = outer;
  }
  void array(const ValueType &type, void *value) {
    const bool outer = std::exchange(quotes_text_, true);
    TextForm::List list(out, type.kind == Kind::Sequence);
    read_elements(type, value, [&](void *element) {
      list.next();
      visit(*type.element, element);
    });
    list.end();
    quotes_text_ = outer;
  }
  void sequence(const ValueType &type, void *value) { array(type, value); }
  void text(const ValueType &type, void *value) {
    out.text += quotes_text_ ? quoted(type.print(value)) : type.print(value);
  }
  void opaque(const ValueType & /*type*/, void * /*value*/) { out.text += '?'; }

  TextForm out;

private:
  /// Inside a struct, an array or a sequence, the text of a type with `ValueTraits` must show where it ends.
  bool quotes_text_ = false;
};

} // namespace

std::string quoted(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    result += c;
  }
  return result + '"';
}

bool take_quoted(std::string_view &text, std::string &result) {
  text = trimmed(text);
  if (!text.starts_with('"')) return false;
  result.clear();
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] == '"') {
      text.remove_prefix(at + 1);
      return true;
    }
    if (text[at] == '\\' && at + 1 < text.size()) ++at;
    result += text[at];
  }
  return false;
}

std::string_view take_word(std::string_view &text) {
  text = trimmed(text);
  const std::string_view word = text.substr(0, text.find_first_of(kSpaces));
  text.remove_prefix(word.size());
  return word;
}

std::string print_value(const ValueType &type, const void *value) {
  ValuePrinter printer;
  printer.visit(type, const_cast<void *>(value));
  return std::move(printer.out.text);
}

} // namespace detail

std::string event_name(const CEntityEvent &event) {
  const EventType *type = event.es_event_type();
  return type != nullptr ? type->name : detail::formatted("event 0x%08x", event.ee_slEvent);
}

} // namespace es
