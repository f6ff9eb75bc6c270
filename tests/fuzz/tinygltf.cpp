// Compiled in, so that the sanitizers and the fuzzer's coverage see inside tinygltf and its image decoder too.
#define TINYGLTF_IMPLEMENTATION
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <tiny_gltf.h>
