#pragma once

#include <sparkbone/io/detail/gltf_packing.hpp>

// The targets sparkbone::draco and sparkbone::meshopt define these macros. What depends on them is in a namespace
// that is named after them, so that a program's files need not all link the same targets.
#ifdef SPARKBONE_DRACO
#include <sparkbone/io/detail/gltf_draco.hpp>
#endif
#ifdef SPARKBONE_MESHOPT
#include <sparkbone/io/detail/gltf_meshopt.hpp>
#endif

#if defined(SPARKBONE_DRACO) && defined(SPARKBONE_MESHOPT)
#define SPARKBONE_DETAIL_DECODERS with_draco_and_meshopt
#elif defined(SPARKBONE_DRACO)
#define SPARKBONE_DETAIL_DECODERS with_draco
#elif defined(SPARKBONE_MESHOPT)
#define SPARKBONE_DETAIL_DECODERS with_meshopt
#else
#define SPARKBONE_DETAIL_DECODERS without_decoders
#endif

namespace sparkbone::detail {
inline namespace SPARKBONE_DETAIL_DECODERS {

inline GltfDecoders linked_decoders() {
    GltfDecoders decoders;
#ifdef SPARKBONE_DRACO
    decoders.draco = decode_draco;
#endif
#ifdef SPARKBONE_MESHOPT
    decoders.meshopt = decode_meshopt;
#endif
    return decoders;
}

} // namespace SPARKBONE_DETAIL_DECODERS
} // namespace sparkbone::detail
