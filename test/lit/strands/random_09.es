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
        { int r = await P2(n); n = (n + r) % 101; }
        waituntil(m_iBeat % 3 == 0);
        waitevent() EA;
        defer { n = (n * 7 + 1) % 101; CPrintF("m1 %d\n", n); }
      }
      {
        n = (n * 7 + 2) % 101; CPrintF("m2 %d\n", n);
        waitevent() EA;
        wait() { on (EBegin) : { call P2(n); } on (EB) : { n = (n * 7 + 3) % 101; CPrintF("m3 %d\n", n); resume; } on (EReturn) : { stop; } }
      }
    }
    { int r = await P2(n); n = (n + r) % 101; }
    for (int i2 = 0; i2 < 3; i2++) {
      waitevent() EA;
      wait(0.30f) { on (EA) : { n = (n * 7 + 4) % 101; CPrintF("m4 %d\n", n); stop; } on (ETimer) : { stop; } }
    }
    return n;
  }
  int P1(int n) {
    waitevent() EA;
    wait() { on (EBegin) : { call P3(n); } on (EB) : { n = (n * 7 + 5) % 101; CPrintF("m5 %d\n", n); resume; } on (EReturn) : { stop; } }
    return n;
  }
  int P2(int n) {
    sync {
      {
        wait(0.10f) { on (EB) : { n = (n * 7 + 6) % 101; CPrintF("m6 %d\n", n); stop; } on (ETimer) : { stop; } }
        race {
          {
            autowait(0.10f);
          }
          {
            waitevent() EB;
            defer { n = (n * 7 + 7) % 101; CPrintF("m7 %d\n", n); }
          }
        }
        { int r = await P3(n); n = (n + r) % 101; }
        race {
          {
            sync {
              {
                autowait(0.30f);
                n = (n * 7 + 8) % 101; CPrintF("m8 %d\n", n);
              }
              {
                n = (n * 7 + 9) % 101; CPrintF("m9 %d\n", n);
                defer { n = (n * 7 + 10) % 101; CPrintF("m10 %d\n", n); }
                autowait(0.25f);
              }
              {
                wait(0.40f) { on (EB) : { n = (n * 7 + 11) % 101; CPrintF("m11 %d\n", n); resume; } on (ETimer) : { stop; } }
                defer { n = (n * 7 + 12) % 101; CPrintF("m12 %d\n", n); }
                defer { n = (n * 7 + 13) % 101; CPrintF("m13 %d\n", n); }
              }
            }
          }
          {
            waitevent() EB;
            race {
              {
                autowait(0.05f);
              }
              {
                { int r = await P3(n); n = (n + r) % 101; }
                defer { n = (n * 7 + 14) % 101; CPrintF("m14 %d\n", n); }
              }
            }
          }
          {
            n = (n * 7 + 15) % 101; CPrintF("m15 %d\n", n);
            race {
              {
                autowait(0.10f);
                autowait(0.05f);
                n = (n * 7 + 16) % 101; CPrintF("m16 %d\n", n);
              }
              {
                autowait(0.20f);
              }
            }
            autowait(0.15f);
          }
        }
      }
      {
        branch {
          wait(0.35f) { on (EB) : { n = (n * 7 + 17) % 101; CPrintF("m17 %d\n", n); resume; } on (ETimer) : { stop; } }
        }
        autowait(0.25f);
      }
      {
        autowait(0.20f);
        { int r = await P3(n); n = (n + r) % 101; }
      }
    }
    wait(0.10f) { on (EA) : { n = (n * 7 + 18) % 101; CPrintF("m18 %d\n", n); pass; } on (ETimer) : { stop; } }
    { int r = await P3(n); n = (n + r) % 101; }
    return n;
  }
  int P3(int n) {
    n = (n * 7 + 19) % 101; CPrintF("m19 %d\n", n);
    race {
      {
        wait(0.40f) { on (EB) : { n = (n * 7 + 20) % 101; CPrintF("m20 %d\n", n); resume; } on (ETimer) : { stop; } }
        defer { n = (n * 7 + 21) % 101; CPrintF("m21 %d\n", n); }
        waituntil(m_iBeat % 3 == 0);
        autowait(0.30f);
      }
      {
        n = (n * 7 + 22) % 101; CPrintF("m22 %d\n", n);
        for (int i4 = 0; i4 < 3; i4++) {
          n = (n * 7 + 23) % 101; CPrintF("m23 %d\n", n);
          if (n % 3 == 1) continue;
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
// CHECK: [1] m2 9
// CHECK: [5] m19 26
// CHECK: [5] m22 2
// CHECK: [5] m23 37
// CHECK: [5] m23 80
// CHECK: [5] m23 78
// CHECK: [5] m9 57
// CHECK: [5] m15 10
// CHECK: [5] m19 89
// CHECK: [5] m22 39
// CHECK: [5] m23 94
// CHECK: [5] m23 75
// CHECK: [5] m23 43
// CHECK: [8] m16 84
// CHECK: [8] m19 82
// CHECK: [8] m22 91
// CHECK: [8] m23 54
// CHECK: [8] m23 98
// CHECK: [8] m23 2
// CHECK: [8] m9 86
// CHECK: [8] m15 11
// CHECK: [8] m19 96
// CHECK: [8] m22 88
// CHECK: [8] m23 33
// CHECK: [8] m23 52
// CHECK: [8] m23 84
// CHECK: [8] m11 94
// CHECK: [8] m19 71
// CHECK: [8] m22 14
// CHECK: [8] m23 20
// CHECK: [8] m23 62
// CHECK: [8] m23 53
// CHECK: [8] m14 33
// CHECK: [8] m10 39
// CHECK: [8] m11 70
// CHECK: [8] m19 4
// CHECK: [8] m22 50
// CHECK: [8] m23 70
// CHECK: [8] m23 8
// CHECK: [8] m23 79
// CHECK: [8] m14 47
// CHECK: [8] m10 36
// CHECK: [8] m17 67
// CHECK: [10] m19 90
// CHECK: [10] m22 46
// CHECK: [10] m23 42
// CHECK: [10] m23 14
// CHECK: [10] m23 20
// CHECK: [11] m19 84
// CHECK: [11] m22 4
// CHECK: [11] m23 51
// CHECK: [11] m23 77
// CHECK: [11] m23 57
// CHECK: [18] m1 73
// CHECK: [22] m19 25
// CHECK: [22] m22 96
// CHECK: [22] m23 89
// CHECK: [22] m23 40
// CHECK: [22] m23 0
// CHECK: [22] m9 15
// CHECK: [22] m15 19
// CHECK: [22] m19 51
// CHECK: [22] m22 76
// CHECK: [22] m23 50
// CHECK: [22] m23 70
// CHECK: [22] m23 8
// CHECK: [22] m11 99
// CHECK: [22] m19 5
// CHECK: [22] m22 57
// CHECK: [22] m23 18
// CHECK: [22] m23 48
// CHECK: [22] m23 56
// CHECK: [22] m14 89
// CHECK: [22] m10 27
// CHECK: [22] m17 4
// CHECK: [25] m19 47
// CHECK: [25] m22 48
// CHECK: [25] m23 56
// CHECK: [25] m23 11
// CHECK: [25] m23 100
// CHECK: [45] result 76
