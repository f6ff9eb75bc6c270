#pragma once

#include <sparkbone/io/detail/gltf_packing.hpp>

#include <meshoptimizer.h>

namespace sparkbone::detail {

/// meshoptimizer asserts on a layout that the extension does not allow, so that is refused first.
inline Result<void> check_meshopt_layout(std::string_view mode, std::string_view filter, std::size_t count,
                                         std::size_t stride) {
    const bool vertices = mode == "ATTRIBUTES";
    if (!vertices && mode != "TRIANGLES" && mode != "INDICES")
        return error("its mode '", excerpt(mode), "' is unknown");
    if (vertices ? stride == 0 || stride % 4 != 0 || stride > 256 : stride != 2 && stride != 4)
        return error("its mode ", mode, " cannot have a byteStride of ", stride);
    if (mode == "TRIANGLES" && count % 3 != 0)
        return error("its ", count, " indices are not a whole number of triangles");
    if (filter == "NONE") return {};
    if (filter != "OCTAHEDRAL" && filter != "QUATERNION" && filter != "EXPONENTIAL")
        return error("its filter '", excerpt(filter), "' is not supported");
    if (!vertices || (filter == "OCTAHEDRAL" && stride > 8) || (filter == "QUATERNION" && stride != 8))
        return error("its filter ", filter, " does not go with the mode ", mode, " and a byteStride of ", stride);
    return {};
}

inline Result<ByteVector> decode_meshopt(Bytes packed, const Json& extension, Budget& budget) {
    const std::string_view mode = extension.get("mode").text;
    const std::string_view filter = extension.get("filter") ? std::string_view{extension.get("filter").text} : "NONE";
    const std::size_t count = extension.get("count").index();
    const std::size_t stride = extension.get("byteStride").index();
    SPARKBONE_DETAIL_TRY(check_meshopt_layout(mode, filter, count, stride));
    SPARKBONE_DETAIL_TRY(budget.afford(count, stride)); // The product below might not fit 32 bits.
    ByteVector bytes;
    SPARKBONE_DETAIL_TRY(budget.resize(bytes, count * stride));
    if (count == 0) return bytes;
    using Decode = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    const Decode decode = mode == "ATTRIBUTES"  ? Decode{meshopt_decodeVertexBuffer}
                          : mode == "TRIANGLES" ? Decode{meshopt_decodeIndexBuffer}
                                                : Decode{meshopt_decodeIndexSequence};
    if (const int outcome = decode(bytes.data(), count, stride, packed.data(), packed.size()); outcome != 0)
        return Error{outcome == -1 ? "its data is damaged, or needs a newer meshoptimizer" : "its data is damaged"};
    if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
    if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
    return bytes;
}

} // namespace sparkbone::detail
