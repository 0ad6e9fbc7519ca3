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
        defer { n = (n * 7 + 1) % 101; CPrintF("m1 %d\n", n); }
        defer { n = (n * 7 + 2) % 101; CPrintF("m2 %d\n", n); }
        race {
          {
            defer { n = (n * 7 + 3) % 101; CPrintF("m3 %d\n", n); }
            { int r = await P3(n); n = (n + r) % 101; }
            sync {
              {
                waituntil(m_iBeat % 3 == 0);
                waituntil(m_iBeat % 3 == 0);
                waituntil(m_iBeat % 3 == 0);
              }
              {
                waituntil(m_iBeat % 3 == 0);
                defer { n = (n * 7 + 4) % 101; CPrintF("m4 %d\n", n); }
              }
            }
          }
          {
            n = (n * 7 + 5) % 101; CPrintF("m5 %d\n", n);
          }
          {
            sync {
              {
                defer { n = (n * 7 + 6) % 101; CPrintF("m6 %d\n", n); }
                waituntil(m_iBeat % 3 == 0);
              }
              {
                defer { n = (n * 7 + 7) % 101; CPrintF("m7 %d\n", n); }
                { int r = await P2(n); n = (n + r) % 101; }
                wait(0.15f) { on (EA) : { n = (n * 7 + 8) % 101; CPrintF("m8 %d\n", n); resume; } on (ETimer) : { stop; } }
              }
            }
            wait() { on (EBegin) : { call P3(n); } on (EA) : { n = (n * 7 + 9) % 101; CPrintF("m9 %d\n", n); stop; } on (EReturn) : { stop; } }
            autowait(0.05f);
          }
        }
      }
      {
        branch {
          sync {
            {
              defer { n = (n * 7 + 10) % 101; CPrintF("m10 %d\n", n); }
            }
            {
              autowait(0.10f);
              n = (n * 7 + 11) % 101; CPrintF("m11 %d\n", n);
              autowait(0.05f);
            }
          }
        }
        wait() { on (EBegin) : { call P1(n); } on (EA) : { n = (n * 7 + 12) % 101; CPrintF("m12 %d\n", n); stop; } on (EReturn) : { stop; } }
        wait() { on (EBegin) : { call P3(n); } on (EA) : { n = (n * 7 + 13) % 101; CPrintF("m13 %d\n", n); resume; } on (EReturn) : { stop; } }
      }
    }
    defer { n = (n * 7 + 14) % 101; CPrintF("m14 %d\n", n); }
    return n;
  }
  int P1(int n) {
    race {
      {
        autowait(0.20f);
        race {
          {
            n = (n * 7 + 15) % 101; CPrintF("m15 %d\n", n);
          }
          {
            waitevent() EB;
            defer { n = (n * 7 + 16) % 101; CPrintF("m16 %d\n", n); }
            autowait(0.30f);
          }
        }
        n = (n * 7 + 17) % 101; CPrintF("m17 %d\n", n);
      }
      {
        { int r = await P2(n); n = (n + r) % 101; }
        autowait(0.10f);
        autowait(0.25f);
      }
    }
    waituntil(m_iBeat % 3 == 0);
    if (n % 5 == 0) return n + 1;
    return n;
  }
  int P2(int n) {
    autowait(0.25f);
    waitevent() EA;
    { int r = await P3(n); n = (n + r) % 101; }
    return n;
  }
  int P3(int n) {
    branch {
      for (int i3 = 0; i3 < 3; i3++) {
        for (int i4 = 0; i4 < 3; i4++) {
          defer { n = (n * 7 + 18) % 101; CPrintF("m18 %d\n", n); }
          autowait(0.25f);
          wait(0.35f) { on (EA) : { n = (n * 7 + 19) % 101; CPrintF("m19 %d\n", n); resume; } on (ETimer) : { stop; } }
        }
      }
      sync {
        {
          defer { n = (n * 7 + 20) % 101; CPrintF("m20 %d\n", n); }
          waituntil(m_iBeat % 3 == 0);
        }
        {
          race {
            {
              defer { n = (n * 7 + 21) % 101; CPrintF("m21 %d\n", n); }
            }
            {
              autowait(0.20f);
              autowait(0.10f);
              autowait(0.20f);
            }
            {
              autowait(0.15f);
              n = (n * 7 + 22) % 101; CPrintF("m22 %d\n", n);
            }
          }
          defer { n = (n * 7 + 23) % 101; CPrintF("m23 %d\n", n); }
        }
        {
          defer { n = (n * 7 + 24) % 101; CPrintF("m24 %d\n", n); }
          wait(0.10f) { on (EA) : { n = (n * 7 + 25) % 101; CPrintF("m25 %d\n", n); stop; } on (ETimer) : { stop; } }
          n = (n * 7 + 26) % 101; CPrintF("m26 %d\n", n);
        }
      }
    }
    sync {
      {
        race {
          {
            n = (n * 7 + 27) % 101; CPrintF("m27 %d\n", n);
          }
          {
            race {
              {
                defer { n = (n * 7 + 28) % 101; CPrintF("m28 %d\n", n); }
                n = (n * 7 + 29) % 101; CPrintF("m29 %d\n", n);
                if (n % 5 == 0) return n + 1;
              }
              {
                n = (n * 7 + 30) % 101; CPrintF("m30 %d\n", n);
              }
              {
                waituntil(m_iBeat % 3 == 0);
              }
            }
          }
        }
        n = (n * 7 + 31) % 101; CPrintF("m31 %d\n", n);
        waitevent() EA;
        n = (n * 7 + 32) % 101; CPrintF("m32 %d\n", n);
      }
      {
        defer { n = (n * 7 + 33) % 101; CPrintF("m33 %d\n", n); }
        race {
          {
            wait(0.15f) { on (EB) : { n = (n * 7 + 34) % 101; CPrintF("m34 %d\n", n); resume; } on (ETimer) : { stop; } }
          }
          {
            waituntil(m_iBeat % 3 == 0);
            n = (n * 7 + 35) % 101; CPrintF("m35 %d\n", n);
            waituntil(m_iBeat % 3 == 0);
          }
        }
      }
    }
    defer { n = (n * 7 + 36) % 101; CPrintF("m36 %d\n", n); }
    n = (n * 7 + 37) % 101; CPrintF("m37 %d\n", n);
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
// CHECK: [1] m27 34
// CHECK: [1] m31 67
// CHECK: [1] m35 100
// CHECK: [1] m33 26
// CHECK: [1] m5 12
// CHECK: [1] m18 99
// CHECK: [1] m3 87
// CHECK: [1] m2 5
// CHECK: [1] m1 36
// CHECK: [1] m10 60
// CHECK: [3] m11 27
// CHECK: [4] m12 100
// CHECK: [4] m27 20
// CHECK: [4] m31 70
// CHECK: [7] m33 18
// CHECK: [11] m19 44
// CHECK: [11] m32 37
// CHECK: [11] m37 94
// CHECK: [11] m36 88
// CHECK: [11] m18 28
// CHECK: [11] m14 7
// CHECK: [11] result 100
