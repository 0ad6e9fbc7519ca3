1013
%{
#include "StdH.h"
%}
// Initialize, End, Reinitialize, and the two kinds of copy.
// with: subject

uses "subject";

class CLifecycle : CRationalEntity {
name      "Lifecycle";
thumbnail "";
properties:
  1 CEntityPointer m_pen,
components:
  1 class CLASS_SUBJECT "Classes\\subject.ecl",
functions:
procedures:
  Main() {
    InitAsVoid();
    autowait(0.05f);
    CPrintF("create, ping before Initialize\n");
    m_pen = CreateEntity(GetPlacement(), CLASS_SUBJECT);
    m_pen->SendEvent(EPing());
    autowait(0.05f);
    CPrintF("Initialize\n");
    m_pen->Initialize();
    autowait(0.05f);
    CPrintF("End, then ping\n");
    m_pen->End();
    m_pen->SendEvent(EPing());
    autowait(0.3f);
    CPrintF("ping, then Reinitialize\n");
    m_pen->SendEvent(EPing());
    m_pen->Reinitialize();
    ((CSubject &) *m_pen).SetHealth(42.0f);
    ((CSubject &) *m_pen).m_penFriend = this;
    autowait(0.1f);
    CPrintF("exact copy\n");
    CreateEntity(GetPlacement(), CLASS_SUBJECT)->Copy(*m_pen, 0);
    CPrintF("restarting copy\n");
    GetWorld()->CopyEntityInWorld(*m_pen, GetPlacement());
    return;
  }
};

// RUN: %native --ticks=30 | diff %S/lifecycle.expected -
