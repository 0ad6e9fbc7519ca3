3000
event EA {};
event EB {};
class CProgram : CRationalEntity {
properties:
  1 INDEX m_iBeat = 0,
procedures:
  int P0(int n) {
    waitevent() EB;
    for (int i2 = 0; i2 < 2; i2++) {
      defer { n = (n * 7 + 1) % 101; CPrintF("m1 %d\n", n); }
      branch {
        autowait(0.05f);
      }
      if (n % 3 == 0) break;
    }
    race {
      {
        sync {
          {
            defer { n = (n * 7 + 2) % 101; CPrintF("m2 %d\n", n); }
            n = (n * 7 + 3) % 101; CPrintF("m3 %d\n", n);
            defer { n = (n * 7 + 4) % 101; CPrintF("m4 %d\n", n); }
          }
          {
            waitevent() EA;
            { int r = await P1(n); n = (n + r) % 101; }
          }
        }
        n = (n * 7 + 5) % 101; CPrintF("m5 %d\n", n);
        autowait(0.25f);
      }
      {
        race {
          {
            n = (n * 7 + 6) % 101; CPrintF("m6 %d\n", n);
          }
          {
            defer { n = (n * 7 + 7) % 101; CPrintF("m7 %d\n", n); }
          }
        }
        defer { n = (n * 7 + 8) % 101; CPrintF("m8 %d\n", n); }
        autowait(0.10f);
        waituntil(m_iBeat % 3 == 0);
      }
    }
    wait(0.15f) { on (EA) : { n = (n * 7 + 9) % 101; CPrintF("m9 %d\n", n); resume; } on (ETimer) : { stop; } }
    return n;
  }
  int P1(int n) {
    defer { n = (n * 7 + 10) % 101; CPrintF("m10 %d\n", n); }
    { int r = await P3(n); n = (n + r) % 101; }
    n = (n * 7 + 11) % 101; CPrintF("m11 %d\n", n);
    if (n % 5 == 0) return n + 1;
    return n;
  }
  int P2(int n) {
    autowait(0.10f);
    waitevent() EA;
    wait(0.20f) { on (EA) : { n = (n * 7 + 12) % 101; CPrintF("m12 %d\n", n); stop; } on (ETimer) : { stop; } }
    return n;
  }
  int P3(int n) {
    branch {
      n = (n * 7 + 13) % 101; CPrintF("m13 %d\n", n);
      waituntil(m_iBeat % 3 == 0);
      race {
        {
          wait(0.15f) { on (EB) : { n = (n * 7 + 14) % 101; CPrintF("m14 %d\n", n); pass; } on (ETimer) : { stop; } }
          autowait(0.05f);
        }
        {
          n = (n * 7 + 15) % 101; CPrintF("m15 %d\n", n);
          race {
            {
              waitevent() EB;
            }
            {
              defer { n = (n * 7 + 16) % 101; CPrintF("m16 %d\n", n); }
              waituntil(m_iBeat % 3 == 0);
            }
            {
              defer { n = (n * 7 + 17) % 101; CPrintF("m17 %d\n", n); }
            }
          }
        }
        {
          autowait(0.25f);
        }
      }
    }
    defer { n = (n * 7 + 18) % 101; CPrintF("m18 %d\n", n); }
    autowait(0.10f);
    sync {
      {
        if (n % 5 == 0) return n + 1;
        branch {
          sync {
            {
              autowait(0.15f);
              n = (n * 7 + 19) % 101; CPrintF("m19 %d\n", n);
              defer { n = (n * 7 + 20) % 101; CPrintF("m20 %d\n", n); }
            }
            {
              autowait(0.15f);
            }
          }
          for (int i5 = 0; i5 < 3; i5++) {
            autowait(0.15f);
          }
        }
        for (int i4 = 0; i4 < 2; i4++) {
          wait(0.20f) { on (EA) : { n = (n * 7 + 21) % 101; CPrintF("m21 %d\n", n); resume; } on (ETimer) : { stop; } }
          autowait(0.30f);
        }
        waituntil(m_iBeat % 3 == 0);
      }
      {
        autowait(0.30f);
        n = (n * 7 + 22) % 101; CPrintF("m22 %d\n", n);
        n = (n * 7 + 23) % 101; CPrintF("m23 %d\n", n);
      }
      {
        for (int i4 = 0; i4 < 3; i4++) {
          defer { n = (n * 7 + 24) % 101; CPrintF("m24 %d\n", n); }
        }
        if (n % 5 == 0) return n + 1;
        waitevent() EB;
        race {
          {
            n = (n * 7 + 25) % 101; CPrintF("m25 %d\n", n);
          }
          {
            wait(0.40f) { on (EA) : { n = (n * 7 + 26) % 101; CPrintF("m26 %d\n", n); resume; } on (ETimer) : { stop; } }
            autowait(0.30f);
          }
        }
      }
    }
    return n;
  }
  void Main() {
    autowait(0.05f);
    branch { while (true) { autowait(0.15f); m_iBeat++; SendEvent(EA()); autowait(0.2f); SendEvent(EB()); } }
    int result = await P0(1);
    CPrintF("result %d\n", result);
  }
};

// RUN: %native --ticks=400 | %exactly
// CHECK: [8] m1 8
// CHECK: [8] m1 57
// CHECK: [8] m3 99
// CHECK: [8] m4 91
// CHECK: [8] m2 33
// CHECK: [8] m6 35
// CHECK: [11] m13 56
// CHECK: [13] m24 12
// CHECK: [13] m24 7
// CHECK: [13] m24 73
// CHECK: [15] m25 31
// CHECK: [16] m19 34
// CHECK: [16] m20 56
// CHECK: [18] m15 3
// CHECK: [18] m16 37
// CHECK: [18] m8 51
// CHECK: [18] m18 75
// CHECK: [18] m10 53
// CHECK: [18] m9 63
// CHECK: [21] result 63
