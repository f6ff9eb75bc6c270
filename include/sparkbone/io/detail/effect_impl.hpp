#pragma once

#include <sparkbone/effects/detail/checks.hpp>
#include <sparkbone/io/detail/asset_file.hpp>
#include <sparkbone/io/detail/effect_reader.hpp>
#include <sparkbone/io/detail/effect_schema.hpp>
#include <sparkbone/io/effect.hpp>

namespace sparkbone {
namespace detail {

inline constexpr AssetFormat effect_format{.title = "sparkbone effect", .version = 1, .main_list = "layers"};

} // namespace detail

inline Result<EffectAsset> parse_effect(std::string_view json, const EffectLibrary& library) {
    detail::AssetDocument document;
    EffectAssetDesc desc;
    SPARKBONE_DETAIL_TRY(document.read(json, detail::effect_format, detail::EffectReader{library}, desc));
    Result<EffectAsset> asset = EffectAsset::create(desc, library);
    if (!asset)
        if (const std::optional<detail::FieldFault> fault = detail::find_fault(desc, library))
            return document.error_in(fault->path, fault->cause);
    return asset;
}

inline Result<EffectAsset> load_effect(const std::filesystem::path& path, const EffectLibrary& library) {
    const Result<detail::ByteVector> file = detail::read_asset_file(path);
    return detail::within(file ? parse_effect(detail::as_chars(*file), library) : file.error(), detail::to_utf8(path));
}

inline Result<std::string> save_effect(const EffectAssetDesc& desc, const EffectLibrary& library) {
    SPARKBONE_DETAIL_TRY(validate(desc, library));
    return detail::asset_text(detail::effect_format, detail::EffectWriter{library}.write({}, desc, EffectAssetDesc{}));
}

inline std::string effect_schema(const EffectLibrary& library) {
    return detail::asset_schema(detail::effect_format, detail::EffectSchema{library}.properties_of(EffectAssetDesc{}));
}

} // namespace sparkbone
