#include "model/checks.h"

namespace ecc::model {
namespace {

/// Functions that the engine calls once per drawn frame, on each machine at its own rate.
bool isRenderingFunction(std::string_view name) {
  return name.starts_with("Render") || name == "AdjustShadingParameters" || name == "AdjustMipFactor" ||
         name == "GetLerpedPlacement" || name == "GetModelForRendering" ||
         name == "GetModelInstanceForRendering";
}

/// What a name reads that differs between runs, or nothing.
std::string_view outsideInfluence(const Tokens &tokens, TokenIndex at) {
  if (tokens.isAny(at, {"system_clock", "steady_clock", "high_resolution_clock", "GetHighPrecisionTimer",
                        "GetRealTimeTick"}))
    return "reads the wall clock; use _pTimer->CurrentTick()";
  const bool isFreeCall = tokens.kind(at + 1) == TokenKind::LParen && !tokens.isAny(at - 1, {".", "->"}) &&
                          (!tokens.isIdentifier(at - 1) || tokens.is(at - 1, "return"));
  if (isFreeCall &&
      tokens.isAny(at, {"time", "clock", "gettimeofday", "clock_gettime", "GetTickCount", "timeGetTime"}))
    return "reads the wall clock; use _pTimer->CurrentTick()";
  if (tokens.is(at, "random_device") ||
      (isFreeCall && tokens.isAny(at, {"rand", "random", "drand48", "lrand48"})))
    return "is not the world's random sequence; use IRnd() or FRnd()";
  return {};
}

void checkBody(const Module &module, TokenRange body, bool renders, Diagnostics &diagnostics) {
  const Tokens &tokens = module.tokens;
  for (TokenIndex at = body.begin; at < body.end; ++at) {
    if (!tokens.isIdentifier(at)) continue;
    if (renders) {
      if (tokens.isAny(at, {"IRnd", "FRnd"}))
        diagnostics.report(
            Diag::RandomInRendering, tokens.span(at),
            "'{}' in a rendering function advances the world's random sequence once per frame; use rand()",
            tokens.text(at));
    } else if (const std::string_view influence = outsideInfluence(tokens, at);
               !influence.empty() && !module.entityClass->memberNames.contains(tokens.text(at))) {
      diagnostics.report(Diag::Nondeterministic, tokens.span(at), "'{}' makes runs differ: it {}",
                         tokens.text(at), influence);
    }
  }
}

} // namespace

void checkDeterminism(const Module &module, Diagnostics &diagnostics) {
  const bool checksSimulation = diagnostics.enabled(Diag::Nondeterministic);
  for (const Function &function : module.entityClass->functions) {
    const bool renders =
        function.signature && isRenderingFunction(module.tokens.text(function.signature->name));
    if (renders || checksSimulation) checkBody(module, function.syntax->body, renders, diagnostics);
  }
  if (!checksSimulation) return;
  for (const Procedure &procedure : module.entityClass->procedures)
    checkBody(module, procedure.syntax->body.range, false, diagnostics);
  const syntax::Class &written = *module.entityClass->syntax;
  for (const syntax::Input &input : written.inputs) checkBody(module, input.body, false, diagnostics);
  if (written.handlers) checkBody(module, written.handlers->body.range, false, diagnostics);
}

} // namespace ecc::model
