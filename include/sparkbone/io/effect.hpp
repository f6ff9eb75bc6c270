#pragma once

#include <sparkbone/effects/asset.hpp>

#include <filesystem>

// Effect files (.effect.json). They need only GLM, and no exceptions.
namespace sparkbone {

/// Reads an effect from JSON, in UTF-8 or, after a byte-order mark, UTF-16. `library` has the modules and surfaces of
/// your own that it may name. An error gives the line, the field and the cause, as in `line 9: layers[1].delay: must be
/// from 0 to 1e+06, not -1`. The limits are 64 MiB, 2,000,000 values and 32 levels of nesting.
inline Result<EffectAsset> parse_effect(std::string_view json, const EffectLibrary& library = {});

/// The same from a file, whose name starts the error.
inline Result<EffectAsset> load_effect(const std::filesystem::path& path, const EffectLibrary& library = {});

/// The text of an effect's file, with only what differs from the defaults. It loads as the same description, to the
/// bit. Fails if `validate` does, if a name is not UTF-8, or if the file would pass a limit.
inline Result<std::string> save_effect(const EffectAssetDesc& desc, const EffectLibrary& library = {});

/// A JSON Schema (2020-12) for effect files, with each field's help, unit, range and default, and the library's
/// modules.
[[nodiscard]] inline std::string effect_schema(const EffectLibrary& library = {});

} // namespace sparkbone

#include <sparkbone/io/detail/effect_impl.hpp>
