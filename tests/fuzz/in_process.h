// Included before each source file of the fuzzer, so that a tool can run many times in one process.
#pragma once

// The harness sets these sections back before each run. There is one thread.
#pragma clang section data = "tool_data" bss = "tool_bss"
#define _Thread_local

#define _exit fuzz_exit
#define mmap fuzz_mmap
#define munmap fuzz_munmap

#define main TOOL_MAIN
int main(int argc, char **argv);
