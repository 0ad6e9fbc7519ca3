// What the precompiled headers leave to the runtime is there, under --watch too.
// RUN: ecc run %s | %exactly
// RUN: %only_posix_from_here
// RUN: ecc run --watch --ticks 1 %s | %exactly
// CHECK: 42 255 1.5 7 2.00 0.50 refused

class Sums {
procedures:
  void Main() {
    const char *verdict = "taken";
    try {
      (void)std::stoi("99999999999");
    } catch (...) {
      verdict = "refused";
    }
    CPrintF("%d %d %.1f %d %.2f %.2f %s\n", std::stoi("42"), int(std::stoull("ff", nullptr, 16)), std::stof("1.5"),
            std::stoi(std::wstring(L"7")), std::hermitef(1, 1), double(std::betal(1, 2)), verdict);
  }
};
