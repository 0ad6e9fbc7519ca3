// A feature whose required property is missing.
1105
%{
#include "StdH.h"
%}
class CFeatureMember : CRationalEntity {
name "Case";
thumbnail "";
features "HasName";
properties:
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
// DIAG: dcl_feature_member.es:9:10: error: feature "HasName" needs a property 'm_strName' [-Wfeature-needs-member]
