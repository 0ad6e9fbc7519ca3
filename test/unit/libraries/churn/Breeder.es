962
%{
#include "weather.h"
%}
uses "Gambling";
uses "Pawn";

// A player whose buttons make and destroy entities, give them traits and start a system.
class CBreeder : CPlayerEntity {
properties:
  1 INDEX m_iFound = 0,
components:
  1 class CLASS_PAWN "Classes\\Pawn.ecl",
functions:
  void ApplyAction(const CPlayerAction &pa, FLOAT) {
    const ULONG ulButtons = pa.pa_ulButtons;
    CEntity *pen = GetWorld()->EntityFromID(1 + ulButtons / 16 % 200);
    m_iFound = m_iFound * 3 % 1009 + (pen != NULL);
    const BOOL bIsPawn = pen != NULL && &pen->GetClass() == &CPawn::es_class;
    if (ulButtons % 4 == 1) {
      CEntity *penNew = CreateEntity(GetPlacement(), CLASS_PAWN);
      penNew->Initialize();
      if (ulButtons & 4) { penNew->AddTrait<Gambling>(); }
    }
    if (ulButtons % 4 == 2 && bIsPawn) { pen->AddTrait<Gambling>(); }
    if (ulButtons & 8 && bIsPawn) { pen->Destroy(); }
    // Not before a peer has joined, which could not make a system that it has never used.
    if (ulButtons % 251 == 0 && ulButtons != 0 && _pTimer->CurrentTick() > 1) { es::use_system<Weather>(*GetWorld()); }
  }
procedures:
  Main() { return; }
};
