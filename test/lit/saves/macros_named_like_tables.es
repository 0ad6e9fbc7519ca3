// RUN: %native | %exactly
// The generated tables name their members, and a script's macros may have those names.
// CHECK: [0] 1 2 3
// CHECK: [1] 7
1
%{
#define label 1
#define kind 2
#define place 3
#define transient 7
%}

class CPlain : CRationalEntity {
properties:
  [[was("m_iOld")]] 1 INDEX m_iCount "Count" = transient,
procedures:
  Main() {
    CPrintF("%d %d %d\n", label, kind, place);
    autowait(0.05f);
    CPrintF("%d\n", m_iCount + kind - 2);
    return;
  }
};
