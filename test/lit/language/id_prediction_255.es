// Property 255 in a predictable class.
1091
%{
#include "StdH.h"
%}
class CPrediction255 : CRationalEntity {
name "Case";
thumbnail "";
features "CanBePredictable";
properties:
  255 INDEX m_i = 0,
components:
functions:
procedures:
  Main() {
    CPrintF("ok\n");
    return;
  }
};

// RUN: not ecc check --target=native %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// RUN: not ecc check --target=se1 %s 2>&1 | FileCheck %s --check-prefix=DIAG --implicit-check-not=error: --implicit-check-not=warning:
// DIAG: id_prediction_255.es:11:3: error: property id 255 is taken by m_penPrediction [-Wduplicate-id]
