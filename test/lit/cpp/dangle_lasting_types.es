// A pointer that an unseen function keeps still leads to the local after a wait.
%{ %}
%{
#include <vector>
struct Range { int low = 1; int high = 2; };
static const void *kept[4];
static void Keep(int slot, const void *pointer) { kept[slot] = pointer; }
template <class T> static const T &Kept(int slot) { return *static_cast<const T *>(kept[slot]); }
static void Scribble() { volatile char bytes[4096]; for (volatile char &byte : bytes) byte = 0x55; }
%}
event Count { int value; };

class Lasting {
procedures:
  void Hold(int given) {
    Range range;
    Count count(3);
    std::vector<int> list{4, 5};
    Keep(0, &range);
    Keep(1, &count);
    Keep(2, &list);
    Keep(3, &given);
    autowait(0.05f);
    Scribble();
    CPrintF("%d %d %d %d\n", Kept<Range>(0).high, Kept<Count>(1).value, Kept<std::vector<int>>(2).back(), Kept<int>(3));
  }
  void Main() { await Hold(6); }
};

// RUN: ecc run --ticks=2 %s 2>&1 | %exactly
// CHECK: 2 3 5 6
