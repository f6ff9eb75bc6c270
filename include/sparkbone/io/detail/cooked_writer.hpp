#pragma once

#include <sparkbone/animation/detail/clip_checks.hpp>
#include <sparkbone/io/detail/cooked_fields.hpp>
#include <sparkbone/io/detail/cooked_layout.hpp>
#include <sparkbone/io/detail/errors.hpp>

#include <unordered_map>

namespace sparkbone::detail {

/// Makes the bytes of one cooked file.
class CookedWriter {
public:
    Result<std::vector<std::uint8_t>> model(const Model& model) {
        SPARKBONE_DETAIL_TRY(validate(model));
        SPARKBONE_DETAIL_TRY(add_rig(model.rig));
        SPARKBONE_DETAIL_TRY(add("MODL", model));
        SPARKBONE_DETAIL_TRY(add_each("SKIN", "skin ", model.skins));
        SPARKBONE_DETAIL_TRY(add_each("MESH", "mesh ", model.meshes));
        SPARKBONE_DETAIL_TRY(add_each("MATL", "material ", model.materials));
        SPARKBONE_DETAIL_TRY(add_each("IMAG", "image ", model.images));
        if (!model.springs.chains.empty() || !model.springs.colliders.empty())
            SPARKBONE_DETAIL_TRY(add("SPRG", model.springs));
        return finish_with(model.clips);
    }

    Result<std::vector<std::uint8_t>> clips(std::span<const Clip> clips, const Rig& rig) {
        for (const Clip& clip : clips)
            if (!clip.rig().matches(rig)) return error("clip '", clip.name(), "' is for another rig");
        rigs_.emplace(rig.content_id(), 0);
        SPARKBONE_DETAIL_TRY(add("RIGS", RigSignature::of(rig)));
        return finish_with(clips);
    }

    /// A rig and its clips, with one section of another header's.
    template <std::derived_from<CookedFields> Fields, std::invocable<Fields&> Write>
    Result<std::vector<std::uint8_t>> extended(const Rig& rig, std::span<const Clip> clips, std::string_view tag,
                                               Write write) {
        SPARKBONE_DETAIL_TRY(add_rig(rig));
        SPARKBONE_DETAIL_TRY(add_section<Fields>(tag, write));
        return finish_with(clips);
    }

private:
    /// `write(fields)` runs twice: to measure, and to write.
    template <std::derived_from<CookedFields> Fields = CookedFields, std::invocable<Fields&> Write>
    Result<void> add_section(std::string_view tag, Write write) {
        Fields measured{std::span<std::uint8_t>{}};
        write(measured);
        SPARKBONE_DETAIL_TRY(measured.outcome());
        CookedSection section{.size = static_cast<std::uint32_t>(measured.used())};
        if (section.size != measured.used()) return Error{"it is over the limit of 4 GiB"};
        tag.copy(section.tag, sizeof section.tag);
        const std::size_t start = bytes_.size();
        bytes_.resize(start + sizeof section + section.size);
        std::memcpy(&bytes_[start], &section, sizeof section);
        Fields fields{std::span{bytes_}.last(section.size)};
        write(fields);
        return {};
    }

    /// Writing changes nothing, but shares its function with reading.
    template <Object T> Result<void> add(std::string_view tag, const T& part) {
        return add_section(tag, [&](CookedFields& fields) { fields.visit(const_cast<T&>(part)); });
    }
    template <Object T> Result<void> add_each(std::string_view tag, const char* kind, const std::vector<T>& parts) {
        for (std::size_t i = 0; i < parts.size(); ++i) SPARKBONE_DETAIL_TRY(within(add(tag, parts[i]), kind, i));
        return {};
    }

    Result<void> add_rig(const Rig& rig) {
        return rigs_.emplace(rig.content_id(), rigs_.size()).second ? add("RIG ", rig.desc()) : Result<void>{};
    }

    /// A clip leaves out what equals its own rig's rest pose, so one from a rig that only looks alike brings that rig.
    Result<std::vector<std::uint8_t>> finish_with(std::span<const Clip> clips) {
        for (const Clip& clip : clips) {
            const Bytes block = data_of(clip).block.span();
            if (const char* fault = ClipChecker{clip.rig(), block}.fault())
                return error("clip '", clip.name(), "' cannot be stored: ", fault);
            SPARKBONE_DETAIL_TRY(add_rig(clip.rig()));
            SPARKBONE_DETAIL_TRY(add_section("CLIP", [&](CookedFields& fields) {
                fields.exchange(rigs_[clip.rig().content_id()]);
                fields.word(clip.content_id());
                fields.raw(block.data(), fields.exchange(block.size()));
            }));
        }
        const CookedHeader header{.size = bytes_.size(),
                                  .checksum = ContentHash{}.add(Bytes{bytes_}.subspan(sizeof(CookedHeader))).value()};
        std::memcpy(bytes_.data(), &header, sizeof header);
        return std::move(bytes_);
    }

    std::vector<std::uint8_t> bytes_ = std::vector<std::uint8_t>(sizeof(CookedHeader));
    std::unordered_map<std::uint64_t, std::size_t> rigs_; // The place in the file of each, by its identity.
};

} // namespace sparkbone::detail
