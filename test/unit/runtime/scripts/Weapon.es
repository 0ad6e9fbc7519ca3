// An abstract base with a component of its own.
206

class CWeapon : CRationalEntity {
name "Weapon";
features "AbstractBaseClass";
components:
  1 sound SOUND_CLICK "Sounds\\Click.wav",

functions:
  void Click(CSoundObject &channel) { PlaySound(channel, SOUND_CLICK, SOF_NONE); }

procedures:
  Main() { return; }
};
