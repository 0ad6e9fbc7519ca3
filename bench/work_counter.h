#pragma once

/// Volatile, so that no implementation can have its work merged or removed.
inline volatile long long work_done = 0;

inline void count_work(int amount) { work_done = work_done + amount; }
