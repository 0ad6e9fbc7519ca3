#include "lsp/features.h"
#include "model/written_id.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace ecc::lsp {
namespace {

/// What stands in a message between a phrase that ends in a quote and the next quote.
std::string quotedAfter(llvm::StringRef message, llvm::StringRef phrase) {
  return message.split(phrase).second.split('\'').first.str();
}

std::uint64_t writtenId(const Tokens &tokens, TokenIndex token) {
  return model::parseWrittenId(tokens.text(token), model::LeadingZero::Octal).value_or(0);
}

/// One above the highest of the list that the token is in.
std::uint64_t freeMemberId(const model::Module &module, Span clash) {
  const syntax::Class &entity = *module.entityClass->syntax;
  const bool isComponent = llvm::any_of(entity.components, [&](const syntax::Component &component) {
    return module.tokens[component.begin()].offset == clash.begin;
  });
  std::set<std::uint64_t> taken{0};
  if (isComponent)
    for (const syntax::Component &component : entity.components)
      taken.insert(writtenId(module.tokens, component.id));
  else
    for (const syntax::Property &property : entity.properties)
      taken.insert(writtenId(module.tokens, property.id));
  // An id of 255 or more may be that of a prediction or of the next class, so then a gap is better.
  std::uint64_t id = *taken.rbegin() + 1 < model::kPredictionPropertyId ? *taken.rbegin() + 1 : 1;
  while (taken.contains(id)) ++id;
  return id;
}

std::uint32_t freeFileId(const model::Module &module, const FileSearch &search) {
  std::set<std::uint32_t> taken;
  search("", [&](Resolver &file) {
    for (const model::Module *seen : file.visible())
      for (const model::Module *part : seen->parts()) taken.insert(part->id);
  });
  std::uint32_t id = module.parts().front()->id;
  while (taken.contains(id)) id = id % 31'999 + 1;
  return id;
}

} // namespace

std::optional<QuickFix> quickFixFor(const Diagnostic &diagnostic, const model::Module &file,
                                    const FileSearch &search) {
  const Span span = diagnostic.span;
  TokenIndex token = 0;
  while (token < file.tokens.size() && file.tokens[token].offset < span.begin) ++token;
  const model::Module &module = file.partAt(token);
  const std::string_view written = module.source->text().substr(span.begin, span.end - span.begin);
  const auto changeTo = [&](const std::string &text, Span where) {
    return QuickFix{"Change to " + text, where, text};
  };
  if (const std::string name = quotedAfter(diagnostic.message, "did you mean '"); !name.empty())
    return changeTo(written.starts_with('"') ? '"' + name + '"' : name, span);
  if (const std::string type = quotedAfter(diagnostic.message, "; write '");
      diagnostic.id == Diag::UnknownType && !type.empty())
    return changeTo(type, span);
  if (diagnostic.id == Diag::MissingMain && llvm::StringRef(written).equals_insensitive("Main"))
    return changeTo("Main", span);
  if (diagnostic.id == Diag::DuplicateId && module.entityClass &&
      module.tokens.kind(token) == TokenKind::Number) {
    const std::string id = std::to_string(freeMemberId(module, span));
    return QuickFix{"Use the free id " + id, span, id};
  }
  // An id that comes from a name changes only with that name.
  if ((diagnostic.id == Diag::DuplicateFileId && token == file.tree.id) ||
      (diagnostic.id == Diag::EventCodeCollision && file.tree.id != kNoToken)) {
    const std::string id = std::to_string(freeFileId(module, search));
    return QuickFix{"Use the free file id " + id, module.tokens.span(module.tree.id), id};
  }
  const model::Procedure *hidingProcedure =
      diagnostic.id == Diag::HidesProcedure ? module.entityClass->findProcedure(written) : nullptr;
  if (hidingProcedure == nullptr) return std::nullopt;
  const std::string clause = quotedAfter(diagnostic.message, "; add '");
  const std::uint32_t end = module.tokens[module.tokens.skip(hidingProcedure->syntax->name + 1) - 1].end();
  return QuickFix{"Add the override clause " + clause, {span.file, end, end}, " " + clause};
}

} // namespace ecc::lsp
