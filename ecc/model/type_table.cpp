#include "model/type_table.h"

#include "lex/scanner.h"
#include "syntax/cpp_declaration.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace ecc {
namespace {

struct BuiltinType {
  std::string_view name;
  std::string_view nativeKind;
  std::string_view engineSuffix;
  DefaultRule defaultRule = DefaultRule::Required;
};

constexpr BuiltinType kBuiltinTypes[]{
    {"BOOL", "Bool", "BOOL"},
    {"FLOAT", "Float", "FLOAT"},
    {"COLOR", "Color", "COLOR"},
    {"CTString", "String", "STRING"},
    {"RANGE", "Range", "RANGE"},
    {"CEntityPointer", "EntityPointer", "ENTITYPTR", DefaultRule::AlwaysNull},
    {"CTFileName", "FileName", "FILENAME"},
    {"INDEX", "Index", "INDEX"},
    {"ANIMATION", "Animation", "ANIMATION"},
    {"ILLUMINATIONTYPE", "IlluminationType", "ILLUMINATIONTYPE"},
    {"FLOATaabbox3D", "Box", "FLOATAABBOX3D"},
    {"ANGLE", "Angle", "ANGLE"},
    {"FLOAT3D", "Vector", "FLOAT3D"},
    {"ANGLE3D", "Angles", "ANGLE3D"},
    {"FLOATplane3D", "Plane", "FLOATplane3D"},
    {"CModelObject", "ModelObject", "MODELOBJECT", DefaultRule::EmptyModel},
    {"CPlacement3D", "Placement", "PLACEMENT3D"},
    {"CAnimObject", "AnimObject", "ANIMOBJECT", DefaultRule::EmptyAnimation},
    {"CTFileNameNoDep", "FileNameNoDep", "FILENAMENODEP"},
    {"CSoundObject", "SoundObject", "SOUNDOBJECT", DefaultRule::OwnedSound},
    {"CTStringTrans", "StringTrans", "STRINGTRANS"},
    {"FLOATquat3D", "Quaternion", "FLOATQUAT3D"},
    {"FLOATmatrix3D", "Matrix", "FLOATMATRIX3D"},
    {"CModelInstance", "ModelInstance", "MODELINSTANCE", DefaultRule::EmptyModelInstance},
    {"TIME", "Time", "FLOAT"},
    {"TICK", "", "TICK"},
    {"U64", "Unsigned64", "U64"},
    {"DOUBLE", "Double", "DOUBLE"},
    {"INDEX64", "Index64", "INDEX64"},
    {"DOUBLE3D", "DoubleVector", "DOUBLE3D"},
    {"DOUBLEplane3D", "DoublePlane", "DOUBLEplane3D"},
    {"DOUBLEaabbox3D", "DoubleBox", "DOUBLEAABBOX3D"},
    {"DOUBLEmatrix3D", "DoubleMatrix", "DOUBLEMATRIX3D"},
    {"DOUBLEquat3D", "DoubleQuaternion", "DOUBLEQUAT3D"},
};

} // namespace

TypeTable::TypeTable()
    : components{{"model", "ECT_MODEL"},
                 {"texture", "ECT_TEXTURE"},
                 {"sound", "ECT_SOUND"},
                 {"class", "ECT_CLASS"},
                 {"skamodel", "ECT_SKAMODEL"}} {
  for (const BuiltinType &type : kBuiltinTypes)
    properties.emplace(type.name, PropertyType{std::string(type.nativeKind),
                                               fmt::format("CEntityProperty::EPT_{}", type.engineSuffix),
                                               std::string(type.name), type.defaultRule});
}

void TypeTable::configure(const SourceFile &file, Diagnostics &diagnostics) {
  const Tokens tokens = lex(file, diagnostics);
  for (TokenIndex at = 0; at < tokens.size(); ++at) {
    const bool isProperty = tokens.is(at, "ECC_PROP_TYPE");
    if (!isProperty && !tokens.is(at, "ECC_COMP_TYPE")) continue;
    std::vector<std::string> words;
    const TokenRange arguments = tokens.group(at + 1).inside();
    for (TokenIndex word = arguments.begin; word < arguments.end && tokens.kind(word) == TokenKind::String;
         word += 2)
      words.emplace_back(tokens.text(word).substr(1, tokens[word].length - 2));
    if (words.size() != (isProperty ? 3U : 2U)) {
      diagnostics.report(Diag::BadConfig, tokens.span(at), "expected {}",
                         isProperty ? R"(ECC_PROP_TYPE("name in source", "engine constant", "C++ type"))"
                                    : R"(ECC_COMP_TYPE("name in source", "engine constant"))");
    } else if (isProperty) {
      properties[words[0]] = {"Custom", words[1], words[2]};
    } else {
      components[words[0]] = words[1];
    }
  }
}

bool isArithmeticType(std::string_view type) {
  static constexpr std::string_view kNames[]{
      "SLONG",   "SWORD",   "SBYTE",   "ULONG",     "UWORD",    "UBYTE",     "INDEX",           "BOOL",
      "PIX",     "TEX",     "MEX",     "COLOR",     "FLOAT",    "DOUBLE",    "ANGLE",           "TIME",
      "RANGE",   "U64",     "INDEX64", "ANIMATION", "size_t",   "ptrdiff_t", "int8_t",          "int16_t",
      "int32_t", "int64_t", "uint8_t", "uint16_t",  "uint32_t", "uint64_t",  "ILLUMINATIONTYPE"};
  if (type.starts_with("std::")) type.remove_prefix(5);
  if (llvm::is_contained(kNames, type)) return true;
  return type != "auto" && type != "void" && llvm::all_of(llvm::split(type, ' '), [](llvm::StringRef word) {
           return syntax::isFundamentalTypeWord(word);
         });
}

} // namespace ecc
