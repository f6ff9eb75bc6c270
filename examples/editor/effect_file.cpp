#include "effect_file.hpp"

#include <sparkbone/io/effect.hpp>

namespace editor {

sb::Result<sb::EffectAssetDesc> read_effect(std::span<const std::uint8_t> file) {
    const sb::Result<sb::EffectAsset> asset = sb::parse_effect(std::string{file.begin(), file.end()});
    if (!asset) return asset.error();
    return asset->desc();
}

sb::Result<std::string> effect_text(const sb::EffectAssetDesc& effect) { return sb::save_effect(effect); }

std::string find_fault(const sb::EffectAssetDesc& effect) {
    constexpr std::string_view subject = "effect: ";
    const std::string message = sb::validate(effect).error().message;
    return message.starts_with(subject) ? message.substr(subject.size()) : message;
}

} // namespace editor
