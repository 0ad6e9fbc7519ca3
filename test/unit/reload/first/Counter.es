uses "Machine";
uses "es/shell";

%{
COUNT_LIBRARY
static INDEX edition = 1;
static FLOAT volume = 1;
void Counter_OnInitClass() {
  _pShell->DeclareSymbol("INDEX edition;", &edition);
  _pShell->DeclareSymbol("persistent FLOAT volume;", &volume);
}

struct Guard {
  Guard() { es::context<Probe>().guards++; }
  ~Guard() { es::context<Probe>().guards--; }
};
%}

struct Tally { int steps = 0; };

trait Fuse {
properties:
  bool blown;
functions:
  void OnUpdate() { if (std::exchange(blown, false)) FatalError("the fuse has blown"); }
};

class Counter : Machine {
features "ImplementsOnInitClass";
traits Fuse;
properties:
  Tally tally;
  float pace = 1;
  es::Ref<Counter> nobody;
functions:
  void Break() {
    Guard guard;
    GetTrait<Fuse>()->blown = true;
    nobody->pace = 0;
  }
procedures:
  void Main() {
    branch { wait() { on (EBegin) : { resume; } on (Poke) : { Break(); resume; } } }
    for (int number = 0; ; ) {
      number = await Next(number);
      es::context<Probe>().said = "first " + std::to_string(number) + " " + std::to_string(++tally.steps);
    }
  }
};
