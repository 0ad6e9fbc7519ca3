3000
event EA {};
event EB {};
class CProgram : CRationalEntity {
properties:
  1 INDEX m_iBeat = 0,
procedures:
  int P0(int n) {
    n = (n * 7 + 1) % 101; CPrintF("m1 %d\n", n);
    if (n % 5 == 0) return n + 1;
    for (int i2 = 0; i2 < 3; i2++) {
      race {
        {
          if (n % 5 == 0) return n + 1;
          n = (n * 7 + 2) % 101; CPrintF("m2 %d\n", n);
        }
        {
          autowait(0.20f);
        }
        {
          defer { n = (n * 7 + 3) % 101; CPrintF("m3 %d\n", n); }
          if (n % 3 == 0) break;
          n = (n * 7 + 4) % 101; CPrintF("m4 %d\n", n);
        }
      }
      wait() { on (EBegin) : { call P2(n); } on (EB) : { n = (n * 7 + 5) % 101; CPrintF("m5 %d\n", n); resume; } on (EReturn) : { stop; } }
    }
    race {
      {
        wait() { on (EBegin) : { call P2(n); } on (EA) : { n = (n * 7 + 6) % 101; CPrintF("m6 %d\n", n); stop; } on (EReturn) : { stop; } }
        waituntil(m_iBeat % 3 == 0);
      }
      {
        sync {
          {
            race {
              {
                { int r = await P2(n); n = (n + r) % 101; }
                waituntil(m_iBeat % 3 == 0);
              }
              {
                wait(0.25f) { on (EB) : { n = (n * 7 + 7) % 101; CPrintF("m7 %d\n", n); stop; } on (ETimer) : { stop; } }
                wait() { on (EBegin) : { call P1(n); } on (EB) : { n = (n * 7 + 8) % 101; CPrintF("m8 %d\n", n); resume; } on (EReturn) : { stop; } }
                autowait(0.10f);
              }
            }
            wait(0.40f) { on (EA) : { n = (n * 7 + 9) % 101; CPrintF("m9 %d\n", n); stop; } on (ETimer) : { stop; } }
          }
          {
            autowait(0.20f);
            wait() { on (EBegin) : { call P2(n); } on (EB) : { n = (n * 7 + 10) % 101; CPrintF("m10 %d\n", n); resume; } on (EReturn) : { stop; } }
          }
        }
        wait(0.35f) { on (EA) : { n = (n * 7 + 11) % 101; CPrintF("m11 %d\n", n); stop; } on (ETimer) : { stop; } }
        waitevent() EA;
      }
    }
    return n;
  }
  int P1(int n) {
    { int r = await P3(n); n = (n + r) % 101; }
    sync {
      {
        autowait(0.15f);
        n = (n * 7 + 12) % 101; CPrintF("m12 %d\n", n);
        n = (n * 7 + 13) % 101; CPrintF("m13 %d\n", n);
      }
      {
        n = (n * 7 + 14) % 101; CPrintF("m14 %d\n", n);
        waituntil(m_iBeat % 3 == 0);
        autowait(0.05f);
        sync {
          {
            sync {
              {
                n = (n * 7 + 15) % 101; CPrintF("m15 %d\n", n);
              }
              {
                defer { n = (n * 7 + 16) % 101; CPrintF("m16 %d\n", n); }
                autowait(0.10f);
                n = (n * 7 + 17) % 101; CPrintF("m17 %d\n", n);
              }
            }
          }
          {
            defer { n = (n * 7 + 18) % 101; CPrintF("m18 %d\n", n); }
          }
        }
      }
    }
    return n;
  }
  int P2(int n) {
    race {
      {
        defer { n = (n * 7 + 19) % 101; CPrintF("m19 %d\n", n); }
        autowait(0.30f);
      }
      {
        n = (n * 7 + 20) % 101; CPrintF("m20 %d\n", n);
        { int r = await P3(n); n = (n + r) % 101; }
      }
    }
    defer { n = (n * 7 + 21) % 101; CPrintF("m21 %d\n", n); }
    defer { n = (n * 7 + 22) % 101; CPrintF("m22 %d\n", n); }
    return n;
  }
  int P3(int n) {
    for (int i2 = 0; i2 < 2; i2++) {
      defer { n = (n * 7 + 23) % 101; CPrintF("m23 %d\n", n); }
      n = (n * 7 + 24) % 101; CPrintF("m24 %d\n", n);
      for (int i3 = 0; i3 < 2; i3++) {
        branch {
          autowait(0.10f);
          wait(0.25f) { on (EA) : { n = (n * 7 + 25) % 101; CPrintF("m25 %d\n", n); pass; } on (ETimer) : { stop; } }
        }
        if (n % 5 == 0) return n + 1;
        waituntil(m_iBeat % 3 == 0);
      }
    }
    race {
      {
        race {
          {
            n = (n * 7 + 26) % 101; CPrintF("m26 %d\n", n);
            race {
              {
                n = (n * 7 + 27) % 101; CPrintF("m27 %d\n", n);
                wait(0.20f) { on (EB) : { n = (n * 7 + 28) % 101; CPrintF("m28 %d\n", n); resume; } on (ETimer) : { stop; } }
              }
              {
                n = (n * 7 + 29) % 101; CPrintF("m29 %d\n", n);
              }
              {
                waituntil(m_iBeat % 3 == 0);
                defer { n = (n * 7 + 30) % 101; CPrintF("m30 %d\n", n); }
              }
            }
          }
          {
            branch {
              autowait(0.10f);
            }
            sync {
              {
                autowait(0.25f);
                autowait(0.20f);
              }
              {
                wait(0.30f) { on (EB) : { n = (n * 7 + 31) % 101; CPrintF("m31 %d\n", n); resume; } on (ETimer) : { stop; } }
              }
            }
          }
        }
        autowait(0.05f);
        sync {
          {
            for (int i6 = 0; i6 < 3; i6++) {
              autowait(0.05f);
              n = (n * 7 + 32) % 101; CPrintF("m32 %d\n", n);
              autowait(0.10f);
            }
            wait(0.15f) { on (EA) : { n = (n * 7 + 33) % 101; CPrintF("m33 %d\n", n); resume; } on (ETimer) : { stop; } }
            autowait(0.30f);
          }
          {
            autowait(0.15f);
          }
        }
      }
      {
        if (n % 5 == 0) return n + 1;
        n = (n * 7 + 34) % 101; CPrintF("m34 %d\n", n);
        autowait(0.15f);
      }
    }
    defer { n = (n * 7 + 35) % 101; CPrintF("m35 %d\n", n); }
    defer { n = (n * 7 + 36) % 101; CPrintF("m36 %d\n", n); }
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
// CHECK: [1] m2 58
// CHECK: [1] m20 22
// CHECK: [1] m24 77
// CHECK: [1] m23 57
// CHECK: [1] m24 19
// CHECK: [1] m23 55
// CHECK: [1] m26 7
// CHECK: [1] m27 76
// CHECK: [1] m29 56
// CHECK: [1] m34 22
// CHECK: [3] m32 85
// CHECK: [4] m36 25
// CHECK: [4] m35 8
// CHECK: [4] m19 61
// CHECK: [4] m22 45
// CHECK: [4] m21 33
// CHECK: [4] m2 4
// CHECK: [4] m20 48
// CHECK: [4] m24 57
// CHECK: [8] m5 33
// CHECK: [10] m19 52
// CHECK: [10] m23 18
// CHECK: [10] m22 83
// CHECK: [10] m21 97
// CHECK: [10] m2 31
// CHECK: [10] m20 35
// CHECK: [10] m24 67
// CHECK: [15] m5 20
// CHECK: [16] m19 62
// CHECK: [16] m23 88
// CHECK: [16] m22 52
// CHECK: [16] m21 82
// CHECK: [16] m20 59
// CHECK: [16] m24 33
// CHECK: [16] m20 59
// CHECK: [16] m24 33
// CHECK: [18] m23 52
// CHECK: [18] m24 85
// CHECK: [18] m23 12
// CHECK: [18] m19 24
// CHECK: [18] m22 89
// CHECK: [18] m21 38
// CHECK: [18] m23 52
// CHECK: [18] m19 28
// CHECK: [18] result 20
