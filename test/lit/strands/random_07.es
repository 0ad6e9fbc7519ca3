3000
event EA {};
event EB {};
class CProgram : CRationalEntity {
properties:
  1 INDEX m_iBeat = 0,
procedures:
  int P0(int n) {
    for (int i2 = 0; i2 < 2; i2++) {
      wait() { on (EBegin) : { call P3(n); } on (EB) : { n = (n * 7 + 1) % 101; CPrintF("m1 %d\n", n); resume; } on (EReturn) : { stop; } }
      race {
        {
          wait(0.35f) { on (EA) : { n = (n * 7 + 2) % 101; CPrintF("m2 %d\n", n); resume; } on (ETimer) : { stop; } }
          race {
            {
              { int r = await P3(n); n = (n + r) % 101; }
            }
            {
              if (n % 5 == 0) return n + 1;
            }
          }
          sync {
            {
              waituntil(m_iBeat % 3 == 0);
              if (n % 3 == 0) break;
            }
            {
              autowait(0.20f);
              { int r = await P2(n); n = (n + r) % 101; }
            }
          }
        }
        {
          autowait(0.10f);
          waitevent() EB;
          wait() { on (EBegin) : { call P1(n); } on (EA) : { n = (n * 7 + 3) % 101; CPrintF("m3 %d\n", n); stop; } on (EReturn) : { stop; } }
        }
        {
          n = (n * 7 + 4) % 101; CPrintF("m4 %d\n", n);
        }
      }
      wait() { on (EBegin) : { call P2(n); } on (EB) : { n = (n * 7 + 5) % 101; CPrintF("m5 %d\n", n); resume; } on (EReturn) : { stop; } }
    }
    autowait(0.15f);
    autowait(0.10f);
    return n;
  }
  int P1(int n) {
    autowait(0.05f);
    for (int i2 = 0; i2 < 3; i2++) {
      autowait(0.05f);
      { int r = await P3(n); n = (n + r) % 101; }
      defer { n = (n * 7 + 6) % 101; CPrintF("m6 %d\n", n); }
      defer { n = (n * 7 + 7) % 101; CPrintF("m7 %d\n", n); }
    }
    race {
      {
        sync {
          {
            waituntil(m_iBeat % 3 == 0);
          }
          {
            wait() { on (EBegin) : { call P2(n); } on (EB) : { n = (n * 7 + 8) % 101; CPrintF("m8 %d\n", n); stop; } on (EReturn) : { stop; } }
            n = (n * 7 + 9) % 101; CPrintF("m9 %d\n", n);
          }
          {
            n = (n * 7 + 10) % 101; CPrintF("m10 %d\n", n);
          }
        }
        race {
          {
            sync {
              {
                n = (n * 7 + 11) % 101; CPrintF("m11 %d\n", n);
              }
              {
                { int r = await P2(n); n = (n + r) % 101; }
              }
            }
          }
          {
            autowait(0.30f);
            autowait(0.25f);
            sync {
              {
                waitevent() EA;
              }
              {
                waitevent() EA;
              }
              {
                n = (n * 7 + 12) % 101; CPrintF("m12 %d\n", n);
              }
            }
          }
        }
        defer { n = (n * 7 + 13) % 101; CPrintF("m13 %d\n", n); }
      }
      {
        n = (n * 7 + 14) % 101; CPrintF("m14 %d\n", n);
        n = (n * 7 + 15) % 101; CPrintF("m15 %d\n", n);
        wait(0.15f) { on (EA) : { n = (n * 7 + 16) % 101; CPrintF("m16 %d\n", n); resume; } on (ETimer) : { stop; } }
        wait(0.40f) { on (EA) : { n = (n * 7 + 17) % 101; CPrintF("m17 %d\n", n); stop; } on (ETimer) : { stop; } }
      }
      {
        n = (n * 7 + 18) % 101; CPrintF("m18 %d\n", n);
        race {
          {
            defer { n = (n * 7 + 19) % 101; CPrintF("m19 %d\n", n); }
            race {
              {
                waitevent() EB;
                wait(0.25f) { on (EA) : { n = (n * 7 + 20) % 101; CPrintF("m20 %d\n", n); pass; } on (ETimer) : { stop; } }
              }
              {
                waitevent() EA;
              }
              {
                waituntil(m_iBeat % 3 == 0);
                { int r = await P3(n); n = (n + r) % 101; }
                wait(0.30f) { on (EB) : { n = (n * 7 + 21) % 101; CPrintF("m21 %d\n", n); pass; } on (ETimer) : { stop; } }
              }
            }
          }
          {
            defer { n = (n * 7 + 22) % 101; CPrintF("m22 %d\n", n); }
          }
        }
      }
    }
    return n;
  }
  int P2(int n) {
    sync {
      {
        autowait(0.05f);
        n = (n * 7 + 23) % 101; CPrintF("m23 %d\n", n);
        autowait(0.10f);
      }
      {
        { int r = await P3(n); n = (n + r) % 101; }
        sync {
          {
            waituntil(m_iBeat % 3 == 0);
          }
          {
            waitevent() EA;
            autowait(0.20f);
            race {
              {
                { int r = await P3(n); n = (n + r) % 101; }
                waituntil(m_iBeat % 3 == 0);
                defer { n = (n * 7 + 24) % 101; CPrintF("m24 %d\n", n); }
              }
              {
                n = (n * 7 + 25) % 101; CPrintF("m25 %d\n", n);
              }
            }
          }
          {
            autowait(0.05f);
          }
        }
      }
    }
    autowait(0.20f);
    n = (n * 7 + 26) % 101; CPrintF("m26 %d\n", n);
    return n;
  }
  int P3(int n) {
    autowait(0.30f);
    wait(0.40f) { on (EA) : { n = (n * 7 + 27) % 101; CPrintF("m27 %d\n", n); pass; } on (ETimer) : { stop; } }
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
// CHECK: [11] m27 34
// CHECK: [15] m4 60
// CHECK: [15] m5 21
// CHECK: [16] m23 39
// CHECK: [22] m5 51
// CHECK: [25] m27 43
// CHECK: [29] m5 59
// CHECK: [36] m25 94
// CHECK: [36] m5 14
// CHECK: [43] m26 78
// CHECK: [43] m1 99
// CHECK: [50] m1 88
// CHECK: [53] m27 24
// CHECK: [57] m4 14
// CHECK: [57] m5 2
// CHECK: [58] m23 20
// CHECK: [64] m5 19
// CHECK: [67] m27 24
// CHECK: [71] m5 37
// CHECK: [78] m25 30
// CHECK: [78] m5 62
// CHECK: [85] m26 34
// CHECK: [90] result 62
