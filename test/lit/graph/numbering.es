// The classic numbers, and those of the forms that only ecc has.
// RUN: ecc --dump=states %s | grep -E '^procedure|  state' | %exactly
300
event ELit {};
event EDim {};
class CLamp : CRationalEntity {
properties: 7 INDEX m_ct = 0,
procedures:
  Blink() {
    while (m_ct > 0) {
      if (m_ct == 1) {
        autowait(1.0f);
      } else if (m_ct == 2) {
        waitevent() ELit;
      }
      m_ct--;
    }
    return EDim();
  }
  Main() {
    do {
      autocall Blink() EDim;
    } while (m_ct < 0);
    jump New();
  }
  New() {
    for (;;) {
      switch (m_ct) {
      case 0: { autowait(1.0f); }
      }
      if (m_ct) return;
      else { autowait(2.0f); }
    }
  }
};
// CHECK: procedure Blink
// CHECK: state 0x012c0002 entry line 9 {{.*}}
// CHECK: state 0x012c0003 waiting line 12 {{.*}}
// CHECK: state 0x012c0004 after-wait line 12 {{.*}}
// CHECK: state 0x012c0005 waiting line 14 {{.*}}
// CHECK: state 0x012c0006 after-wait line 14 {{.*}}
// CHECK: state 0x012c0007 after-if line 13 {{.*}}
// CHECK: state 0x012c0008 after-if line 11 {{.*}}
// CHECK: state 0x012c0009 else line 13 {{.*}}
// CHECK: state 0x012c000a loop-top line 10 {{.*}}
// CHECK: state 0x012c000b after-loop line 10 {{.*}}
// CHECK: procedure Main
// CHECK: state 0x00000001 entry line 20 {{.*}}
// CHECK: state 0x012c000c waiting line 22 {{.*}}
// CHECK: state 0x012c000d after-wait line 22 {{.*}}
// CHECK: state 0x012c000e loop-top line 21 {{.*}}
// CHECK: state 0x012c000f after-loop line 21 {{.*}}
// CHECK: procedure New
// CHECK: state 0x012c0010 entry line 26 {{.*}}
// CHECK: state 0x012c0011 waiting line 29 {{.*}}
// CHECK: state 0x012c0012 after-wait line 29 {{.*}}
// CHECK: state 0x012c0013 after-switch line 28 {{.*}}
// CHECK: state 0x012c0014 waiting line 32 {{.*}}
// CHECK: state 0x012c0015 after-wait line 32 {{.*}}
// CHECK: state 0x012c0016 after-if line 31 {{.*}}
// CHECK: state 0x012c0017 else line 32 {{.*}}
// CHECK: state 0x012c0018 loop-top line 27 {{.*}}
// CHECK: state 0x012c0019 after-loop line 27 {{.*}}

// RUN: ecc --dump=tokens %s | FileCheck %s --check-prefix=TOKENS
// TOKENS: 3:1 number 300
// TOKENS-NEXT: 4:1 identifier event
// RUN: ecc --dump=syntax %s | FileCheck %s --check-prefix=SYNTAX
// SYNTAX: procedure Main
// SYNTAX-NEXT: do `m_ct < 0`
// SYNTAX-NEXT: block
// SYNTAX-NEXT: autocall Blink EDim
// RUN: ecc --dump=model %s | FileCheck %s --check-prefix=MODEL
// MODEL: event EDim 0x012c0001
// MODEL: property 0x00012c07 INDEX m_ct
