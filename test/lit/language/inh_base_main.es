// A derived Main that hands over to the Main of its base.
1082
%{
#include "StdH.h"
%}
uses "lib_base";
class CBaseMain : CBase {
name "Case";
thumbnail "";
properties:
components:
functions:
procedures:
  Main() {
    CPrintF("derived main\n");
    jump CBase::Main();
  }
};

// with: lib_base
// RUN: ecc check --target=native -I %S/Inputs %s 2>&1 | count 0
// RUN: %native --ticks=100 | %exactly
// RUN: not ecc check --target=se1 -I %S/Inputs %s 2>&1 | FileCheck %s --check-prefix=SE1 --implicit-check-not=error: --implicit-check-not=warning:
// SE1: inh_base_main.es:16:17: error: on se1 every 'Main' is state 1, so this enters the most derived 'Main' again; move the base's code to another procedure [-Wbase-main]
// CHECK: [0] derived main
// CHECK: [0] base step
