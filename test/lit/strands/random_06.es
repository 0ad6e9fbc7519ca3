3000
event EA {};
event EB {};
class CProgram : CRationalEntity {
properties:
  1 INDEX m_iBeat = 0,
procedures:
  int P0(int n) {
    if (n % 5 == 0) return n + 1;
    branch {
      n = (n * 7 + 1) % 101; CPrintF("m1 %d\n", n);
      waituntil(m_iBeat % 3 == 0);
    }
    sync {
      {
        autowait(0.15f);
        autowait(0.10f);
        autowait(0.30f);
      }
      {
        if (n % 5 == 0) return n + 1;
        autowait(0.20f);
        for (int i4 = 0; i4 < 3; i4++) {
          wait() { on (EBegin) : { call P3(n); } on (EA) : { n = (n * 7 + 2) % 101; CPrintF("m2 %d\n", n); resume; } on (EReturn) : { stop; } }
          sync {
            {
              waitevent() EA;
              wait(0.40f) { on (EA) : { n = (n * 7 + 3) % 101; CPrintF("m3 %d\n", n); pass; } on (ETimer) : { stop; } }
              autowait(0.30f);
            }
            {
              wait() { on (EBegin) : { call P3(n); } on (EB) : { n = (n * 7 + 4) % 101; CPrintF("m4 %d\n", n); stop; } on (EReturn) : { stop; } }
              autowait(0.25f);
            }
            {
              if (n % 3 == 0) break;
              waituntil(m_iBeat % 3 == 0);
            }
          }
        }
      }
      {
        waitevent() EA;
        autowait(0.25f);
        race {
          {
            branch {
              waitevent() EA;
            }
            defer { n = (n * 7 + 5) % 101; CPrintF("m5 %d\n", n); }
          }
          {
            for (int i6 = 0; i6 < 2; i6++) {
              if (n % 5 == 0) return n + 1;
              { int r = await P3(n); n = (n + r) % 101; }
            }
          }
          {
            autowait(0.30f);
            n = (n * 7 + 6) % 101; CPrintF("m6 %d\n", n);
            n = (n * 7 + 7) % 101; CPrintF("m7 %d\n", n);
          }
        }
        n = (n * 7 + 8) % 101; CPrintF("m8 %d\n", n);
      }
    }
    if (n % 5 == 0) return n + 1;
    return n;
  }
  int P1(int n) {
    waituntil(m_iBeat % 3 == 0);
    waitevent() EA;
    race {
      {
        waituntil(m_iBeat % 3 == 0);
        n = (n * 7 + 9) % 101; CPrintF("m9 %d\n", n);
        autowait(0.05f);
      }
      {
        autowait(0.20f);
        for (int i4 = 0; i4 < 3; i4++) {
          defer { n = (n * 7 + 10) % 101; CPrintF("m10 %d\n", n); }
        }
        n = (n * 7 + 11) % 101; CPrintF("m11 %d\n", n);
      }
      {
        defer { n = (n * 7 + 12) % 101; CPrintF("m12 %d\n", n); }
        defer { n = (n * 7 + 13) % 101; CPrintF("m13 %d\n", n); }
        autowait(0.15f);
      }
    }
    autowait(0.30f);
    return n;
  }
  int P2(int n) {
    defer { n = (n * 7 + 14) % 101; CPrintF("m14 %d\n", n); }
    for (int i2 = 0; i2 < 3; i2++) {
      autowait(0.20f);
      for (int i3 = 0; i3 < 3; i3++) {
        sync {
          {
            autowait(0.10f);
            n = (n * 7 + 15) % 101; CPrintF("m15 %d\n", n);
            { int r = await P3(n); n = (n + r) % 101; }
          }
          {
            if (n % 3 == 0) break;
          }
        }
      }
      if (n % 3 == 0) break;
    }
    if (n % 5 == 0) return n + 1;
    n = (n * 7 + 16) % 101; CPrintF("m16 %d\n", n);
    return n;
  }
  int P3(int n) {
    wait(0.35f) { on (EB) : { n = (n * 7 + 17) % 101; CPrintF("m17 %d\n", n); pass; } on (ETimer) : { stop; } }
    sync {
      {
        defer { n = (n * 7 + 18) % 101; CPrintF("m18 %d\n", n); }
        waitevent() EA;
      }
      {
        n = (n * 7 + 19) % 101; CPrintF("m19 %d\n", n);
        defer { n = (n * 7 + 20) % 101; CPrintF("m20 %d\n", n); }
        n = (n * 7 + 21) % 101; CPrintF("m21 %d\n", n);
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
// CHECK: [1] m1 8
// CHECK: [8] m17 73
// CHECK: [9] m5 61
// CHECK: [9] m8 31
// CHECK: [11] m2 17
// CHECK: [12] m19 25
// CHECK: [12] m21 95
// CHECK: [12] m20 79
// CHECK: [18] m18 66
// CHECK: [22] m17 35
// CHECK: [22] m4 22
// CHECK: [32] m3 56
// CHECK: [39] m2 91
// CHECK: [43] m17 5
// CHECK: [46] m19 54
// CHECK: [46] m21 96
// CHECK: [46] m20 86
// CHECK: [46] m18 14
// CHECK: [50] m17 48
// CHECK: [50] m4 35
// CHECK: [60] m3 46
// CHECK: [67] m2 21
// CHECK: [71] m17 36
// CHECK: [74] m19 69
// CHECK: [74] m21 100
// CHECK: [74] m20 13
// CHECK: [74] m18 8
// CHECK: [74] result 21
