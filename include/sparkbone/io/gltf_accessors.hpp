#pragma once

#include <sparkbone/core/scalar.hpp>
#include <sparkbone/io/gltf_document.hpp>

namespace sparkbone::detail {

template <class T>
concept AccessorValue = std::same_as<T, float> || std::same_as<T, std::uint32_t>;

/// Reads accessors of every component type, normalised, strided or sparse, checking each bound first.
class GltfAccessors {
public:
    GltfAccessors(const GltfDocument& document, Budget& budget) : document_(document), budget_(budget) {}

    [[nodiscard]] std::size_t components(int index) const {
        return static_cast<std::size_t>(tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(at(index).type)));
    }

    /// All its components in a row. Integers are only read from unsigned types.
    template <AccessorValue T> Result<std::vector<T>> read(int index, std::size_t wanted_components) {
        return within(read_checked<T>(index, wanted_components), "accessors[", index, "]");
    }

    template <glm::length_t L> Result<std::vector<glm::vec<L, float>>> read_vectors(int index) {
        SPARKBONE_DETAIL_GET(flat, read<float>(index, L));
        std::vector<glm::vec<L, float>> vectors(flat.size() / L);
        for (std::size_t i = 0; i < flat.size(); ++i) vectors[i / L][static_cast<glm::length_t>(i % L)] = flat[i];
        return vectors;
    }

private:
    [[nodiscard]] const tinygltf::Accessor& at(int index) const {
        return document_.gltf.accessors[static_cast<std::size_t>(index)];
    }

    static std::size_t size_of(int component_type) {
        return component_type < 5122 ? 1 : (component_type < 5124 ? 2 : 4);
    }
    static bool is_unsigned(int component_type) {
        return component_type == 5121 || component_type == 5123 || component_type == 5125;
    }

    template <AccessorValue T> static T convert(const std::uint8_t* bytes, int type, bool normalized) {
        const std::uint32_t bits = little_endian(bytes, size_of(type));
        if constexpr (std::same_as<T, std::uint32_t>) {
            return bits;
        } else {
            if (type == TINYGLTF_COMPONENT_TYPE_FLOAT) return bit_cast<float>(bits);
            const auto range = static_cast<float>(std::uint64_t{1} << (8 * size_of(type)));
            const auto value = static_cast<float>(bits);
            if (is_unsigned(type)) return normalized ? value / (range - 1) : value;
            const float with_sign = value >= range / 2 ? value - range : value;
            return normalized ? maximum(with_sign / (range / 2 - 1), -1.0f) : with_sign;
        }
    }

    [[nodiscard]] Result<Bytes> window(int view, std::size_t offset, std::size_t count, std::size_t stride,
                                       std::size_t element) const {
        SPARKBONE_DETAIL_GET(bytes, document_.view(static_cast<std::size_t>(view)));
        const std::uint64_t needed = count == 0 ? offset : offset + std::uint64_t{count - 1} * stride + element;
        if (needed > bytes.size())
            return error("its ", count, " elements need ", needed, " bytes, but bufferViews[", view, "] has ",
                         bytes.size());
        return bytes.subspan(offset);
    }

    template <AccessorValue T> Result<std::vector<T>> read_checked(int index, std::size_t width) {
        const tinygltf::Accessor& it = at(index);
        if (components(index) != width)
            return error("it has ", components(index), " components per element, where ", width, " are needed");
        if (std::same_as<T, std::uint32_t> && !is_unsigned(it.componentType))
            return Error{"it must hold unsigned integers"};
        const std::size_t size = size_of(it.componentType);
        const std::size_t element = width * size;
        std::size_t stride = element;
        Bytes dense;
        if (it.bufferView >= 0) {
            const std::size_t given = document_.gltf.bufferViews[static_cast<std::size_t>(it.bufferView)].byteStride;
            if (given != 0 && given < element)
                return error("its elements of ", element, " bytes are only ", given, " apart");
            stride = maximum(given, element);
            SPARKBONE_DETAIL_GET(bytes, window(it.bufferView, it.byteOffset, it.count, stride, element));
            dense = bytes;
        }
        // Once as read, and once more in the form that is kept.
        SPARKBONE_DETAIL_TRY(budget_.spend(it.count, 2 * width * sizeof(T)));
        std::vector<T> values(it.count * width);
        const auto copy = [&](std::size_t to, const std::uint8_t* from) {
            for (std::size_t c = 0; c < width; ++c)
                values[to * width + c] = convert<T>(from + c * size, it.componentType, it.normalized);
        };
        for (std::size_t i = 0; it.bufferView >= 0 && i < it.count; ++i) copy(i, &dense[i * stride]);
        if (!it.sparse.isSparse) return values;

        const auto count = static_cast<std::size_t>(it.sparse.count);
        const std::size_t index_size = size_of(it.sparse.indices.componentType);
        if (!is_unsigned(it.sparse.indices.componentType)) return Error{"its sparse indices must be unsigned integers"};
        if (count > it.count) return error("it has ", count, " sparse values for ", it.count, " elements");
        SPARKBONE_DETAIL_GET(places, window(it.sparse.indices.bufferView,
                                            static_cast<std::size_t>(it.sparse.indices.byteOffset), count, index_size,
                                            index_size));
        SPARKBONE_DETAIL_GET(changes,
                             window(it.sparse.values.bufferView, static_cast<std::size_t>(it.sparse.values.byteOffset),
                                    count, element, element));
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t place = little_endian(&places[i * index_size], index_size);
            if (place >= it.count) return error("sparse index ", place, " is past its ", it.count, " elements");
            copy(place, &changes[i * element]);
        }
        return values;
    }

    const GltfDocument& document_;
    Budget& budget_;
};

} // namespace sparkbone::detail
