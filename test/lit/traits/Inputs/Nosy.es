803
trait Nosy {
handlers:
#if 0
  on (EDamage) : { resume; }
#endif
  on (ETouch) : { CPrintF("nosy takes a touch\n"); break; }
  otherwise (CEntityEvent eAny) : { CPrintF("nosy sees %s\n", es::event_name(eAny)); pass; }
};
