namespace effects {

procedure bool Blink(int times = 1) {
  defer { CPrintF("%s stops blinking\n", self->GetClass().name); }
  for (int i = 0; i < times; i++) autowait(0.05f);
  return times > 1;
}

}
