void run_initialisers(void);
