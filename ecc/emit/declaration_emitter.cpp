#include "emit/declaration_emitter.h"

#include <llvm/ADT/STLExtras.h>

namespace ecc::emit {

using graph::Storage;
using graph::Visibility;

void defineHidingMacro(const Unit &unit, Writer &out) {
  if (llvm::all_of(unit.graph,
                   [](const graph::Procedure &procedure) { return procedure.states.size() == 1; }))
    return;
  // As the name of an incomplete type it is an error in any expression too, but a puzzling one.
  out.blank();
  out.directive("#if !defined(ECC_HIDE) && defined(__has_attribute)");
  out.directive("#if __has_attribute(__unavailable__)");
  out.directive(
      "#define ECC_HIDE(name) enum { name __attribute__((__unavailable__(\"this local does not survive the "
      "wait "
      "here; name it in plain text after the wait so that ecc can keep it, or make it a property\"))) }");
  out.directive("#endif");
  out.directive("#endif");
  out.directive("#ifndef ECC_HIDE");
  out.directive("#define ECC_HIDE(name) struct name");
  out.directive("#endif");
}

std::string Presence::macroOf(graph::DeclarationId id) const {
  return fmt::format("ECC_DECLARED_{}_{}", suffix_, id);
}

void Presence::mark(graph::DeclarationId id) {
  if (procedure_.declarations[id].isConditional && procedure_.declarations[id].outlivesBlock)
    out_.directive("#define " + macroOf(id));
}

std::string Presence::ofDeclaration(graph::DeclarationId id) const {
  return procedure_.declarations[id].isConditional ? fmt::format("defined({})", macroOf(id)) : "";
}

std::string Presence::ofLocal(graph::LocalId id) const {
  std::string condition;
  if (procedure_.locals[id].isConditional)
    for (const graph::DeclarationId declaration : procedure_.locals[id].declarations)
      condition += (condition.empty() ? "" : " || ") + ofDeclaration(declaration);
  return condition;
}

void DeclarationEmitter::copy(const graph::Declaration &declaration, bool isPassed) {
  TokenRange text = declaration.text;
  out_.moveTo(text.begin);
  if (isPassed && declaration.isAutomaticConstant) {
    const TokenIndex specifiers = declaration.written ? declaration.written->specifiers.begin : text.begin;
    out_.copy({std::exchange(text.begin, specifiers), specifiers});
    out_.text("static ");
  }
  out_.copy(text);
  if (!tokens_.is(text.end - 1, ";")) out_.text(";");
}

static bool isConstant(const syntax::Declaration &written) {
  return written.isConst && !written.declarators.front().isPointer;
}

/// A constant has to be assigned under another name, so that its own stays `const`.
std::string DeclarationEmitter::storageOf(const graph::Declaration &declaration) const {
  const graph::LocalId id = declaration.names.front().local;
  return isConstant(*declaration.written) ? fmt::format("ecc_static_{}", id) : procedure_.locals[id].name;
}

void DeclarationEmitter::emitHoisted() {
  for (const graph::Declaration &declaration : procedure_.declarations) {
    if (declaration.visibility == Visibility::Hoisted) {
      out_.breakLine();
      copy(declaration, /*isPassed=*/true);
    } else if (declaration.visibility == Visibility::HoistedStorage) {
      const syntax::Declaration &written = *declaration.written;
      const syntax::Declarator &declarator = written.declarators.front();
      const bool isPerThread = tokens_.spelling(written.specifiers).find("thread_local") != std::string::npos;
      out_.lineAt(written.range.begin, "static {}{}{} {}{};", isPerThread ? "thread_local " : "",
                  written.isConst && declarator.isPointer ? "const " : "", written.type,
                  tokens_.spelling({declarator.range.begin, declarator.name}), storageOf(declaration));
      if (isConstant(written))
        out_.text(fmt::format(" const {0} &{1} = {2}; (void){1};", written.type,
                              tokens_.text(declarator.name), storageOf(declaration)));
    }
  }
}

void DeclarationEmitter::repeat(graph::DeclarationId id) {
  const graph::Declaration &declaration = procedure_.declarations[id];
  if (declaration.visibility == Visibility::Repeated) {
    out_.breakLine();
    presence_.where(presence_.ofDeclaration(id), [&] { copy(declaration, /*isPassed=*/true); });
  } else if (declaration.visibility == Visibility::OwnBlock) {
    for (const graph::Declaration::Name &name : declaration.names) hide(name.local);
  }
}

void DeclarationEmitter::hide(graph::LocalId id) {
  const graph::Local &local = procedure_.locals[id];
  if (local.rebinds) return;
  // `T::value` and `struct T` look past anything but a type.
  presence_.whereDeclared(id, [&] {
    out_.line("{}ECC_HIDE({});", local.isType ? fmt::format("struct {}; ", local.name) : "", local.name);
  });
}

void DeclarationEmitter::bind(const graph::Binding &binding) {
  std::string condition = presence_.ofLocal(binding.local);
  for (const graph::LocalId other : binding.unlessDeclared)
    condition =
        fmt::format("{}!({})", condition.empty() ? "" : "(" + condition + ") && ", presence_.ofLocal(other));
  presence_.where(condition, [&] { out_.line("{}", frame_->bind(binding.local)); });
}

void DeclarationEmitter::assertUndeclared(const graph::op::AssertUndeclared &check) {
  presence_.where(
      fmt::format("{}!defined({})", check.macro.empty() ? "" : fmt::format("defined({}) && ", check.macro),
                  check.name),
      [&] {
        out_.lineAt(check.statement,
                    "typedef struct "
                    "ecc_cannot_see_this_declaration_and_a_wait_ends_it__write_it_without_the_macro {0}; "
                    "(void)sizeof({0} *);",
                    check.name);
      });
}

void DeclarationEmitter::checkEnumerators(const graph::Declaration &declaration) {
  const TokenRange text = declaration.text;
  if (!declaration.outlivesBlock || !tokens_.is(text.begin, "using") || !tokens_.is(text.begin + 1, "enum"))
    return;
  // A later block declares each kept local that it names, which would hide the enumerator in turn.
  for (const graph::Local &local : procedure_.locals)
    if (local.storage == Storage::Kept && !local.isHidden && local.token < text.begin &&
        local.scopeEnd > text.begin)
      out_.lineAt(text.begin,
                  "static_assert([]<class es_E>(es_E) {{ return !requires {{ es_E::{0}; }}; }}({1}{{}}), "
                  "\"this hides "
                  "'{0}', which is used after a wait; rename that local\");",
                  local.name, tokens_.spelling({text.begin + 2, tokens_.find(text, TokenKind::Semicolon)}));
}

void DeclarationEmitter::keep(const graph::Declaration::Name &name) {
  out_.text(fmt::format(" {} }} {}", frame_->keep(name), frame_->bind(name.local)));
}

void DeclarationEmitter::declareEach(const graph::Declaration &declaration) {
  const syntax::Declaration &written = *declaration.written;
  for (std::size_t index = 0; index < written.declarators.size(); ++index) {
    const graph::Declaration::Name &name = declaration.names[index];
    const syntax::Declarator &declarator = written.declarators[index];
    const Storage storage = procedure_.locals[name.local].storage;
    out_.text(fmt::format("{}{}{} ", index > 0 ? " " : "", storage == Storage::Kept ? "{ " : "",
                          tokens_.spelling({written.range.begin, written.specifiers.end})));
    if (storage == Storage::Unsaved) {
      out_.copy({declarator.range.begin, declarator.name});
      out_.text(" " + FrameCode::standIn(name.local) + " ");
      out_.copy({declarator.name + 1, declarator.range.end});
    } else {
      out_.copy(declarator.range);
    }
    out_.text(";");
    if (storage == Storage::Kept) keep(name);
    if (storage == Storage::Unsaved) out_.text(" " + frame_->reside(name));
  }
}

void DeclarationEmitter::declare(graph::DeclarationId id) {
  const graph::Declaration &declaration = procedure_.declarations[id];
  const bool usesFrame = llvm::any_of(declaration.names, [&](const graph::Declaration::Name &name) {
    return procedure_.locals[name.local].storage != Storage::Block;
  });
  presence_.mark(id);
  if (declaration.visibility == Visibility::Hoisted) {
    out_.moveTo(declaration.text.begin);
    out_.text(";");
  } else if (declaration.visibility == Visibility::HoistedStorage) {
    const syntax::Declarator &declarator = declaration.written->declarators.front();
    out_.moveTo(declaration.text.begin);
    out_.text("{ static const bool ecc_once = (" + storageOf(declaration) + " ");
    out_.copy(declarator.initializer);
    out_.text(", true); (void)ecc_once; }");
  } else if (!usesFrame) {
    copy(declaration, /*isPassed=*/declaration.visibility == Visibility::InScope || declaration.isPointedTo);
  } else if (declaration.written) {
    // Each variable gets a declaration of its own, since a later initialiser may use an earlier variable.
    out_.moveTo(declaration.text.begin);
    declareEach(declaration);
  } else {
    out_.lineAt(declaration.text.begin, "{{");
    copy(declaration, /*isPassed=*/false);
    keep(declaration.names.front());
  }
  out_.consumedTo(declaration.text.end);
  if (frame_ == nullptr) return;
  for (const graph::Declaration::Name &name : declaration.names) frame_->checkEnd(name.local, tokens_, out_);
  checkEnumerators(declaration);
}

} // namespace ecc::emit
