// A class with the id of Probe.es.
200

class CImpostor : CEntity {
name "Impostor";
procedures:
  Main() { return; }
};
