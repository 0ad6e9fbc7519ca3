922
trait Tagged {
properties:
  1 CTString m_strTag "Tag" = "none",
  2 CEntityPointer m_penFriend,
handlers:
  on (ETouch) : { CPrintF("tagged "); resume; }
};
