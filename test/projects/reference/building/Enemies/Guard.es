class Guard { procedures: Main() { return; } };
