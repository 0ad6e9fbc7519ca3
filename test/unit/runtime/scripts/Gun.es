// An entity with a component of every kind.
207
uses "Weapon";

%{
void CGun_OnInitClass() { CPrintF("gun loaded;"); }
void CGun_OnEndClass() { CPrintF("gun unloaded;"); }
%}

class CGun : CWeapon {
name "Gun";
features "ImplementsOnInitClass", "ImplementsOnEndClass";
properties:
  1 BOOL m_bPrecaches = FALSE,
  2 CSoundObject m_soShot,

components:
  1 model MODEL_GUN "Models\\Gun.mdl",
  2 texture TEXTURE_STEEL "Textures\\Steel.tex",
  3 sound SOUND_SHOT "Sounds\\Shot.wav",
  4 class CLASS_BULLET "Classes\\Bullet.ecl",

functions:
  void Precache(void) {
    if (m_bPrecaches) {
      PrecacheModel(MODEL_GUN);
      PrecacheTexture(TEXTURE_STEEL);
      PrecacheSound(SOUND_SHOT);
      PrecacheClass(CLASS_BULLET, 9);
    }
  }
  void Show(void) {
    SetModel(MODEL_GUN);
    SetModelMainTexture(TEXTURE_STEEL);
  }
  void ShowWrongKind(void) { SetModel(SOUND_SHOT); }
  CEntity *Fire(void) {
    PlaySound(m_soShot, SOUND_SHOT, SOF_3D);
    return CreateEntity(GetPlacement(), CLASS_BULLET);
  }

procedures:
  Main() {
    InitAsModel();
    return;
  }
};
