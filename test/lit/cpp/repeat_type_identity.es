// A local type is the same one after a wait.
%{ %}
%{
template <class T> int Count(T) { static int count = 0; return ++count; }
%}
class CT {
procedures:
  void Main() {
    int n = 1;
    struct Tag {};
    CPrintF("%d\n", Count(Tag()) * n);
    autowait(0.05f);
    CPrintF("%d\n", Count(Tag()));
  }
};

// RUN: %native --ticks=100 | %exactly
// CHECK: [0] 1
// CHECK: [1] 2
