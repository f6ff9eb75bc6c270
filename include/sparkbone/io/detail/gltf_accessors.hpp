#pragma once

#include <sparkbone/core/scalar.hpp>
#include <sparkbone/io/detail/gltf_document.hpp>

namespace sparkbone::detail {

template <class T>
concept AccessorValue = std::same_as<T, float> || std::same_as<T, std::uint32_t>;

/// A number, or a vector of floats.
template <class T>
concept AccessorItem = AccessorValue<T> || std::same_as<typename T::value_type, float>;

/// Reads accessors of every component type, normalised, strided or sparse, checking each bound first. What it returns
/// has been counted.
class GltfAccessors {
public:
    GltfAccessors(const GltfDocument& document, Budget& budget) : document_(document), budget_(budget) {}

    /// The accessors that Draco has supplied, while their primitive is read.
    std::vector<UnpackedAttribute> unpacked;

    /// How many numbers make one element: 1 for SCALAR, n for VECn, and n times n for MATn.
    [[nodiscard]] std::size_t components(std::size_t index) const {
        const std::string& type = at(index).get("type").text;
        if (type == "SCALAR") return 1;
        const auto n = static_cast<std::size_t>(type.back() - '0');
        return type.starts_with("VEC") ? n : n * n;
    }

    /// False for an accessor that the file leaves as all zeros.
    [[nodiscard]] bool has_data(std::size_t index) const {
        return at(index).get("bufferView") || at(index).get("sparse");
    }

    /// All its components in a row. Integers are only read from unsigned types.
    template <AccessorValue T> Result<std::vector<T>> read(std::size_t index, std::size_t wanted_components) {
        return within(read_checked<T>(index, wanted_components), "accessors[", index, "]");
    }

    template <glm::length_t L> Result<std::vector<glm::vec<L, float>>> read_vectors(std::size_t index) {
        return within(read_checked<glm::vec<L, float>>(index, L), "accessors[", index, "]");
    }

private:
    [[nodiscard]] const Json& at(std::size_t index) const { return document_.json.get("accessors").at(index); }

    static std::size_t size_of(std::size_t type) { return type <= gltf_uint8 ? 1 : (type <= gltf_uint16 ? 2 : 4); }
    static bool is_unsigned(std::size_t type) {
        return type == gltf_uint8 || type == gltf_uint16 || type == gltf_uint32;
    }

    template <AccessorValue T> static T convert(const std::uint8_t* bytes, std::size_t type, bool normalized) {
        const std::uint32_t bits = little_endian(bytes, size_of(type));
        if constexpr (std::same_as<T, std::uint32_t>) {
            return bits;
        } else {
            if (type == gltf_float) return bit_cast<float>(bits);
            const auto range = static_cast<float>(std::uint64_t{1} << (8 * size_of(type)));
            const auto value = static_cast<float>(bits);
            if (is_unsigned(type)) return normalized ? value / (range - 1) : value;
            const float with_sign = value >= range / 2 ? value - range : value;
            return normalized ? maximum(with_sign / (range / 2 - 1), -1.0f) : with_sign;
        }
    }

    /// The bytes at `source`'s bufferView and byteOffset, if there are enough for `count` elements.
    [[nodiscard]] Result<Bytes> window(const Json& source, std::size_t count, std::size_t stride,
                                       std::size_t element) const {
        const std::size_t view = source.get("bufferView").index();
        const std::size_t offset = source.get("byteOffset").whole_or(0);
        SPARKBONE_DETAIL_GET(bytes, document_.view(view));
        const std::uint64_t needed = count == 0 ? offset : offset + std::uint64_t{count - 1} * stride + element;
        if (needed > bytes.size())
            return error("its ", count, " elements need ", needed, " bytes, but bufferViews[", view, "] has ",
                         bytes.size());
        return bytes.subspan(offset);
    }

    template <AccessorItem T> Result<std::vector<T>> read_checked(std::size_t index, std::size_t width) {
        const Json& it = at(index);
        const Json& view = it.get("bufferView");
        const auto found =
            std::find_if(unpacked.begin(), unpacked.end(), [&](const auto& one) { return one.accessor == index; });
        const UnpackedAttribute* packed = found != unpacked.end() ? &*found : nullptr;
        const std::size_t count = packed != nullptr ? packed->count : it.get("count").index();
        const std::size_t type = packed != nullptr ? packed->type : it.get("componentType").index();
        const bool normalized = it.get("normalized").is_true();
        if (components(index) != width)
            return error("it has ", components(index), " components per element, where ", width, " are needed");
        if (std::same_as<T, std::uint32_t> && !is_unsigned(type)) return Error{"it must hold unsigned integers"};
        const std::size_t size = size_of(type);
        const std::size_t element = width * size;
        std::size_t stride = element;
        Bytes dense;
        if (packed != nullptr) {
            if (packed->components != width)
                return error("its Draco data has ", packed->components, " components, not ", width);
            dense = packed->bytes;
        } else if (view) {
            const std::size_t given = document_.json.get("bufferViews").at(view.index()).get("byteStride").whole_or(0);
            if (given != 0 && given < element)
                return error("its elements of ", element, " bytes are only ", given, " apart");
            stride = maximum(given, element);
            SPARKBONE_DETAIL_GET(bytes, window(it, count, stride, element));
            dense = bytes;
        }
        std::vector<T> values;
        const std::size_t items_each = AccessorValue<T> ? width : 1;
        SPARKBONE_DETAIL_TRY(budget_.afford(count, items_each * sizeof(T))); // The product below might not fit 32 bits.
        SPARKBONE_DETAIL_TRY(budget_.resize(values, count * items_each));
        const auto copy = [&](std::size_t to, const std::uint8_t* from) {
            for (std::size_t c = 0; c < width; ++c) {
                if constexpr (AccessorValue<T>) values[to * width + c] = convert<T>(from + c * size, type, normalized);
                else values[to][static_cast<glm::length_t>(c)] = convert<float>(from + c * size, type, normalized);
            }
        };
        if (view || packed != nullptr)
            for (std::size_t i = 0; i < count; ++i) copy(i, &dense[i * stride]);
        const Json& sparse = it.get("sparse");
        if (!sparse) return values;

        const std::size_t changed = sparse.get("count").index();
        const std::size_t index_type = sparse.get("indices").get("componentType").index();
        const std::size_t index_size = size_of(index_type);
        if (!is_unsigned(index_type)) return Error{"its sparse indices must be unsigned integers"};
        if (changed > count) return error("it has ", changed, " sparse values for ", count, " elements");
        SPARKBONE_DETAIL_GET(places, window(sparse.get("indices"), changed, index_size, index_size));
        SPARKBONE_DETAIL_GET(changes, window(sparse.get("values"), changed, element, element));
        for (std::size_t i = 0; i < changed; ++i) {
            const std::size_t place = little_endian(&places[i * index_size], index_size);
            if (place >= count) return error("sparse index ", place, " is past its ", count, " elements");
            copy(place, &changes[i * element]);
        }
        return values;
    }

    const GltfDocument& document_;
    Budget& budget_;
};

} // namespace sparkbone::detail
