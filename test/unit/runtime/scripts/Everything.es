// A property of every type.
205
uses "Probe";

enum Mood {
  0 MOOD_CALM "Calm",
  5 MOOD_ANGRY "Very angry",
};

enum Ability {
  0 CAN_SWIM "Swims",
  3 CAN_FLY "Flies",
  31 CAN_DIG "Digs",
};

class CEverything : CProbe {
name "Everything";
properties:
  1 enum Mood m_mood "Mood" 'M' COLOR(C_RED|0xFF) = MOOD_CALM features(EPROPF_HIDEINPERSPECTIVE),
  2 BOOL m_bool = FALSE,
  3 FLOAT m_float "Top speed" = 1.5f,
  4 COLOR m_colour = (C_GREEN|CT_OPAQUE),
  5 CTString m_string = "text",
  6 RANGE m_range = 2.0f,
  7 CEntityPointer m_pointer,
  8 CTFileName m_file = CTFILENAME("A\\b.c"),
  9 INDEX m_index = -3,
  10 ANIMATION m_animation = 1,
  11 ILLUMINATIONTYPE m_illumination = 2,
  12 FLOATaabbox3D m_box = FLOATaabbox3D(FLOAT3D(0, 0, 0), FLOAT3D(1, 1, 1)),
  13 ANGLE m_angle = 90.0f,
  14 FLOAT3D m_vector = FLOAT3D(1, 2, 3),
  15 ANGLE3D m_angles = ANGLE3D(4, 5, 6),
  16 FLOATplane3D m_plane = FLOATplane3D(FLOAT3D(0, 1, 0), 2),
  17 CModelObject m_model,
  18 CPlacement3D m_placement = CPlacement3D(FLOAT3D(1, 2, 3), ANGLE3D(4, 5, 6)),
  19 CAnimObject m_animObject,
  20 CTFileNameNoDep m_fileNoDep = "d.e",
  21 CSoundObject m_sound,
  22 CTStringTrans m_translated = "hello",
  23 FLOATquat3D m_quaternion = FLOATquat3D(1, 0, 0, 0),
  24 FLOATmatrix3D m_matrix = FLOATmatrix3D(0),
  25 flags Ability m_abilities "Abilities" = 0,
  26 CModelInstance m_instance,
  27 DOUBLE m_double = 0.1,
  28 INDEX64 m_index64 = -1,
  29 DOUBLE3D m_doubleVector = DOUBLE3D(1, 2, 3),
  30 DOUBLEplane3D m_doublePlane = DOUBLEplane3D(DOUBLE3D(0, 1, 0), 2),
  31 DOUBLEaabbox3D m_doubleBox = DOUBLEaabbox3D(DOUBLE3D(0, 0, 0), DOUBLE3D(1, 1, 1)),
  32 DOUBLEmatrix3D m_doubleMatrix = DOUBLEmatrix3D(0),
  33 DOUBLEquat3D m_doubleQuaternion = DOUBLEquat3D(1, 0, 0, 0),
  34 U64 m_unsigned64 = 1,
  35 TIME m_time = 0.25f,
  36 Loot m_loot = Loot(10),
  37 Secret m_secret = Secret(42),

procedures:
  Main() { jump CProbe::Main(); }
};
