// Runs the build of a game that suits this processor: launcher WITH_AVX2.so WITHOUT.so
#include <dlfcn.h>

#include <cstdio>

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const bool modern = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    void* game = dlopen(argv[modern ? 1 : 2], RTLD_NOW | RTLD_LOCAL);
    void* start = game != nullptr ? dlsym(game, "main") : nullptr;
    if (start != nullptr) return reinterpret_cast<int (*)()>(start)();
    std::puts(dlerror());
    return 1;
}
