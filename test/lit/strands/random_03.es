3000
event EA {};
event EB {};
class CProgram : CRationalEntity {
properties:
  1 INDEX m_iBeat = 0,
procedures:
  int P0(int n) {
    wait() { on (EBegin) : { call P2(n); } on (EB) : { n = (n * 7 + 1) % 101; CPrintF("m1 %d\n", n); resume; } on (EReturn) : { stop; } }
    waituntil(m_iBeat % 3 == 0);
    wait(0.10f) { on (EA) : { n = (n * 7 + 2) % 101; CPrintF("m2 %d\n", n); pass; } on (ETimer) : { stop; } }
    return n;
  }
  int P1(int n) {
    autowait(0.15f);
    for (int i2 = 0; i2 < 2; i2++) {
      branch {
        n = (n * 7 + 3) % 101; CPrintF("m3 %d\n", n);
      }
      autowait(0.15f);
      autowait(0.10f);
    }
    return n;
  }
  int P2(int n) {
    wait() { on (EBegin) : { call P3(n); } on (EB) : { n = (n * 7 + 4) % 101; CPrintF("m4 %d\n", n); resume; } on (EReturn) : { stop; } }
    sync {
      {
        autowait(0.15f);
        waitevent() EB;
      }
      {
        wait(0.10f) { on (EB) : { n = (n * 7 + 5) % 101; CPrintF("m5 %d\n", n); resume; } on (ETimer) : { stop; } }
        n = (n * 7 + 6) % 101; CPrintF("m6 %d\n", n);
        wait(0.20f) { on (EB) : { n = (n * 7 + 7) % 101; CPrintF("m7 %d\n", n); stop; } on (ETimer) : { stop; } }
        sync {
          {
            n = (n * 7 + 8) % 101; CPrintF("m8 %d\n", n);
            race {
              {
                autowait(0.10f);
              }
              {
                { int r = await P3(n); n = (n + r) % 101; }
                autowait(0.20f);
                if (n % 5 == 0) return n + 1;
              }
              {
                defer { n = (n * 7 + 9) % 101; CPrintF("m9 %d\n", n); }
                autowait(0.10f);
                defer { n = (n * 7 + 10) % 101; CPrintF("m10 %d\n", n); }
              }
            }
            { int r = await P3(n); n = (n + r) % 101; }
          }
          {
            branch {
              waitevent() EA;
              waitevent() EB;
            }
          }
          {
            sync {
              {
                wait() { on (EBegin) : { call P3(n); } on (EB) : { n = (n * 7 + 11) % 101; CPrintF("m11 %d\n", n); stop; } on (EReturn) : { stop; } }
                n = (n * 7 + 12) % 101; CPrintF("m12 %d\n", n);
                n = (n * 7 + 13) % 101; CPrintF("m13 %d\n", n);
              }
              {
                waituntil(m_iBeat % 3 == 0);
              }
            }
          }
        }
      }
    }
    waitevent() EA;
    { int r = await P3(n); n = (n + r) % 101; }
    return n;
  }
  int P3(int n) {
    race {
      {
        waitevent() EB;
        sync {
          {
            waitevent() EA;
            branch {
              autowait(0.20f);
              n = (n * 7 + 14) % 101; CPrintF("m14 %d\n", n);
              n = (n * 7 + 15) % 101; CPrintF("m15 %d\n", n);
            }
          }
          {
            waitevent() EB;
          }
        }
        autowait(0.10f);
        defer { n = (n * 7 + 16) % 101; CPrintF("m16 %d\n", n); }
      }
      {
        n = (n * 7 + 17) % 101; CPrintF("m17 %d\n", n);
        n = (n * 7 + 18) % 101; CPrintF("m18 %d\n", n);
      }
      {
        autowait(0.20f);
        autowait(0.05f);
        sync {
          {
            waitevent() EB;
            race {
              {
                if (n % 5 == 0) return n + 1;
              }
              {
                n = (n * 7 + 19) % 101; CPrintF("m19 %d\n", n);
                n = (n * 7 + 20) % 101; CPrintF("m20 %d\n", n);
                autowait(0.25f);
              }
              {
                if (n % 5 == 0) return n + 1;
                defer { n = (n * 7 + 21) % 101; CPrintF("m21 %d\n", n); }
                autowait(0.15f);
              }
            }
            if (n % 5 == 0) return n + 1;
          }
          {
            defer { n = (n * 7 + 22) % 101; CPrintF("m22 %d\n", n); }
            race {
              {
                defer { n = (n * 7 + 23) % 101; CPrintF("m23 %d\n", n); }
                waituntil(m_iBeat % 3 == 0);
                n = (n * 7 + 24) % 101; CPrintF("m24 %d\n", n);
              }
              {
                defer { n = (n * 7 + 25) % 101; CPrintF("m25 %d\n", n); }
                wait(0.40f) { on (EA) : { n = (n * 7 + 26) % 101; CPrintF("m26 %d\n", n); resume; } on (ETimer) : { stop; } }
                waituntil(m_iBeat % 3 == 0);
              }
            }
          }
          {
            defer { n = (n * 7 + 27) % 101; CPrintF("m27 %d\n", n); }
          }
        }
        n = (n * 7 + 28) % 101; CPrintF("m28 %d\n", n);
      }
    }
    n = (n * 7 + 29) % 101; CPrintF("m29 %d\n", n);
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
// CHECK: [1] m17 24
// CHECK: [1] m18 85
// CHECK: [1] m29 18
// CHECK: [3] m6 13
// CHECK: [7] m8 99
// CHECK: [7] m17 3
// CHECK: [7] m18 39
// CHECK: [7] m29 100
// CHECK: [7] m17 97
// CHECK: [7] m18 91
// CHECK: [7] m29 60
// CHECK: [7] m12 92
// CHECK: [7] m13 51
// CHECK: [9] m9 63
// CHECK: [9] m17 54
// CHECK: [9] m18 93
// CHECK: [9] m29 74
// CHECK: [15] m1 8
// CHECK: [18] m17 67
// CHECK: [18] m18 83
// CHECK: [18] m29 4
// CHECK: [20] result 8
