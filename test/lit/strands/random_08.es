3000
event EA {};
event EB {};
class CProgram : CRationalEntity {
properties:
  1 INDEX m_iBeat = 0,
procedures:
  int P0(int n) {
    sync {
      {
        n = (n * 7 + 1) % 101; CPrintF("m1 %d\n", n);
        wait() { on (EBegin) : { call P2(n); } on (EB) : { n = (n * 7 + 2) % 101; CPrintF("m2 %d\n", n); resume; } on (EReturn) : { stop; } }
      }
      {
        autowait(0.20f);
        waituntil(m_iBeat % 3 == 0);
        wait() { on (EBegin) : { call P1(n); } on (EB) : { n = (n * 7 + 3) % 101; CPrintF("m3 %d\n", n); stop; } on (EReturn) : { stop; } }
      }
    }
    n = (n * 7 + 4) % 101; CPrintF("m4 %d\n", n);
    defer { n = (n * 7 + 5) % 101; CPrintF("m5 %d\n", n); }
    return n;
  }
  int P1(int n) {
    autowait(0.20f);
    wait(0.15f) { on (EA) : { n = (n * 7 + 6) % 101; CPrintF("m6 %d\n", n); pass; } on (ETimer) : { stop; } }
    return n;
  }
  int P2(int n) {
    branch {
      { int r = await P3(n); n = (n + r) % 101; }
      wait() { on (EBegin) : { call P3(n); } on (EA) : { n = (n * 7 + 7) % 101; CPrintF("m7 %d\n", n); stop; } on (EReturn) : { stop; } }
      sync {
        {
          for (int i5 = 0; i5 < 3; i5++) {
            waituntil(m_iBeat % 3 == 0);
          }
          race {
            {
              { int r = await P3(n); n = (n + r) % 101; }
            }
            {
              n = (n * 7 + 8) % 101; CPrintF("m8 %d\n", n);
            }
          }
        }
        {
          sync {
            {
              defer { n = (n * 7 + 9) % 101; CPrintF("m9 %d\n", n); }
              wait(0.25f) { on (EB) : { n = (n * 7 + 10) % 101; CPrintF("m10 %d\n", n); stop; } on (ETimer) : { stop; } }
              wait() { on (EBegin) : { call P3(n); } on (EA) : { n = (n * 7 + 11) % 101; CPrintF("m11 %d\n", n); resume; } on (EReturn) : { stop; } }
            }
            {
              waitevent() EA;
            }
          }
          n = (n * 7 + 12) % 101; CPrintF("m12 %d\n", n);
        }
      }
      defer { n = (n * 7 + 13) % 101; CPrintF("m13 %d\n", n); }
    }
    sync {
      {
        for (int i4 = 0; i4 < 3; i4++) {
          sync {
            {
              wait() { on (EBegin) : { call P3(n); } on (EB) : { n = (n * 7 + 14) % 101; CPrintF("m14 %d\n", n); resume; } on (EReturn) : { stop; } }
            }
            {
              autowait(0.10f);
              n = (n * 7 + 15) % 101; CPrintF("m15 %d\n", n);
            }
            {
              if (n % 3 == 0) break;
              wait() { on (EBegin) : { call P3(n); } on (EA) : { n = (n * 7 + 16) % 101; CPrintF("m16 %d\n", n); stop; } on (EReturn) : { stop; } }
            }
          }
          race {
            {
              n = (n * 7 + 17) % 101; CPrintF("m17 %d\n", n);
              n = (n * 7 + 18) % 101; CPrintF("m18 %d\n", n);
            }
            {
              if (n % 3 == 1) continue;
              n = (n * 7 + 19) % 101; CPrintF("m19 %d\n", n);
            }
            {
              if (n % 3 == 1) continue;
            }
          }
        }
        defer { n = (n * 7 + 20) % 101; CPrintF("m20 %d\n", n); }
        sync {
          {
            defer { n = (n * 7 + 21) % 101; CPrintF("m21 %d\n", n); }
            n = (n * 7 + 22) % 101; CPrintF("m22 %d\n", n);
          }
          {
            n = (n * 7 + 23) % 101; CPrintF("m23 %d\n", n);
          }
        }
        n = (n * 7 + 24) % 101; CPrintF("m24 %d\n", n);
      }
      {
        autowait(0.25f);
        autowait(0.05f);
      }
    }
    return n;
  }
  int P3(int n) {
    defer { n = (n * 7 + 25) % 101; CPrintF("m25 %d\n", n); }
    autowait(0.05f);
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
// CHECK: [2] m25 81
// CHECK: [2] m25 81
// CHECK: [2] m25 81
// CHECK: [3] m25 36
// CHECK: [3] m8 19
// CHECK: [3] m25 36
// CHECK: [3] m15 47
// CHECK: [3] m17 43
// CHECK: [3] m18 16
// CHECK: [4] m25 36
// CHECK: [4] m25 36
// CHECK: [5] m15 26
// CHECK: [5] m17 98
// CHECK: [5] m18 98
// CHECK: [6] m25 4
// CHECK: [6] m25 4
// CHECK: [7] m15 95
// CHECK: [7] m17 76
// CHECK: [7] m18 45
// CHECK: [7] m22 34
// CHECK: [7] m21 57
// CHECK: [7] m23 18
// CHECK: [7] m24 49
// CHECK: [7] m20 60
// CHECK: [7] m9 25
// CHECK: [22] m3 59
// CHECK: [22] m4 13
// CHECK: [22] m5 96
// CHECK: [22] result 13
