702
// RUN: not ecc check %s 2>&1 | FileCheck %s --implicit-check-not=error:
// CHECK-DAG: :[[@LINE+1]]:9: error: 'transient' is for properties [unknown-attribute]
event [[transient]] EFirst {};
// CHECK-DAG: :[[@LINE+1]]:13: error: in a save, 'EFirst' could mean this event or another [duplicate-name]
event [[was("EFirst")]] ESecond {};

// CHECK-DAG: :[[@LINE+1]]:9: error: 'was' takes former names in quotes: was("OldName")
class [[was(COld)]] CNew : CRationalEntity {
properties:
  // CHECK-DAG: :[[@LINE+1]]:5: error: unknown attribute 'transeint'; did you mean 'transient'?
  [[transeint]] 1 INDEX m_iA = 0,
  // CHECK-DAG: :[[@LINE+1]]:5: error: 'transient' takes no arguments
  [[transient(1)]] 2 INDEX m_iB = 0,
  [[was("m_iOld")]] 3 INDEX m_iC = 0,
  // CHECK-DAG: :[[@LINE+1]]:9: error: in a save, 'm_iOld' could mean this property or another
  [[was("m_iOld")]] 4 INDEX m_iD = 0,
  // CHECK-DAG: :[[@LINE+1]]:5: error: 'restartable' is for classes and procedures
  [[restartable]] 5 INDEX m_iE = 0,
  // CHECK-DAG: :[[@LINE+1]]:5: error: unknown attribute 'netwroked'; did you mean 'networked'?
  [[netwroked]] 6 INDEX m_iF = 0,
  // CHECK-DAG: :[[@LINE+1]]:5: error: 'networked' takes no arguments
  [[networked(2)]] 7 INDEX m_iG = 0,
procedures:
  // CHECK-DAG: :[[@LINE+1]]:5: error: 'networked' is for properties
  [[networked]] Idle() { return; }
  // CHECK-DAG: :[[@LINE+1]]:5: error: 'was' takes former names in quotes
  [[was("CBase::Start")]] Main() {
    // CHECK-DAG: :[[@LINE+1]]:5: error: inside a procedure, 'was' must stand directly before a wait or a declaration
    [[was("call")]] Destroy();
    // CHECK-DAG: :[[@LINE+1]]:12: error: 'was' takes former names in quotes
    for ([[was(j)]] INDEX i = 0; i < 2; i++) {}
    first: autowait(1.0f);
    // CHECK-DAG: :[[@LINE+1]]:11: error: in a save, 'first' could mean this wait or another
    [[was("first")]] autowait(1.0f);
    // CHECK-DAG: :[[@LINE+1]]:5: error: inside a procedure, 'was' must stand directly before a wait
    [[was("loop")]] while (TRUE) { autowait(1.0f); }
  }
};
