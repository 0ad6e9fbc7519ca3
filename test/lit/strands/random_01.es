3000
event EA {};
event EB {};
class CProgram : CRationalEntity {
properties:
  1 INDEX m_iBeat = 0,
procedures:
  int P0(int n) {
    for (int i2 = 0; i2 < 3; i2++) {
      autowait(0.10f);
      for (int i3 = 0; i3 < 2; i3++) {
        race {
          {
            n = (n * 7 + 1) % 101; CPrintF("m1 %d\n", n);
            wait(0.30f) { on (EA) : { n = (n * 7 + 2) % 101; CPrintF("m2 %d\n", n); stop; } on (ETimer) : { stop; } }
            if (n % 3 == 1) continue;
          }
          {
            { int r = await P3(n); n = (n + r) % 101; }
          }
          {
            autowait(0.10f);
            defer { n = (n * 7 + 3) % 101; CPrintF("m3 %d\n", n); }
          }
        }
        n = (n * 7 + 4) % 101; CPrintF("m4 %d\n", n);
      }
      autowait(0.10f);
    }
    sync {
      {
        { int r = await P3(n); n = (n + r) % 101; }
        autowait(0.15f);
        defer { n = (n * 7 + 5) % 101; CPrintF("m5 %d\n", n); }
        defer { n = (n * 7 + 6) % 101; CPrintF("m6 %d\n", n); }
      }
      {
        wait() { on (EBegin) : { call P1(n); } on (EB) : { n = (n * 7 + 7) % 101; CPrintF("m7 %d\n", n); resume; } on (EReturn) : { stop; } }
        { int r = await P2(n); n = (n + r) % 101; }
        wait(0.40f) { on (EA) : { n = (n * 7 + 8) % 101; CPrintF("m8 %d\n", n); resume; } on (ETimer) : { stop; } }
        n = (n * 7 + 9) % 101; CPrintF("m9 %d\n", n);
      }
    }
    wait() { on (EBegin) : { call P1(n); } on (EB) : { n = (n * 7 + 10) % 101; CPrintF("m10 %d\n", n); stop; } on (EReturn) : { stop; } }
    return n;
  }
  int P1(int n) {
    n = (n * 7 + 11) % 101; CPrintF("m11 %d\n", n);
    defer { n = (n * 7 + 12) % 101; CPrintF("m12 %d\n", n); }
    return n;
  }
  int P2(int n) {
    sync {
      {
        n = (n * 7 + 13) % 101; CPrintF("m13 %d\n", n);
        autowait(0.25f);
        defer { n = (n * 7 + 14) % 101; CPrintF("m14 %d\n", n); }
        defer { n = (n * 7 + 15) % 101; CPrintF("m15 %d\n", n); }
      }
      {
        n = (n * 7 + 16) % 101; CPrintF("m16 %d\n", n);
        n = (n * 7 + 17) % 101; CPrintF("m17 %d\n", n);
        autowait(0.25f);
      }
    }
    n = (n * 7 + 18) % 101; CPrintF("m18 %d\n", n);
    sync {
      {
        race {
          {
            n = (n * 7 + 19) % 101; CPrintF("m19 %d\n", n);
            { int r = await P3(n); n = (n + r) % 101; }
          }
          {
            n = (n * 7 + 20) % 101; CPrintF("m20 %d\n", n);
            branch {
              n = (n * 7 + 21) % 101; CPrintF("m21 %d\n", n);
            }
            for (int i6 = 0; i6 < 2; i6++) {
              waitevent() EA;
            }
          }
        }
        waitevent() EA;
        autowait(0.30f);
        { int r = await P3(n); n = (n + r) % 101; }
      }
      {
        for (int i4 = 0; i4 < 2; i4++) {
          if (n % 3 == 0) break;
          for (int i5 = 0; i5 < 2; i5++) {
            autowait(0.25f);
            if (n % 3 == 0) break;
          }
          { int r = await P3(n); n = (n + r) % 101; }
        }
        { int r = await P3(n); n = (n + r) % 101; }
      }
    }
    return n;
  }
  int P3(int n) {
    for (int i2 = 0; i2 < 2; i2++) {
      for (int i3 = 0; i3 < 3; i3++) {
        if (n % 5 == 0) return n + 1;
      }
      autowait(0.10f);
      defer { n = (n * 7 + 22) % 101; CPrintF("m22 %d\n", n); }
    }
    sync {
      {
        n = (n * 7 + 23) % 101; CPrintF("m23 %d\n", n);
        waituntil(m_iBeat % 3 == 0);
        waituntil(m_iBeat % 3 == 0);
      }
      {
        branch {
          n = (n * 7 + 24) % 101; CPrintF("m24 %d\n", n);
        }
        race {
          {
            if (n % 5 == 0) return n + 1;
            defer { n = (n * 7 + 25) % 101; CPrintF("m25 %d\n", n); }
          }
          {
            n = (n * 7 + 26) % 101; CPrintF("m26 %d\n", n);
            race {
              {
                defer { n = (n * 7 + 27) % 101; CPrintF("m27 %d\n", n); }
              }
              {
                autowait(0.25f);
                autowait(0.10f);
                wait(0.20f) { on (EA) : { n = (n * 7 + 28) % 101; CPrintF("m28 %d\n", n); stop; } on (ETimer) : { stop; } }
              }
            }
            waitevent() EA;
          }
          {
            autowait(0.15f);
          }
        }
      }
      {
        autowait(0.25f);
        autowait(0.05f);
      }
    }
    n = (n * 7 + 29) % 101; CPrintF("m29 %d\n", n);
    n = (n * 7 + 30) % 101; CPrintF("m30 %d\n", n);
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
// CHECK: [3] m1 8
// CHECK: [4] m2 58
// CHECK: [4] m1 3
// CHECK: [6] m22 43
// CHECK: [6] m3 24
// CHECK: [6] m4 71
// CHECK: [10] m1 94
// CHECK: [11] m2 54
// CHECK: [11] m4 79
// CHECK: [11] m1 49
// CHECK: [13] m22 62
// CHECK: [13] m3 43
// CHECK: [13] m4 2
// CHECK: [17] m1 15
// CHECK: [17] m4 19
// CHECK: [17] m1 33
// CHECK: [18] m2 31
// CHECK: [20] m11 26
// CHECK: [20] m12 93
// CHECK: [20] m13 28
// CHECK: [20] m16 10
// CHECK: [20] m17 87
// CHECK: [22] m22 37
// CHECK: [24] m22 79
// CHECK: [24] m23 71
// CHECK: [24] m24 16
// CHECK: [24] m25 36
// CHECK: [25] m15 18
// CHECK: [25] m14 39
// CHECK: [25] m18 89
// CHECK: [25] m19 36
// CHECK: [25] m20 70
// CHECK: [25] m21 6
// CHECK: [27] m22 72
// CHECK: [27] m22 64
// CHECK: [29] m22 21
// CHECK: [29] m23 69
// CHECK: [29] m24 2
// CHECK: [29] m25 39
// CHECK: [29] m22 66
// CHECK: [29] m23 81
// CHECK: [29] m24 86
// CHECK: [29] m25 21
// CHECK: [30] m29 79
// CHECK: [30] m30 78
// CHECK: [33] m6 62
// CHECK: [33] m5 35
// CHECK: [39] m29 75
// CHECK: [39] m30 50
// CHECK: [47] m22 10
// CHECK: [53] m8 15
// CHECK: [55] m9 13
// CHECK: [55] m11 1
// CHECK: [55] m12 19
// CHECK: [55] result 13
