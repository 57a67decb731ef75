/* Where a DLL starts, such as a crate of procedural macros. */

#include <windows.h>

#include "runtime.h"

BOOL _DllMainCRTStartup(HINSTANCE module, DWORD reason, void *reserved) {
    (void)module;
    (void)reserved;
    if (reason == DLL_PROCESS_ATTACH) run_initialisers();
    return TRUE;
}
