// Each place where `await` may stand, ranges, overrides and jumps.
class Base {
features "AbstractBaseClass";
procedures:
  int Price(int count) { autowait(0.05f); return count; }
  int Total(int count) { return await Price(count); }
};

class Shop : Base {
properties:
  std::vector<int> sizes = {3, 1, 2};
  int left = 2;
procedures:
  int Price(int count) : Base::Price { int plain = await Base::Price(count); return 10 * plain; }
  bool More() { autowait(0.05f); return left-- > 0; }
  int Twice(int count) { jump Total(2 * count); }
  std::pair<int, int> Both() { return {1, 2}; }
  void Main() {
    const int total = await Twice(2);
    CPrintF("total %d\n", total);
    while (await More()) CPrintF("more\n");
    if (!await More()) CPrintF("no more\n"); else if (await More()) CPrintF("never\n");
    auto both = await Both();
    for (int size : sizes) {
      sizes.clear();
      defer { CPrintF("done with %d\n", size); }
      if (size == 1) continue;
      autowait(0.05f);
    }
    sync for (const int &size : {3, 1, 2}) { autowait(0.05f * size); CPrintF("size %d of %d\n", size, both.second); }
    race for (int size : sizes) autowait(size);
    race for (auto size : {2, 1}) { defer { CPrintF("left %d\n", size); } autowait(0.05f * size); }
    std::map<int, int> stock = {{1, 7}, {2, 8}};
    for (auto [size, count] : stock) { count++; if (size > 2) autowait(1); CPrintF("%d of size %d\n", count, size); }
    race for (auto const &[size, count] : stock) { if (size == 1) autowait(1); CPrintF("sold %d\n", count); }
    SetTimeScale(0.5);
    autowait(0.1f);
    CPrintF("slow\n");
    branch { waituntil(left > 0); CPrintF("never\n"); }
    defer { CPrintF("gone\n"); }
    race { { autowait(0.05f); Destroy(); CPrintF("after %d\n", total); autowait(0.05f); } waitevent() EDeath; }
    CPrintF("never\n");
  }
};

// RUN: %native --ticks=100 | %exactly
// CHECK: [1] total 40
// CHECK: [2] more
// CHECK: [3] more
// CHECK: [5] no more
// CHECK: [6] done with 3
// CHECK: [6] done with 1
// CHECK: [7] done with 2
// CHECK: [8] size 1 of 2
// CHECK: [9] size 2 of 2
// CHECK: [10] size 3 of 2
// CHECK: [11] left 1
// CHECK: [11] left 2
// CHECK: [11] 8 of size 1
// CHECK: [11] 9 of size 2
// CHECK: [11] sold 8
// CHECK: [15] slow
// CHECK: [17] gone
// CHECK: [17] after 40
