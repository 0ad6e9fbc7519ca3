// See start_classic.h.
