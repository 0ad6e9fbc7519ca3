800
// A later edition of door.es: Armoured is renamed, Breakable is gone, and the class has taken on Nosy.
// with: Shielded Nosy
// flags: -Wno-handler-falls-off
uses "Shielded";
uses "Nosy";

class CDoor : CRationalEntity {
traits Shielded, Nosy;
properties:
  1 INDEX inputs = 1,
  2 INDEX outputs = 1,
procedures:
  Main() {
    wait(0.1f) {
      on (EBegin) : { resume; }
      on (EDamage) : { resume; }
      on (ETimer) : { stop; }
    }
    CPrintF("shield %g, charges %d\n", GetTrait<Shielded>()->m_fShield, GetTrait<Shielded>()->m_iCharges);
    autowait(0.1f);
    waitevent() ETouch;
    return;
  }
};

// RUN: '%build/test/native_programs' '%S/door.es' --ticks=1 --save=%t
// RUN: %native --ticks=1 --load=%t 2>&1 | %exactly
// CHECK: note: Breakable of CDoor is a trait that the class no longer has, and its saved values were skipped
// CHECK: note: Shielded::m_fShield has another type now, and was converted
// CHECK: note: Shielded::m_iCharges is not in the save, and has its default
// CHECK: note: Nosy of CDoor is a trait that is not in the save, and has its defaults
// CHECK: [2] nosy sees ETimer
// CHECK: [2] shield 6, charges 3

// RUN: cd %S/Inputs && ecc schema -o %t.json ../door.es Armoured.es Breakable.es Nosy.es
// RUN: FileCheck %s --check-prefix=SCHEMA < %t.json
// SCHEMA: "name": "CDoor"
// SCHEMA: "traits": [
// SCHEMA-NEXT: {
// SCHEMA-NEXT: "name": "Breakable"
// SCHEMA: "value": "30.0f"
// SCHEMA: "file": "Breakable.es"
// SCHEMA: "outputs": ["OnBreak"]

// RUN: not ecc compat %t.json %s Shielded.es Nosy.es 2>&1 | FileCheck %s --check-prefix=GONE
// GONE: error: the trait Breakable is gone
// RUN: sed 's/uses "Armoured";//; s/requires Armoured;//; s/1 FLOAT m_fHealth/1 INDEX m_fHealth/' Breakable.es > %t.Breakable.es
// RUN: ecc compat %t.json %s Shielded.es Nosy.es %t.Breakable.es 2>&1 | FileCheck %s --check-prefix=DROPPED
// DROPPED: warning: CDoor no longer has the trait Breakable
// DROPPED: warning: Breakable::m_fHealth was FLOAT and is INDEX
