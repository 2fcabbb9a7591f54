// Stands in for bcryptprimitives.dll, which every Windows since 10 has and Wine 8 lacks. It does not ship.
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, (ULONG)count); }
