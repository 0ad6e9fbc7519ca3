// Property tables as an editor uses them.
#include "fixture.h"

#include "Everything.h"

#include <es/properties.h>

namespace {

using Type = es::PropertyType;

const es::Property &property(std::string_view name) {
  const es::Property *found = es::find_property(CEverything::es_class, name);
  if (found == nullptr) throw std::logic_error("no property " + std::string(name));
  return *found;
}

class Properties : public WorldFixture {
protected:
  std::string text_of(const char *name) const { return es::get_text(*entity, property(name)); }
  /// Sets the property and reads it back.
  std::string after_setting(const char *name, const char *text) const {
    es::set_text(*entity, property(name), text);
    return text_of(name);
  }
  std::string refusal(const char *name, const char *text) const {
    return error_of([&] { es::set_text(*entity, property(name), text); });
  }

  CEverything *entity = world->create<CEverything>();
};

struct Sample {
  const char *name;
  Type type;
  const char *default_text;
  const char *other_text;
  /// Null for a type that takes any text.
  const char *bad_text;
};

/// In the order of the class.
constexpr Sample kSamples[]{
    {"m_mood", Type::Enum, "MOOD_CALM", "MOOD_ANGRY", "3"},
    {"m_bool", Type::Bool, "FALSE", "TRUE", "2"},
    {"m_float", Type::Float, "1.5", "0.1", "1.5f"},
    {"m_colour", Type::Color, "0x00FF00FF", "0xFF000080", "red"},
    {"m_string", Type::String, "text", " \"quoted\" \\ and spaced ", nullptr},
    {"m_range", Type::Range, "2", "1e+20", "1e50"},
    {"m_pointer", Type::EntityPointer, "null", "#1", "#99"},
    {"m_file", Type::FileName, "A\\b.c", "C/d.e", nullptr},
    {"m_index", Type::Index, "-3", "-2147483648", "2147483648"},
    {"m_animation", Type::Animation, "1", "4", "1.5"},
    {"m_illumination", Type::IlluminationType, "2", "0", ""},
    {"m_box", Type::Box, "0 0 0 1 1 1", "-1 -2 -3 4 5 6", "1 2 3"},
    {"m_angle", Type::Angle, "90", "-45.5", "ninety"},
    {"m_vector", Type::Vector, "1 2 3", "0.1 -inf 1e-45", "9 9 9 9"},
    {"m_angles", Type::Angles, "4 5 6", "7 8 9", "9 9 x"},
    {"m_plane", Type::Plane, "0 1 0 2", "1 0 0 -5", "1 0 0"},
    {"m_model", Type::ModelObject, R"("" 0 0 2 "" 0 0 2)", R"("a b.mdl" 1 0.5 0 "c.tex" 0 0.25 3)",
     "missing"},
    {"m_placement", Type::Placement, "1 2 3 4 5 6", "6 5 4 3 2 1", "1,2,3,4,5,6"},
    {"m_animObject", Type::AnimObject, R"("" 0 0 2)", R"("a\".ani" 1 0.5 1)", R"("a.ani" 1 nan 1)"},
    {"m_fileNoDep", Type::FileNameNoDep, "d.e", "", nullptr},
    {"m_sound", Type::SoundObject, R"("" 0 0)", R"("a.wav" 0.5 1)", R"("unclosed)"},
    {"m_translated", Type::StringTrans, "hello", "two\nlines", nullptr},
    {"m_quaternion", Type::Quaternion, "1 0 0 0", "0 1 0 0", "1"},
    {"m_matrix", Type::Matrix, "0 0 0 0 0 0 0 0 0", "1 2 3 4 5 6 7 8 9", "1 2 3 4"},
    {"m_abilities", Type::Flags, "0", "CAN_SWIM|CAN_DIG|0x6", "CAN_FLY|CAN_SING"},
    {"m_instance", Type::ModelInstance, R"("" 0 0 2)", R"("a.smc" 1 2 0)", R"("a.smc" 1 2 0 0)"},
    {"m_double", Type::Double, "0.1", "0.30000000000000004", "--1"},
    {"m_index64", Type::Index64, "-1", "-9223372036854775808", "9223372036854775808"},
    {"m_doubleVector", Type::DoubleVector, "1 2 3", "1e+300 0.1 0", "1 2"},
    {"m_doublePlane", Type::DoublePlane, "0 1 0 2", "1 0 0 0.1", "1 2"},
    {"m_doubleBox", Type::DoubleBox, "0 0 0 1 1 1", "1 2 3 4 5 6", "1 2"},
    {"m_doubleMatrix", Type::DoubleMatrix, "0 0 0 0 0 0 0 0 0", "9 8 7 6 5 4 3 2 1", "1 2"},
    {"m_doubleQuaternion", Type::DoubleQuaternion, "1 0 0 0", "0.5 0.5 0.5 0.5", "1 2"},
    {"m_unsigned64", Type::Unsigned64, "1", "18446744073709551615", "-1"},
    {"m_time", Type::Time, "0.25", "3", "3s"},
    {"m_loot", Type::Custom, "10 gold", "25 gold", "5 silver"},
};

TEST_F(Properties, TheSamplesCoverEveryType) {
  std::set<Type> types;
  for (const Sample &sample : kSamples) {
    EXPECT_EQ(property(sample.name).type, sample.type) << sample.name;
    types.insert(sample.type);
  }
  EXPECT_EQ(types.size(), static_cast<std::size_t>(Type::Custom));
}

TEST_F(Properties, EveryTypeReadsBackTheTextThatItPrints) {
  for (const Sample &sample : kSamples) {
    SCOPED_TRACE(sample.name);
    EXPECT_EQ(text_of(sample.name), sample.default_text);
    EXPECT_EQ(after_setting(sample.name, sample.other_text), sample.other_text);
    EXPECT_EQ(after_setting(sample.name, sample.default_text), sample.default_text);
  }
}

TEST_F(Properties, BadTextIsRefusedByNameAndChangesNothing) {
  host.missing = {"missing"};
  entity->Initialize();
  for (const Sample &sample : kSamples) {
    if (sample.bad_text == nullptr) continue;
    EXPECT_TRUE(contains(refusal(sample.name, sample.bad_text),
                         std::string("CEverything::") + sample.name + " cannot be"));
    EXPECT_EQ(text_of(sample.name), sample.default_text);
  }
  EXPECT_EQ(entity->m_ctStarts, 1);
}

TEST_F(Properties, EveryTypeIsCopiedAndIsResetByDestroy) {
  const CEntityPointer held = entity;
  for (const Sample &sample : kSamples) es::set_text(*entity, property(sample.name), sample.other_text);
  auto *copy = world->create<CEverything>();
  copy->Copy(*entity, 0);
  entity->Destroy();
  for (const Sample &sample : kSamples) {
    EXPECT_EQ(es::get_text(*copy, property(sample.name)), sample.other_text);
    EXPECT_EQ(text_of(sample.name), sample.default_text);
  }
  EXPECT_EQ(copy->m_sound.GetOwner(), copy);
}

TEST_F(Properties, ARefusalSaysWhatWouldFit) {
  EXPECT_EQ(refusal("m_mood", "sad"),
            "CEverything::m_mood cannot be \"sad\"; it takes one of MOOD_CALM, MOOD_ANGRY");
  EXPECT_TRUE(contains(refusal("m_abilities", "x"), "joined by '|' from CAN_SWIM, CAN_FLY, CAN_DIG"));
  EXPECT_TRUE(contains(refusal("m_placement", "x"), "6 numbers"));
  EXPECT_TRUE(contains(refusal("m_unsigned64", "x"), "64 bits and is not negative"));
  EXPECT_TRUE(contains(refusal("m_loot", "x"), "a Loot"));
}

TEST_F(Properties, TextMayUseLabelsNumbersAnyCaseAndSpareSpaces) {
  EXPECT_EQ(after_setting("m_mood", " very ANGRY "), "MOOD_ANGRY");
  EXPECT_EQ(after_setting("m_mood", "0"), "MOOD_CALM");
  EXPECT_EQ(after_setting("m_abilities", "Flies | can_swim"), "CAN_SWIM|CAN_FLY");
  EXPECT_EQ(entity->m_abilities, 9U);
  EXPECT_EQ(after_setting("m_bool", "true"), "TRUE");
  EXPECT_EQ(after_setting("m_bool", "0"), "FALSE");
  EXPECT_EQ(after_setting("m_index", "-0x10"), "-16");
  EXPECT_EQ(after_setting("m_vector", " +1\t2  3e0\n"), "1 2 3");
  EXPECT_EQ(after_setting("m_pointer", "NULL"), "null");
}

TEST_F(Properties, ABarePathStartsAnAssetNow) {
  run(10);
  EXPECT_EQ(after_setting("m_animObject", "Anims\\My file.ani"), R"("Anims/My file.ani" 0 0.5 2)");
  es::set_text(*entity, property("m_sound"), "a.wav");
  EXPECT_TRUE(entity->m_sound.IsPlaying());
  es::set_text(*entity, property("m_sound"), "");
  EXPECT_FALSE(entity->m_sound.IsPlaying());
}

TEST_F(Properties, AreListedOwnFirstAndFoundByIdNameOrLabel) {
  const std::vector<const es::Property *> all = es::properties(CEverything::es_class);
  ASSERT_EQ(all.size(), 40U);
  EXPECT_STREQ(all.front()->name, "m_mood");
  EXPECT_STREQ(all.back()->name, "m_iValue");
  EXPECT_EQ(es::find_property(CEverything::es_class, 205 * 256 + 3), &property("m_float"));
  EXPECT_EQ(es::find_property(CEverything::es_class, 200 * 256 + 3), &property("m_iValue"));
  EXPECT_EQ(es::find_property_by_label(CEverything::es_class, "TOP speed"), &property("m_float"));
  EXPECT_EQ(es::find_property_by_label(CEverything::es_class, ""), nullptr);
  EXPECT_EQ(es::find_property(CProbe::es_class, "m_float"), nullptr);
}

TEST_F(Properties, CarryWhatAnEditorShows) {
  const es::Property &mood = property("m_mood");
  EXPECT_STREQ(mood.label, "Mood");
  EXPECT_EQ(mood.shortcut, 'M');
  EXPECT_EQ(mood.colour, 0xFF0000FFU);
  EXPECT_EQ(mood.flags, EPROPF_HIDEINPERSPECTIVE);
  ASSERT_EQ(mood.enum_type->values.size(), 2U);
  EXPECT_EQ(mood.enum_type->values[1].value, 5);
  EXPECT_STREQ(mood.enum_type->values[1].label, "Very angry");
  EXPECT_STREQ(property("m_abilities").enum_type->values[1].label, "Flies");
  EXPECT_EQ(property("m_float").shortcut, 0);
  EXPECT_EQ(property("m_float").colour, 0x7F0000FFU);
  EXPECT_STREQ(property("m_bool").label, "");
}

TEST_F(Properties, TypedAccessReachesTheMemberOfEveryCppType) {
  const auto reaches = [this]<class T>(const char *name, T &member) {
    EXPECT_EQ(&es::get<T>(*entity, property(name)), &member) << name;
    const std::string before = text_of(name);
    const T kept = member;
    const Sample *sample = kSamples;
    while (std::string_view(sample->name) != name) ++sample;
    es::set_text(*entity, property(name), sample->other_text);
    es::set(*entity, property(name), kept);
    EXPECT_EQ(text_of(name), before) << name;
  };
  reaches("m_mood", entity->m_mood);
  reaches("m_bool", entity->m_bool);
  reaches("m_float", entity->m_float);
  reaches("m_colour", entity->m_colour);
  reaches("m_string", entity->m_string);
  reaches("m_pointer", entity->m_pointer);
  reaches("m_file", entity->m_file);
  reaches("m_box", entity->m_box);
  reaches("m_vector", entity->m_vector);
  reaches("m_plane", entity->m_plane);
  reaches("m_model", entity->m_model);
  reaches("m_placement", entity->m_placement);
  reaches("m_animObject", entity->m_animObject);
  reaches("m_sound", entity->m_sound);
  reaches("m_quaternion", entity->m_quaternion);
  reaches("m_matrix", entity->m_matrix);
  reaches("m_instance", entity->m_instance);
  reaches("m_double", entity->m_double);
  reaches("m_index64", entity->m_index64);
  reaches("m_doubleVector", entity->m_doubleVector);
  reaches("m_doublePlane", entity->m_doublePlane);
  reaches("m_doubleBox", entity->m_doubleBox);
  reaches("m_doubleMatrix", entity->m_doubleMatrix);
  reaches("m_doubleQuaternion", entity->m_doubleQuaternion);
  reaches("m_unsigned64", entity->m_unsigned64);
  reaches("m_loot", entity->m_loot);
}

TEST_F(Properties, AnEnumIsAlsoAnIndexAndAFileNameAlsoAString) {
  es::set<INDEX>(*entity, property("m_mood"), 5);
  EXPECT_EQ(entity->m_mood, MOOD_ANGRY);
  EXPECT_STREQ(es::get<CTString>(*entity, property("m_file")), "A\\b.c");
}

TEST_F(Properties, TheWrongTypeOrClassIsAnError) {
  EXPECT_TRUE(contains(error_of([&] { es::set(*entity, property("m_float"), 1.0); }), "not of the C++ type"));
  EXPECT_EQ(error_of([&] { es::get<FLOAT>(*start(), property("m_float")); }),
            "CProbe has no property m_float");
}

TEST_F(Properties, ATypeWithoutTraitsHasNoTextButCanBeSet) {
  EXPECT_EQ(text_of("m_secret"), "?");
  EXPECT_TRUE(contains(refusal("m_secret", "1"), "no es::ValueTraits"));
  es::set(*entity, property("m_secret"), Secret(1));
  EXPECT_EQ(entity->m_secret.code, 1);
}

TEST_F(Properties, WhileTimeIsFrozenAChangeRestartsAnInitializedEntity) {
  es::set(*entity, property("m_iValue"), 1);
  EXPECT_EQ(entity->m_ctStarts, 0);
  entity->Initialize();
  es::set(*entity, property("m_iValue"), 2);
  EXPECT_EQ(entity->m_iValueAtEnd, 1);
  EXPECT_EQ(entity->m_iValueAtStart, 2);
  es::set_text(*entity, property("m_iValue"), "3");
  EXPECT_EQ(entity->m_iValueAtStart, 3);
  EXPECT_EQ(entity->m_ctPrecaches, 3);
}

TEST_F(Properties, OnceTimeRunsAChangeRestartsNothing) {
  entity->Initialize();
  run(1);
  es::set(*entity, property("m_iValue"), 2);
  EXPECT_EQ(entity->m_iValue, 2);
  EXPECT_EQ(entity->m_ctStarts, 1);
}

} // namespace
