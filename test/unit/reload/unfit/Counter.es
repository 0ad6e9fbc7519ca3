uses "Machine";
uses "es/shell";

%{
COUNT_LIBRARY
static INDEX edition = 3;
void Counter_OnInitClass() { _pShell->DeclareSymbol("INDEX edition;", &edition); }
%}

class Counter : Machine {
features "ImplementsOnInitClass";
procedures:
  void Main() { waitevent() EDeath; }
};
