/* Where a program starts. Rust reads its arguments from GetCommandLineW, so it is given none. */

#include <stdlib.h>

#include "runtime.h"

/* gcc would add a call to __main to a function that is called `main`. */
int rust_main(int count, char **arguments) __asm__("main");

void mainCRTStartup(void) {
    run_initialisers();
    exit(rust_main(0, NULL));
}
