// An event with the code of the first one in Machine.es.
202

event EEcho {};
