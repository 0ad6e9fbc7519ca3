class Flag {
properties:
  float height = 2;
procedures:
  void Main(const char *word) { CPrintF("%s\n", word); }
};
