/* The symbols of Microsoft's C runtime that every Rust program or DLL is linked against. */

#include <windows.h>

#include "runtime.h"

/* The linker sorts the sections of one name by what follows the `$`. */
#define IN_SECTION(name) __attribute__((section(name), used))

int _fltused;

/* Thread-local storage, and the callbacks that run its destructors. */
ULONG _tls_index;
IN_SECTION(".tls") char _tls_start = 0;
IN_SECTION(".tls$ZZZ") char _tls_end = 0;
IN_SECTION(".CRT$XLA") const PIMAGE_TLS_CALLBACK __xl_a = 0;
IN_SECTION(".CRT$XLZ") const PIMAGE_TLS_CALLBACK __xl_z = 0;
const IMAGE_TLS_DIRECTORY64 _tls_used = {
    .StartAddressOfRawData = (ULONG_PTR)&_tls_start,
    .EndAddressOfRawData = (ULONG_PTR)&_tls_end,
    .AddressOfIndex = (ULONG_PTR)&_tls_index,
    .AddressOfCallBacks = (ULONG_PTR)(&__xl_a + 1),
};

typedef void (*Initialiser)(void);
IN_SECTION(".CRT$XCA") const Initialiser __xc_a = 0;
IN_SECTION(".CRT$XCZ") const Initialiser __xc_z = 0;
void _initterm(const Initialiser *first, const Initialiser *last);

void run_initialisers(void) { _initterm(&__xc_a, &__xc_z); }

/* Rust's panics name type_info's vtable, and never call through it. */
__asm__(".section .rdata,\"dr\"\n.globl \"??_7type_info@@6B@\"\n\"??_7type_info@@6B@\": .quad 0\n");

/* The stack probe is libgcc's. */
__asm__(".text\n.globl __chkstk\n__chkstk: jmp ___chkstk_ms\n");
