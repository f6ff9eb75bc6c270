#pragma once

#include <sparkbone/animation/detail/clip_checks.hpp>
#include <sparkbone/io/detail/cooked_fields.hpp>
#include <sparkbone/io/detail/cooked_source.hpp>

namespace sparkbone::detail {

/// Reads the sections that belong to another header.
class CookedExtension {
public:
    virtual Result<void> read(std::string_view tag, Bytes bytes, Budget& budget) = 0;

protected:
    ~CookedExtension() = default;
};

/// Turns one cooked file into a model, or with `wearer` only into clips for that rig.
class CookedReader {
public:
    CookedReader(const Rig* wearer, const Allocator& allocator, const LoadLimits& limits,
                 CookedExtension* extension = nullptr)
        : wearer_(wearer), extension_(extension), allocator_(allocator), limits_(limits), budget_(limits) {}

    Result<Model> load(CookedSource source) {
        SPARKBONE_DETAIL_TRY(
            source.for_each_section(limits_, [&](std::string_view tag, Bytes bytes) { return read(tag, bytes); }));
        if (rigs_.empty()) return Error{"it has no rig"};
        model_.rig = rigs_[0];
        for (const Mesh& mesh : model_.meshes)
            if (mesh.influences > limits_.max_influences)
                return error("a mesh has ", mesh.influences, " influences per vertex, over LoadLimits::max_influences");
        SPARKBONE_DETAIL_TRY(validate(model_));
        return std::move(model_);
    }

    Result<Model> load(const std::filesystem::path& path) {
        std::ifstream file;
        const Result<std::size_t> size = open_file(path, limits_, file);
        return within(size ? load(CookedSource{file, *size, allocator_}) : size.error(), to_utf8(path));
    }

private:
    /// A section that it does not know is skipped, as is the end of one that has grown.
    Result<void> read(std::string_view tag, Bytes bytes) {
        CookedFields fields{bytes, budget_};
        if (tag == "CLIP") return within(read_clip(fields), "clip ", model_.clips.size());
        if (tag == "RIG ") return read_rig(fields);
        if (tag == "RIGS") return read_signature(fields);
        if (extension_ != nullptr) return extension_->read(tag, bytes, budget_);
        if (wearer_ != nullptr) return {};
        if (tag == "SKIN") return read_into(model_.skins, "skin ", fields);
        if (tag == "MESH") return read_into(model_.meshes, "mesh ", fields);
        if (tag == "MATL") return read_into(model_.materials, "material ", fields);
        if (tag == "IMAG") return read_into(model_.images, "image ", fields);
        if (tag == "SPRG") fields.visit(model_.springs);
        if (tag == "MODL") fields.visit(model_);
        return fields.outcome();
    }

    template <Object T> Result<void> read_into(std::vector<T>& parts, const char* kind, CookedFields& fields) {
        SPARKBONE_DETAIL_TRY(budget_.push(parts, T{}));
        fields.visit(parts.back());
        return within(fields.outcome(), kind, parts.size() - 1);
    }

    Result<void> read_rig(CookedFields& fields) {
        constexpr std::size_t bytes_per_joint = 256; // Two poses, and the rest pose in model space.
        RigDesc desc;
        fields.visit(desc);
        SPARKBONE_DETAIL_TRY(within(fields.outcome(), "its rig"));
        if (desc.joints.size() > limits_.max_nodes)
            return error("its rig has more than ", limits_.max_nodes, " joints (LoadLimits::max_nodes)");
        SPARKBONE_DETAIL_TRY(
            budget_.spend(desc.joints.size() + desc.morphs.size() / 16 + block_width, bytes_per_joint));
        SPARKBONE_DETAIL_GET(rig, Rig::create(std::move(desc), allocator_));
        return wearer_ != nullptr && rigs_.empty() ? adopt_wearer(RigSignature::of(rig)) : budget_.push(rigs_, rig);
    }

    Result<void> read_signature(CookedFields& fields) {
        if (wearer_ == nullptr)
            return Error{"it holds clips alone; open it with load_clips, and the rig that they were made for"};
        RigSignature stored;
        fields.visit(stored);
        SPARKBONE_DETAIL_TRY(fields.outcome());
        return adopt_wearer(stored);
    }

    Result<void> adopt_wearer(const RigSignature& stored) {
        const RigSignature own = RigSignature::of(*wearer_);
        if (stored.joints != own.joints)
            return error("its clips are for a rig of ", stored.joints, " joints, and this one has ", own.joints);
        if (stored.hierarchy != own.hierarchy)
            return Error{"its clips are for a rig with another hierarchy or other morphs"};
        if (stored.content_id != own.content_id)
            return Error{"its clips are for a rig with the same hierarchy, but other names or another rest pose"};
        return budget_.push(rigs_, *wearer_);
    }

    Result<void> read_clip(CookedFields& fields) {
        const std::size_t rig = fields.exchange(std::size_t{0});
        const std::uint64_t content_id = fields.word(std::uint64_t{0});
        const Bytes stored = fields.read(fields.exchange(std::size_t{0}));
        SPARKBONE_DETAIL_TRY(fields.outcome());
        if (rig >= rigs_.size()) return Error{"its rig does not exist"};
        SPARKBONE_DETAIL_TRY(budget_.spend(1, stored.size() + sizeof(ClipData)));
        Buffer<std::uint8_t> block{stored.data(), stored.size(), allocator_};
        ClipChecker checker{rigs_[rig], block.span()};
        if (const char* fault = checker.fault()) return Error{fault};
        SPARKBONE_DETAIL_TRY(budget_.spend(1, checker.unpacked_bytes()));
        return budget_.push(model_.clips, Access::make<Clip>(adopt_clip(rigs_[rig], std::move(block), content_id)));
    }

    const Rig* wearer_;
    CookedExtension* extension_;
    const Allocator& allocator_;
    const LoadLimits& limits_;
    Budget budget_;
    std::vector<Rig> rigs_; // The model's own, and then any other that a clip was made for.
    Model model_;
};

inline Result<std::vector<Clip>> clips_of(Result<Model> model) {
    if (!model) return model.error();
    return std::move(model->clips);
}

} // namespace sparkbone::detail
