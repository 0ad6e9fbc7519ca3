3000
event EA {};
event EB {};
class CProgram : CRationalEntity {
properties:
  1 INDEX m_iBeat = 0,
procedures:
  int P0(int n) {
    if (n % 5 == 0) return n + 1;
    wait() { on (EBegin) : { call P1(n); } on (EB) : { n = (n * 7 + 1) % 101; CPrintF("m1 %d\n", n); resume; } on (EReturn) : { stop; } }
    return n;
  }
  int P1(int n) {
    n = (n * 7 + 2) % 101; CPrintF("m2 %d\n", n);
    branch {
      waitevent() EA;
      race {
        {
          branch {
            autowait(0.25f);
            autowait(0.25f);
            autowait(0.20f);
          }
          n = (n * 7 + 3) % 101; CPrintF("m3 %d\n", n);
          defer { n = (n * 7 + 4) % 101; CPrintF("m4 %d\n", n); }
        }
        {
          autowait(0.05f);
          race {
            {
              wait() { on (EBegin) : { call P3(n); } on (EB) : { n = (n * 7 + 5) % 101; CPrintF("m5 %d\n", n); stop; } on (EReturn) : { stop; } }
              waituntil(m_iBeat % 3 == 0);
            }
            {
              n = (n * 7 + 6) % 101; CPrintF("m6 %d\n", n);
              wait(0.25f) { on (EA) : { n = (n * 7 + 7) % 101; CPrintF("m7 %d\n", n); stop; } on (ETimer) : { stop; } }
              wait() { on (EBegin) : { call P2(n); } on (EB) : { n = (n * 7 + 8) % 101; CPrintF("m8 %d\n", n); stop; } on (EReturn) : { stop; } }
            }
            {
              defer { n = (n * 7 + 9) % 101; CPrintF("m9 %d\n", n); }
            }
          }
          defer { n = (n * 7 + 10) % 101; CPrintF("m10 %d\n", n); }
        }
      }
      wait(0.20f) { on (EB) : { n = (n * 7 + 11) % 101; CPrintF("m11 %d\n", n); stop; } on (ETimer) : { stop; } }
      sync {
        {
          waitevent() EA;
          branch {
            n = (n * 7 + 12) % 101; CPrintF("m12 %d\n", n);
          }
        }
        {
          n = (n * 7 + 13) % 101; CPrintF("m13 %d\n", n);
        }
        {
          n = (n * 7 + 14) % 101; CPrintF("m14 %d\n", n);
          n = (n * 7 + 15) % 101; CPrintF("m15 %d\n", n);
        }
      }
    }
    sync {
      {
        n = (n * 7 + 16) % 101; CPrintF("m16 %d\n", n);
        wait() { on (EBegin) : { call P3(n); } on (EA) : { n = (n * 7 + 17) % 101; CPrintF("m17 %d\n", n); stop; } on (EReturn) : { stop; } }
        defer { n = (n * 7 + 18) % 101; CPrintF("m18 %d\n", n); }
        wait() { on (EBegin) : { call P3(n); } on (EB) : { n = (n * 7 + 19) % 101; CPrintF("m19 %d\n", n); resume; } on (EReturn) : { stop; } }
      }
      {
        race {
          {
            autowait(0.30f);
          }
          {
            race {
              {
                n = (n * 7 + 20) % 101; CPrintF("m20 %d\n", n);
                wait(0.30f) { on (EA) : { n = (n * 7 + 21) % 101; CPrintF("m21 %d\n", n); stop; } on (ETimer) : { stop; } }
                autowait(0.10f);
              }
              {
                autowait(0.25f);
                waituntil(m_iBeat % 3 == 0);
              }
              {
                wait(0.15f) { on (EB) : { n = (n * 7 + 22) % 101; CPrintF("m22 %d\n", n); pass; } on (ETimer) : { stop; } }
              }
            }
            autowait(0.25f);
          }
          {
            autowait(0.10f);
            branch {
              wait() { on (EBegin) : { call P3(n); } on (EA) : { n = (n * 7 + 23) % 101; CPrintF("m23 %d\n", n); stop; } on (EReturn) : { stop; } }
              wait() { on (EBegin) : { call P3(n); } on (EA) : { n = (n * 7 + 24) % 101; CPrintF("m24 %d\n", n); stop; } on (EReturn) : { stop; } }
            }
            autowait(0.25f);
          }
        }
        race {
          {
            { int r = await P2(n); n = (n + r) % 101; }
            waitevent() EA;
            wait(0.30f) { on (EB) : { n = (n * 7 + 25) % 101; CPrintF("m25 %d\n", n); pass; } on (ETimer) : { stop; } }
          }
          {
            sync {
              {
                autowait(0.05f);
              }
              {
                n = (n * 7 + 26) % 101; CPrintF("m26 %d\n", n);
                defer { n = (n * 7 + 27) % 101; CPrintF("m27 %d\n", n); }
              }
            }
            race {
              {
                n = (n * 7 + 28) % 101; CPrintF("m28 %d\n", n);
                defer { n = (n * 7 + 29) % 101; CPrintF("m29 %d\n", n); }
                if (n % 5 == 0) return n + 1;
              }
              {
                wait() { on (EBegin) : { call P3(n); } on (EA) : { n = (n * 7 + 30) % 101; CPrintF("m30 %d\n", n); stop; } on (EReturn) : { stop; } }
                autowait(0.05f);
                defer { n = (n * 7 + 31) % 101; CPrintF("m31 %d\n", n); }
              }
              {
                n = (n * 7 + 32) % 101; CPrintF("m32 %d\n", n);
                autowait(0.20f);
                n = (n * 7 + 33) % 101; CPrintF("m33 %d\n", n);
              }
            }
            waitevent() EA;
          }
        }
        autowait(0.10f);
      }
      {
        waituntil(m_iBeat % 3 == 0);
        if (n % 5 == 0) return n + 1;
        defer { n = (n * 7 + 34) % 101; CPrintF("m34 %d\n", n); }
        n = (n * 7 + 35) % 101; CPrintF("m35 %d\n", n);
      }
    }
    autowait(0.20f);
    return n;
  }
  int P2(int n) {
    sync {
      {
        n = (n * 7 + 36) % 101; CPrintF("m36 %d\n", n);
        sync {
          {
            sync {
              {
                autowait(0.20f);
                defer { n = (n * 7 + 37) % 101; CPrintF("m37 %d\n", n); }
              }
              {
                autowait(0.15f);
                if (n % 5 == 0) return n + 1;
                wait() { on (EBegin) : { call P3(n); } on (EB) : { n = (n * 7 + 38) % 101; CPrintF("m38 %d\n", n); resume; } on (EReturn) : { stop; } }
              }
              {
                wait(0.40f) { on (EB) : { n = (n * 7 + 39) % 101; CPrintF("m39 %d\n", n); resume; } on (ETimer) : { stop; } }
              }
            }
          }
          {
            n = (n * 7 + 40) % 101; CPrintF("m40 %d\n", n);
          }
          {
            wait(0.10f) { on (EB) : { n = (n * 7 + 41) % 101; CPrintF("m41 %d\n", n); stop; } on (ETimer) : { stop; } }
          }
        }
      }
      {
        n = (n * 7 + 42) % 101; CPrintF("m42 %d\n", n);
        defer { n = (n * 7 + 43) % 101; CPrintF("m43 %d\n", n); }
      }
    }
    if (n % 5 == 0) return n + 1;
    return n;
  }
  int P3(int n) {
    waitevent() EA;
    autowait(0.30f);
    wait(0.40f) { on (EA) : { n = (n * 7 + 44) % 101; CPrintF("m44 %d\n", n); resume; } on (ETimer) : { stop; } }
    n = (n * 7 + 45) % 101; CPrintF("m45 %d\n", n);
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
// CHECK: [1] m2 9
// CHECK: [1] m16 79
// CHECK: [1] m20 68
// CHECK: [1] m35 6
// CHECK: [1] m34 76
// CHECK: [4] m3 30
// CHECK: [4] m4 12
// CHECK: [7] m36 19
// CHECK: [7] m40 72
// CHECK: [7] m42 41
// CHECK: [7] m43 27
// CHECK: [7] m26 9
// CHECK: [7] m27 90
// CHECK: [8] m13 37
// CHECK: [8] m14 71
// CHECK: [8] m15 7
// CHECK: [8] m28 77
// CHECK: [8] m29 63
// CHECK: [8] m39 26
// CHECK: [8] m41 21
// CHECK: [11] m37 83
// CHECK: [11] m12 49
// CHECK: [11] m44 92
// CHECK: [15] m1 8
// CHECK: [18] m45 83
// CHECK: [22] m19 59
// CHECK: [25] m44 84
// CHECK: [29] m19 28
// CHECK: [32] m45 27
// CHECK: [32] m18 12
// CHECK: [36] result 8
