uses "marks";
class Dial { procedures: Main() { CPrintF("%d\n", DIAL_MARKS); return; } };
