// What a level or a definition has said of an entity. The loader adds it to those that need it.
32006

trait MapEntity {
properties:
  1 CTString m_strTargetName = "",
  2 CTString m_strDefinition = "",
  // A line for each link: the output, the target, the input and the delay, with tabs between them.
  3 CTString m_strLinks = "",
};
